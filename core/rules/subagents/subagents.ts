// Markdown subagents: what fails for the extension that is declared to read them or, with none declared, for both.

import { isDigit } from "../../base/chars";
import { isOneOf } from "../../base/strings";
import { quote, quotedSeries, words } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Recipe } from "../../model/recipe";
import { Reader, Subagent } from "../../model/subagents/subagents";
import { everyChar } from "../../shapes/formats";
import { Span } from "../../snapshot/source";
import { reportByteOrderMark } from "../files/byte-order-mark";
import { checkSyntax } from "../files/readability";
import { checkSubagentTools } from "./tools";

const DROPPED = rule(
  "subagent.dropped",
  ERROR,
  "A Markdown subagent is not loaded by the extension that reads it.",
  "pi-subagents needs a name and a description, and refuses some values. @tintinweb/pi-subagents needs valid YAML, a name without a colon, and a file at the top of its folder.",
).softened("neither extension is declared, or the file has no front matter or is in a subfolder");

const BY_LINES = "pi-subagents";
const AS_YAML = "@tintinweb/pi-subagents";

/** Each key with the only values that pi-subagents takes for it. */
const CHOICES = [
  "advertise true false",
  "async true false",
  "fast true false",
  "allowNestedSubagents true false",
  "outputMode inline file-only",
];
const DURATIONS = ["timeoutMs", "toolTimeoutMs"];

/** Whoever installs a package may have any tools. */
export function checkPackagedSubagents(recipe: Recipe, findings: Findings): void {
  checkSubagents(recipe, true, findings);
}

export function checkSubagents(recipe: Recipe, hasOtherTools: bool, findings: Findings): void {
  const agents = recipe.markdownAgents;
  for (let i = 0; i < agents.length && !findings.isFull; i++)
    if (isLoaded(agents[i], findings)) checkSubagentTools(recipe, agents[i], hasOtherTools, findings);
}

function isLoaded(agent: Subagent, findings: Findings): bool {
  if (agent.reader === Reader.Unknown) {
    if (!dropByLines(agent, findings.draft())) return true;
    const diagnostic = dropAsYaml(agent, findings);
    if (diagnostic) diagnostic.softenIf(diagnostic.rule === DROPPED);
    return !diagnostic;
  }
  if (agent.reader & Reader.ByLines && dropByLines(agent, findings)) return false;
  return !(agent.reader & Reader.AsYaml && dropAsYaml(agent, findings));
}

function drop(findings: Findings, place: Span, who: string, why: string): Diagnostic {
  return findings.add(DROPPED, place, `${who} drops this agent: ${why}`);
}

function dropAsYaml(agent: Subagent, findings: Findings): Diagnostic | null {
  const frontMatter = agent.file.frontMatter;
  if (agent.isNested && agent.reader === Reader.AsYaml)
    return drop(findings, agent.file.place, AS_YAML, "it searches no subfolders").help("move it up").softenIf(true);
  if (frontMatter && frontMatter.document.fault) return checkSyntax(findings, frontMatter.document, DROPPED);
  const fields = agent.file.fields;
  const name = fields ? fields.textAt("name") : null;
  if (!name || !name.text.includes(":")) return null;
  return drop(findings, name, AS_YAML, "its name has a colon").help('rename it; "display_name" may have one');
}

function dropByLines(agent: Subagent, findings: Findings): Diagnostic | null {
  const frontMatter = agent.file.frontMatter;
  if (!frontMatter || !frontMatter.closed) {
    return drop(findings, frontMatter ? frontMatter.opening : agent.file.place, BY_LINES, "it has no front matter")
      .help('begin it with "name" and "description" between two "---" lines')
      .softenIf(!frontMatter);
  }
  if (frontMatter.hasBom)
    return reportByteOrderMark(findings, DROPPED, agent.file.source!, `${BY_LINES} drops this agent`);
  const required = ["name", "description"];
  for (let i = 0; i < required.length; i++) {
    const field = agent.line(required[i]);
    if (!field || field.text === "")
      return drop(findings, field ? field.key : frontMatter.opening, BY_LINES, `it has no "${required[i]}"`).help(
        "add one",
      );
  }
  return refuseValue(agent, findings);
}

function refuseValue(agent: Subagent, findings: Findings): Diagnostic | null {
  const removed = agent.line("fallbackModels");
  if (removed) return drop(findings, removed.key, BY_LINES, '"fallbackModels" was removed').help('keep only "model"');
  for (let i = 0; i < CHOICES.length; i++) {
    const choices = words(CHOICES[i]);
    const key = choices.shift();
    const field = agent.line(key);
    if (field && !choices.includes(field.text)) return refuse(findings, field.key, quotedSeries(choices, "or"));
  }
  for (let i = 0; i < DURATIONS.length; i++) {
    const field = agent.line(DURATIONS[i]);
    if (field && !(everyChar(field.text, isInNumber) && parseFloat(field.text) >= 1))
      return refuse(findings, field.key, "a positive number of milliseconds");
  }
  return null;
}

function isInNumber(char: i32): bool {
  return isDigit(char) || isOneOf(char, "e.+");
}

function refuse(findings: Findings, key: Span, wanted: string): Diagnostic {
  return drop(findings, key, BY_LINES, `${quote(key.raw)} must be ${wanted}`).help(
    "write the value alone on its line, with no comment after it",
  );
}
