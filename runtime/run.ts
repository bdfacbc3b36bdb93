import { expectsPauses } from "./conversations/conversation.js";
import { messageOf } from "./errors.js";
import { abortAfter } from "./session/lifetime.js";
import type { RecipeRunResult } from "./session/types.js";
import { createRecipeSession, type RecipeSessionOptions } from "./session.js";
import { checkPrompt } from "./turns/session-turns.js";
import { noUsage } from "./turns/usage.js";

export type { RecipeRunResult };

export interface RunRecipeOptions extends RecipeSessionOptions {
  prompt: string;
  /** For the whole call, construction included. */
  timeoutMs?: number;
  /** Cancels the run at any stage. */
  signal?: AbortSignal;
}

/** Runs one prompt, waits for the agent's children, and always disposes. Throws only if no session can be built. */
export async function runRecipe({ prompt, timeoutMs, ...options }: RunRecipeOptions): Promise<RecipeRunResult> {
  checkPrompt(prompt, timeoutMs);
  const deadline = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, deadline.signal]) : deadline.signal;
  const timer = abortAfter(deadline, timeoutMs);
  try {
    // The handle does not outlive the call, so only a stored conversation can be resumed.
    const pause = expectsPauses(options) || (options.pause ?? Boolean(options.sessionManager && options.ask?.length));
    const handle = await createRecipeSession({ ...options, pause, signal });
    return await handle.prompt(prompt, { signal }).finally(handle.dispose);
  } catch (error) {
    if (!signal.aborted) throw error;
    return { status: "cancelled", text: "", messages: [], usage: noUsage(), error: messageOf(signal.reason) };
  } finally {
    clearTimeout(timer);
  }
}
