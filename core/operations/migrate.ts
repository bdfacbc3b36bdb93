import { migrateAgents } from "../migration/agents";
import { migrateJudges } from "../migration/judges";
import { migrateManifest } from "../migration/manifest";
import { compareMeaning } from "../migration/meaning";
import { Migration } from "../migration/migration";
import { reviewNames } from "../migration/names";
import { Diagnostic } from "../report/diagnostic";
import { Report } from "../report/report";
import { Severity } from "../report/rule";
import { Edition, Options, PackageKind } from "../request/options";
import { Request } from "../request/request";
import { Span } from "../snapshot/source";
import { JsonWriter } from "../text/json-writer";
import { checkRecipe } from "./check";

/** Answer: a `Migrated` of bindings/shared/migration.ts. */
export function migrate(request: Request, json: JsonWriter): void {
  if (request.options.kind !== PackageKind.Recipe) {
    request.refusal = "only a recipe can be migrated";
    return;
  }
  const before = checkRecipe(request.snapshot, request.options);
  if (request.snapshot.isIncomplete) return;
  before.write(json.object().key("before"));
  const migration = new Migration(before.recipe);
  const isValid = errorsOf(before).length === 0;
  const isEarly = before.recipe.edition === Edition.Early;
  const after = isValid && isEarly ? carryOut(migration) : null;
  json.field("outcome", after ? "migrated" : !isValid ? "invalid" : isEarly ? "blocked" : "current");
  json.key("mended").strings(MENDED);
  json.key("remarks").raw(migration.remarks.endArray().toString());
  (after ? after : before).write(json.key("after"));
  if (after) migration.rewrite.write(json.key("files"));
  else json.key("files").raw("[]");
  json.endObject();
}

/** Errors that the migration mends: hosts have a default level, and a recipe may make an error of being outdated. */
const MENDED: string[] = ["agent.model.thinkingLevel_missing", "edition.outdated"];

function errorsOf(report: Report): Diagnostic[] {
  return report.findings.diagnostics.filter(
    (diagnostic: Diagnostic): bool => diagnostic.severity === Severity.Error && !MENDED.includes(diagnostic.rule.code),
  );
}

/** Gives the Report on the result, unless something stands in the way. */
function carryOut(migration: Migration): Report | null {
  const recipe = migration.recipe;
  reviewNames(migration);
  migrateAgents(migration);
  migrateJudges(migration);
  migrateManifest(migration);
  if (migration.isBlocked) return null;

  // The result is judged as it will be with no flags. Under the local profile, a lockfile blocks nothing.
  const options = new Options();
  options.recipeDir = recipe.options.recipeDir;
  const after = checkRecipe(recipe.snapshot, options);
  if (recipe.snapshot.isIncomplete) return null;
  const errors = errorsOf(after);
  for (let i = 0; i < errors.length; i++) {
    // A position would be one in text that the author never gets.
    const place = Span.ofPath(errors[i].span.source.path);
    migration.block(place, `for later hosts, ${errors[i].message}`, errors[i].advice);
  }
  if (!migration.isBlocked) compareMeaning(migration, after.recipe);
  return migration.isBlocked ? null : after;
}
