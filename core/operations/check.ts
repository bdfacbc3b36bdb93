import { Recipe } from "../model/recipe";
import { Findings } from "../report/findings";
import { Report } from "../report/report";
import { Options } from "../request/options";
import { Request } from "../request/request";
import { applyRules } from "../rules/index";
import { checkSnapshotLimits } from "../rules/limits";
import { Excess, Snapshot } from "../snapshot/snapshot";
import { JsonWriter } from "../text/json-writer";

/** If the snapshot `isIncomplete` afterwards, the Report means nothing and is thrown away. */
export function checkRecipe(snapshot: Snapshot, options: Options): Report {
  const recipe = Recipe.load(snapshot, options);
  let findings = findingsFor(recipe);
  if (!snapshot.isInterrupted) applyRules(recipe, findings);
  if (snapshot.excess === Excess.None) return new Report(recipe, findings);
  // How far the work got depends on how the files arrived, so only the limit is reported.
  const refused = Recipe.load(new Snapshot(false), options);
  findings = findingsFor(refused);
  checkSnapshotLimits(snapshot, findings);
  return new Report(refused, findings);
}

function findingsFor(recipe: Recipe): Findings {
  return new Findings(recipe.edition, recipe.options.profile, recipe.editionChoice.looksDated);
}

/** Answer: a Report. */
export function check(request: Request, json: JsonWriter): void {
  const report = checkRecipe(request.snapshot, request.options);
  if (!request.snapshot.isIncomplete) report.write(json);
}
