import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { DataFile } from "../../model/files/data-file";
import { Recipe } from "../../model/recipe";
import { KeyIndex } from "../../syntax/key-index";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { findRegexFault } from "../../syntax/regex";
import { checkBodyOverrides } from "../agents/body-overrides";
import { checkFile } from "../files/readability";
import { checkSilentJudges } from "./silent";

const DUPLICATE = rule(
  "judge.name_duplicate",
  ERROR,
  "Two judges have one name.",
  "The format demands that judge names are unique in a recipe.",
);

const PROHIBITED = rule(
  "judge.on.match_field_prohibited",
  ERROR,
  'A matcher tests "environment", "runtime_group" or a "pattern_id".',
  "The format gives these fields to the platform, and bars them from authored matchers.",
);

const BAD_REGEX = rule(
  "judge.on.regex_invalid",
  ERROR,
  "A matcher's /regex/ does not compile, or has a wrong flag.",
  'The format demands Rust\'s regex syntax, and each of the flags "i", "m", "s" and "u" at most once.',
);

export function checkJudges(recipe: Recipe, findings: Findings): void {
  checkJudgeFiles(recipe.judges, findings);
  checkSilentJudges(recipe, findings);
}

export function checkJudgeFiles(judges: DataFile[], findings: Findings): void {
  const names = new KeyIndex();
  for (let i = 0; i < judges.length && !findings.isFull; i++) {
    checkFile(findings, judges[i]);
    const root = judges[i].root;
    if (!root) continue;
    const name = root.textAt(root.has("name") ? "name" : "judge");
    const earlier = name ? names.put(name.text, name) : null;
    if (earlier)
      findings
        .add(DUPLICATE, name!, `another judge is named ${quote(name!.text)} too`)
        .related(earlier, "the other one")
        .help("rename one of them");
    checkBodyOverrides(root.get("ai"), findings);
    const matchers = listItems(root.get("on"));
    for (let j = 0; j < matchers.length; j++) checkMatch(mappingValues(matchers[j].get("match")), findings);
  }
}

function checkMatch(fields: Node[], findings: Findings): void {
  for (let i = 0; i < fields.length; i++) {
    const path = fields[i].name;
    if (path === "environment" || path === "runtime_group" || path === "pattern_id" || path.endsWith(".pattern_id")) {
      findings
        .add(PROHIBITED, fields[i].key!, `${quote(path)} belongs to the platform, and cannot be matched on`)
        .help("remove it");
    }
    checkRegexes(fields[i], findings);
  }
}

function checkRegexes(value: Node, findings: Findings): void {
  const items = listItems(value);
  for (let i = 0; i < items.length; i++) checkRegexes(items[i], findings);
  const text = value.isString ? value.text : "";
  const end = text.startsWith("/") ? text.lastIndexOf("/") : 0;
  if (end === 0) return;
  for (let at = end + 1; at < text.length; at++) {
    const flag = String.fromCodePoint(text.codePointAt(at));
    if (!"imsu".includes(flag)) {
      findings
        .add(BAD_REGEX, value, `this is read as a regex, and ${quote(flag)} is not a flag`)
        .help('the flags are i, m, s and u; to match a path, write it like "/^\\/usr\\/bin$/"');
      return;
    }
    if (text.indexOf(flag, end) < at) {
      findings.add(BAD_REGEX, value, `the flag ${quote(flag)} is given twice`).help("keep one");
      return;
    }
  }
  const fault = findRegexFault(text.slice(1, end), text.slice(end).includes("i"));
  if (fault) findings.add(BAD_REGEX, value, `the regex does not compile: ${fault.message}`).help(fault.help);
}
