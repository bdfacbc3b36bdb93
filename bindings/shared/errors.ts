import type { Report } from "./types.js";

/** The base of every error that this package throws on purpose. Its `code` is stable, and its wording is not. */
export class RecipeError extends Error {
  override name = "RecipeError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** The caller is at fault: a malformed snapshot, or a bad option or argument. */
export class UsageError extends RecipeError {
  override name = "UsageError";

  constructor(message: string) {
    super("usage", message);
  }
}

/** The recipe is invalid, or it is valid and has no such agent to run. */
export class RecipeResolutionError extends RecipeError {
  override name = "RecipeResolutionError";

  constructor(
    message: string,
    readonly report: Report,
  ) {
    super("resolution", message);
  }
}
