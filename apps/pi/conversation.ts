// A conversation belongs to one agent of one recipe, under `pi` too. This file loads with every `pi`, so it stays light.

import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { identityIn } from "../../runtime/conversations/records.js";
import { visible } from "../shared/text.js";

/** With no recipe, Pi would answer under its coding prompt and with its own tools. A user is told; a script is stopped. */
export function guardConversations(pi: ExtensionAPI): void {
  let isRefused = false;
  pi.on("session_start", (_event, ctx) => {
    const identity = identityIn(ctx.sessionManager.getBranch());
    isRefused = identity !== undefined && !ctx.hasUI;
    if (!identity) return;
    const [recipe, agent, dir] = [identity.recipe, identity.agent, identity.dir].map(visible);
    const message =
      `This conversation belongs to the agent "${agent}" of the recipe ${recipe}, and Pi would go on as a coding agent. ` +
      `To continue it, add --recipe "${dir}" --agent ${agent}.`;
    if (ctx.hasUI) return ctx.ui.notify(message, "warning");
    console.error(message);
    process.exitCode = 1;
  });
  pi.on("input", () => (isRefused ? { action: "handled" } : undefined));
}
