// A template is judged by the recipes that it makes, and their faults are put where the template has them.

import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR, WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { Options } from "../../../model/options";
import { Entry } from "../../../snapshot/entry";
import { Span } from "../../../snapshot/source";
import { Report } from "../../checking/report";
import { Output } from "../model/output";
import { TEMPLATE_SUFFIX, Template } from "../model/template";
import { TEMPLATE_PATH } from "../tables";
import { TemplateManifest, Variable } from "./manifest";
import { render } from "./payload";
import { Expander, findPlaceholder } from "./placeholders";
import { relayFindings } from "./rendered";
import { assignValues } from "./values";

const NO_MANIFEST = rule(
  "template.manifest_missing",
  ERROR,
  "The folder has no template.yaml.",
  "That file declares a template's variables.",
);
const LINK = rule(
  "template.link_dropped",
  WARNING,
  "A template holds a symbolic link.",
  "Links are left out of the output, as they may lead anywhere.",
);

const UNRENDERED = rule(
  "template.placeholder_unrendered",
  WARNING,
  "A file that is not named *.tmpl has a placeholder for one of the template's variables.",
  "Such a file is copied as it is.",
);

/** How many values of each choice are tried. */
const MAX_TRIED = 8;

type OutputCheck = (outputs: Output[], options: Options) => Report;

export function checkTemplate(template: Template, checkOutputs: OutputCheck, findings: Findings): void {
  const payload = template.payload;
  if (!payload) {
    findings.add(NO_MANIFEST, Span.ofPath("."), `there is no ${TEMPLATE_PATH}`).help("check the folder that holds it");
    return;
  }
  for (let i = 0; i < payload.entries.length; i++) {
    if (payload.entries[i].isLink)
      findings
        .add(LINK, Span.ofPath(payload.entries[i].path), "this link is left out")
        .help("put the file itself here");
  }
  const manifest = new TemplateManifest(template.file!, findings);
  for (let i = 0; i < payload.entries.length; i++) checkCopy(payload.entries[i], manifest, findings);
  const rounds = !manifest.isSound ? 0 : template.isLarge ? 1 : 1 + countAlternatives(manifest);
  for (let round = 0; round < rounds; round++) {
    const expander = new Expander(findings);
    assignValues(manifest, alternative(manifest, round), expander, true);
    const outputs = render(payload, expander);
    if (!expander.isSound) return;
    const report = checkOutputs(outputs, template.options);
    relayFindings(outputs, report, findings);
    if (round === 0) template.editionChoice = report.checked.editionChoice;
  }
}

function checkCopy(file: Entry, manifest: TemplateManifest, findings: Findings): void {
  const source = !file.name.endsWith(TEMPLATE_SUFFIX) ? file.source : null;
  const placeholder = source ? findPlaceholder(source, manifest.variables) : null;
  if (placeholder)
    findings
      .add(UNRENDERED, placeholder, "this file is not rendered, so the placeholder stays")
      .help(`rename it to ${quote(file.name + TEMPLATE_SUFFIX)}`);
}

function alternativesOf(variable: Variable): string[] {
  return variable.type === "boolean" ? ["true", "false"] : variable.type === "choice" ? variable.choices : [];
}

function countAlternatives(manifest: TemplateManifest): i32 {
  const variables = manifest.variables.values();
  let most = 0;
  for (let i = 0; i < variables.length; i++) most = max(most, alternativesOf(variables[i]).length);
  return min(most, MAX_TRIED);
}

/** The first round takes the defaults. Each later one takes the next value of every boolean and choice. */
function alternative(manifest: TemplateManifest, round: i32): Map<string, string> {
  const supplied = new Map<string, string>();
  const variables = manifest.variables.values();
  for (let i = 0; i < variables.length && round > 0; i++) {
    const values = alternativesOf(variables[i]);
    if (round <= values.length) supplied.set(variables[i].name, values[round - 1]);
  }
  return supplied;
}
