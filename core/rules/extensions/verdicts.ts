// What the rules on extension code share.

import { GOES_BY_NEWEST_PI } from "../../base/hosts";
import { jsonString } from "../../base/json-writer";
import { Releases } from "../../base/releases";
import { quote } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Recipe } from "../../model/recipe";
import { Edit } from "../../syntax/edit";

/** Of the releases that lack something, those that count. For a plain package, the older one alone does not. */
export function failingReleases(recipe: Recipe, having: Releases): Releases {
  return having === Releases.Newer && recipe.hostDoes(GOES_BY_NEWEST_PI) ? Releases.None : Releases.Both ^ having;
}

/** Whether a failure on these releases is an error. */
export function isFatal(recipe: Recipe, failing: Releases): bool {
  return failing === Releases.Both || (failing === Releases.Newer && recipe.hostDoes(GOES_BY_NEWEST_PI));
}

/** "Did you mean", for a diagnostic that marks a name. */
export function suggestName(diagnostic: Diagnostic, meant: string | null): Diagnostic {
  return meant === null ? diagnostic : suggestText(diagnostic, meant, meant);
}

/** The same for one that marks a string. */
export function suggestSpecifier(diagnostic: Diagnostic, meant: string | null): Diagnostic {
  return meant === null ? diagnostic : suggestText(diagnostic, meant, jsonString(meant));
}

function suggestText(diagnostic: Diagnostic, meant: string, text: string): Diagnostic {
  const quoted = quote(meant);
  return diagnostic.help(`did you mean ${quoted}?`).fix(`Change to ${quoted}`, false, new Edit(diagnostic.span, text));
}
