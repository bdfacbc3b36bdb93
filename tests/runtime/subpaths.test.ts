import * as checker from "recipe-check";
import { inspectRecipe } from "recipe-check/inspect";
import { resolveRecipe } from "recipe-check/recipe";
import { expect, test } from "vitest";
import { unmetRequirement } from "../../runtime/requirements.js";

test("the subpaths give the checker's own functions", () => {
  expect([resolveRecipe, inspectRecipe]).toEqual([checker.resolveRecipe, checker.inspectRecipe]);
});

test("these tests run where Pi can", () => {
  expect(unmetRequirement()).toBeUndefined();
});
