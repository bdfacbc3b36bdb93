import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, repositoryWith } from "../review/repository.js";
import { folderWith, jsonLines, recipe, run } from "../support.js";

const SETTINGS = '{"retry": {"enabled": "false"}}';
const project = (folder) => ({ [`${folder}/.pi/settings.json`]: SETTINGS });
const TREE = {
  ...project("app"),
  ...project("app/.pi/git/example.com/kit"),
  "app/src/main.ts": "",
  ...recipe("recipes/a"),
  ...project("recipes/a"),
  "bindings-only/.pi/mcp.local.json": "{}",
};

const reports = (root, ...args) => jsonLines(run(root, ["--format=jsonl", "--allow-empty", ...args]).stdout);
const checked = (root, ...args) =>
  reports(root, ...args).map((report) => `${report.recipe_dir} ${report.diagnostics.length}`);

test("a folder with a .pi and no recipe is checked as a project, which is said, and can be fixed", () => {
  const root = join(folderWith(TREE), "app");
  const { status, stdout, stderr } = run(root, []);
  expect([status, stderr]).toEqual([0, expect.stringContaining("checked as a Pi project")]);
  expect(stdout).toContain("pi_project.setting_invalid");
  run(root, ["--fix"]);
  expect(readFileSync(join(root, ".pi/settings.json"), "utf8")).toBe('{"retry": {"enabled": false}}');
});

test.each([
  [["-r"], ["app 1", "recipes/a 0"]],
  [["-r", "--kind=recipe"], ["recipes/a 0"]],
  [["app/.pi"], ["app 1"]],
  [
    ["app/.pi/settings.json", "app/src/main.ts", "recipes/a/.pi/settings.json"],
    ["app 1", "recipes/a 0"],
  ],
])("the search for %j", (args, expected) => {
  expect(checked(folderWith(TREE), ...args)).toEqual(expected);
});

test("the .pi of a home directory does not make a project of all below it", () => {
  const root = folderWith(TREE);
  expect(run(join(root, "app/src"), ["main.ts"]).stderr).toContain("is in no recipe");
});

test("a sound project is no verdict on the recipes below it", () => {
  const root = folderWith({ ".pi/settings.json": "{}", ...recipe("recipes/a") });
  expect(run(root, []).stderr).toContain("add --recursive");
});

test("a private package that another loads is checked as part of that one", () => {
  const inner = (name, isPrivate) => ({
    [`${name}/package.json`]: JSON.stringify({ name, private: isPrivate, pi: { extensions: ["index.ts"] } }),
    [`${name}/index.ts`]: 'import "zod";\nexport default function (pi) {}\n',
  });
  const manifest = { name: "kit", dependencies: { zod: "4" }, pi: { extensions: ["part", "public"] } };
  const root = folderWith({
    "package.json": JSON.stringify(manifest),
    ...inner("part", true),
    ...inner("public", false),
    ...inner("unloaded", true),
  });
  expect(checked(root, "-r", "--kind=pi-package")).toEqual([". 0", "public 1", "unloaded 1"]);
  expect(checked(root, "--kind=pi-package", "part/index.ts")).toEqual([". 0"]);
  expect(checked(root, "--kind=pi-package", "part", "public")).toEqual([". 0", "public 1"]);
  const { status, stderr } = run(join(root, "part"), ["--kind=pi-package"]);
  expect([status, stderr]).toEqual([0, expect.stringContaining('"." is a private part of ".."')]);
});

test("a byte-order mark in package.json does not make a recipe of a project", () => {
  const root = folderWith({ ".pi/settings.json": "{}", "package.json": '\ufeff{"name": "app"}' });
  expect(checked(root)).toEqual([". 0"]);
});

test("a sound project is no verdict on the package that it also is", () => {
  const root = folderWith({ ".pi/settings.json": "{}", "package.json": '{"pi": {"extensions": ["gone.ts"]}}' });
  expect(run(root, []).stderr).toContain("add --kind pi-package");
});

test("a credential is no fault where git ignores it from above the project, unless git tracks it", () => {
  const key = "q7Lm2Xv9Rt4Kp8Zw3Nc6Hb5Jd";
  const root = repositoryWith({
    ".gitignore": "auth.json\nmcp.json\n",
    "app/.pi/agent/auth.json": JSON.stringify({ acme: { type: "api_key", key } }),
    "app/.pi/mcp.json": JSON.stringify({ mcpServers: { a: { command: "a", env: { API_KEY: key } } } }),
  });
  expect(checked(root, "app")).toEqual(["app 0"]);
  git(root, "add", "--force", "app");
  expect(reports(root, "app")[0].diagnostics.map(({ code }) => code)).toEqual([
    "pi_project.auth_committed",
    "package.credential_literal",
  ]);
});

test("explain lists a family of codes", () => {
  const codes = run(folderWith({}), ["explain", "judge"]).stdout.trim().split("\n");
  expect(codes.length).toBeGreaterThan(5);
  expect(codes.filter((line) => !line.startsWith("judge."))).toEqual([]);
});
