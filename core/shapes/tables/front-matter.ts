// The front matter of skills and prompts. Pi ignores keys that it does not know, so both tables are open.

import { Edition } from "../../base/editions";
import { ERROR, WARNING } from "../../diagnostics/level";
import { Rule, rule } from "../../diagnostics/rule";
import { anyString, anything, field, flag, integer, mappingOf, openMapping, text, texts } from "../build";
import { table } from "../codes";
import { Checker, Role, Shape } from "../shape";

export function skillDropRule(name: string, summary: string): Rule {
  return rule(`skill.${name}`, ERROR, summary, "Pi drops a skill whose description it cannot read.").softened(
    "no agent of a recipe selects the skill",
  );
}

export const NO_SKILL_DESCRIPTION = skillDropRule(
  "description_missing",
  'A skill has no "description", or it is not text.',
);

export const PROMPT_FIELDS_UNREAD = rule(
  "prompts.front_matter_unread",
  WARNING,
  "A prompt's front matter is not closed, follows a byte-order mark, or has a description or hint that is not text.",
  "Pi then sends the front matter as part of the prompt, or discards the value.",
);

function misspeltKeyRule(subject: string, code: string): Rule {
  const summary = `A key of a ${subject}'s front matter looks like a typo for one that hosts read.`;
  return rule(code, WARNING, summary, "Hosts ignore keys that they do not know.");
}

const SKILL_KEY_MISSPELT = misspeltKeyRule("skill", "skill.key_misspelt");
const INVALID_TOOL_RECIPE = "skill.recipe.invalid";

function open(misspelt: Rule, fields: Shape[]): Shape {
  return openMapping(fields).typosAre(misspelt);
}

function ofAgentSkills(key: string, description: string, shape: Shape): Shape {
  return field(key, `${description}; Pi does not read it`, shape).checkedBy(Checker.Nobody);
}

export const SKILL_FRONT_MATTER = table(
  "skill",
  open(SKILL_KEY_MISSPELT, [
    field("name", "what the skill is selected by; its folder's name, when left out", text())
      .harmless()
      .checkedBy(Checker.Rule),
    field("description", "when the model should use the skill", text().means(Role.Prose))
      .harmless()
      .required(NO_SKILL_DESCRIPTION.code),
    field("disable-model-invocation", 'hides the skill from the model, so that only "/skill:name" runs it', flag())
      .harmless()
      .defaultsTo("false")
      .checkedBy(Checker.Rule),
    field(
      "recipe",
      "makes the skill a tool recipe: a tested snippet for an agent to reproduce",
      openMapping([
        field("language", "the tag of the recipe's one code block", text()).harmless().required(),
        field("tested_with", 'what the snippet is known to work with, such as ["node 20.17"]', texts())
          .harmless()
          .required(),
      ]).code(INVALID_TOOL_RECIPE),
    ),
    ofAgentSkills("license", "the skill's licence", text()).harmless(),
    ofAgentSkills("compatibility", "what the skill needs of its surroundings", text()).harmless(),
    ofAgentSkills("metadata", "facts for other tools", mappingOf(anything().harmless())),
    ofAgentSkills("allowed-tools", "the tools that other hosts approve for the skill", text()),
  ]).code(NO_SKILL_DESCRIPTION.code),
);

/** Further keys, which mean nothing in a skill that is no tool recipe. */
export const TOOL_RECIPE_FRONT_MATTER = table(
  "tool recipe",
  open(SKILL_KEY_MISSPELT, [
    field("requires_tools", "the tools that an agent must all have to be shown the recipe", texts()),
    field(
      "telemetry",
      "how the recipe has fared; recipes are listed by wins per use",
      openMapping([
        field("uses", "how often it was used", integer(0)).harmless().defaultsTo("0"),
        field("wins", "how often it worked", integer(0)).harmless().defaultsTo("0"),
      ]),
    ),
    field("quarantined", "keeps the recipe from every agent", flag()).defaultsTo("false"),
  ]).code(INVALID_TOOL_RECIPE),
);

export const PROMPT_FRONT_MATTER = table(
  "prompt",
  open(misspeltKeyRule("prompt", "prompts.key_misspelt"), [
    field("description", "what the command does; its first line, when left out", anyString().means(Role.Prose))
      .harmless()
      .nullable(),
    field("argument-hint", 'the arguments to show beside the command, such as "<file>"', anyString())
      .harmless()
      .nullable(),
    field("suggest", "offers the prompt to users as a way to start: true, or a list of agents", anything())
      .harmless()
      .only(Edition.Latest)
      .checkedBy(Checker.Rule),
  ]).code(PROMPT_FIELDS_UNREAD.code),
);
