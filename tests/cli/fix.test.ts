import { execFileSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeRewritten } from "../../apps/cli/recipes/write.js";
import { AGENT, folderWith, recipe, run, snapshot } from "../support.js";

const REPEAT = "tools: [read, read] # keep\n";
const GUESS = "descripton: Helps.\n";
/** Hosts load a linked agent only when a glob matches it. */
const TAKES_LINKS = '{"name": "demo", "pi": {"agents": ["agents/*.yaml"]}}';
const read = (root, path = "agents/agent.yaml") => readFileSync(join(root, path), "utf8");

test("--fix applies safe fixes, and guesses only with --unsafe-fixes", () => {
  const root = folderWith(recipe(".", REPEAT + GUESS));
  const safe = run(root, ["--fix"]);
  expect(safe).toMatchObject({ status: 1, stdout: expect.stringContaining("Applied 1 fix to 1 file.") });
  expect(read(root)).toBe(`${AGENT}tools: [read] # keep\n${GUESS}`);
  expect(run(root, ["--fix", "--unsafe-fixes"]).status).toBe(0);
  expect(read(root)).toBe(`${AGENT}tools: [read] # keep\ndescription: Helps.\n`);
  expect(run(root, ["--fix", "--unsafe-fixes"]).stdout).not.toContain("Applied");
});

test("what is left after --fix is shown in the new text", () => {
  const root = folderWith(recipe(".", "tools:\n  - read\n  - read\ncolour: red\n"));
  expect(run(root, ["--fix"]).stdout).toContain("6 | colour: red");
});

test("the mode, the line ends and a link survive, and nothing is left behind", () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const root = folderWith({ "package.json": TAKES_LINKS, "agents/agent.yaml": crlf(AGENT + REPEAT) });
  renameSync(join(root, "agents/agent.yaml"), join(root, "real.txt"));
  symlinkSync("../real.txt", join(root, "agents/agent.yaml"));
  chmodSync(join(root, "real.txt"), 0o754);
  expect(run(root, ["--fix"]).status).toBe(0);
  expect(read(root, "real.txt")).toBe(crlf(`${AGENT}tools: [read] # keep\n`));
  expect(lstatSync(join(root, "real.txt")).mode & 0o777).toBe(0o754);
  expect(lstatSync(join(root, "agents/agent.yaml")).isSymbolicLink()).toBe(true);
  expect(readdirSync(root).sort()).toEqual(["agents", "package.json", "real.txt"]);
});

test("the group and hard links survive", () => {
  const root = folderWith(recipe(".", REPEAT));
  const file = join(root, "agents/agent.yaml");
  const gid = process.getuid() === 0 ? 12 : process.getgroups().at(-1);
  chownSync(file, -1, gid);
  linkSync(file, join(root, "twin"));
  expect(run(root, ["--fix"]).status).toBe(0);
  expect(lstatSync(file)).toMatchObject({ gid, nlink: 2 });
  expect(read(root, "twin")).toBe(`${AGENT}tools: [read] # keep\n`);
});

test("a read-only file stops the whole write", () => {
  const root = folderWith({ ...recipe(".", REPEAT), "agents/b.yaml": `name: b\nfrom: agent\n${REPEAT}` });
  chmodSync(join(root, "agents/b.yaml"), 0o444);
  expect(run(root, ["--fix"])).toMatchObject({ status: 2, stderr: expect.stringContaining('b.yaml" is read-only') });
  expect(read(root)).toBe(AGENT + REPEAT);
});

test("a dependency's file is left alone, and the recipe's own is fixed", () => {
  const installed = `name: b\nfrom: agent\n${REPEAT}`;
  const root = folderWith({
    ...recipe(".", REPEAT),
    "package.json": '{"name": "demo", "pi": {"agents": ["agents", "node_modules/x/b.yaml"]}}',
    "node_modules/x/b.yaml": installed,
  });
  expect(run(root, ["--fix"]).stdout).toContain("Applied 1 fix to 1 file.");
  expect(read(root, "node_modules/x/b.yaml")).toBe(installed);
});

test("an installed recipe is not changed", () => {
  const root = folderWith(recipe("node_modules/x", REPEAT));
  expect(run(root, ["node_modules/x", "--fix"]).status).toBe(2);
  expect(read(root, "node_modules/x/agents/agent.yaml")).toBe(AGENT + REPEAT);
});

test("a file behind a link that leaves the recipe is not touched", () => {
  const root = folderWith({ ...recipe("a"), "a/package.json": TAKES_LINKS, "outside.yaml": AGENT + REPEAT });
  symlinkSync("../../outside.yaml", join(root, "a/agents/other.yaml"));
  expect(run(root, ["a", "--fix", "--unsafe-fixes"]).status).toBe(1);
  expect(read(root, "outside.yaml")).toBe(AGENT + REPEAT);
});

test.each([
  ["changed meanwhile", (root) => writeFileSync(join(root, "r/b"), "edited"), "changed while"],
  [
    "became a link out of the recipe",
    (root) => {
      renameSync(join(root, "r/b"), join(root, "b"));
      symlinkSync("../b", join(root, "r/b"));
    },
    "outside the recipe",
  ],
])("nothing is written when one file %s", async (_, meddle, reason) => {
  const root = folderWith({ "r/a": "old", "r/b": "old" });
  meddle(root);
  const files = ["a", "b"].map((path) => ({ path, content: "new" }));
  await expect(writeRewritten({ directory: join(root, "r"), text: () => "old" }, { files })).rejects.toThrow(reason);
  expect([read(root, "r/a"), read(root, "r/b")]).not.toContain("new");
  expect(readdirSync(join(root, "r")).sort()).toEqual(["a", "b"]);
});

test.each([
  ["LF", AGENT + REPEAT],
  ["CRLF", (AGENT + REPEAT).replaceAll("\n", "\r\n")],
  ["no last line end", AGENT + REPEAT.trimEnd()],
])("--diff changes nothing, and is a patch that does what --fix does (%s)", (_, text) => {
  const root = folderWith({ ...recipe("a b"), "a b/agents/agent.yaml": text });
  const { status, stdout, stderr } = run(root, ["a b", "--diff"]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: "Would apply 1 fix to 1 file.\n" });
  expect(read(root, "a b/agents/agent.yaml")).toBe(text);
  execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: root, input: stdout });
  expect(read(root, "a b/agents/agent.yaml")).toBe(text.replace("read, read", "read"));
});

test("--diff passes a sound recipe, and works on a snapshot", () => {
  const root = folderWith(recipe());
  expect(run(root, ["--diff"])).toMatchObject({ status: 0, stdout: "" });
  expect(run(root, ["--diff", "--snapshot", "-"], { input: snapshot(REPEAT) }).stdout).toContain("+tools: [read] #");
});

test.each([
  ["an unchanged line", `api_key: hunter2hunter2\n${REPEAT}`],
  ["a changed line", "tools: [read, read] # password: hunter2hunter2\n"],
])("--diff masks a credential in %s", (_, more) => {
  const { stdout } = run(folderWith(recipe(".", more)), ["--diff"]);
  expect(stdout).toContain("+tools: [read]");
  expect(stdout).toContain("********");
  expect(stdout).not.toContain("hunter2");
});

test("--diff masks a value that only the fix shows to be a credential", () => {
  const local = "  local:\n    base_url: https://example.com\n    api_key_evn: hunter2hunter2\n";
  const root = folderWith({
    ...recipe(),
    "judges/a.yaml": `name: a\ninstructions: Grade.\nllm:\n  model: m\n${local}`,
  });
  const { stdout } = run(root, ["--diff", "--unsafe-fixes"]);
  expect(stdout).toContain("-    api_key_evn: **************\n+    api_key_env: **************\n");
});

test("a diff hides on its new side what its old side hides", () => {
  const root = folderWith(recipe(".", "description: api key: q8Zr41xWm0Lp7Tn3Vb6Yc2Hd\n"));
  const { stdout } = run(root, ["--diff", "--unsafe-fixes"]);
  expect(stdout).toMatch(/^-description: .*\*\n\+description: .*\*/m);
  expect(stdout).not.toContain("q8Zr41");
});
