import type { Fixed, FixOptions, Options, Report, Snapshot } from "../shared/types.js";
import { core } from "./core.js";
import { RecipeDirectory } from "./directory.js";

export { UsageError } from "../shared/core.js";
export type * from "../shared/types.js";
export * from "./resolution.js";

/** Checks the recipe in a directory. Faults of the recipe are in the Report; an I/O failure or a bad option throws. */
export function checkRecipe(directory: string, options?: Options): Report {
  return new RecipeDirectory(directory).run({ operation: "check", options });
}

/** Checks a recipe that is held in memory. A malformed snapshot or a bad option throws a `UsageError`. */
export function checkRecipeFiles(snapshot: Snapshot, options?: Options): Report {
  return core().on(snapshot)({ operation: "check", options });
}

/** Applies the diagnostics' fixes to a recipe that is held in memory, until none is left. */
export function fixRecipeFiles(snapshot: Snapshot, { unsafe, ...options }: FixOptions = {}): Fixed {
  return core().on(snapshot)({ operation: "fix", input: { unsafe }, options });
}

/** A snapshot of a directory, with the text of each file that a check may read. */
export function loadRecipeDir(directory: string): Snapshot {
  const recipe = new RecipeDirectory(directory);
  recipe.run({ operation: "load" });
  return recipe.snapshot();
}
