// Whether it is an error, a warning or nothing that a release of Pi lacks something.

import { GOES_BY_NEWEST_PI } from "../../base/hosts";
import { Releases } from "../../base/releases";
import { Recipe } from "../../model/recipe";

/** Of the releases that lack something, those that count. For a plain package, the older one alone does not. */
export function failingReleases(recipe: Recipe, having: Releases): Releases {
  return having === Releases.Newer && recipe.hostDoes(GOES_BY_NEWEST_PI) ? Releases.None : Releases.Both ^ having;
}

/** Whether a failure on these releases is an error. */
export function isFatal(recipe: Recipe, failing: Releases): bool {
  return failing === Releases.Both || (failing === Releases.Newer && recipe.hostDoes(GOES_BY_NEWEST_PI));
}
