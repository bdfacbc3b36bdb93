// The `recipe` block of project.json.

import { hexValue } from "../../../base/chars";
import { nearest } from "../../../base/suggest";
import { quote } from "../../../base/wording";
import { Diagnostic } from "../../../diagnostics/diagnostic";
import { Findings } from "../../../diagnostics/findings";
import { tableRule } from "../../../diagnostics/rule";
import { canonical } from "../../../model/resolved/differences";
import { Value } from "../../../model/resolved/value";
import { everyChar } from "../../../shapes/formats";
import { Walker } from "../../../shapes/walker";
import { isAbsolute } from "../../../snapshot/paths";
import { Span } from "../../../snapshot/source";
import { listHas, listItems, Node, textItems, trimmedTexts } from "../../../syntax/node";
import { Farm } from "../model/farm";
import { RECIPE_SUFFIX } from "../model/library";
import { PROJECT_INVALID, PROJECT_SUSPECT, PROJECT_TABLE } from "../tables";
import { Fitting } from "./parameters";
import { checkArguments, findCallee, findQualified, reportUnresolved } from "./references";

function refuse(span: Span, message: string, findings: Findings): Diagnostic {
  return findings.add(tableRule(PROJECT_INVALID), span, message);
}

export function checkProject(farm: Farm, block: Node, findings: Findings): void {
  new Walker(findings).check(block, PROJECT_TABLE);
  const app = block.textAt("app");
  const apps = block.parent!.get("apps");
  if (app && apps && apps.isList && textItems(apps).length === apps.items.length && !listHas(apps, app.trimmed))
    refuse(app, `${quote(app.text)} is not among the project's "apps"`, findings)
      .help("add it there")
      .suggest(app, nearest(app.text, trimmedTexts(apps)));

  const libraries = listItems(block.get("libraries"));
  for (let i = 0; i < libraries.length; i++) {
    const revision = libraries[i].textAt("revision");
    if (revision && !isCommit(revision.text))
      findings
        .add(PROJECT_SUSPECT, revision, "a library's revision must equal its checkout's full commit")
        .help('write what "git rev-parse HEAD" prints');
  }

  const checks = listItems(block.get("checks"));
  const seen = new Set<string>();
  const fitting = new Fitting(findings);
  for (let i = 0; i < checks.length && !findings.isFull; i++) {
    const ref = checks[i].textAt("recipe");
    if (!ref) continue;
    const params = checks[i].get("params");
    const identity = ref.trimmed + (params ? canonical(Value.written(params)) : "{}");
    if (seen.has(identity)) refuse(checks[i], "this check is listed twice", findings).help("keep one of them");
    else checkRef(farm, ref, fitting, findings);
    seen.add(identity);
  }
}

function isCommit(text: string): bool {
  return (text.length === 40 || text.length === 64) && everyChar(text, (char: i32): bool => hexValue(char) >= 0);
}

function checkRef(farm: Farm, ref: Node, fitting: Fitting, findings: Findings): void {
  const name = ref.trimmed;
  if (name.startsWith("./") || name.startsWith("../") || isAbsolute(name) || name.endsWith(RECIPE_SUFFIX)) {
    refuse(ref, "a check names a recipe by its reference, not by its file", findings).help(
      'write its path below "recipes", with dots and without the suffix',
    );
    return;
  }
  let callee = findCallee(name.replaceAll("/", "."), farm.platform, farm.declared);
  if (!callee) callee = findQualified(name, farm.platform, farm.declared);
  if (callee) checkArguments(ref.parent!, callee, fitting);
  else reportUnresolved(ref, farm.declared, findings);
}
