// Runs tests/runtime/ on a Node that Pi accepts. Arguments go to Vitest.

import { runOnNewNode } from "../setup/node.js";

const vitest = ["node_modules/vitest/vitest.mjs", "run", "--config", "tests/runtime/vitest.config.ts"];
process.exitCode = runOnNewNode([...vitest, ...process.argv.slice(2)]).status ?? 1;
