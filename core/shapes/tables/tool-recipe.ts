import { anything, field, mapping, text, texts } from "../build";
import { table } from "../codes";

export const TOOL_RECIPE = table(
  "tool-recipe",
  mapping([
    field("language", "the tag of the recipe's one code block", text()).required(),
    field("tested_with", 'what the snippet is known to work with, such as ["node 20.17"]', texts()).required(),
  ])
    .others(anything())
    .code("skill.recipe.invalid"),
);
