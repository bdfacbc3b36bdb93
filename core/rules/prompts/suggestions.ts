import { isSpace } from "../../base/chars";
import { SUGGESTS_PROMPTS } from "../../base/hosts";
import { nearest } from "../../base/suggest";
import { quote, series, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { Repeats } from "../../diagnostics/repeats";
import { Rule, rule } from "../../diagnostics/rule";
import { MarkdownFile } from "../../model/files/markdown-file";
import { Recipe } from "../../model/recipe";
import { isSuggested, placeholdersOf } from "../../model/resources/suggestions";
import { placeOf } from "../../shapes/walker";
import { Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { listItems, Node } from "../../syntax/node";

const MAX_WORDS = 10;
const PLACEHOLDERS = words("member.name member.email org.name today");

function suggestionRule(name: string, summary: string): Rule {
  const basis =
    "Hosts offer a suggested prompt to the users of the named agents. They show its description, and fill in a few placeholders.";
  return rule(`prompts.${name}`, WARNING, summary, basis).only(SUGGESTS_PROMPTS);
}

const INVALID = suggestionRule("suggest_invalid", '"suggest" is not true, false or a list of agents.');
const UNKNOWN_AGENT = suggestionRule("suggest_agent_unknown", '"suggest" names no agent of the recipe.');
const NO_DESCRIPTION = suggestionRule("description_missing", 'A suggested prompt has no "description".');
const LONG_DESCRIPTION = suggestionRule(
  "description_long",
  `A suggested prompt's description has more than ${MAX_WORDS} words.`,
);
const UNKNOWN_PLACEHOLDER = suggestionRule(
  "placeholder_unknown",
  "A suggested prompt has a {{placeholder}} that hosts do not fill in.",
);

export function checkSuggestion(recipe: Recipe, prompt: MarkdownFile, findings: Findings): void {
  const fields = prompt.fields!;
  const suggest = fields.get("suggest");
  if (!suggest || suggest.isFalse) return;
  const agents = listItems(suggest);
  if (!isSuggested(suggest)) {
    findings
      .add(INVALID, placeOf(suggest), '"suggest" must be true, false or a list of agents\' names')
      .help("write true to suggest the prompt for every agent");
    return;
  }
  for (let i = 0; i < agents.length && recipe.agents.isComplete; i++) {
    const name = agents[i].trimmed;
    if (recipe.agents.find(name)) continue;
    findings
      .add(UNKNOWN_AGENT, agents[i], `no agent is named ${quote(name)}`)
      .help("remove it")
      .suggest(agents[i], nearest(name, recipe.agents.names));
  }
  const description = fields.textAt("description");
  const isMisspelt = fields.items.some(
    (value: Node): bool => value.name !== "description" && nearest(value.name, ["description"]) !== null,
  );
  if (!description && !isMisspelt)
    findings
      .add(NO_DESCRIPTION, fields, "a suggested prompt needs a description")
      .help("add a few words for its button");
  else if (description && countWords(description.text) > MAX_WORDS) {
    findings
      .add(
        LONG_DESCRIPTION,
        description,
        `the description of a suggested prompt should have at most ${MAX_WORDS} words`,
      )
      .help("shorten it");
  }
  checkPlaceholders(placeholdersOf(prompt), findings);
}

function countWords(text: string): i32 {
  let count = 0;
  for (let i = 0; i < text.length; i++)
    if (!isSpace(text.charCodeAt(i)) && (i === 0 || isSpace(text.charCodeAt(i - 1)))) count++;
  return count;
}

function checkPlaceholders(placeholders: Span[], findings: Findings): void {
  const repeats = new Repeats();
  for (let i = 0; i < placeholders.length && !findings.isFull; i++) {
    const inside = placeholders[i];
    const name = inside.raw.trim();
    if (PLACEHOLDERS.includes(name)) continue;
    const span = inside.source.span(inside.start - 2, inside.end + 2);
    const meant = nearest(name, PLACEHOLDERS);
    const edit = meant !== null ? new Edit(inside, meant) : null;
    if (repeats.absorb(name, span, edit)) continue;
    const diagnostic = findings.add(UNKNOWN_PLACEHOLDER, span, `hosts do not fill in ${quote(name)}`);
    repeats.note(name, diagnostic).help(`they know ${series(PLACEHOLDERS, "and")}`);
    if (meant !== null) diagnostic.fix(`Change to ${quote(meant)}`, false, edit);
  }
}
