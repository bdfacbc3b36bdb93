import { Edition } from "../../base/editions";
import { JsonWriter } from "../../base/json-writer";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { errorsAmong } from "../../diagnostics/findings";
import { Checking } from "../../kinds/checking/checking";
import { Report } from "../../kinds/checking/report";
import { RECIPE_KIND } from "../../kinds/recipe/kind";
import { CHOOSE_EDITION } from "../../kinds/recipe/rules/rival-edition";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Options } from "../../model/options";
import { Span } from "../../snapshot/source";
import { checkingOf } from "../check";
import { Operation, Request } from "../operation";
import { migrateAgents } from "./agents";
import { migrateJudges } from "./judges";
import { migrateManifest } from "./manifest";
import { compareMeaning } from "./meaning";
import { Migration } from "./migration";
import { reviewNames } from "./names";

/** Answer: a `Migrated` of bindings/shared/migration.ts. */
export class Migrating extends Operation {
  private readonly original: Checking;
  private migration: Migration | null = null;
  /** The check of the rewritten files, unless something stood in the way. */
  private result: Checking | null = null;

  constructor(request: Request) {
    super(request);
    this.original = checkingOf(request);
  }

  advance(json: JsonWriter): void {
    if (this.request.kind !== RECIPE_KIND) {
      this.request.refusal = "only a recipe can be migrated";
      return;
    }
    const before = this.original.advance();
    if (!before) return;
    const isValid = errorsOf(before).length === 0;
    const isEarly = before.checked.edition === Edition.Early;
    let migration = this.migration;
    if (!migration) {
      migration = new Migration(before.recipe, this.request.snapshot);
      this.migration = migration;
      const ambiguity = before.checked.editionChoice.ambiguity;
      if (ambiguity !== null) migration.block(Span.ofPath(MANIFEST_PATH), ambiguity, CHOOSE_EDITION);
      else if (isValid && isEarly) this.result = carryOut(migration);
    }
    const result = this.result ? this.result!.advance() : null;
    if (this.result && !result) return;
    const after = result && isProven(migration, result) ? result : null;

    before.write(json.object().key("before"));
    json.field("outcome", after ? "migrated" : !isValid ? "invalid" : isEarly ? "blocked" : "current");
    json.key("fixedCodes").strings(FIXED_CODES);
    json.key("remarks").raw(migration.remarks.endArray().toString());
    (after ? after : before).write(json.key("after"));
    if (after) migration.rewrite.write(json.key("files"));
    else json.key("files").raw("[]");
    json.endObject();
  }
}

/** Errors that the migration fixes: hosts have a default level, and a recipe may make an error of being outdated. */
const FIXED_CODES: string[] = ["agent.model.thinkingLevel_missing", "edition.outdated"];

function errorsOf(report: Report): Diagnostic[] {
  return errorsAmong(report.diagnostics).filter((error: Diagnostic): bool => !FIXED_CODES.includes(error.rule.code));
}

/** Rewrites the files and begins their check, unless something stands in the way. */
function carryOut(migration: Migration): Checking | null {
  reviewNames(migration);
  migrateAgents(migration);
  migrateJudges(migration);
  migrateManifest(migration);
  if (migration.isBlocked) return null;

  // The result is judged as it will be with no flags. Under the local profile, a lockfile blocks nothing.
  const options = new Options();
  options.recipeDir = migration.recipe.options.recipeDir;
  return new Checking(migration.snapshot, RECIPE_KIND, options);
}

/** Whether the result is valid, and means what the original did. */
function isProven(migration: Migration, after: Report): bool {
  const errors = errorsOf(after);
  for (let i = 0; i < errors.length; i++) {
    // A position would be one in text that the author never gets.
    const place = Span.ofPath(errors[i].span.source.path);
    migration.block(place, `for hosts after 0.13, ${errors[i].message}`, errors[i].advice);
  }
  if (!migration.isBlocked) compareMeaning(migration, after.recipe);
  return !migration.isBlocked;
}
