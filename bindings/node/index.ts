import { fixWith } from "../shared/fix.js";
import { templateCalls } from "../shared/templates.js";
import type { Fixed, FixOptions, Options, Report, Snapshot } from "../shared/types.js";
import { core } from "./core.js";
import { runOn } from "./directory.js";
import { pathOf } from "./paths.js";

export * from "../shared/errors.js";
export type {
  TemplateCase,
  TemplateCaseResult,
  TemplateManifest,
  TemplateValues,
  TemplateVariable,
} from "../shared/templates.js";
export type * from "../shared/types.js";
export {
  type Change,
  type ChangeGroup,
  type ChangeSubject,
  type DiffOptions,
  diffRecipeFiles,
  diffRecipes,
  type RecipeDiff,
} from "./diff.js";
export { loadRecipeDir } from "./directory.js";
export * from "./farmslot.js";
export * from "./resolution.js";

/** Checks the recipe in a directory. Faults of the recipe are in the Report; an I/O failure or a bad option throws. */
export function checkRecipe(directory: string | URL, options?: Options): Report {
  return runOn(pathOf(directory))({ operation: "check", options });
}

/** Checks a recipe that is held in memory. A malformed snapshot or a bad option throws a `UsageError`. */
export function checkRecipeFiles(snapshot: Snapshot, options?: Options): Report {
  return core().on(snapshot)({ operation: "check", options });
}

/** Applies the diagnostics' fixes to a recipe that is held in memory, until none is left. */
export function fixRecipeFiles(snapshot: Snapshot, options?: FixOptions): Fixed {
  return fixWith(core().on(snapshot), options);
}

export const { parseTemplateManifest, resolveTemplateVariables, renderTemplate, ensureIdentity, checkTemplateCases } =
  templateCalls(core);
