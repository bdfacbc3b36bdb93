// What brl-subagent's line-based reader skips or misreads in a preset or a template.

import { Char, isSpace } from "../../base/chars";
import { hasAnyOf, lowerAscii } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { quote, series, words } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Definition, DefinitionFolder } from "../../model/brl-subagent/definitions";
import { Recipe } from "../../model/recipe";
import { isSureItem } from "../../shapes/value-advice";
import { Source, Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { isJsonNumber } from "../../syntax/json-number";
import { isQuote, LineField } from "../../syntax/line-front-matter";
import { reportByteOrderMark } from "../files/byte-order-mark";
import { suggestName } from "../near-miss";
import { checkTemplate } from "./templates";

const LINE_BY_LINE = "brl-subagent reads front matter line by line, not as YAML.";

const SKIPPED = rule(
  "brl.file_skipped",
  WARNING,
  "brl-subagent skips a preset or template.",
  "It skips a file that has no name or a value that it does not accept, and only logs that.",
);
const RESTRICTION_LOST = rule(
  "brl.restriction_lost",
  WARNING,
  'All or part of "tools" or "excludeTools" is not read.',
  `${LINE_BY_LINE} A subagent may then get tools that were meant to be withheld.`,
);
const MISREAD = rule(
  "brl.value_misread",
  WARNING,
  "A value of a preset or template is not read as YAML would read it.",
  LINE_BY_LINE,
);
const DUPLICATE = rule(
  "brl.name_duplicate",
  WARNING,
  "Two presets, or two templates, in one folder have one name.",
  "One of them is silently dropped.",
);

const LEVELS = words("off minimal low medium high xhigh");
const BOOLEANS = words("true false");
const LIST_KEYS = words("tools excludeTools");
const TEXT_KEYS = words("name description model promptGuideline preset outputFile");
const OTHER_KEYS = words("thinkingLevel inheritSystemPrompt noBuiltinTools timeout");

export function checkBrlSubagent(recipe: Recipe, findings: Findings): void {
  const folders = recipe.brlFolders;
  for (let i = 0; i < folders.length; i++) {
    for (let j = 0; j < folders[i].definitions.length && !findings.isFull; j++)
      checkDefinition(folders[i].definitions[j], folders[i], folders, findings);
  }
}

function skip(findings: Findings, span: Span, because: string): Diagnostic {
  return findings.add(SKIPPED, span, `brl-subagent skips this file: ${because}`);
}

function checkDefinition(
  definition: Definition,
  folder: DefinitionFolder,
  folders: DefinitionFolder[],
  findings: Findings,
): void {
  const source = definition.source;
  const frontMatter = definition.frontMatter;
  if (!frontMatter) {
    reportFences(source, findings);
    return;
  }
  const fields = frontMatter.fields.values();
  for (let i = 0; i < fields.length; i++) checkField(fields[i], definition, findings);
  const name = definition.text("name");
  if (!name) skip(findings, source.span(0, 3), 'it has no "name"').help("add one");
  else if (folder.byName.get(name.text) !== definition) {
    findings
      .add(DUPLICATE, name.value, `another file is named ${quote(name.text)} too`)
      .related(folder.byName.get(name.text).get("name")!.value, "the other one")
      .help("rename one of them");
  }
  if (!definition.isTemplate) return;
  if (source.slice(frontMatter.bodyStart, source.length).trim() === "")
    skip(findings, source.span(frontMatter.bodyStart - 4, frontMatter.bodyStart - 1), "it has no task").help(
      "write it below this line",
    );
  checkTemplate(definition, folders, findings);
}

function reportFences(source: Source, findings: Findings): void {
  const line = source.span(0, source.lineEnd(0));
  if (source.bomLength > 0) reportByteOrderMark(findings, SKIPPED, source, "brl-subagent skips it");
  else if (source.has(0, "---\r\n"))
    skip(findings, line, "its lines end in CRLF").help(
      'save it with LF, and keep it so with "eol=lf" in .gitattributes',
    );
  else if (source.has(0, "---\n") && source.has(source.length - 4, "\n---")) {
    const end = source.span(source.length, source.length);
    skip(findings, source.span(source.length - 3, source.length), 'there is no line break after the closing "---"')
      .help("add one")
      .fix("Add a line break", true, new Edit(end, "\n"));
  } else
    skip(findings, line, 'it has no front matter between two lines of exactly "---"').help(
      'begin it with one that has a "name"',
    );
}

function checkField(field: LineField, definition: Definition, findings: Findings): void {
  const key = field.key.raw;
  const isList = LIST_KEYS.includes(key);
  if (!isList && !TEXT_KEYS.includes(key) && !OTHER_KEYS.includes(key)) {
    const meant = nearest(key, LIST_KEYS);
    if (meant === null || definition.get(meant)) return;
    suggestName(findings.add(RESTRICTION_LOST, field.key, `${quote(key)} is ignored, so it restricts nothing`), meant);
    return;
  }
  const earlier = field.overwritten;
  if (earlier)
    findings
      .add(isList ? RESTRICTION_LOST : MISREAD, field.key, `${quote(key)} is written twice, and only this one counts`)
      .related(earlier.key, "this one is lost")
      .help("keep one of them");
  if (isList) checkList(field, definition.isTemplate, findings);
  else if (key === "thinkingLevel") checkChoice(field, LEVELS, findings);
  else if (key === "inheritSystemPrompt" || key === "noBuiltinTools") checkChoice(field, BOOLEANS, findings);
  else if (key !== "timeout") checkText(field, findings);
  else if (definition.isTemplate && !isJsonNumber(field.text))
    skip(findings, field.isList ? field.key : field.value, '"timeout" is not a number').help(
      "write milliseconds, and nothing else on the line",
    );
}

function checkChoice(field: LineField, choices: string[], findings: Findings): void {
  if (choices.includes(field.text)) return;
  const diagnostic = skip(
    findings,
    field.isList ? field.key : field.value,
    `${quote(field.key.raw)} must be ${series(choices, "or")}`,
  );
  diagnostic.help("write one of these, and nothing else on the line");
  if (choices.includes(lowerAscii(field.text)))
    diagnostic.fix("Write it in lower case", true, new Edit(field.value, lowerAscii(field.text)));
}

/** Where ` # ` starts what YAML would take for a comment. */
function commentIn(span: Span): Span | null {
  const source = span.source;
  const first = source.at(span.start);
  // Nothing before the last quote is one.
  let at = isQuote(first) ? max(span.start, span.end - 1) : span.start;
  while (source.at(at) !== first) at--;
  for (; at < span.end; at = source.find(at + 1, span.end, Char.Hash)) {
    if (source.at(at) === Char.Hash && isSpace(source.at(at - 1)) && isSpace(source.at(at + 1)))
      return source.span(at, span.end);
  }
  return null;
}

function checkText(field: LineField, findings: Findings): void {
  const raw = field.value.raw;
  const comment = commentIn(field.value);
  if (raw.length <= 2 && (raw.startsWith("|") || raw.startsWith(">"))) {
    findings
      .add(MISREAD, field.value, `the value is ${quote(raw)} itself, and the lines below are lost`)
      .help("write the text on the key's line");
  } else if (comment)
    findings.add(MISREAD, comment, "this comment becomes part of the value").help("move it to a line of its own");
}

function checkList(field: LineField, isTemplate: bool, findings: Findings): void {
  const key = quote(field.key.raw);
  const source = field.key.source;
  const lost = field.lostItem;
  if (!field.isList) {
    const diagnostic = isTemplate
      ? skip(findings, field.value, `${key} is not a list of indented lines`)
      : findings.add(
          RESTRICTION_LOST,
          field.value,
          `${key} is ignored unless it is a list of indented lines, so it restricts nothing`,
        );
    diagnostic.help('write each name on a line of its own, after "  - "').fix(
      "Write it as lines",
      namesIn(field).every((name: string): bool => isSureItem(name)),
      asLines(field),
    );
  } else if (lost) {
    const isIndented = source.lineStart(lost.start) < lost.start;
    const cause = isIndented ? "a blank line or a comment has ended the list" : "they are not indented";
    findings
      .add(RESTRICTION_LOST, lost, `the items of ${key} from here on are lost, since ${cause}`)
      .help("keep the items together, each indented, directly below the key");
  }
  for (let i = 0; i < field.items.length; i++) {
    const item = field.items[i];
    if (!isQuote(source.at(item.start)) && !commentIn(item)) continue;
    const diagnostic = findings
      .add(RESTRICTION_LOST, item, "quotes and comments stay in an item, so this names no tool")
      .help("write the bare name");
    if (!commentIn(item))
      diagnostic.fix("Remove the quotes", !hasAnyOf(item.raw, ", "), new Edit(item, bare(item.raw)));
  }
}

function bare(name: string): string {
  return name.replaceAll('"', "").replaceAll("'", "").replaceAll("[", "").replaceAll("]", "").trim();
}

function namesIn(field: LineField): string[] {
  return field.value.raw.split(",").map<string>((name: string): string => bare(name));
}

function asLines(field: LineField): Edit | null {
  const names = namesIn(field);
  if (names.some((name: string): bool => name === "" || name.includes(" ") || name.startsWith("#"))) return null;
  return new Edit(field.key.source.span(field.key.end + 1, field.value.end), `\n  - ${names.join("\n  - ")}`);
}
