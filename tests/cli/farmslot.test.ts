import { inspectFarmslot, RecipeResolutionError } from "recipe-check";
import { expect, test } from "vitest";
import { folderWith, run, writeFiles } from "../support.js";

const GRAPH = JSON.stringify({
  $schema: "https://farmslot.io/schemas/recipe-v1.schema.json",
  workflow: { entry: "done", nodes: { done: { action: "end", status: "pass" } } },
});
const LIBRARIES = [
  { name: "own", source: "own" },
  { name: "team", source: "team" },
  { name: "far", source: { env: "FAR" } },
];
const PROJECT = {
  "project.json": JSON.stringify({ name: "shop", recipe: { provider: { module: "run.mjs" }, libraries: LIBRARIES } }),
  "run.mjs": "throw new Error('imported');",
  "own/recipes/cart/open.recipe.json": GRAPH,
  "team/recipes/cart/open.recipe.json": GRAPH,
  "team/recipes/mobile/pay.recipe.json": GRAPH,
};

test("the first library wins a reference, and shadows the later ones", () => {
  const { libraries, references } = inspectFarmslot(folderWith(PROJECT));
  expect(libraries).toEqual([{ name: "own", path: "own" }, { name: "team", path: "team" }, { name: "far" }]);
  expect(references).toEqual([
    {
      ref: "cart.open",
      library: "own",
      path: "own/recipes/cart/open.recipe.json",
      shadows: [{ library: "team", path: "team/recipes/cart/open.recipe.json" }],
    },
    { ref: "pay", library: "team", platform: "mobile", path: "team/recipes/mobile/pay.recipe.json", shadows: [] },
  ]);
});

test("inspect prints the same, and fails closed", () => {
  const root = folderWith(PROJECT);
  const { stdout, status } = run(root, ["inspect", "--kind", "farmslot"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/cart\.open +own +own\/recipes\/cart\/open\.recipe\.json\n +shadows team +team\//);
  expect(stdout).toMatch(/far +outside these files/);
  writeFiles(root, { "own/recipes/cart/open.recipe.json": "{" });
  expect(run(root, ["inspect", "--kind", "farmslot"])).toMatchObject({ status: 1, stdout: "" });
  expect(() => inspectFarmslot(root)).toThrow(RecipeResolutionError);
});

test("a saved report is bound to the files, the provider among them", () => {
  const root = folderWith(PROJECT);
  const record = `${folderWith()}/checked.json`;
  expect(run(root, ["--kind", "farmslot", "--save-report", record]).status).toBe(0);
  expect(run(root, ["verify", record]).status).toBe(0);
  writeFiles(root, { "run.mjs": "" });
  const { status, stdout } = run(root, ["verify", record]);
  expect(status).toBe(1);
  expect(stdout).toContain("run.mjs");
});

test("--recursive finds projects and libraries, and no other tool's project.json", () => {
  const root = folderWith({
    "lone/recipe-library.json": "{}",
    "lone/recipes/a.recipe.json": GRAPH,
    "other/project.json": "{}",
  });
  writeFiles(`${root}/shop`, PROJECT);
  const { stdout } = run(root, ["--kind", "farmslot", "--recursive", "--format", "jsonl"]);
  expect(stdout.match(/"recipe_dir":"[^"]*"/g).map((each) => each.match(/(\w+)"$/)[1])).toEqual(["lone", "shop"]);
});
