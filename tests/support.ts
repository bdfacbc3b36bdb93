import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { onTestFinished, vi } from "vitest";
import { ROOT } from "../scripts/build/compile.js";
import { CLI, ENVIRONMENT, run } from "../scripts/setup/cli.js";
import { snapshotOf, temporaryFolder, writeFiles } from "../scripts/setup/files.js";

export { ROOT, run, writeFiles };

export const MANIFEST = '{"name": "demo", "pi": {}}\n';
export const AGENT = "name: agent\nai:\n  model: anthropic/claude-sonnet-4-6\n";

/** The files of a recipe in `folder`, with `more` at the end of its agent. */
export function recipe(folder = ".", more = "") {
  return { [`${folder}/package.json`]: MANIFEST, [`${folder}/agents/agent.yaml`]: AGENT + more };
}

export function snapshot(more = "") {
  return JSON.stringify(snapshotOf({ "package.json": MANIFEST, "agents/agent.yaml": AGENT + more }));
}

/** A folder with these files, which lasts as long as the test. */
export function folderWith(files = {}) {
  const root = temporaryFolder();
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}

/** A run that the test talks to. */
export function start(cwd, args, node = []) {
  const child = spawn(process.execPath, [...node, CLI, ...args], { cwd, env: ENVIRONMENT });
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
