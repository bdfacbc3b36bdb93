// Compares the first request of our session, as edition 0.27, with that of upstream's. Nothing leaves the machine.
// Usage: tsx scripts/compare/sessions.ts RUNTIME SNAPSHOTS [COUNT]

import { resolve } from "node:path";
import { runSessionScript } from "../setup/node.js";

const [runtime, snapshots, ...count] = process.argv.slice(2);
if (!runtime || !snapshots) throw new Error("give upstream's unpacked package, and a folder of snapshots");
process.exitCode = runSessionScript("compare", [resolve(runtime), resolve(snapshots), ...count]).status ?? 1;
