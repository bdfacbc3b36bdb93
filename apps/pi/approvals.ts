// A stored conversation remembers which tools need approval, and that holds when `pi` continues it.

import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { matches, mayMeanServer } from "../../runtime/conversations/ask.js";
import { NO_USER, refusal } from "../../runtime/conversations/wording.js";
import type { Plan } from "../../runtime/session/plan.js";
import { visibleAtStart } from "../shared/text.js";

/** `pi` must be the API whose handlers also see the calls of children. It cannot pause, so it asks in a dialog. */
export function askBefore(patterns: string[], pi: ExtensionAPI, { agents, secrets }: Plan): void {
  const servers = [...agents.values()].flatMap(({ mcpTools }) => mcpTools.map(({ server }) => server));
  const ofMcp = patterns.find((pattern) => servers.some((server) => mayMeanServer(pattern, server)));
  if (ofMcp)
    throw new Error(
      `This conversation needs approval for "${ofMcp}", and pi cannot ask before an MCP call. Continue it with \`recipe-check run --session\`.`,
    );
  // Pi shows one dialog at a time, and several children may ask at once.
  let lastDialog: Promise<unknown> = Promise.resolve();
  pi.on("tool_call", async ({ toolName, input }, { hasUI, ui, signal }) => {
    if (!patterns.some((pattern) => matches(pattern, toolName))) return undefined;
    if (!hasUI) return { block: true, reason: NO_USER };
    const shown = JSON.stringify(secrets.data(input), null, 2).split("\n").map(visibleAtStart).join("\n");
    const dialog = lastDialog.then(() => ui.confirm(`Run ${toolName}?`, shown, { signal })).catch(() => false);
    lastDialog = dialog;
    return (await dialog) ? undefined : { block: true, reason: refusal({ type: "declined" }) };
  });
}
