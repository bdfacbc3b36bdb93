// Whatever is wrong with a file, the engine gives a result or a RecipeError.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkConformance, planGraph, runGraph, verifyEvidence } from "recipe-check/farmslot";
import { expect, test } from "vitest";
import { fuzzReader } from "../../scripts/fuzz/readers.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { folderWith, writeFiles } from "../support.js";
import { graph, manifest, runOf, TEXT } from "./support.js";

test("a project, its library, its manifest and its recipes", async () => {
  const recipe = {
    adapter: "web",
    manifest: "core.action-manifest.json",
    libraries: [{ name: "own", source: "lib" }],
    checks: [{ recipe: "main", params: { name: "Ada" } }],
  };
  const steps = [
    { action: "wait", ms: "{{params.shop.size}}" },
    {
      action: "assert_json",
      path: "project.json",
      assert: { all: [{ path: "$.name", operator: "eq", value: "shop" }] },
    },
    { action: "call", ref: "inner", params: { token: "{{params.name}}" } },
  ];
  const shop = { type: "object", default: {}, properties: { size: { type: "integer", default: 0, enum: [0, 1] } } };
  const files = {
    "project.json": JSON.stringify({ name: "shop", paths: { artifact_dir: "out" }, recipe }),
    "core.action-manifest.json": manifest({ wait: "ms", assert_json: "path assert", watch_logs: "path contains" }),
    "lib/recipes/main.recipe.json": graph(steps, { params: { name: TEXT, shop }, teardown: [] }),
    "lib/recipes/inner.recipe.json": graph([{ action: "watch_logs", path: "project.json" }], {
      params: { token: TEXT },
    }),
  };
  const projectsDir = folderWith();
  const target = join(projectsDir, "shop");
  const outcome = await fuzzReader(files, sampleSize(60, 2000), async (damaged) => {
    writeFiles(target, damaged);
    // A damaged "artifact_dir" could name any folder.
    const options = { projectsDir, project: "shop", target, params: { name: "Ada" }, artifactsDir: folderWith() };
    await planGraph("main", options);
    await runGraph("main", options);
    await checkConformance(options);
  });
  expect([outcome.crashes, outcome.read > 0, outcome.refused > 0]).toEqual([[], true, true]);
});

test("a package that was changed never verifies", async () => {
  const { artifactsDir } = await runOf(graph([{ action: "wait", ms: 0 }]));
  const names = ["recipe-check.json", "summary.json", "trace.json"];
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(artifactsDir, name), "utf8")]));
  const meaning = (texts) => names.map((name) => JSON.parse(texts[name]));
  const { crashes, read } = await fuzzReader(files, sampleSize(100, 2000), (damaged) => {
    writeFiles(artifactsDir, damaged);
    if (verifyEvidence(artifactsDir).verified) expect(meaning(damaged)).toEqual(meaning(files));
  });
  expect([crashes, read > 0]).toEqual([[], true]);
});
