import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkRecipe } from "recipe-check";
import { expect, test } from "vitest";
import { CLI } from "../../scripts/setup/cli.js";
import { folderWith, ROOT, recipe, run, snapshot, start } from "../support.js";

const WARNED = { ...recipe(), "package.json": '{"name": "demo", "pi": {}, "dependencies": {"left-pad": "1.3.0"}}' };

test.each(["local", "ci", "publish"])("the sound example has no diagnostic under %s", (profile) => {
  const { status, stdout } = run(ROOT, ["examples/research-brief", "--profile", profile, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ edition: "latest", profile, diagnostics: [] });
  expect(status).toBe(0);
});

test("the broken example has its three mistakes", () => {
  const { status, stdout } = run(ROOT, ["examples/broken", "--json"]);
  const codes = JSON.parse(stdout).diagnostics.map(({ code }) => code);
  expect(codes).toEqual(["agent.ai_key_unknown", "agent.subagent_missing", "agent.ai.model_invalid"]);
  expect(status).toBe(1);
});

test("--json is the API's Report, with the folder as given", () => {
  const root = folderWith(recipe("a", "colour: red\n"));
  const expected = { ...checkRecipe(join(root, "a"), { edition: "latest" }), recipe_dir: "./a/" };
  expect(JSON.parse(run(root, ["./a/", "--json", "--edition=latest"]).stdout)).toEqual(expected);
});

test("a snapshot comes from a file or standard input, and gets code frames", () => {
  const input = snapshot("colour: red\n");
  const root = folderWith({ "s.json": input });
  const fromInput = run(root, ["--snapshot", "-"], { input });
  expect(fromInput).toMatchObject({ status: 1, stdout: expect.stringContaining("4 | colour: red") });
  expect(run(root, ["--snapshot", "s.json"])).toEqual(fromInput);
});

test("--deny-warnings fails a valid recipe that has one", () => {
  const root = folderWith(WARNED);
  expect(run(root, [])).toMatchObject({ status: 0, stdout: expect.stringContaining("Valid: 1 warning") });
  expect(run(root, ["--deny-warnings"])).toMatchObject({ status: 1, stdout: expect.stringContaining("Failed by") });
});

test("--no-recipe-config and --kind reach the checker", () => {
  const root = folderWith({
    ...recipe("pinned"),
    "pinned/package.json": '{"name": "demo", "pi": {}, "recipeCheck": {"edition": "0.13"}}',
    "plain/package.json": '{"name": "demo", "pi": {"prompts": ["prompts"]}}',
    "plain/prompts/hello.md": "Hello.\n",
  });
  expect([run(root, ["pinned"]).status, run(root, ["pinned", "--no-recipe-config"]).status]).toEqual([1, 0]);
  expect([run(root, ["plain"]).status, run(root, ["plain", "--kind", "pi-package"]).status]).toEqual([1, 0]);
});

test("a folder that is named like a command is reached as ./name", () => {
  expect(run(folderWith(recipe("verify")), ["./verify"]).status).toBe(0);
});

test("--version and --help", () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  expect(run(ROOT, ["--version"])).toEqual({ status: 0, stdout: `recipe-check ${version}\n`, stderr: "" });
  expect(run(ROOT, ["verify", "-h"]).stdout).toContain("Usage: recipe-check verify FILE");
  const manual = readFileSync(join(ROOT, "docs/cli.md"), "utf8");
  const names = run(ROOT, ["--help"]).stdout.match(/--[a-z-]+|(?<=^ {2})[a-z]+/gm);
  expect(names).toEqual(expect.arrayContaining(["verify", "--watch"]));
  expect(names.filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});

test.each([
  [["missing"], 'there is no folder or file "missing"'],
  [[""], 'there is no folder or file ""'],
  [["--recursve"], "did you mean --recursive?"],
  [["-json"], "did you mean --json?"],
  [["--constructor"], "there is no option --constructor"],
  [["migrat"], 'did you mean "recipe-check migrate"?'],
  [["fix"], 'did you mean "--fix"?'],
  [["--json", "inspect"], "a command comes first"],
  [["--profile"], "--profile needs a value"],
  [["run", "--prompt", "- an item"], '--prompt=… for one that starts with "-"'],
  [["--profile", "--json"], "--profile needs a value"],
  [["--profile", "prod"], 'not "prod"'],
  [["--json=false"], "--json takes no value"],
  [["--format", "xml"], 'not "xml"'],
  [["--json", "--format", "sarif"], "cannot be used with"],
  [["--watch", "--fix"], "cannot be used with"],
  [["--unsafe-fixes"], "needs --fix or --diff"],
  [["--snapshot", "-", "--fix"], "a snapshot cannot be changed"],
  [["--snapshot", "-", "."], "not both"],
  [["--snapshot", "missing.json"], '"missing.json": no such file'],
  [["--snapshot", "agents"], '"agents" is a folder'],
  [["--snapshot", "package.json"], "snapshot"],
  [["--snapshot", "agents/agent.yaml"], "snapshot"],
  [["--snapshot", "latin1.json"], "not UTF-8"],
  [["verify"], "verify needs"],
  [["verify", "package.json"], "is not a record"],
])("%j gets one line and exit 2", (args, text) => {
  const { status, stdout, stderr } = run(folderWith({ ...recipe(), "latin1.json": Buffer.from([0xe9]) }), args);
  expect(stderr).toMatch(/^recipe-check: .*\n$/);
  expect(stderr).toContain(text);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
});

const MANY_FAULTS = Array.from({ length: 5000 }, (_, index) => `key${index}: 1\n`).join("");

test("a large output reaches a slow reader whole", async () => {
  const { child, seen, exit } = start(folderWith(recipe(".", MANY_FAULTS)), ["--json"]);
  await once(child.stdout, "data");
  child.stdout.pause();
  setTimeout(() => child.stdout.resume(), 300);
  expect(await exit).toBe(1);
  expect(JSON.parse(seen.stdout).diagnostics).toHaveLength(5000);
});

test("a closed pipe ends the run quietly, with its verdict", async () => {
  const { child, seen, exit } = start(folderWith(recipe(".", MANY_FAULTS)), []);
  child.stdout.once("data", () => child.stdout.destroy());
  expect({ status: await exit, stderr: seen.stderr }).toEqual({ status: 1, stderr: "" });
});

test("a plain check loads no package", () => {
  const hook = 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));';
  const root = folderWith({ ...recipe("a"), "hook.cjs": hook });
  const { stderr } = run(root, ["a"], { node: ["--require", "./hook.cjs"] });
  expect(stderr.trim().split("\n")).toEqual([join(root, "hook.cjs"), CLI, join(CLI, "../check.cjs")]);
});

test.each(["warning[agent.tool_unknown]", "[agent.tool_unknown]", "error[agent.tool_unknown]: no tool is"])(
  "explain takes a code as it was printed: %s",
  (pasted) => expect(run(ROOT, ["explain", pasted]).stdout).toMatch(/^agent\.tool_unknown\n/),
);
