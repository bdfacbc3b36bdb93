// Prompt templates as Pi loads and expands them.

import { Char, isDigit, isSpace } from "../../base/chars";
import { SUGGESTS_PROMPTS } from "../../base/hosts";
import { jsonString } from "../../base/json-writer";
import { quote, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { MarkdownFile } from "../../model/files/markdown-file";
import { Recipe } from "../../model/recipe";
import { everyChar } from "../../shapes/formats";
import { checkProse } from "../../shapes/prose";
import { stemOf } from "../../snapshot/paths";
import { Source, Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { replaceNode } from "../../syntax/editing";
import { FrontMatter } from "../../syntax/front-matter";
import { Node, Style } from "../../syntax/node";
import { reportByteOrderMark } from "../files/byte-order-mark";
import { checkSyntax } from "../files/readability";
import { checkSuggestion } from "./suggestions";

const MALFORMED = rule(
  "prompts.yaml_malformed",
  WARNING,
  "A prompt's front matter is not valid YAML.",
  "Pi drops the prompt, in some releases without a word.",
);

const UNREAD = rule(
  "prompts.front_matter_unread",
  WARNING,
  "A prompt's front matter is not closed, follows a byte-order mark, or has a hint that YAML reads as a list.",
  "Pi then sends the front matter as part of the prompt, or discards the value.",
);

const UNREACHABLE = rule(
  "prompts.command_unreachable",
  WARNING,
  "A prompt's command has white space in it, or is taken by another prompt or by Pi itself.",
  'A prompt is run as "/" and its file\'s name; a command ends at white space, and the first of a name wins.',
);

const ARGUMENT = rule(
  "prompts.argument_suspect",
  WARNING,
  'A prompt has a price or "$0", which Pi replaces, or a "${1}", which it does not.',
  'Pi replaces every "$" with digits by that argument, or by nothing, and has no escape. It takes braces only with a default.',
);

const BUILT_IN_COMMANDS = words(
  "settings model scoped-models export import share copy name session changelog hotkeys fork clone tree trust login logout new compact resume reload quit",
);

export function checkPrompts(recipe: Recipe, findings: Findings): void {
  if (recipe.prompts.length === 0) return;
  const commands = new Map<string, MarkdownFile>();
  for (let i = 0; i < recipe.prompts.length && !findings.isFull; i++) {
    const prompt = recipe.prompts[i];
    checkCommand(prompt, commands, findings);
    const source = prompt.source;
    const frontMatter = prompt.frontMatter;
    if (!source || (frontMatter && !checkFrontMatter(source, frontMatter, findings))) continue;
    checkArguments(source, frontMatter ? frontMatter.bodyStart : 0, findings);
    if (prompt.fields && recipe.hostDoes(SUGGESTS_PROMPTS)) checkSuggestion(recipe, prompt, findings);
  }
}

function checkCommand(prompt: MarkdownFile, commands: Map<string, MarkdownFile>, findings: Findings): void {
  const name = stemOf(prompt.path);
  const place = Span.ofPath(prompt.path);
  const command = quote(`/${name}`);
  if (!everyChar(name, (char: i32): bool => !isSpace(char)))
    findings
      .add(UNREACHABLE, place, `${command} cannot be run, since it has white space in it`)
      .help("rename the file");
  else if (BUILT_IN_COMMANDS.includes(name))
    findings.add(UNREACHABLE, place, `${command} is a command of Pi's own, which comes first`).help("rename the file");
  else if (!commands.has(name)) commands.set(name, prompt);
  else {
    const first = Span.ofPath(commands.get(name).path);
    findings
      .add(UNREACHABLE, place, `${command} runs another prompt of that name`)
      .related(first, "the one that wins")
      .help("rename one of the files");
  }
}

/** Returns whether Pi loads the prompt. */
function checkFrontMatter(source: Source, frontMatter: FrontMatter, findings: Findings): bool {
  const second = source.nextLine(0);
  // A lone rule at the top is Markdown, unless a field follows it.
  if (!frontMatter.closed && (source.has(second, "description:") || source.has(second, "argument-hint:"))) {
    findings
      .add(UNREAD, frontMatter.opening, "this front matter is never closed, so it is sent as part of the prompt")
      .help('end it with a "---" line');
  }
  if (!frontMatter.closed) return true;
  if (frontMatter.hasBom)
    reportByteOrderMark(findings, UNREAD, source, "some releases of Pi send the front matter as part of the prompt");
  if (checkSyntax(findings, frontMatter.document, MALFORMED)) return false;
  const description = frontMatter.document.root.textAt("description");
  if (description) checkProse(findings, description);
  checkHint(frontMatter.document.root.get("argument-hint"), findings);
  return true;
}

function checkHint(hint: Node | null, findings: Findings): void {
  if (!hint || hint.style !== Style.Flow || hint.raw.includes("\n")) return;
  findings
    .add(UNREAD, hint, "YAML reads these brackets as a collection, and Pi shows only a hint that is text")
    .help("put it in quotes")
    .fix("Quote it", true, replaceNode(hint, jsonString(hint.raw)));
}

function skipDigits(source: Source, from: i32): i32 {
  let at = from;
  while (isDigit(source.at(at))) at++;
  return at;
}

function checkArguments(source: Source, start: i32, findings: Findings): void {
  for (
    let at = source.find(start, source.length, Char.Dollar);
    at < source.length && !findings.isFull;
    at = source.find(at + 1, source.length, Char.Dollar)
  ) {
    if (source.at(at + 1) === Char.OpenBrace) checkBraces(source, at, findings);
    const end = skipDigits(source, at + 1);
    const hasMoreDigits =
      (source.at(end) === Char.Dot || source.at(end) === Char.Comma) && skipDigits(source, end + 1) >= end + 3;
    // "$1" to "$9" are what authors mean by arguments.
    if (end === at + 1 || (end === at + 2 && source.at(at + 1) !== Char.Zero && !hasMoreDigits)) continue;
    const span = source.span(at, end);
    findings
      .add(ARGUMENT, span, `Pi takes ${quote(span.raw)} for an argument, and most likely replaces it by nothing`)
      .help('write it without "$" before the digits, as in "100 USD"');
  }
}

function checkBraces(source: Source, dollar: i32, findings: Findings): void {
  const start = dollar + 2;
  const end = source.has(start, "ARGUMENTS")
    ? start + 9
    : source.at(start) === Char.At
      ? start + 1
      : skipDigits(source, start);
  if (end === start || source.at(end) !== Char.CloseBrace || source.at(start) === Char.Zero) return;
  const span = source.span(dollar, end + 1);
  // With an empty default it is an argument, whatever follows it.
  const meant =
    isDigit(source.at(end + 1)) || end - start === 2
      ? `\${${source.slice(start, end)}:-}`
      : `$${source.slice(start, end)}`;
  findings
    .add(ARGUMENT, span, `Pi leaves ${quote(span.raw)} as it is`)
    .help(`for the argument, write ${quote(meant)}`)
    .fix(`Write ${quote(meant)}`, false, new Edit(span, meant));
}
