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

/** The host's dialogs over those of a session with no user, which have the theme and otherwise do nothing. */
export function completeUi(given: ExtensionUIContext, unbound: AgentSession): ExtensionUIContext {
  const members = Object.entries(unbound.extensionRunner.getUIContext()).map(([name, idle]) => [
    name,
    hosted(given)[name as keyof ExtensionUIContext] ?? idle,
  ]);
  return { ...given, ...Object.fromEntries(members) };
}
