// The session of the `pi` command as the parent of runs, from the little that an extension sees of it.

import { setTimeout } from "node:timers/promises";
import type { AgentSessionEvent, ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Delegation } from "../../runtime/subagents/delegation.js";

/** Pi tells an extension whether it is idle, and has no way to wait for that. */
const POLL_MS = 50;

export function attachDelegation(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  delegation: Delegation,
  ended: AbortSignal,
): void {
  let tell: (event: AgentSessionEvent) => void;
  /** Pi holds back a notice that is sent while it settles, and seems idle meanwhile. */
  let hasSent = false;
  let onSend = (): void => {};
  let hasFailed = false;
  const isIdle = (): boolean => ended.aborted || (!hasSent && ctx.isIdle());

  delegation.attach({
    get isIdle() {
      return isIdle();
    },
    async waitForIdle() {
      while (!isIdle()) await setTimeout(POLL_MS);
    },
    subscribe(listener) {
      tell = listener;
      return () => {};
    },
    async sendCustomMessage(message, options) {
      hasSent = true;
      pi.sendMessage(message, options);
      onSend();
    },
  });

  const compacted = ({ reason }: { reason: string }): void =>
    tell({ type: "compaction_end", reason } as AgentSessionEvent);
  pi.on("session_compact", compacted);
  pi.on("session_compact_failed", compacted);
  pi.on("agent_before_settle", ({ outcome }) => {
    hasFailed = outcome === "error";
  });
  pi.on("agent_settled", async (event) => {
    hasSent = false;
    // Print mode would quit now, so it is held until a result starts the next turn, or no run is left.
    const holds = !ctx.hasUI && !event.aborted && !hasFailed;
    const sent = new Promise<void>((resolve) => {
      onSend = resolve;
    });
    if (holds || ctx.hasUI) tell(event);
    if (holds) await Promise.race([sent, delegation.settled()]);
  });
}
