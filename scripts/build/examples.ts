import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { asExample, plainestCases } from "../generate/examples.js";
import { ROOT } from "./compile.js";

/** The cases for limits are built from megabytes of text, and show nothing that their rule does not say. */
const MAX_EXAMPLE_BYTES = 5000;

/** The examples that `recipe-check explain` shows, by code. */
export function writeExamples(): void {
  const examples = [...plainestCases()].map(([code, each]) => [code, asExample(each)] as const);
  const small = examples.filter(([, example]) => JSON.stringify(example).length <= MAX_EXAMPLE_BYTES);
  writeFileSync(join(ROOT, "dist/examples.json"), JSON.stringify(Object.fromEntries(small)));
}
