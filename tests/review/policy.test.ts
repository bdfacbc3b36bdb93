// The conformance cases hold every surface to what a policy demands. These are about how one is given.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkRecipeFiles, resolveRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { folderWith, jsonLines, recipe, run, snapshot } from "../support.js";

const NO_SHELL = "tools:\n  deny: [bash]\n";
const WITH_SHELL = JSON.parse(snapshot("tools: [bash]\n"));
const MONOREPO = {
  ...recipe("recipes/new", "tools: [crm]\n"),
  ...recipe("recipes/legacy", "tools: [crm]\n"),
  "policy.yaml": "rules:\n  agent.tool_unknown: [{level: error}, {level: warning, paths: [recipes/legacy]}]\n",
};

test.each([
  ["tools: {denny: [bash]}", 'line 1, column 9: unknown key "denny" in "tools"; did you mean "deny"?'],
  ["tools: [bash]", '"tools" must be a mapping'],
  ["tools: {deny: bash}", "must be a list"],
  ["tools:\ndeny: [bash]", "not indented"],
  ['{"tools": {"deny": ["bash"]}, "tools": {}}', "line 1, column 31"],
  ["tools: {deny: [*]}", "line 1"],
  ["", "it is empty"],
  ["judges: required\n# No shell.\rtools: {deny: [bash]}", "carriage return"],
  ["policy.yaml", "not a path"],
  ["rules: {agent.tool_unknwon: error}", 'did you mean "agent.tool_unknown"?'],
  ["rules: {policy.tool: off}", "is an error"],
])("the policy %j is refused", (policy, why) => {
  expect(() => checkRecipeFiles(WITH_SHELL, { policy })).toThrow(why);
});

test.each([
  ["CRLF", NO_SHELL.replaceAll("\n", "\r\n")],
  ["a byte-order mark", `\ufeff${NO_SHELL}`],
  ["JSON with tabs", JSON.stringify({ tools: { deny: ["bash"] } }, null, "\t")],
])("a policy file may have %s", (_, policy) => {
  const root = folderWith({ ...recipe("a", "tools: [bash]\n"), policy });
  expect(run(root, ["a", "--policy", "policy"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("policy.tool"),
  });
});

test.each([
  [Buffer.from(`\ufeff${NO_SHELL}`, "utf16le"), "p.yaml: the policy is not UTF-8"],
  ["tool: {}", "p.yaml: the policy is faulty at line 1, column 1"],
])("a faulty policy file stops the run, by name", (policy, why) => {
  const root = folderWith({ ...recipe("a"), "p.yaml": policy });
  expect(run(root, ["a", "--policy=p.yaml"])).toMatchObject({ status: 2, stderr: expect.stringContaining(why) });
});

test("a policy's paths run from its folder, wherever the command does", () => {
  const root = folderWith(MONOREPO);
  const all = jsonLines(run(root, ["-r", "--policy=policy.yaml", "--format=jsonl"]).stdout);
  expect(all.map(({ valid }) => valid)).toEqual([true, false]);
  expect(run(join(root, "recipes/legacy"), ["--policy=../../policy.yaml"]).status).toBe(0);
  expect(run(join(root, "recipes/new"), ["resolve", "--policy=../../policy.yaml"]).status).toBe(1);
});

test("a library names the recipe's place", () => {
  const check = (recipePath) =>
    checkRecipeFiles(JSON.parse(snapshot("tools: [crm]\n")), { policy: MONOREPO["policy.yaml"], recipePath }).valid;
  expect([undefined, "recipes/new", "./recipes/legacy/"].map(check)).toEqual([false, false, true]);
});

test("a recipe that breaches the policy is not resolved", () => {
  expect(() => resolveRecipeFiles(WITH_SHELL, { policy: NO_SHELL })).toThrow("invalid");
});

test("a saved report holds its policy, and is verified by it", () => {
  const root = folderWith(MONOREPO);
  expect(run(root, ["recipes/legacy", "--policy=policy.yaml", "--save-report=r.json"]).status).toBe(0);
  expect(JSON.parse(readFileSync(join(root, "r.json"), "utf8")).options.policy).toBe(MONOREPO["policy.yaml"]);
  expect(run(root, ["verify", "r.json"]).status).toBe(0);
});

test("settings in a monorepo's root get one note", () => {
  const root = folderWith({ ...MONOREPO, ".git/HEAD": "", "package.json": '{"recipeCheck": {"rules": {}}}' });
  const note = (path) => `note: "recipeCheck" in ${path} does not apply to the recipes below it; use --policy FILE\n`;
  expect(run(root, ["-r"]).stderr).toBe(note("package.json"));
  expect(run(join(root, "recipes/new"), []).stderr).toBe(note("../../package.json"));
  expect(run(root, ["-r", "--no-recipe-config"]).stderr).toBe("");
});
