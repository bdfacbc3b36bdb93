import { RecipeError, type Report } from "recipe-check";
import type { CauseClass } from "./types.js";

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
    readonly details?: unknown,
  ) {
    super(message);
  }
}

export const CAUSE_CLASSES: CauseClass[] = ["subject", "harness", "environment", "unknown"];
const MARKS = ["runner", "harness"].map((name) => Symbol.for(`@farmslot/recipe-${name}/RecipeExecutionError`));

export const messageOf = (error: unknown): string => String(Object(error).message ?? error);

/** A handler classifies its error by one of farmslot's marks. */
export function failureOf(error: unknown): NodeFailure {
  if (error instanceof NodeFailure) return error;
  const thrown = Object(error);
  return MARKS.some((mark) => thrown[mark] === true) && CAUSE_CLASSES.includes(thrown.causeClass)
    ? new NodeFailure(thrown.causeClass, messageOf(error), thrown.code, thrown.details)
    : new NodeFailure("unknown", messageOf(error));
}
