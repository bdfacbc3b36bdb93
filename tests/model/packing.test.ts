import { execSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadProbe } from "../probe.js";

const probe = await loadProbe("packing");
// npm 10 reads "files" as 11 does.
const release = Number.parseInt(execSync("npm --version", { encoding: "utf8" }), 10) < 12 ? 11 : 12;
const FILES = [
  ..."README.md SYSTEM.md index.ts agents/agent.yaml .pi/servers.json dist/index.js".split(" "),
  ..."skills/a/SKILL.md skills/b/SKILL.md src/x.ts src/x.test.ts src/deep/index.ts".split(" "),
];

const CASES = [
  [{}, {}],
  [{ files: [] }, {}],
  [{ files: ["README.md"], main: "dist/index.js", bin: { x: "src/x.ts" } }, {}],
  [{ files: ["agents", "./skills/", "system.md"] }, {}],
  [{ files: ["*.ts"] }, {}],
  [{ files: ["**/*.{ts,yaml}"] }, {}],
  [{ files: ["skills/*", "src/*.ts"] }, {}],
  [{ files: ["skills/*/SKILL.md", "/index.ts", ".pi"] }, {}],
  [{ files: ["src", "!**/*.test.ts", "skills", "!skills/b/"] }, {}],
  [{ files: ["dist", "index.ts"] }, { ".gitignore": "dist\n", ".npmignore": "*.ts\n" }],
  [{ files: ["skills", "src"] }, { "skills/.npmignore": "b\n", "src/.gitignore": "/*.ts\n" }],
  [{}, { ".gitignore": "# built\r\nDIST/\r\n  *.md  \r\n" }],
  [{}, { ".gitignore": "dist\n", ".npmignore": "src/**\n" }],
  [{}, { ".npmignore": "*\n!src/deep/*.ts\n" }],
  [{}, { ".npmignore": "deep/\n/index.ts\n*.md\n", "skills/a/.npmignore": "!SKILL.md\n" }],
];

function treeOf(name, fields, ignoreFiles) {
  const manifest = JSON.stringify({ name, version: "1.0.0", ...fields });
  return { ...Object.fromEntries(FILES.map((path) => [path, ""])), ...ignoreFiles, "package.json": manifest };
}

const trees = CASES.map(([fields, ignoreFiles], index) => treeOf(`p${index}`, fields, ignoreFiles));
const root = mkdtempSync(join(tmpdir(), "packing-"));
let tarballs: { files: { path: string }[] }[];

beforeAll(() => {
  for (const [index, tree] of trees.entries()) {
    for (const [path, text] of Object.entries(tree)) {
      mkdirSync(dirname(join(root, `p${index}`, path)), { recursive: true });
      writeFileSync(join(root, `p${index}`, path), String(text));
    }
  }
  const folders = trees.map((_, index) => `./p${index}`).join(" ");
  const command = `npm pack --dry-run --json --ignore-scripts --offline --loglevel=error --cache=cache ${folders}`;
  tarballs = Object.values(JSON.parse(execSync(command, { cwd: root, encoding: "utf8" })));
}, 60_000);

afterAll(() => rmSync(root, { recursive: true }));

test.each(CASES.map((item, index) => [...item, index]))("agrees with npm pack on %j and %j", (_, __, index) => {
  const { packed, isCertain } = probe(JSON.stringify(trees[Number(index)]))[release];
  const expected = tarballs[Number(index)].files.map((file) => file.path);
  expect(isCertain).toBe(true);
  expect(FILES.filter((path) => packed.includes(path))).toEqual(FILES.filter((path) => expected.includes(path)));
});

test.each([["@(src|skills)"], ["part{1..9}"], ["{a,b}".repeat(40)]])("is not certain of %s", (entry) => {
  expect(probe(JSON.stringify(treeOf("p", { files: [entry] }, {})))[release].isCertain).toBe(false);
});
