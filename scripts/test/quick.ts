// The loop for work on the core: an unoptimised build with assertions, and the tests that need only Node.

import { spawnSync } from "node:child_process";
import { ROOT } from "../build/compile.js";

const TESTS = [
  "conformance-tests/coverage",
  "conformance-tests/expectations",
  "conformance-tests/resolution",
  "tests/editor/",
  "tests/layers",
  "tests/migration/rewrites",
  "tests/model/",
  "tests/resolution/library",
  "tests/snapshot/",
  "tests/syntax/",
];

// A shell, since npm and npx are batch files on Windows.
const command = `npm run --silent build -- --quick && npx vitest run ${TESTS.join(" ")}`;
process.exitCode = spawnSync(command, { cwd: ROOT, shell: true, stdio: "inherit" }).status ?? 1;
