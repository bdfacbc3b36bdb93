import { NodeFailure } from "./errors.js";

/** How long a handler that is told to stop is waited for. A command needs one second of it. */
const STOP_MS = 3000;

export const aborted = (): NodeFailure => new NodeFailure("environment", "The run was cancelled.", "RECIPE_ABORTED");

/** Settles as the work does, but not much later than the signal. */
export function unlessStuck<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const giveUp = (): void => {
      timer = setTimeout(() => reject(aborted()), STOP_MS);
    };
    if (signal.aborted) giveUp();
    else signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    });
  });
}
