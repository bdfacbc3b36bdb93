import { diffRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { recipeOf } from "../../scripts/bench/recipes.js";

test("a diff has the groups that widen first, and the recipe's own last", () => {
  const before = recipeOf({});
  const added = {
    "agents/a.yaml": "name: a\nfrom: base\nsystem_instructions: {content: Be brief.}\n",
    "agents/base.yaml": "name: base\nai: {model: openai/gpt-5}\ntools: [bash]\n",
  };
  const { groups } = diffRecipeFiles(before, recipeOf(added));
  expect(groups.map((group) => group.agents)).toEqual([["a", "base"], ["a"], ["base"], []]);
});
