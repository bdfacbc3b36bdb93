import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.cjs");

export const MANIFEST = '{"name": "demo", "pi": {}}\n';
export const AGENT = "name: agent\nai:\n  model: anthropic/claude-sonnet-4-6\n";

/** Without a summary file, so that a test run on GitHub does not write into the job's own. */
const ENVIRONMENT = { ...process.env, GITHUB_STEP_SUMMARY: "" };

/** The files of a recipe in `folder`, with `more` at the end of its agent. */
export function recipe(folder = ".", more = "") {
  return { [`${folder}/package.json`]: MANIFEST, [`${folder}/agents/agent.yaml`]: AGENT + more };
}

export function snapshot(more = "") {
  const files = Object.entries(recipe(".", more)).map(([path, content]) => ({ path: path.slice(2), content }));
  return JSON.stringify({ files });
}

/** A folder with these files, which lasts as long as the test. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "recipe-check-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export function run(cwd, args, { input = "", env = {}, node = [] } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...node, CLI, ...args], {
    cwd,
    input,
    env: { ...ENVIRONMENT, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 100_000,
  });
  return { status, stdout, stderr };
}

/** A run that the test talks to. */
export function start(cwd, args) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: ENVIRONMENT });
  onTestFinished(() => void child.kill());
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      seen[name] += text;
    });
  }
  const exit = once(child, "close").then(([status]) => status);
  return { child, seen, exit };
}

export function eventually(assertion) {
  return vi.waitFor(assertion, { timeout: 30_000, interval: 20 });
}

export function jsonLines(text) {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}
