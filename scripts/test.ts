// Runs every linter, type checker and test. One that fails does not stop the others.

import { spawnSync } from "node:child_process";
import { ROOT } from "./build/compile.js";
import { ensureBrowser } from "./setup/browser.js";
import { ensurePython, PYTHON_PACKAGE } from "./setup/python.js";

type Step = () => { status: number | null };

// Before the tests start, so that no two of them install at once.
const python = ensurePython();
ensureBrowser();

// A shell, since npm and npx are batch files on Windows.
function inShell(command: string): Step {
  return () => spawnSync(command, { cwd: ROOT, shell: true, stdio: "inherit" });
}

function inPython(...args: string[]): Step {
  return () => spawnSync(python, ["-m", ...args], { cwd: PYTHON_PACKAGE, stdio: "inherit" });
}

const STEPS: Record<string, Step> = {
  lint: inShell("npm run --silent lint"),
  "generated docs": inShell("npx tsx scripts/generate/index.ts --check"),
  "ruff check": inPython("ruff", "check", ROOT),
  "ruff format": inPython("ruff", "format", "--check", ROOT),
  mypy: inPython("mypy"),
  vitest: inShell("npx vitest run"),
  runtime: inShell("npm run --silent test:runtime"),
  pytest: inPython("pytest", "--quiet"),
};

const failed: string[] = [];
for (const [name, step] of Object.entries(STEPS)) {
  console.log(`\n── ${name}`);
  if (step().status !== 0) failed.push(name);
}
console.log(failed.length > 0 ? `\nFailed: ${failed.join(", ")}` : "\nAll passed.");
process.exitCode = failed.length > 0 ? 1 : 0;
