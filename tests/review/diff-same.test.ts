// Generated recipes that are rewritten and mean the same.

import fc from "fast-check";
import { diffRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { laidOutAnew } from "../../scripts/compare/diff-pairs.js";
import { migrate } from "../../scripts/compare/migration-meaning.js";
import { datedRecipes } from "../../scripts/compare/migration-recipes.js";
import { soundRecipes } from "../../scripts/compare/resolution-recipes.js";
import { Random } from "../../scripts/fuzz/random.js";
import { outline } from "./diff-support.js";

test("a new layout is no change", () => {
  for (const [index, recipe] of fc.sample(soundRecipes, { seed: 1, numRuns: 150 }).entries())
    expect(
      outline(diffRecipeFiles(recipe, laidOutAnew(recipe, new Random(index)), { edition: "0.27" })),
      `${index}`,
    ).toEqual([]);
});

test("a migration is no change", () => {
  const pinned = ({ files, ...rest }) => ({
    ...rest,
    files: files.map((file) =>
      file.path === "package.json"
        ? { ...file, content: JSON.stringify({ ...JSON.parse(file.content), recipeCheck: { edition: "0.13" } }) }
        : file,
    ),
  });
  for (const [index, recipe] of datedRecipes(300, 1).map(pinned).entries()) {
    const { outcome, result } = migrate(recipe);
    expect([outcome, ...outline(diffRecipeFiles(recipe, result))], `${index}`).toEqual(["migrated"]);
  }
});
