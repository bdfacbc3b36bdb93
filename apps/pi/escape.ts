// While the agent is idle, Pi's terminal does not abort on Escape. With subagents at work in the background, it must.

import type { AgentSession, CustomEditor, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Component, matchesKey, truncateToWidth } from "@earendil-works/pi-tui";
import type { AgentRunController } from "../../runtime/subagents/types.js";

const HINT = "Subagents are at work. Escape stops them.";

/** Pi removes the widget and the listener when the session ends. */
export function abortOnEscape({ ui }: ExtensionContext, session: AgentSession, runs: AgentRunController): void {
  const isWaiting = (): boolean => session.isIdle && runs.list().some(({ status }) => status === "running");
  let screen: { getFocusedComponent?(): Component | null } | undefined;
  ui.setWidget("recipe-check", (tui, theme) => {
    screen = tui as typeof screen;
    return { render: (width) => (isWaiting() ? [theme.fg("dim", truncateToWidth(HINT, width))] : []), invalidate() {} };
  });
  ui.onTerminalInput((data) => {
    if (!matchesKey(data, "escape") || !isWaiting() || session.isBashRunning) return undefined;
    // In a dialog, a menu or a draft, the key has another meaning.
    const editor = screen?.getFocusedComponent?.() as Partial<CustomEditor> | null;
    if (!editor?.onEscape || editor.isShowingAutocomplete?.() || editor.getText?.()) return undefined;
    void session.abort();
    return { consume: true };
  });
}
