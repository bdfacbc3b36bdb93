import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkRecipe, checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { Random } from "../../scripts/fuzz/random.js";
import { CLI } from "../../scripts/setup/cli.js";
import { snapshotOf } from "../../scripts/setup/files.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { ROOT, run } from "../support.js";
import { graph, sh, TEXT, workspace } from "./support.js";

function open(files = {}) {
  const greet = graph([sh("echo {{params.name}} > said")], { params: { name: TEXT } });
  const { root } = workspace({ "lib/recipes/greet.recipe.json": greet, ...files });
  const flags = ["--action-manifest", "core.action-manifest.json", "--library", "own=lib"];
  return { root, farmslot: (...args) => run(root, ["farmslot", ...args, ...flags]) };
}

test("--plan runs nothing, and gives the digest that lets a library's recipe run", () => {
  const { root, farmslot } = open();
  const [, digest] = /--approve-plan (\S+)/.exec(farmslot("run", "greet", "name=Ada", "--plan").stdout);
  expect(farmslot("run", "greet", "name=Eve", "--approve-plan", digest)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("MISMATCH"),
  });
  expect(existsSync(join(root, "said"))).toBe(false);
  expect(farmslot("run", "greet", "name=Ada", "--approve-plan", digest).status).toBe(0);
  expect(readFileSync(join(root, "said"), "utf8")).toBe("Ada\n");
});

test("an invalid graph is shown as the check shows it", () => {
  const { farmslot } = open({ "lib/recipes/slow.recipe.json": graph([{ action: "wait", ms: 60_001 }]) });
  const { status, stderr } = farmslot("run", "greet", "name=Ada");
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/step_invalid.*lib\/recipes\/slow\.recipe\.json:1.*60001/s),
  ]);
});

test("call runs one action, and takes no flag of another task", () => {
  const { farmslot } = open();
  expect(farmslot("call", "command", "cmd=echo a b").stdout).toContain('"stdout": "a b\\n"');
  expect(farmslot("call", "command", "cmd=true", "--plan").status).toBe(2);
});

test("the engine is no part of the checker's bundle", () => {
  expect(readFileSync(CLI, "utf8")).not.toContain("RECIPE_VALUE_");
  expect(readFileSync(join(ROOT, "dist/farmslot.js"), "utf8")).toContain("RECIPE_VALUE_");
});

test.each(["farmslot-browser", "farmslot-agent"])("the example %s is clean", (name) => {
  expect(checkRecipe(join(ROOT, "examples", name), { kind: "farmslot" }).diagnostics).toEqual([]);
});

test("the check refuses the regexes that JavaScript refuses, but for a few in doubt", () => {
  const pieces = "a z 0 ( ) (?: (?= (?<= (? [ ] [^ - ^ $ | * + ? { } {2} {2,1} {1,} \\ \\b \\d \\x7a . ,".split(" ");
  const random = new Random(1);
  const compiles = (pattern) => {
    try {
      return Boolean(new RegExp(pattern));
    } catch {
      return false;
    }
  };
  const count = sampleSize(1500, 100_000);
  const wrong = { alarms: [], misses: [] };
  for (let trial = 0; trial < count; trial++) {
    const pattern = Array.from({ length: 1 + random.below(7) }, () => random.pick(pieces)).join("");
    const files = { "a.recipe.json": graph([], { params: { x: { ...TEXT, pattern } } }) };
    const { valid } = checkRecipeFiles(snapshotOf(files), { kind: "farmslot" });
    if (valid !== compiles(pattern)) wrong[valid ? "misses" : "alarms"].push(pattern);
  }
  expect(wrong.alarms).toEqual([]);
  expect(wrong.misses.length).toBeLessThan(count / 200);
});
