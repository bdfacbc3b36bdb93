import { editionName } from "../../base/editions";
import { JsonWriter } from "../../base/json-writer";
import { distinct } from "../../base/strings";
import { Checking } from "../../kinds/checking/checking";
import { Report } from "../../kinds/checking/report";
import { RECIPE_KIND } from "../../kinds/recipe/kind";
import { Entry, NO_ENTRIES } from "../../snapshot/entry";
import { Excess } from "../../snapshot/excess";
import { Snapshot } from "../../snapshot/snapshot";
import { checkingOf } from "../check";
import { Operation, Request } from "../operation";
import { AgentComparison } from "./agents";
import { Comparison } from "./comparison";
import { Group, groupChanges } from "./grouping";
import { comparePackages } from "./package";
import { Attachments, Version } from "./version";

/**
 * Input: `{before}`, a snapshot, or null for a recipe that is new; the request's own files are the new version. Answer:
 * `{result}`, a `RecipeDiff` of bindings/shared/diff.ts, or `{side, problem, report}`, which says why there is none.
 */
export class Diffing extends Operation {
  constructor(
    request: Request,
    /** Null for no recipe. */
    private readonly oldFiles: Snapshot | null,
  ) {
    super(request);
  }

  advance(json: JsonWriter): void {
    const request = this.request;
    if (request.kind !== RECIPE_KIND || request.snapshot.onDisk)
      request.refusal = "only snapshots of recipes can be compared";
    if (request.refusal !== null) return;
    const oldFiles = this.oldFiles;
    const old = oldFiles ? new Checking(oldFiles, request.kind, request.options).advance() : null;
    if (old && refuses(json, "old", old, problemOf(old))) return;
    const now = checkingOf(request).advance()!;
    if (refuses(json, "new", now, problemOf(now))) return;

    const before = old ? new Version(old, oldFiles!) : noRecipe(request);
    const comparison = new Comparison(before, new Version(now, request.snapshot));
    const result = new JsonWriter();
    if (request.snapshot.excess !== Excess.None || (oldFiles && oldFiles.excess !== Excess.None))
      comparison.problem = "the skills and extensions have too many files to compare";
    else writeDiff(result, comparison, old !== null);
    if (refuses(json, null, now, comparison.problem)) return;
    json.object().key("result").raw(result.toString()).endObject();
  }
}

function problemOf(report: Report): string | null {
  if (!report.isValid) return "the recipe is invalid";
  const ambiguity = report.recipe.editionChoice.ambiguity;
  if (ambiguity !== null) return `${ambiguity}; to compare it, give the edition as an option`;
  return report.recipe.agents.isComplete ? null : "some agents lie in a dependency; install it first";
}

function refuses(json: JsonWriter, side: string | null, report: Report, problem: string | null): bool {
  if (problem === null) return false;
  report.write(json.object().field("side", side).field("problem", problem).key("report"));
  json.endObject();
  return true;
}

function noRecipe(request: Request): Version {
  const files = new Snapshot(false);
  return new Version(new Checking(files, request.kind, request.options).advance()!, files);
}

function writeDiff(json: JsonWriter, comparison: Comparison, hasOld: bool): void {
  const agents = new AgentComparison(comparison).run();
  const groups = groupChanges(agents.bundles, comparison);
  const shared = new Group([]);
  comparePackages(comparison, shared.changes);
  agents.compareDefault(shared.changes);
  if (shared.changes.length > 0) groups.push(shared);
  json
    .object()
    .key("changed")
    .boolean(groups.length > 0);
  json.key("widened").boolean(groups.some((group: Group): bool => group.widens));
  json.key("editions").object();
  if (hasOld) json.field("old", editionName(comparison.before.recipe.edition));
  json.field("new", editionName(comparison.after.recipe.edition)).endObject().key("groups").array();
  for (let i = 0; i < groups.length && comparison.mayGoOn; i++) {
    const group = groups[i];
    json.object().key("agents").array();
    for (let j = 0; j < group.agents.length; j++) json.string(agents.names[group.agents[j]]);
    json.endArray().key("changes").array();
    for (let j = 0; j < group.changes.length && comparison.mayGoOn; j++) group.changes[j].write(json);
    json.endArray().endObject();
  }
  json.endArray().endObject();
}

/** Answer: the paths of the files that a comparison goes by and that the check has not read. */
export function listAttachments(request: Request, report: Report, json: JsonWriter): void {
  const files = request.kind === RECIPE_KIND ? new Attachments(request.snapshot, report.recipe).all : NO_ENTRIES;
  json.strings(
    distinct(files.filter((file: Entry): bool => file.pending).map<string>((file: Entry): string => file.path)),
  );
}
