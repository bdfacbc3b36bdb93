// Runs tests/runtime/ on a Node that Pi accepts, with an empty home. Arguments go to Vitest.

import { inTemporaryFolder } from "./setup/files.js";
import { runOnNewNode } from "./setup/node.js";

const vitest = ["node_modules/vitest/vitest.mjs", "run", "--config", "tests/runtime/vitest.config.ts"];
process.exitCode = inTemporaryFolder((home) =>
  runOnNewNode([...vitest, ...process.argv.slice(2)], { HOME: home, USERPROFILE: home }),
);
