// Prompt templates as Pi loads and expands them.

import { isSpace } from "../../base/chars";
import { PI_COMMANDS } from "../../base/host-facts";
import { SELECTS_SKILLS, SUGGESTS_PROMPTS } from "../../base/hosts";
import { jsonString } from "../../base/json-writer";
import { quote } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { MarkdownFile } from "../../model/files/markdown-file";
import { Recipe } from "../../model/recipe";
import { everyChar } from "../../shapes/formats";
import { PROMPT_FIELDS_UNREAD, PROMPT_FRONT_MATTER } from "../../shapes/tables/front-matter";
import { Walker } from "../../shapes/walker";
import { stemOf } from "../../snapshot/paths";
import { Source, Span } from "../../snapshot/source";
import { replaceNode } from "../../syntax/editing";
import { FrontMatter } from "../../syntax/front-matter";
import { Node, Style } from "../../syntax/node";
import { reportByteOrderMark } from "../files/byte-order-mark";
import { checkSyntax } from "../files/readability";
import { checkArguments } from "./arguments";
import { checkSuggestion } from "./suggestions";

const MALFORMED = rule(
  "prompts.yaml_malformed",
  ERROR,
  "A prompt's front matter is not valid YAML.",
  "Pi drops the prompt, silently in some releases.",
).softened("the prompt belongs to a recipe, which still launches without it");

const UNREACHABLE = rule(
  "prompts.command_unreachable",
  WARNING,
  "A prompt's command has white space in it, or is taken by another prompt or by Pi itself.",
  'A prompt is run as "/" and its file\'s name; a command ends at white space, and if two have one name, the first wins.',
);

const NO_PLACEHOLDER = rule(
  "prompts.arguments_dropped",
  WARNING,
  'A prompt has an "argument-hint" and no placeholder.',
  "Pi inserts the arguments that the user types only at a placeholder, and drops them if there is none.",
);

export function checkPrompts(recipe: Recipe, findings: Findings): void {
  if (recipe.prompts.length === 0) return;
  const commands = new Map<string, MarkdownFile>();
  for (let i = 0; i < recipe.prompts.length && !findings.isFull; i++) {
    const prompt = recipe.prompts[i];
    checkCommand(prompt, commands, findings);
    const source = prompt.source;
    const frontMatter = prompt.frontMatter;
    if (!source || (frontMatter && !checkFrontMatter(recipe, source, frontMatter, findings))) continue;
    const takesArguments = checkArguments(source, frontMatter ? frontMatter.bodyStart : 0, findings);
    const hint = prompt.fields ? prompt.fields!.textAt("argument-hint") : null;
    if (hint && !takesArguments) {
      findings
        .add(NO_PLACEHOLDER, hint, "the prompt asks for arguments, and has no place for them")
        .help('write "$ARGUMENTS" where they belong, or "$1" for the first');
    }
    if (prompt.fields && recipe.hostDoes(SUGGESTS_PROMPTS)) checkSuggestion(recipe, prompt, findings);
  }
}

function checkCommand(prompt: MarkdownFile, commands: Map<string, MarkdownFile>, findings: Findings): void {
  const name = stemOf(prompt.path);
  if (!everyChar(name, (char: i32): bool => !isSpace(char)))
    reportCommand(prompt, "cannot be run, since it has white space in it", findings);
  else if (PI_COMMANDS.has(name)) reportCommand(prompt, "is a command of Pi's own, which comes first", findings);
  else if (!commands.has(name)) commands.set(name, prompt);
  else
    reportCommand(prompt, "runs another prompt of that name", findings)
      .related(Span.ofPath(commands.get(name).path), "the one that wins")
      .help("rename one of the files");
}

function reportCommand(prompt: MarkdownFile, problem: string, findings: Findings): Diagnostic {
  const command = quote(`/${stemOf(prompt.path)}`);
  return findings.add(UNREACHABLE, Span.ofPath(prompt.path), `${command} ${problem}`).help("rename the file");
}

/** Returns whether Pi loads the prompt. */
function checkFrontMatter(recipe: Recipe, source: Source, frontMatter: FrontMatter, findings: Findings): bool {
  const second = source.nextLine(0);
  // A lone rule at the top is Markdown, unless a field follows it.
  if (!frontMatter.closed && (source.has(second, "description:") || source.has(second, "argument-hint:"))) {
    findings
      .add(
        PROMPT_FIELDS_UNREAD,
        frontMatter.opening,
        "this front matter is never closed, so it is sent as part of the prompt",
      )
      .help('end it with a "---" line');
  }
  if (!frontMatter.closed) return true;
  if (frontMatter.hasBom)
    reportByteOrderMark(
      findings,
      PROMPT_FIELDS_UNREAD,
      source,
      "some releases of Pi send the front matter as part of the prompt",
    );
  const fault = checkSyntax(findings, frontMatter.document, MALFORMED);
  if (fault) {
    fault.softenIf(fault.rule === MALFORMED && recipe.hostDoes(SELECTS_SKILLS));
    return false;
  }
  const fields = frontMatter.document.mapping;
  if (fields) checkFields(fields, findings);
  return true;
}

function checkFields(fields: Node, findings: Findings): void {
  const hint = fields.get("argument-hint");
  const isBracketed = hint !== null && hint.style === Style.Flow && !hint.raw.includes("\n");
  new Walker(findings, isBracketed ? hint : null).check(fields, PROMPT_FRONT_MATTER);
  if (!isBracketed) return;
  findings
    .add(
      PROMPT_FIELDS_UNREAD,
      hint!,
      "YAML reads these brackets as a collection, and Pi shows only a hint that is text",
    )
    .help("put it in quotes")
    .fix("Quote it", true, replaceNode(hint!, jsonString(hint!.raw)));
}
