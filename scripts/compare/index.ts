// Runs every comparison, or those named, at full size. steps.ts lists them.
// Usage: npm run compare -- CORPUS [NAME...]

import { resolve } from "node:path";
import { PREPARATION } from "../setup/preparation.js";
import { runSteps } from "../setup/steps.js";
import { comparisonSteps } from "./steps.js";

const [corpus, ...named] = process.argv.slice(2);
if (corpus === undefined) throw new Error("give the folder of the corpus");
const comparisons = comparisonSteps(resolve(corpus), "full");
const chosen = named.length > 0 ? named.map((name) => `compare:${name}`) : Object.keys(comparisons);
await runSteps({ ...PREPARATION, ...comparisons }, chosen);
