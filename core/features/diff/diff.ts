import { editionName } from "../../base/editions";
import { JsonWriter } from "../../base/json-writer";
import { Checking } from "../../kinds/checking/checking";
import { Report } from "../../kinds/checking/report";
import { PI_PACKAGE_KIND } from "../../kinds/pi-package/kind";
import { RECIPE_KIND } from "../../kinds/recipe/kind";
import { Entry } from "../../snapshot/entry";
import { Excess } from "../../snapshot/excess";
import { Snapshot } from "../../snapshot/snapshot";
import { mappingValues } from "../../syntax/node";
import { checkingOf } from "../check";
import { Operation, Request } from "../operation";
import { AgentComparison } from "./agents";
import { Comparison } from "./comparison";
import { compareFiles } from "./files";
import { Group, groupChanges } from "./grouping";
import { comparePackages } from "./package";
import { filesIn, Version } from "./version";

/**
 * Input: `before`, a snapshot, or null for a recipe that is new; the request's own files are the new version. A snapshot
 * has no modes, so `executable` says, by the path of each file whose mode has changed, whether it is executable now.
 * Answer: `{result}`, a `RecipeDiff` of bindings/shared/diff.ts, or `{side, problem, report}`, which says why there is none.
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
    if (request.snapshot.onDisk) request.refusal = "only snapshots can be compared";
    if (request.refusal !== null) return;
    const oldFiles = this.oldFiles;
    const old = oldFiles ? new Checking(oldFiles, request.kind, request.options).advance() : null;
    if (old && refuses(json, "old", old, problemOf(old, request))) return;
    const now = checkingOf(request).advance()!;
    if (refuses(json, "new", now, problemOf(now, request))) return;

    const before = versionOf(request, old, oldFiles ? oldFiles : new Snapshot(false));
    const comparison = new Comparison(before, versionOf(request, now, request.snapshot), modesOf(request));
    const result = new JsonWriter();
    writeDiff(result, comparison, old !== null, request.kind === PI_PACKAGE_KIND);
    if (request.snapshot.excess !== Excess.None || (oldFiles && oldFiles.excess !== Excess.None))
      comparison.problem = "there are too many files to compare";
    if (refuses(json, null, now, comparison.problem)) return;
    json.object().key("result").raw(result.toString()).endObject();
  }
}

function modesOf(request: Request): Map<string, bool> {
  const modes = new Map<string, bool>();
  const given = mappingValues(request.input.get("executable"));
  for (let i = 0; i < given.length; i++) modes.set(given[i].name, given[i].isTrue);
  return modes;
}

function problemOf(report: Report, request: Request): string | null {
  if (!report.isValid) return "the recipe is invalid";
  if (!isUnderstood(request)) return null;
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

/** Packages of other kinds are compared only as files. */
function isUnderstood(request: Request): bool {
  return request.kind === RECIPE_KIND || request.kind === PI_PACKAGE_KIND;
}

function versionOf(request: Request, report: Report | null, files: Snapshot): Version {
  if (report && isUnderstood(request)) return new Version(report, files);
  return new Version(new Checking(new Snapshot(false), RECIPE_KIND, request.options).advance()!, files);
}

function writeDiff(json: JsonWriter, comparison: Comparison, hasOld: bool, isPlain: bool): void {
  const agents = new AgentComparison(comparison).run();
  const groups = groupChanges(agents.bundles, comparison);
  const shared = new Group([]);
  comparePackages(comparison, shared.changes, isPlain);
  if (hasOld) agents.compareDefault(shared.changes);
  if (hasOld && !isPlain) agents.compareEditions(shared.changes);
  compareFiles(comparison, shared.changes);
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

/** Answer: the paths of the files that the check has not read. */
export function listAttachments(request: Request, _report: Report, json: JsonWriter): void {
  const unread = filesIn(request.snapshot, request.snapshot.root).filter((file: Entry): bool => file.pending);
  json.strings(unread.map<string>((file: Entry): string => file.path));
}
