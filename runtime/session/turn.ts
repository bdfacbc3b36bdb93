// One prompt, from its start until the agent and its children have nothing left to do.

import { type AssistantMessage, contentText } from "@earendil-works/pi-ai";
import { messageOf } from "../errors.js";
import { unlessAborted, withinGrace } from "./lifetime.js";
import type { RecipeRunResult, RecipeSessionHandle } from "./types.js";

/** Never rejects. Pi's `prompt()` resolves on a model's error and on an abort, so the last reply decides. */
export async function runTurn(
  { session, settled }: Pick<RecipeSessionHandle, "session" | "settled">,
  prompt: string,
  signal: AbortSignal,
): Promise<RecipeRunResult> {
  let last: AssistantMessage | undefined;
  let text = "";
  const unsubscribe = session.subscribe((event) => {
    // Pi loses an abort that comes while it prepares the prompt.
    if (event.type === "agent_start" && signal.aborted) void session.abort();
    if (event.type !== "message_end" || event.message.role !== "assistant") return;
    last = event.message;
    text = contentText(last.content).trim() || text;
  });
  const result = (status: RecipeRunResult["status"], error?: string): RecipeRunResult => ({
    status,
    text,
    messages: [...session.messages],
    ...(error !== undefined && { error }),
  });
  const prompted = signal.aborted ? Promise.resolve() : session.prompt(prompt);
  try {
    await unlessAborted(prompted, signal);
    signal.throwIfAborted();
    if (last?.stopReason !== "error" && last?.stopReason !== "aborted") await unlessAborted(settled(), signal);
    if (last?.stopReason === "error") return result("failed", last.errorMessage ?? "The model failed.");
    return last?.stopReason === "aborted" ? result("cancelled", "The turn was aborted.") : result("finished");
  } catch (error) {
    if (!signal.aborted) return result("failed", messageOf(error));
    await withinGrace(Promise.allSettled([session.abort(), prompted]));
    return result("cancelled", messageOf(signal.reason));
  } finally {
    unsubscribe();
  }
}

/** Aborts after a time, with a reason that says so. Unlike `AbortSignal.timeout`, its timer can be cleared. */
export function abortAfter(controller: AbortController, timeoutMs: number | undefined): NodeJS.Timeout | undefined {
  if (timeoutMs === undefined) return undefined;
  const reason = (): Error => new DOMException(`The run took longer than ${timeoutMs} ms.`, "TimeoutError");
  return setTimeout(() => controller.abort(reason()), timeoutMs);
}
