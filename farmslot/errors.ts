// How a run is refused, a node fails, and stuck work is given up.

import { inspect } from "node:util";
import { RecipeError, type Report } from "recipe-check";
import type { CauseClass, TraceEntry } from "./types.js";
import { copyOf } from "./values.js";

/** Nothing ran, and nothing was written. The codes are farmslot's where it has one. */
export class Refusal extends RecipeError {
  override name = "Refusal";

  constructor(
    code: string,
    message: string,
    readonly details: { report?: Report; recipeDigest?: string; module?: string } = {},
  ) {
    super(code, message);
  }
}

/** A node's failure whose cause is known. */
export class NodeFailure extends Error {
  constructor(
    readonly causeClass: CauseClass,
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

export const CAUSE_CLASSES: CauseClass[] = ["subject", "harness", "environment", "unknown"];
const MARKS = ["runner", "harness"].map((name) => Symbol.for(`@farmslot/recipe-${name}/RecipeExecutionError`));

export function messageOf(error: unknown): string {
  const said = Object(error).message ?? error;
  return typeof said === "string" ? said : inspect(said);
}

/** What the trace says of an error. A handler classifies its own by one of farmslot's marks. */
export function failureOf(error: unknown): Partial<TraceEntry> {
  const thrown = Object(error);
  const isMarked = MARKS.some((mark) => thrown[mark] === true) && CAUSE_CLASSES.includes(thrown.causeClass);
  const { causeClass = "unknown", code, details } = isMarked || error instanceof NodeFailure ? thrown : Object();
  const failure = { ok: false, cause_class: causeClass, error: messageOf(error), error_code: code && String(code) };
  try {
    return copyOf({ ...failure, error_details: details });
  } catch {
    // Details with a cycle must not cost the package.
    return failure;
  }
}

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
