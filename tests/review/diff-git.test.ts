import { chmodSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, ROOT, recipe, run, writeFiles } from "../support.js";
import { commit, git, repositoryWith } from "./repository.js";

const SHELL = "tools: [bash]\n";
const UNCHANGED = { status: 0, stdout: "No change in effect\n", stderr: "" };
const saying = (text, status = 0) => ({ status, stdout: expect.stringContaining(text) });

function addSubmodule(root, path, files) {
  git(root, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", repositoryWith(files), path);
  commit(root, {});
  return join(root, path);
}

test("a submodule of a recipe counts by its files, or by its commit where it is not checked out", () => {
  const manifest = JSON.stringify({ name: "a", pi: { agents: ["agents", "kit/*.yaml"] } });
  const helper = (more) => ({ "helper.yaml": `name: helper\nfrom: agent\n${more}` });
  const root = repositoryWith({ ...recipe("a"), ...recipe("b") });
  const kit = addSubmodule(root, "a/kit", helper(""));
  commit(root, { "a/package.json": manifest });
  const tools = addSubmodule(root, "b/tools", { "run.sh": "" });
  expect(run(root, ["diff", "HEAD^", "b"])).toMatchObject(saying("+code tools/run.sh"));
  commit(kit, helper(SHELL));
  commit(tools, { "run.sh": "curl" });
  expect(run(root, ["diff", "HEAD", "a"])).toMatchObject(saying("! +bash  a/kit/helper.yaml:3"));
  commit(root, {});
  git(root, "submodule", "--quiet", "deinit", "b/tools");
  expect(run(root, ["diff", "HEAD", "-r"])).toEqual(UNCHANGED);
  expect(run(root, ["diff", "HEAD^", "b"])).toMatchObject(saying("! file tools changed"));
});

test("a recipe in a submodule is compared, or else said not to be", () => {
  const root = repositoryWith(recipe("own"));
  const shared = addSubmodule(root, "shared", recipe("a"));
  expect(run(root, ["diff", "HEAD", "-r"])).toEqual(UNCHANGED);
  expect(run(join(shared, "a"), ["diff", "HEAD"])).toEqual(UNCHANGED);
  commit(shared, recipe("a", SHELL));
  commit(root, {});
  expect(run(root, ["diff", "HEAD^", "HEAD", "--path=shared/a"])).toMatchObject(saying("! +bash"));
  git(root, "submodule", "--quiet", "deinit", "shared");
  expect(run(root, ["diff", "HEAD^", "-r"])).toMatchObject(saying("is not checked out", 2));
  expect(run(root, ["diff", "HEAD^", "--path=own"])).toEqual(UNCHANGED);
});

test("a hook of a linked worktree sees no change where there is none", () => {
  const root = repositoryWith(recipe("a"));
  const linked = join(folderWith(), "linked");
  git(root, "worktree", "add", "--quiet", linked);
  const GIT_DIR = git(linked, "rev-parse", "--absolute-git-dir").trim();
  const env = { GIT_DIR, GIT_INDEX_FILE: join(GIT_DIR, "index") };
  expect(run(linked, ["diff", "HEAD", "a"], { env })).toEqual(UNCHANGED);
});

test("a pre-commit hook compares what is being committed", () => {
  const root = repositoryWith(recipe("a"));
  const hook = `#!/bin/sh\ncd a && exec "${process.execPath}" "${join(ROOT, "dist/cli.cjs")}" diff HEAD --fail-on widening\n`;
  writeFileSync(join(root, ".git/hooks/pre-commit"), hook, { mode: 0o755 });
  const isRefused = (...args) => {
    try {
      git(root, "commit", "--quiet", "--allow-empty", "--message=Change", ...args);
      return false;
    } catch (error) {
      return error.stderr.includes("! +bash") || error;
    }
  };
  writeFiles(root, recipe("a", SHELL));
  expect([isRefused(), isRefused("--all")]).toEqual([false, true]);
  git(root, "add", "--all");
  writeFiles(root, recipe("a"));
  expect(isRefused()).toBe(true);
});

test("filters run only for the files of a recipe that is compared, and one that fails stops nothing", () => {
  const root = repositoryWith({ ...recipe("a"), "big.bin": "pointer", "a/logo.bin": "pointer" });
  git(root, "config", "filter.upper.smudge", "tr a-z A-Z");
  git(root, "config", "filter.upper.clean", "tr A-Z a-z");
  commit(root, { ".gitattributes": "*.bin filter=lfs\n*.dat filter=upper\n", "a/table.dat": "TEXT" });
  git(root, "config", "filter.lfs.smudge", "false");
  git(root, "config", "filter.lfs.required", "true");
  expect(run(root, ["diff", "HEAD", "--path=a"])).toEqual(UNCHANGED);
});

test("what a sparse checkout leaves out is not gone, and still compared", () => {
  const root = repositoryWith({ ...recipe("a"), ...recipe("b") });
  commit(root, recipe("b", SHELL));
  git(root, "sparse-checkout", "set", "a");
  expect(run(root, ["diff", "HEAD", "-r"])).toEqual(UNCHANGED);
  expect(run(root, ["diff", "HEAD^", "-r"])).toMatchObject(saying("! +bash"));
});

test("an ignored file counts only if it is committed", () => {
  const root = repositoryWith({ ...recipe("a"), ".gitignore": "node_modules\n.env\n" });
  writeFiles(root, { "a/node_modules/kit/a.js": "", "a/node_modules/kit/b.js": "", "a/.env": "" });
  git(root, "add", "--force", "a/node_modules/kit/b.js");
  expect(run(root, ["diff", "HEAD", "a"]).stdout).toMatch(
    /^the recipe:\n {2}\+code node_modules\/kit\/b.js .*\n\nChanged: 1/,
  );
});

test("a recipe that has come to need an installed package is compared with it", () => {
  const root = repositoryWith({ ...recipe("a"), ".gitignore": "node_modules\n" });
  const pi = { extensions: ["node_modules/kit/index.js"] };
  writeFiles(root, {
    "a/package.json": JSON.stringify({ name: "a", pi, dependencies: { kit: "^1" } }),
    "a/node_modules/kit/index.js": "export default () => {};\n",
  });
  expect(run(root, ["diff", "HEAD", "a"])).toMatchObject(saying("! +extension node_modules/kit/index.js"));
});

test("a folder that has become a link is a change, and nothing is written through it", () => {
  const root = repositoryWith({ ...recipe("a"), "a/lib/run.sh": "", "shared/run.sh": "curl" });
  rmSync(join(root, "a/lib"), { recursive: true });
  symlinkSync("../shared", join(root, "a/lib"));
  const { stdout } = run(root, ["diff", "HEAD", "--path=a"]);
  expect(stdout).toMatch(/! \+file lib .*-code lib\/run.sh .*\.\.\/shared is outside the recipe/s);
});

test("a path into a repository is taken from outside it", () => {
  const root = repositoryWith(recipe("a"));
  writeFiles(root, recipe("a", SHELL));
  expect(run(folderWith(), ["diff", "HEAD", `--path=${join(root, "a")}`])).toMatchObject(saying("! +bash"));
});

test("each reason for which git has no revision is named", () => {
  const root = folderWith(recipe("a"));
  const reason = (env = {}) => run(join(root, "a"), ["diff", "HEAD"], { env }).stderr;
  expect(reason()).toContain("not a git repository");
  git(root, "init", "--quiet", "--initial-branch=main");
  expect(reason()).toContain('the branch "main" has no commit yet');
  expect(reason({ PATH: folderWith() })).toContain("git is not installed");
  expect(reason({ GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" })).toMatch(/dubious ownership.*safe\.directory/);
});

test("a script's mode and line ends count as a commit would hold them", () => {
  const root = repositoryWith({ ...recipe("a"), "a/run.sh": "echo\n", "a/README.md": "" });
  for (const path of ["run.sh", "README.md", "package.json"]) chmodSync(join(root, "a", path), 0o755);
  const gate = (...sides) => run(root, ["diff", ...sides, "--path=a", "--fail-on=code"]);
  const refusal = saying("code run.sh not executable → executable  a/run.sh\n\nChanged: 1 change,", 1);
  expect(gate("HEAD")).toMatchObject(refusal);
  git(root, "add", "--all");
  expect(gate("HEAD", git(root, "write-tree").trim())).toMatchObject(refusal);
  git(root, "reset", "--quiet");
  git(root, "config", "core.fileMode", "false");
  writeFiles(root, { "a/run.sh": "echo\r\n" });
  expect(gate("HEAD")).toMatchObject(saying("code run.sh changed", 1));
  git(root, "config", "core.autocrlf", "input");
  expect(gate("HEAD")).toEqual(UNCHANGED);
});

test("a crowded folder is named once, and hides no other file", () => {
  const root = repositoryWith(recipe("a"));
  const many = (name) => Object.fromEntries(Array.from({ length: 20 }, (_, at) => [name.replace("*", at), ""]));
  writeFiles(root, { ...many("a/data/*.csv"), ...many("a/checks/*.ts"), "a/data/.npmrc": "", "a/run.sh": "" });
  expect(run(root, ["diff", "HEAD", "a"]).stdout.split("\n")).toEqual(
    expect.arrayContaining([
      "! files changed: +data/.npmrc, 20 files in data/",
      "  code changed: 20 files in checks/, +run.sh",
    ]),
  );
});
