// Recipes on disk, through the directory readers of Node and of Python, neither with root's rights.

import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { checkRecipeFiles } from "recipe-check";
import { afterAll, expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../scripts/setup/files.js";
import { ensurePython } from "../scripts/setup/python.js";
import { sampleOf } from "../scripts/setup/sample.js";
import { loadCases } from "./cases.js";
import { exchange, PYTHON_RUNNER } from "./surfaces/index.js";

const NODE_RUNNER = fileURLToPath(new URL("surfaces/read-directories.mjs", import.meta.url));

const agent = (name, more = "") => `name: ${name}\nai: {model: openai/gpt-5}\n${more}`;
const SOUND = { "package.json": '{"name": "demo", "pi": {}}', "agents/agent.yaml": agent("agent") };

// A file is its text or bytes, or a function that makes it.
const link = (target) => (path) => symlinkSync(target, path);
const locked = (path) => writeFileSync(path, agent("locked"), { mode: 0 });
const lockedFolder = (path) => mkdirSync(path, { mode: 0 });
const pipe = (path) => execFileSync("mkfifo", [path]);
const latin1Name = (path) => writeFileSync(Buffer.from(path, "latin1"), agent("cafe"));
function huge(path) {
  writeFileSync(path, "");
  truncateSync(path, 17 << 20);
}

/**
 * Each is a sound recipe with more files.
 * `faulty` has the paths of its diagnostics, and `seen` entries of its snapshot, or null where there must be none.
 */
const DIRECTORIES = [
  {
    name: "names in other scripts",
    files: { "agents/é.yaml": agent("a"), "agents/😀.yaml": agent("b"), "agents/\uff21.yaml": agent("c") },
    seen: { "agents/😀.yaml": { content: agent("b") } },
  },
  {
    name: "a name that is not UTF-8",
    files: { "agents/café.yaml": latin1Name },
    faulty: ["agents/caf\ufffd.yaml"],
    seen: { "agents/caf\ufffd.yaml": { unreadable: "encoding" } },
  },
  {
    name: "text that is not UTF-8",
    files: { "agents/a.yaml": Buffer.from(agent("a", "description: café"), "latin1") },
    faulty: ["agents/a.yaml"],
    seen: { "agents/a.yaml": { content: agent("a", "description: caf\ufffd") } },
  },
  {
    name: "a comment that is not UTF-8, with a sequence that is cut short",
    files: { "agents/a.yaml": Buffer.from(agent("a", "# café \xf0\x9f\x98 \xed\xa0\x80"), "latin1") },
    seen: { "agents/a.yaml": { content: agent("a", "# caf\ufffd \ufffd \ufffd\ufffd\ufffd") } },
  },
  {
    name: "a skill in UTF-16",
    files: { "skills/a/SKILL.md": Buffer.from("\ufeff---\ndescription: x\n---\n", "utf16le") },
    faulty: ["skills/a/SKILL.md"],
    seen: {},
  },
  {
    name: "a byte-order mark and CRLF, which are kept",
    files: { "agents/a.yaml": "\ufeffname: a\r\nfrom: agent\r\n" },
    seen: { "agents/a.yaml": { content: "\ufeffname: a\r\nfrom: agent\r\n" } },
  },
  {
    name: "an agent that may not be read",
    files: { "agents/a.yaml": locked },
    faulty: ["agents/a.yaml"],
    seen: { "agents/a.yaml": { content: null, unreadable: "permission" } },
  },
  {
    name: "files that no rule needs",
    files: { "notes.txt": locked, "logo.png": Buffer.from([0x89, 0xff]), "data.bin": huge },
    seen: { "notes.txt": { content: null }, "logo.png": { content: null }, "data.bin": { content: null } },
  },
  {
    name: "scripts, which are read for tokens unless git ignores them",
    files: { "bin/.gitignore": "own.sh", "bin/own.sh": "own", "bin/run.sh": "run" },
    seen: { "bin/own.sh": { content: null }, "bin/run.sh": { content: "run" } },
  },
  {
    name: "a pipe named as an agent",
    files: { "agents/a.yaml": pipe },
    faulty: ["agents/a.yaml"],
    seen: { "agents/a.yaml": { unreadable: "special" } },
  },
  {
    name: "an agent past the size limit",
    files: { "agents/a.yaml": huge },
    faulty: ["agents/a.yaml"],
    seen: { "agents/a.yaml": { content: null, unreadable: "size" } },
  },
  {
    name: "a link to a file of the recipe",
    files: { "shared/a.txt": SOUND["package.json"], "package.json": link("shared/a.txt") },
    seen: { "package.json": { symlink: "shared/a.txt" }, "shared/a.txt": { content: SOUND["package.json"] } },
  },
  {
    name: "a link out of the recipe",
    files: { "../outside.yaml": agent("outside"), "agents/a.yaml": link("../../outside.yaml") },
    faulty: ["agents/a.yaml"],
    seen: { "agents/a.yaml": { content: null, symlink: "../../outside.yaml" } },
  },
  {
    name: "a dangling link",
    files: { "agents/a.yaml": link("gone.yaml") },
    faulty: ["agents/a.yaml"],
    seen: { "agents/a.yaml": { symlink: "gone.yaml" } },
  },
  {
    name: "links in a loop",
    files: { "docs/a": link("b"), "docs/b": link("a"), "docs/up": link("..") },
    seen: { "docs/up": { symlink: ".." }, "docs/up/package.json": null },
  },
  {
    name: "folders that are never entered",
    files: { ".git": lockedFolder, "node_modules/big/locked": lockedFolder, "node_modules/big/a.yaml": "[" },
    seen: { "node_modules/big/a.yaml": null },
  },
];

const scratch = temporaryFolder();
chmodSync(scratch, 0o755);
process.umask(0o022);
afterAll(() => {
  execFileSync("chmod", ["-R", "u+rwX", scratch]);
  rmSync(scratch, { recursive: true });
});

let written = 0;
function writeRecipe(files, directories = []) {
  const root = join(scratch, `${written++}/recipe`);
  for (const folder of ["", ...directories]) mkdirSync(join(root, folder), { recursive: true });
  writeFiles(root, files);
  return root;
}

/** The answers, which must be the same bytes from both readers. */
function askBoth(questions) {
  const fromNode = exchange(process.execPath, [NODE_RUNNER], questions);
  expect(exchange(ensurePython(), [PYTHON_RUNNER, "--unprivileged"], questions)).toEqual(fromNode);
  return fromNode.map((line) => JSON.parse(line));
}

test.each(DIRECTORIES)("$name", ({ files, faulty = [], seen }) => {
  const directory = writeRecipe({ ...SOUND, ...files });
  const [report, snapshot] = askBoth(["checkRecipe", "loadRecipeDir"].map((call) => ({ call, directory })));
  expect(report.recipe_dir).toBe(directory);
  expect(report.diagnostics.map(({ path }) => path)).toEqual(faulty);
  expect(checkRecipeFiles(snapshot)).toEqual({ ...report, recipe_dir: "." });
  for (const [path, wanted] of Object.entries(seen)) {
    const entry = snapshot.files.find((file) => file.path === path) ?? null;
    expect(entry).toEqual(wanted && { path, content: null, ...wanted });
  }
});

test("a folder that cannot be listed is an I/O failure", () => {
  const { ENOENT, ENOTDIR, EACCES } = constants.errno;
  const root = writeRecipe({ "package.json": SOUND["package.json"], agents: lockedFolder });
  const directories = [join(root, "gone"), join(root, "package.json"), root];
  const answers = askBoth(directories.map((directory) => ({ call: "checkRecipe", directory })));
  expect(answers).toEqual([{ errno: ENOENT }, { errno: ENOTDIR }, { errno: EACCES }]);
});

test("every case that a disk can hold gives its Report from there too", () => {
  const isPlainPath = (path) => /^[^\\\0]+$/.test(path) && path.split("/").every((name) => /^(?!\.\.?$)\S/.test(name));
  const fitsOnDisk = ({ path, content, symlink }) =>
    isPlainPath(path) && path.length < 200 && !path.includes("\ufffd") && (content?.isWellFormed() || symlink);
  const cases = sampleOf(loadCases(), 4).filter(
    ({ snapshot }) => snapshot.files.every(fitsOnDisk) && (snapshot.directories ?? []).every(isPlainPath),
  );
  const questions = cases.flatMap(({ snapshot: { files, directories }, options }) => {
    const entries = files.map(({ path, content, symlink }) => [path, symlink ? link(symlink) : content]);
    const directory = writeRecipe(Object.fromEntries(entries), directories);
    return [
      { call: "checkRecipe", directory, options },
      { call: "loadRecipeDir", directory },
    ];
  });
  const answers = askBoth(questions);
  expect(cases.length).toBeGreaterThan(0);
  for (const [index, { title, snapshot, options }] of cases.entries()) {
    const wanted = checkRecipeFiles(snapshot, options);
    expect.soft({ ...answers[2 * index], recipe_dir: "." }, title).toEqual(wanted);
    expect.soft(checkRecipeFiles(answers[2 * index + 1], options), `loaded, ${title}`).toEqual(wanted);
  }
});
