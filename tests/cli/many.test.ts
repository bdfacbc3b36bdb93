import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AGENT, folderWith, jsonLines, recipe, run } from "../support.js";

const TREE = {
  ...recipe("recipes/b", "colour: red\n"),
  ...recipe("recipes/a"),
  ...recipe("recipes/a/node_modules/dependency"),
  ...recipe(".hidden/c"),
  "recipes/a/extensions/lib/package.json": "{}",
  "recipes/a/extensions/lib/notes.txt": "",
  "recipes/README.md": "",
  "site/package.json": '{"name": "site"}',
};

const checked = (root, ...args) =>
  jsonLines(run(root, ["--format=jsonl", ...args]).stdout).map((report) => report.recipe_dir);

test.each([
  [
    ["recipes/b", "./recipes/a", "recipes/b/"],
    ["recipes/b", "./recipes/a"],
  ],
  [["--recursive"], [".hidden/c", "recipes/a", "recipes/b"]],
  [["-r", "recipes/a"], ["recipes/a"]],
  [["-r", "!recipes/b", "!.h*"], ["recipes/a"]],
  [["recipes/*"], ["recipes/a", "recipes/b"]],
  [["**/agents/*.yaml"], ["recipes/a", "recipes/b"]],
  [["recipes/a/agents/agent.yaml", "recipes/a/extensions/lib/notes.txt", "recipes/README.md"], ["recipes/a"]],
])("%j checks %j", (args, expected) => {
  expect(checked(folderWith(TREE), ...args)).toEqual(expected);
});

test("a file's recipe may lie above the working directory", () => {
  expect(checked(join(folderWith(TREE), "recipes/a/agents"), "agent.yaml")).toEqual([".."]);
});

test("a recipe cannot hide behind a broken manifest or an odd name, and links are not followed", () => {
  const root = folderWith({ ...recipe("[a]"), ...recipe("line\nbreak"), "typo/package.json": '{"pi": {},}' });
  symlinkSync(".", join(root, "loop"));
  expect(checked(root, "-r")).toEqual(["[a]", "line\nbreak", "typo"]);
  expect(checked(root, "[a]")).toEqual(["[a]"]);
});

test.each([
  [["-r", "site"], "there is no recipe in or below"],
  [["recipes/a", "nothing/*"], "no recipe matches"],
  [["recipes/README.md"], "is in no recipe"],
  [["recipes/a", "!recipes"], "left out"],
])("%j finds no recipe, which passes only with --allow-empty", (args, text) => {
  const root = folderWith(TREE);
  expect(run(root, args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(text) });
  expect(run(root, ["--allow-empty", ...args]).status).toBe(0);
});

test("a folder that is no recipe is told of those below it", () => {
  const { status, stderr } = run(folderWith(TREE), ["recipes"]);
  expect(stderr).toMatch(/"recipes" is not a recipe.*"recipes\/a".*--recursive/);
  expect(status).toBe(1);
});

test("several recipes get one summary, and do not fit --json", () => {
  const root = folderWith(TREE);
  const { status, stdout } = run(root, ["-r"]);
  expect(stdout).toMatch(/\nInvalid: 1 error in 3 recipes \(2 valid, 1 invalid; edition latest\)\n$/);
  expect(status).toBe(1);
  expect(run(root, ["-r", "--json"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--format jsonl") });
});

test("a recipe that cannot be read does not stop the others", () => {
  const hook = `const fs = require("node:fs"), real = fs.readdirSync;
    fs.readdirSync = (path, options) => real(path === "a" ? "vanished" : path, options);`;
  const root = folderWith({ ...recipe("a"), ...recipe("b"), "hook.cjs": hook });
  const { status, stdout } = run(root, ["a", "b", "--format=jsonl"], { node: ["-r", "./hook.cjs"] });
  expect(jsonLines(stdout)).toMatchObject([{ error: expect.any(String), recipe_dir: "a" }, { valid: true }]);
  expect(status).toBe(2);
});

test("1,000 recipes are checked in one run, in the order of their names", () => {
  const names = Array.from({ length: 1000 }, (_, index) => String((index * 367) % 1000).padStart(3, "0"));
  const folders = names.map((name) => `team-${name[0]}/${name}`);
  const files = folders.map((folder) => recipe(folder, folder.endsWith("7") ? "colour: red\n" : ""));
  const reports = jsonLines(run(folderWith(Object.assign({}, ...files)), ["-r", "--format=jsonl"]).stdout);
  const expected = folders.sort().map((folder) => [folder, !folder.endsWith("7")]);
  expect(reports.map((report) => [report.recipe_dir, report.valid])).toEqual(expected);
});

const YAML = { "x/agents/agent.yaml": AGENT };
const beside = (manifest, files) =>
  folderWith({ ...recipe("a"), "x/package.json": JSON.stringify(manifest), ...files });

test.each([
  [{ Pi: {} }, {}],
  [{ pii: {} }, YAML],
  [{ ip: { agents: ["team"] } }, {}],
  [{ pi: ["agents"] }, YAML],
  [{ pi: { agnets: ["team"] } }, {}],
  [{ pi: { skills: [] } }, { "x/agent/agent.yaml": AGENT }],
  [{ pi: { skills: [] } }, { "x/Agents/agent.yml": AGENT }],
])("a typo does not hide a recipe from a search or a hook: %j %j", (manifest, files) => {
  const root = beside({ name: "x", ...manifest }, files);
  expect(checked(root, "-r")).toEqual(["a", "x"]);
  expect(run(root, ["--allow-empty", "x/package.json"]).status).toBe(1);
});

test.each([
  [{ pi: { skills: [] } }, { "x/SYSTEM.md": "" }],
  [{}, { ...YAML, "x/SYSTEM.md": "" }],
  [{ keywords: ["pi-package"] }, YAML],
  [{ peerDependencies: { "@earendil-works/pi-ai": "*" } }, YAML],
])("what may be meant as a recipe is named, and fails nothing: %j %j", (manifest, files) => {
  const root = beside(manifest, files);
  const stderr = expect.stringContaining('skipped "x", which has only some parts');
  expect(run(root, ["-r"])).toMatchObject({ status: 0, stderr });
  expect(run(root, ["--allow-empty", "x/package.json"])).toMatchObject({ status: 0, stderr });
  expect(run(root, ["-r", "x"])).toMatchObject({ status: 2, stderr });
  expect(run(root, ["-r", "!x"])).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  [{ bin: { x: "x.js" }, api: { url: "" }, pkg: {}, dependencies: { express: "5" } }, YAML],
  [{ pi: { extensions: ["index.ts"] } }, { "x/agents/scout.md": "" }],
])("an npm package or a plain Pi package is passed over in silence: %j", (manifest, files) => {
  expect(run(beside(manifest, files), ["-r"])).toMatchObject({ status: 0, stderr: "" });
});

test("a search says how to leave out a manifest that does not parse", () => {
  const root = beside({}, { "x/package.json": "{{name}}" });
  expect(run(root, ["-r"])).toMatchObject({ status: 1, stderr: expect.stringContaining("add '!x'") });
  expect(run(root, ["-r", "!x"])).toMatchObject({ status: 0, stderr: "" });
});

test("in a folder of a recipe, no path means that recipe, and a named folder points to it", () => {
  const agents = join(folderWith(TREE), "recipes/a/agents");
  expect(checked(agents)).toEqual([".."]);
  expect(run(agents, ["inspect"]).status).toBe(0);
  expect(run(agents, ["."])).toMatchObject({ status: 1, stderr: expect.stringContaining('lies in one: ".."') });
});
