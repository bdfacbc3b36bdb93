import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { DataFile } from "../../model/files/data-file";
import { judgeNameNode } from "../../model/judges/calibration";
import { Recipe } from "../../model/recipe";
import { KeyIndex } from "../../syntax/key-index";
import { listItems } from "../../syntax/node";
import { checkBodyOverrides } from "../agents/body-overrides";
import { checkFile } from "../files/readability";
import { checkCalibrations } from "./calibration";
import { checkMatchers } from "./matchers";
import { checkSilentJudges } from "./silent";

const DUPLICATE = rule(
  "judge.name_duplicate",
  ERROR,
  "Two judges have one name.",
  "The format demands that judge names are unique in a recipe.",
);

export function checkJudges(recipe: Recipe, findings: Findings): void {
  checkJudgeFiles(recipe.judges, findings);
  checkSilentJudges(recipe, findings);
  checkCalibrations(recipe, findings);
}

export function checkJudgeFiles(judges: DataFile[], findings: Findings): void {
  const names = new KeyIndex();
  for (let i = 0; i < judges.length && !findings.isFull; i++) {
    checkFile(findings, judges[i]);
    const root = judges[i].root;
    if (!root) continue;
    const name = judgeNameNode(root);
    const earlier = name ? names.put(name.text, name) : null;
    if (earlier)
      findings
        .add(DUPLICATE, name!, `another judge is named ${quote(name!.text)} too`)
        .related(earlier, "the other one")
        .help("rename one of them");
    checkBodyOverrides(root.get("ai"), findings);
    checkMatchers(listItems(root.get("on")), findings);
  }
}
