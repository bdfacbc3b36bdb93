import { inspect } from "node:util";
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

export function messageOf(error: unknown): string {
  const said = Object(error).message ?? error;
  return typeof said === "string" ? said : inspect(said);
}

/** What a handler attaches to an error may have a cycle, which would cost the package. */
function asJson(value: unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(value));
  } catch {
    return undefined;
  }
}

/** A handler classifies its error by one of farmslot's marks. */
export function failureOf(error: unknown): NodeFailure {
  if (error instanceof NodeFailure) return error;
  const thrown = Object(error);
  return MARKS.some((mark) => thrown[mark] === true) && CAUSE_CLASSES.includes(thrown.causeClass)
    ? new NodeFailure(thrown.causeClass, messageOf(error), asJson(thrown.code) as string, asJson(thrown.details))
    : new NodeFailure("unknown", messageOf(error));
}
