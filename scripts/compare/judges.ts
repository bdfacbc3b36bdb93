// Upstream's vectors of the judges' contract 3, and LLMBar's published figures. Usage: tsx judges.ts FOLDER [SUBSETS]

import { runOnNewNode } from "../setup/node.js";

const args = process.argv.slice(2);
if (args.length === 0) throw new Error("give the corpus's folder of judge and eval data");
for (const name of ["vectors", "llmbar"]) {
  const { status } = runOnNewNode(["--import", "tsx", `scripts/judges/${name}.ts`, ...args]);
  if (status !== 0) process.exitCode = 1;
}
