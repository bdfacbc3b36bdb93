// Puts each of Pi's own example extensions in a recipe. It must start, or the check must refuse it for the same cause.
// Usage: tsx scripts/compare/pi-examples.ts

import { runOnNewNode } from "../setup/node.js";

process.exitCode = runOnNewNode(["--import", "tsx", "scripts/sessions/pi-examples.ts"]).status ?? 1;
