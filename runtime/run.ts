import { messageOf, UsageError } from "./errors.js";
import { checkWholeNumber } from "./session/options.js";
import { abortAfter } from "./session/turn.js";
import type { RecipeRunResult } from "./session/types.js";
import { createRecipeSession, type RecipeSessionOptions } from "./session.js";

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
  if (typeof prompt !== "string" || !prompt.trim()) throw new UsageError('"prompt" must be a text that is not blank.');
  checkWholeNumber("timeoutMs", timeoutMs, 1);
  const deadline = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, deadline.signal]) : deadline.signal;
  const timer = abortAfter(deadline, timeoutMs);
  try {
    const handle = await createRecipeSession({ ...options, signal });
    return await handle.prompt(prompt, { signal }).finally(handle.dispose);
  } catch (error) {
    if (!signal.aborted) throw error;
    return { status: "cancelled", text: "", messages: [], error: messageOf(signal.reason) };
  } finally {
    clearTimeout(timer);
  }
}
