import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, chmodSync, cpSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AGENT, folderWith, MANIFEST, ROOT, recipe, run, writeFiles } from "../support.js";

const FILES = {
  ...recipe("r"),
  "r/.gitignore": "*.log\n",
  "r/logo.png": Buffer.from([0x89, 0xff, 0x00]),
  "r/run.log": "",
  "r/node_modules/x/index.js": "",
  "outside.txt": "",
};

function saved(file = "record.json", files = FILES) {
  const root = folderWith(files);
  symlinkSync("logo.png", join(root, "r/link"));
  run(root, ["r", "--profile=ci", "--save-report", file]);
  return root;
}

const readRecord = (root) => JSON.parse(readFileSync(join(root, "record.json"), "utf8"));
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

test("a record holds the Report, the options and a hash of each file", () => {
  const root = saved();
  const record = readRecord(root);
  expect(record).toMatchObject({ record_version: 1, options: { profile: "ci" } });
  expect(record.report).toEqual(JSON.parse(run(root, ["r", "--profile=ci", "--json"]).stdout));
  expect(record.files).toMatchObject([
    { path: ".gitignore" },
    { path: "agents/agent.yaml" },
    { path: "link", type: "link", sha256: sha256("logo.png") },
    { path: "logo.png", type: "file", sha256: sha256(FILES["r/logo.png"]) },
    { path: "package.json", sha256: sha256(MANIFEST) },
  ]);
});

test("verify passes in place and on a copy, whatever happens to ignored files", () => {
  const root = saved();
  expect(run(root, ["verify", "record.json"])).toMatchObject({ status: 0, stdout: expect.stringContaining("5 files") });
  cpSync(join(root, "r"), join(root, "copy"), { recursive: true, verbatimSymlinks: true });
  writeFiles(root, { "copy/run.log": "more", "copy/node_modules/y.js": "", "r/new.txt": "" });
  expect(run(root, ["verify", "record.json", "copy"]).status).toBe(0);
});

function relink(folder, name, target) {
  rmSync(join(folder, name));
  symlinkSync(target, join(folder, name));
}

test.each([
  ["changed", "agents/agent.yaml", (r) => appendFileSync(join(r, "agents/agent.yaml"), "\n")],
  ["changed", "logo.png", (r) => writeFiles(r, { "logo.png": Buffer.from([0x89, 0xfe, 0x00]) })],
  ["changed", "link", (r) => relink(r, "link", "./logo.png")],
  ["added", "docs/new.md", (r) => writeFiles(r, { "docs/new.md": "" })],
  ["added", "pipe", (r) => execFileSync("mkfifo", [join(r, "pipe")])],
  ["added", "escape", (r) => symlinkSync("../outside.txt", join(r, "escape"))],
  ["deleted", "link", (r) => rmSync(join(r, "link"))],
])("verify fails and says: %s %s", (change, path, meddle) => {
  const root = saved();
  meddle(join(root, "r"));
  const { status, stdout } = run(root, ["verify", "record.json", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ verified: false, changes: [{ path, change }] });
  expect(status).toBe(1);
  expect(run(root, ["verify", "record.json"]).stdout).toMatch(new RegExp(`^${change} +r/${path}\nNot verified`));
});

test("verify fails for a file that has become executable, or is no longer", () => {
  const root = folderWith({ ...recipe("r"), "r/guard.sh": "", "r/run.sh": "" });
  chmodSync(join(root, "r/guard.sh"), 0o755);
  run(root, ["r", "--save-report", "record.json"]);
  for (const [path, mode] of Object.entries({ "guard.sh": 0o644, "run.sh": 0o700, "package.json": 0o600 }))
    chmodSync(join(root, "r", path), mode);
  expect(run(root, ["verify", "record.json"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /^changed +r\/guard.sh \(no longer executable\)\nchanged +r\/run.sh \(now executable\)\nNot/,
    ),
  });
});

test("the record of an invalid recipe never passes", () => {
  const root = saved("record.json", recipe("r", "colour: red\n"));
  expect(run(root, ["verify", "record.json"])).toMatchObject({ status: 1, stdout: expect.stringContaining("invalid") });
});

test("a record inside its recipe leaves itself out, and speaks of the copy that it is in", () => {
  const root = saved("r/agents/record.json");
  expect(run(root, ["r", "--save-report", "r/agents/record.json"]).status).toBe(0);
  cpSync(join(root, "r"), join(root, "copy"), { recursive: true, verbatimSymlinks: true });
  expect(run(root, ["verify", "r/agents/record.json", "copy"]).status).toBe(0);
  writeFiles(root, { "copy/new.txt": "" });
  expect(run(root, ["verify", "r/agents/record.json"]).status).toBe(0);
  expect(run(root, ["verify", "copy/agents/record.json"]).status).toBe(1);
});

test.each(["r/package.json", "r/link"])("a record is not written over %s", (file) => {
  const root = saved();
  expect(run(root, ["r", "--save-report", file]).status).toBe(2);
  expect(run(root, ["verify", "record.json"]).status).toBe(0);
});

test("a record of a later version is refused by name", () => {
  const root = folderWith({ "record.json": '{"record_version": 99}' });
  expect(run(root, ["verify", "record.json"])).toMatchObject({ status: 2, stderr: expect.stringContaining("later") });
});

// Users keep records, so this fixture is never regenerated. A new form gets a new fixture beside it.
test("another release's record verifies, though this release refuses its policy", () => {
  const root = saved();
  const options = { policy: 'mcp: {deny: ["delete_*"]}' };
  writeFiles(root, { "old.json": JSON.stringify({ ...readRecord(root), checker_version: "0.1.0", options }) });
  expect(run(root, ["verify", "old.json"])).toMatchObject({ status: 0, stderr: "" });
  writeFiles(root, { "r/new.txt": "" });
  expect(run(root, ["verify", "old.json"]).status).toBe(1);
});

test("a stored record of version 1 still opens", () => {
  const root = folderWith({
    "package.json": '{"name": "stored", "pi": {}}\n',
    "agents/agent.yaml": "name: agent\nai:\n  model: anthropic/claude-sonnet-4-6\n",
  });
  const verify = () => run(root, ["verify", join(ROOT, "tests/cli/fixtures/record-1.json")]).status;
  expect(verify()).toBe(0);
  appendFileSync(join(root, "package.json"), " ");
  expect(verify()).toBe(1);
});

test.each([
  [[], 0],
  [["--deny-warnings"], 1],
])("the record of a run with a warning and %j ends as that run did", (flags, status) => {
  const root = folderWith(recipe("r", "tools: [no_such_tool]\n"));
  expect(run(root, ["r", ...flags, "--save-report", "record.json"]).status).toBe(status);
  expect(run(root, ["verify", "record.json"]).status).toBe(status);
});

test.each(["package.json", "r/logo.png"])("a record does not replace %s, which no rule reads", (file) => {
  const root = folderWith({ ...FILES, "package.json": "{}" });
  const old = readFileSync(join(root, file));
  expect(run(root, ["r", "--save-report", file])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no saved report"),
  });
  expect(readFileSync(join(root, file))).toEqual(old);
});

const REACHING = {
  "r/package.json": '{"name": "demo", "pi": {"agents": ["agents/*.yaml"], "extensions": ["index.ts"]}}',
  "r/.gitignore": "agents/agent.yaml\nhop\ndata.json\n",
  "r/a.txt": AGENT,
  "r/b.txt": `${AGENT}tools: [bash]\n`,
  "r/hop": (path) => symlinkSync("a.txt", path),
  "r/agents/agent.yaml": (path) => symlinkSync("../hop", path),
  "r/index.ts": 'import data from "./data.json";\nexport default () => data;\n',
  "r/data.json": "{}",
  "r/SYSTEM.md": Buffer.from("caf\xe9", "latin1"),
};

test.each([
  ["agents/agent.yaml", (r) => relink(r, "agents/agent.yaml", "../b.txt")],
  ["hop", (r) => relink(r, "hop", "b.txt")],
  ["data.json", (r) => writeFiles(r, { "data.json": "[]" })],
  ["SYSTEM.md", (r) => writeFiles(r, { "SYSTEM.md": Buffer.from("caf\xe8", "latin1") })],
])("verify sees a change to %s, which loading touches", (path, meddle) => {
  const root = saved("record.json", REACHING);
  expect(run(root, ["verify", "record.json"]).status).toBe(0);
  meddle(join(root, "r"));
  const { stdout } = run(root, ["verify", "record.json", "--json"]);
  expect(JSON.parse(stdout).changes).toContainEqual({ path, change: "changed" });
});

test("a record without `reached` verifies by the files that it has", () => {
  const root = saved("record.json", REACHING);
  writeFiles(root, { "record.json": JSON.stringify({ ...readRecord(root), reached: undefined }) });
  expect(run(root, ["verify", "record.json"]).status).toBe(0);
});
