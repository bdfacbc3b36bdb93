// A skill with a `recipe` mapping is a tested snippet for an agent to reproduce.

import { quote, quotedSeries } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Skill, TOOL_RECIPE_PREFIX } from "../../model/resources/skills";
import { TOOL_RECIPE_FRONT_MATTER } from "../../shapes/tables/front-matter";
import { Walker } from "../../shapes/walker";
import { Fence, readBlocks } from "../../syntax/fences";
import { Node } from "../../syntax/node";

const CONVENTION =
  "Tool recipes are found by this prefix, and are refused unless exactly one code block is in their language.";

const NAME = rule(
  "skill.recipe.name_invalid",
  ERROR,
  `A tool recipe's name does not start with "${TOOL_RECIPE_PREFIX}".`,
  CONVENTION,
);
const BLOCKS = rule(
  "skill.recipe.code_block_invalid",
  ERROR,
  "A tool recipe has no code block in its language, or several.",
  CONVENTION,
);

export function checkToolRecipe(skill: Skill, recipe: Node, findings: Findings): void {
  const name = skill.writtenName;
  if (!name.startsWith(TOOL_RECIPE_PREFIX) || name === TOOL_RECIPE_PREFIX) {
    const place = skill.nameNode ? skill.place : recipe.parent!;
    findings
      .add(NAME, place, `a tool recipe's name must be "${TOOL_RECIPE_PREFIX}" and a name of its own`)
      .help(
        `name it ${quote(TOOL_RECIPE_PREFIX + name.replace(TOOL_RECIPE_PREFIX, "…"))}, here and wherever it is selected`,
      );
  }
  new Walker(findings).check(recipe.parent!, TOOL_RECIPE_FRONT_MATTER);
  const language = recipe.textAt("language");
  if (language) checkCodeBlocks(skill, language, findings);
}

function checkCodeBlocks(skill: Skill, language: Node, findings: Findings): void {
  const source = language.source;
  const fences = readBlocks(source, skill.file.frontMatter!.closing!.end).fences;
  const tag = language.trimmed;
  let first: Fence | null = null;
  for (let i = 0; i < fences.length; i++) {
    if (fences[i].language !== tag) continue;
    if (first) {
      findings
        .add(BLOCKS, fences[i].opening, `a tool recipe has only one code block tagged ${quote(tag)}`)
        .related(first.opening, "the first one")
        .help("join the blocks, or tag the others differently");
      return;
    }
    first = fences[i];
  }
  if (first) return;
  const others = fences.map<string>((fence: Fence): string => fence.language);
  const help =
    others.length === 0
      ? "add the snippet in a fenced block with that tag"
      : `its blocks are tagged ${quotedSeries(others, "and")}`;
  findings.add(BLOCKS, language, `the tool recipe has no code block tagged ${quote(tag)}`).help(help);
}
