// Runs every linter, type checker and test, or the steps that are named.
// Usage: tsx scripts/test/index.ts [--full] [--compare] [STEP...]
// --compare adds small samples of the comparisons. --full adds them too, and runs everything at full size.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../build/compile.js";
import { comparisonSteps } from "../compare/steps.js";
import { PREPARATION } from "../setup/preparation.js";
import { ensurePython, PYTHON_PACKAGE } from "../setup/python.js";
import { node, runSteps, type Step, type Steps, script } from "../setup/steps.js";

const { values, positionals } = parseArgs({
  options: { full: { type: "boolean" }, compare: { type: "boolean" } },
  allowPositionals: true,
});
if (values.full) process.env.FULL_TESTS = "1";

function step(command: string[], ...after: string[]): Step {
  return { command: () => command, after };
}

function inPython(args: string[], ...after: string[]): Step {
  return { command: () => [ensurePython(), "-m", ...args], cwd: PYTHON_PACKAGE, after: ["setup:python", ...after] };
}

const tsc = (project: string) => node("node_modules/typescript/bin/tsc", "--project", project);
const fromGit = (way: string) => step(script("tests/install/from-git.ts", way), "build", "setup:node");

const CHECKS: Steps = {
  biome: step(node("node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings")),
  "ruff:check": inPython(["ruff", "check", ROOT]),
  "ruff:format": inPython(["ruff", "format", "--check", ROOT]),
  "types:core": step(tsc("core")),
  "types:libraries": step(tsc("."), "build"),
  "types:runtime": step(tsc("runtime"), "build"),
  "generated:docs": step(script("scripts/generate/index.ts", "--check", "--only=docs"), "build"),
  mypy: inPython(["mypy"], "build"),
  pytest: inPython(["pytest", "--quiet"], "build"),
};

const FULL_ONLY: Steps = {
  fuzz: step(script("scripts/fuzz/index.ts", "200000"), "build"),
  "install:clone": fromGit("clone"),
  "install:npm": fromGit("npm"),
  "install:global": fromGit("global"),
  "install:pip": fromGit("pip"),
  "generated:hosts": step(script("scripts/generate/index.ts", "--check", "--only=hosts"), "build", "setup:hosts"),
};

/** They start last, since each can keep every core busy to its end. */
const SUITES: Steps = {
  vitest: step(
    node("node_modules/vitest/vitest.mjs", "run"),
    "build",
    ...["python", "node", "browser", "probes", "vsce"].map((name) => `setup:${name}`),
  ),
  runtime: step(script("scripts/test/runtime.ts"), "build", "setup:node"),
};

/** Other people's recipes and test suites are not part of the repository; CONTRIBUTING.md describes the folder. */
function comparisons(): Steps {
  const corpus = resolve(ROOT, process.env.RECIPE_CORPUS ?? "../shared/corpus");
  if (existsSync(corpus)) return comparisonSteps(corpus, values.full ? "full" : "small");
  if (process.env.RECIPE_CORPUS) throw new Error(`RECIPE_CORPUS names ${corpus}, which does not exist`);
  console.log(`There is no corpus in ${corpus}, so the comparisons with outside tools do not run.`);
  return {};
}

const tests = {
  ...CHECKS,
  ...(values.full && FULL_ONLY),
  ...((values.full || values.compare) && comparisons()),
  ...SUITES,
};
await runSteps({ ...PREPARATION, ...tests }, positionals.length > 0 ? positionals : Object.keys(tests));
