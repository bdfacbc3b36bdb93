// A recipe's code can also fail where no caller sees it: in a timer, in a promise that nobody awaits, or by never ending.

import { relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { ResolvedRecipe } from "recipe-check";
import { messageOf, RecipeError } from "../errors.js";
import { unlessAborted } from "../session/lifetime.js";
import type { Advisor, Capability } from "./types.js";

/** Does the work, and gives what went wrong beside it. */
export async function watchingCode(
  { recipeDir, extensionPaths, agent }: ResolvedRecipe,
  timeoutMs: number,
  advise: Advisor,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<Capability[]> {
  const faults = new Map<string, Capability>();
  const blame = (error: unknown, cause: string, mend?: string): void => {
    const inStack = extensionPaths.filter((path) => String((error as Error | undefined)?.stack).includes(path));
    const suspects = (inStack.length > 0 ? inStack : extensionPaths).map((path) => relative(recipeDir, path));
    const [only] = suspects.length === 1 && mend ? suspects : [];
    const among = suspects.length > 1 && mend ? ` Look in ${suspects.join(", ")}.` : "";
    const subject = only
      ? ({ kind: "extension", name: only, path: only } as const)
      : ({ kind: "session", name: agent.name, path: agent.path } as const);
    faults.set(subject.path, { ...subject, status: "failed", required: true, cause, mend: mend && mend + among });
  };
  const onCrash = (error: unknown): void =>
    blame(error, `Nothing catches this error, so it would end the host: ${messageOf(error)}`, "Await or catch it.");
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  process.on("uncaughtException", onCrash);
  try {
    await unlessAborted(work(deadline.signal), deadline.signal);
    await setImmediate();
  } catch (error) {
    const { cause, mend } = advise(
      new RecipeError("start_timeout", `The session was not built in ${timeoutMs / 1000} s.`),
    );
    if (deadline.signal.aborted) blame(undefined, cause, mend);
    else blame(error, messageOf(error));
  } finally {
    clearTimeout(timer);
    process.off("uncaughtException", onCrash);
  }
  return [...faults.values()];
}
