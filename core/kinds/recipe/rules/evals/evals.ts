// Evaluation suites, and the cases that they implement.

import { code, hexValue } from "../../../../base/chars";
import { RUNS_LOCAL_SUITES } from "../../../../base/hosts";
import { nearest } from "../../../../base/suggest";
import { quote, quotedSeries, words } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, Level, WARNING } from "../../../../diagnostics/level";
import { Rule, rule } from "../../../../diagnostics/rule";
import { approvalOf, lackingForApproval } from "../../../../model/evals/approval";
import { Evals, Naming, RECIPE_IGNORE } from "../../../../model/evals/evals";
import { MarkdownFile } from "../../../../model/files/markdown-file";
import { judgeNameNode } from "../../../../model/judges/calibration";
import { Recipe } from "../../../../model/recipe";
import { isMissionJudge } from "../../../../model/resolved/judges";
import { checkSyntax } from "../../../../rules/files/readability";
import { didYouMean } from "../../../../rules/near-miss";
import { Span } from "../../../../snapshot/source";
import { Node } from "../../../../syntax/node";
import { checkRows } from "./rows";

function evalsRule(name: string, level: Level, summary: string): Rule {
  const basis = "A platform runs a recipe's suites before it deploys it, and compares them with its approved cases.";
  return rule(`pi.evals_${name}`, level, summary, basis).only(RUNS_LOCAL_SUITES);
}

const NOT_IGNORED = evalsRule(
  "not_ignored",
  WARNING,
  ".recipeignore does not keep a folder of evals out of deployments.",
);
const IGNORE_UNREAD = evalsRule(
  "recipeignore_unreadable",
  WARNING,
  "The text of .recipeignore cannot be read, or was not supplied.",
);
const NO_SUITE = evalsRule("suite_missing", ERROR, "A suite's path is not in the recipe.");
const NO_TASK = evalsRule("task_missing", WARNING, "A folder of a Harbor suite has no task.toml.");
const STRAY = evalsRule("stray_content", WARNING, "An eval script or a Harbor task is outside every suite.");
const BAD_CASE = evalsRule(
  "case_invalid",
  ERROR,
  "A case's front matter is missing, names another id, or has a wrong value.",
);
const NO_ID = evalsRule("case_row_missing_id", ERROR, 'A row of a Vitest suite has no "case".');
const UNKNOWN_CASE = evalsRule("case_unknown", ERROR, "A row or a task names a case that has no file.");
const REPEATED_CASE = evalsRule("case_duplicate", ERROR, "Two rows or tasks implement one case.");
const UNAPPROVED = evalsRule(
  "case_unapproved",
  WARNING,
  "A row or a task implements a case that was never approved, or that has changed since.",
);
const UNKNOWN_JUDGE = evalsRule("judge_unknown", WARNING, "A suite names a judge that the recipe does not have.");

const CHECKS = words("code person later");
const HASH_FORM = `sha256:${"x".repeat(64)}`;
const UUID_FORM = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";

export function checkEvals(recipe: Recipe, findings: Findings): void {
  const evals = recipe.evals;
  if (!evals) return;
  checkLayout(evals, findings);
  checkRowsAndCases(recipe, evals, findings);
}

export function checkRowsAndCases(recipe: Recipe, evals: Evals, findings: Findings): void {
  checkRows(recipe, evals.rowFiles, findings);
  const ids = evals.cases.keys();
  for (let i = 0; i < ids.length; i++) checkCase(ids[i], evals.cases.get(ids[i]), findings);
  for (let i = 0; i < evals.rowsWithoutCase.length; i++)
    findings.add(NO_ID, evals.rowsWithoutCase[i], "this row names no case").help('add "case", with the id of its file');
  const first = new Map<string, Span>();
  for (let i = 0; i < evals.implementations.length && !findings.isFull; i++) {
    const naming = evals.implementations[i];
    const id = naming.name;
    const span = naming.span;
    if (!evals.cases.has(id)) reportUnknown(UNKNOWN_CASE, naming, "case", ids, findings);
    else if (first.has(id))
      findings
        .add(REPEATED_CASE, span, `the case ${quote(id)} is implemented already`)
        .related(first.get(id), "here")
        .help("keep one of them");
    else checkApproval(evals.cases.get(id), findings);
    if (!first.has(id)) first.set(id, span);
  }
  checkJudgeNames(recipe, evals.judgeNames, findings);
}

function checkLayout(evals: Evals, findings: Findings): void {
  const missing = evals.missingSuites;
  for (let i = 0; i < missing.length; i++)
    findings
      .add(NO_SUITE, missing[i], `there is no suite at ${quote(missing[i].text)}`)
      .help("add it, or correct the path");
  for (let i = 0; i < evals.emptyTasks.length; i++)
    findings
      .add(NO_TASK, Span.ofPath(evals.emptyTasks[i].path), "this folder has no task.toml, so it is not a task")
      .help("add a task.toml, or move it out of the suite");
  for (let i = 0; i < evals.strays.length; i++)
    findings
      .add(STRAY, Span.ofPath(evals.strays[i].path), "no suite runs this file")
      .help('move it into one, or add its folder to "pi.evals.suites"');
  const place = Span.ofPath(RECIPE_IGNORE);
  if (evals.isIgnoreFileUnread)
    findings.add(IGNORE_UNREAD, place, "the file cannot be read").help("save it as UTF-8, and supply its text");
  if (evals.unignored.length > 0)
    findings
      .add(NOT_IGNORED, place, `a deployment would carry ${quotedSeries(evals.unignored, "and")}`)
      .help(`list each in ${RECIPE_IGNORE}`);
}

function reportUnknown(rule: Rule, naming: Naming, what: string, known: string[], findings: Findings): void {
  findings
    .add(rule, naming.span, `there is no ${what} ${quote(naming.name)}`)
    .help(didYouMean(nearest(naming.name, known), "add its file"));
}

/** In a form, `x` is a hexadecimal digit. */
function hasForm(text: string, form: string): bool {
  let isAlike = text.length === form.length;
  for (let i = 0; i < form.length && isAlike; i++)
    isAlike =
      form.charCodeAt(i) === code("x") ? hexValue(text.charCodeAt(i)) >= 0 : text.charCodeAt(i) === form.charCodeAt(i);
  return isAlike;
}

function demand(value: Node | null, isSound: bool, form: string, findings: Findings): void {
  if (value && !value.isNull && !isSound)
    findings.add(BAD_CASE, value, `${quote(value.name)} must be ${form}`).help("correct it");
}

function checkCase(id: string, file: MarkdownFile, findings: Findings): void {
  const fields = file.fields;
  if (!file.source || (file.document && checkSyntax(findings, file.document!, BAD_CASE))) return;
  if (!fields || !fields.has("id")) {
    findings
      .add(BAD_CASE, file.place, "a case needs front matter with its id")
      .help(`begin it with "id: ${id}" between two lines of "---"`);
    return;
  }
  demand(fields.get("id"), fields.get("id")!.text === id, `${quote(id)}, as the file is named`, findings);
  const check = fields.get("check");
  demand(check, check !== null && CHECKS.includes(check.text), quotedSeries(CHECKS, "or"), findings);
  const hash = fields.get("approved_hash");
  demand(hash, hash !== null && hasForm(hash.text, HASH_FORM), '"sha256:" and 64 hexadecimal digits', findings);
  const issue = fields.get("issue");
  demand(issue, issue !== null && hasForm(issue.text, UUID_FORM), "a UUID", findings);
  const conversation = fields.get("conversation");
  demand(conversation, conversation !== null && conversation.has("id"), 'a mapping with an "id"', findings);
}

function checkApproval(file: MarkdownFile, findings: Findings): void {
  const fields = file.fields;
  if (!fields) return;
  const lacking = lackingForApproval(fields);
  const hash = fields.get("approved_hash");
  if (lacking.length > 0)
    findings
      .add(UNAPPROVED, fields, `this case is implemented, and has no ${quotedSeries(lacking, "or")}`)
      .help('once a person has read it, run "recipe-check approve"');
  else if (hasForm(hash!.text, HASH_FORM) && approvalOf(file) === "changed")
    findings
      .add(UNAPPROVED, hash!, "the case has changed since it was approved")
      .help('once a person has read it again, run "recipe-check approve"');
}

function checkJudgeNames(recipe: Recipe, namings: Naming[], findings: Findings): void {
  const names = new Set<string>();
  for (let i = 0; i < recipe.judges.length; i++) {
    const root = recipe.judges[i].root;
    const name = judgeNameNode(root);
    // A faulty judge may be the one that is named.
    if (!name) return;
    if (!isMissionJudge(root!)) names.add(name.trimmed);
  }
  const known = names.values();
  for (let i = 0; i < namings.length && !findings.isFull; i++)
    if (!names.has(namings[i].name)) reportUnknown(UNKNOWN_JUDGE, namings[i], "online judge", known, findings);
}
