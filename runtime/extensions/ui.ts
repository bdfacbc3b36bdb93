// What extensions expect of `ctx.ui`, in a process that is not Pi's own.

import {
  type AgentSession,
  type ExtensionUIContext,
  getMarkdownTheme,
  initTheme,
} from "@earendil-works/pi-coding-agent";
import { hosted } from "../environment.js";

/** Pi has one theme for the process, and throws at each use until it is set. A host's own stays. */
export function ensureTheme(): void {
  try {
    getMarkdownTheme().heading("");
  } catch {
    initTheme("dark");
  }
}

/** The host's dialogs. Whatever they lack comes from a session with no user, which has the theme and does nothing else. */
export function completeUi(given: ExtensionUIContext, unbound: AgentSession): ExtensionUIContext {
  const members = Object.entries(unbound.extensionRunner.getUIContext()).map(([name, idle]) => [
    name,
    hosted(given)[name as keyof ExtensionUIContext] ?? idle,
  ]);
  return { ...given, ...Object.fromEntries(members) };
}
