// A recipe's judges, suites and cases, for the runtime.

import { Edition } from "../../base/editions";
import { JsonWriter } from "../../base/json-writer";
import { valueIn } from "../../base/maps";
import { Profile } from "../../base/profiles";
import { sha256 } from "../../base/sha256";
import { distinct } from "../../base/strings";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { firstError, located } from "../../diagnostics/refusal";
import { Report } from "../../kinds/checking/report";
import { checkRowsAndCases } from "../../kinds/recipe/rules/evals/evals";
import { approvalOf } from "../../model/evals/approval";
import { Evals, findEvals, ROWS_ENDING, SCRIPT_ENDING, SuiteFile } from "../../model/evals/evals";
import { DataFile } from "../../model/files/data-file";
import { judgeNameIn } from "../../model/judges/calibration";
import { isMissionJudge, judgeDefinition, judgeModelConfig } from "../../model/resolved/judges";
import { Value } from "../../model/resolved/value";
import { checkCalibration } from "../../rules/judges/calibration";
import { BAD_CALIBRATION } from "../../shapes/tables/evals";
import { Excess } from "../../snapshot/excess";
import { baseName, stemOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Document } from "../../syntax/document";
import { listItems, Node } from "../../syntax/node";
import { Request } from "../operation";
import { Answer, describeValidRecipe } from "../resolution/answer";

/** Input: `{calibration, suites}`; `suites: false` gives only the judges. The result is a `RecipeEvals`, of bindings/shared/evals.ts. */
export function describeEvals(request: Request, report: Report, json: JsonWriter): void {
  describeValidRecipe(request, report, json, writeEvals);
}

function writeEvals(answer: Answer, request: Request): void {
  const json = answer.json;
  const judges = answer.recipe.judges.filter((judge: DataFile): bool => !isMissionJudge(judge.root!));
  json.key("judges").array();
  for (let i = 0; i < judges.length && answer.isOpen; i++) {
    writeJudge(answer, judges[i]);
    if (request.flag("calibration")) writeCalibrations(answer, judges[i]);
    json.endObject();
  }
  const declared = answer.recipe.evals;
  const wanted = request.input.get("suites");
  const evals =
    wanted && wanted.isFalse ? new Evals() : declared ? declared : undeclaredEvals(answer, request.snapshot);
  if (!answer.isOpen) return;
  json
    .endArray()
    .key("declared")
    .boolean(declared !== null)
    .key("suites")
    .array();
  writeSuites(answer, evals, judges);
  json.endArray().key("cases").array();
  const ids = evals.cases.keys();
  for (let i = 0; i < ids.length; i++) {
    const file = evals.cases.get(ids[i]);
    const title = file.fields!.textAt("title");
    const check = file.fields!.textAt("check");
    json
      .object()
      .field("id", ids[i])
      .field("path", file.path)
      .field("title", title ? title.trimmed : null);
    json
      .field("check", check ? check.text : "code")
      .field("approval", approvalOf(file))
      .endObject();
  }
  json.endArray();
}

/** Older hosts refuse `pi.evals`, so a recipe for them has its suites in the usual folders, which its check passes over. */
function undeclaredEvals(answer: Answer, snapshot: Snapshot): Evals {
  const evals = findEvals(snapshot, null);
  const findings = new Findings(Edition.Latest, Profile.Local, false);
  checkRowsAndCases(answer.recipe, evals, findings);
  const error = firstError(findings);
  if (snapshot.excess !== Excess.None) answer.fail("the evals are past a limit of size");
  else if (evals.unread.length > 0) answer.fail(`${quote(evals.unread[0])} cannot be read; save it as UTF-8`);
  else if (error !== null) answer.fail(error);
  else {
    const warnings = findings.finish();
    for (let i = 0; i < warnings.length; i++) answer.report.diagnostics.push(warnings[i]);
  }
  return evals;
}

/** Leaves its object open. */
function writeJudge(answer: Answer, judge: DataFile): void {
  const json = answer.json;
  const root = judge.root!;
  const definition = judgeDefinition(root, answer.recipe.edition);
  json.object().field("name", judgeNameIn(judge)).field("path", judge.entry.path);
  json.field("definitionHash", sha256(root.source.text));
  const matchers = listItems(root.get("on")).map<Value>((matcher: Node): Value => Value.written(matcher));
  answer.writeField("on", Value.list(matchers));
  answer.writeField("instructions", definition.get("instructions"));
  answer.writeField("questions", definition.get("questions"));
  answer.writeField("sample", definition.get("sample"));
  answer.writeField("modelConfig", judgeModelConfig(root, definition, answer.recipe));
  const url = root.dig(["llm", "local", "base_url"]);
  if (!url) return;
  json.key("local").object().field("baseUrl", url.trimmed);
  json.field("keyVariable", url.parent!.get("api_key_env")!.trimmed).endObject();
}

function writeRows(answer: Answer, rows: Document[]): void {
  const json = answer.json.key("rows").array();
  for (let i = 0; i < rows.length && answer.isOpen; i++) {
    const row = rows[i].root;
    json.object().key("line").integer(row.source.lineOf(row.start)).key("row").raw(row.raw).endObject();
  }
  json.endArray();
}

function writeCalibrations(answer: Answer, judge: DataFile): void {
  const files = answer.recipe.calibrations;
  answer.json.key("calibration").array();
  for (let i = 0; i < files.length && answer.isOpen; i++) {
    if (!files[i].isFor(judge)) continue;
    // Checked anew, since a recipe may have turned the warning off.
    const findings = new Findings(answer.recipe.edition, answer.recipe.options.profile, false);
    checkCalibration(files[i], findings);
    const faults = findings.finish();
    for (let j = 0; j < faults.length; j++) {
      const advice = faults[j].advice;
      if (faults[j].rule === BAD_CALIBRATION)
        answer.fail(located(faults[j].span, faults[j].message + (advice === null ? "" : `; ${advice}`)));
    }
    if (!answer.isOpen) break;
    answer.json.object().field("path", files[i].path).field("set", files[i].set);
    writeRows(answer, files[i].rows!);
    answer.json.endObject();
  }
  answer.json.endArray();
}

function writeSuites(answer: Answer, evals: Evals, judges: DataFile[]): void {
  const paired = new Set<SuiteFile>();
  for (let i = 0; i < evals.rowFiles.length; i++) {
    const file = evals.rowFiles[i];
    const stem = file.path.slice(0, -ROWS_ENDING.length);
    const script = valueIn(evals.scripts, stem + SCRIPT_ENDING);
    if (script) paired.add(script);
    const named = script ? script.judges : defaultJudges(baseName(stem), judges);
    writeSuite(answer, "rows", baseName(stem), file, named, judges)
      .field("script", script ? script.path : null)
      .endObject();
  }
  const scripts = evals.scripts.values();
  for (let i = 0; i < scripts.length; i++) {
    const name = baseName(scripts[i].path).slice(0, -SCRIPT_ENDING.length);
    if (!paired.has(scripts[i])) writeSuite(answer, "script", name, scripts[i], scripts[i].judges, judges).endObject();
  }
  for (let i = 0; i < evals.tasks.length; i++) {
    const task = evals.tasks[i];
    writeSuite(answer, "harbor", baseName(task.path), task, [], judges).field("case", task.caseId).endObject();
  }
  for (let i = 0; i < evals.pinned.length; i++) {
    const name = evals.pinned[i].textAt("name");
    writeSuite(answer, "pinned", name ? name.trimmed : "", new SuiteFile("package.json"), [], judges).endObject();
  }
}

function defaultJudges(suite: string, judges: DataFile[]): string[] {
  const names = judges.map<string>((judge: DataFile): string => judgeNameIn(judge));
  if (names.includes(suite)) return [suite];
  for (let i = 0; i < judges.length; i++) if (stemOf(judges[i].entry.name) === suite) return [names[i]];
  return names;
}

/** `named` are names or paths of judges. Leaves its object open. */
function writeSuite(
  answer: Answer,
  kind: string,
  name: string,
  file: SuiteFile,
  named: string[],
  judges: DataFile[],
): JsonWriter {
  const known: string[] = [];
  const unknown: string[] = [];
  const wanted = distinct(named);
  for (let i = 0; i < wanted.length; i++) {
    let at = 0;
    while (at < judges.length && judges[at].entry.path !== wanted[i] && judgeNameIn(judges[at]) !== wanted[i]) at++;
    if (at < judges.length) known.push(judgeNameIn(judges[at]));
    else unknown.push(wanted[i]);
  }
  const json = answer.json.object().field("name", name).field("path", file.path).field("kind", kind);
  json.key("judges").strings(distinct(known)).key("unknownJudges").strings(unknown);
  writeRows(answer, file.rows);
  return json;
}
