import type { Report, Rewritten } from "../../../bindings/shared/types.js";
import type { Recipe } from "../recipes/recipe.js";
import type { Tally } from "./tally.js";

export interface Checked {
  recipe: Recipe;
  report: Report;
  /** The rewrite that the Report comes after. */
  files?: Rewritten["files"];
}

/** Writes a run's results in one format. */
export interface Reporter {
  add(checked: Checked): void;
  /** A recipe could not be checked. Standard error has been told already. */
  fail?(directory: string, reason: string): void;
  finish?(tally: Tally): void;
}
