// Fuzzes a build of the core with assertions and bounds checks. Usage: npm run fuzz -- [COUNT] [FIRST_TRIAL]

import { runInThisContext } from "node:vm";
import { CORE, compile } from "../build/compile.js";
import { Fuzzer } from "./fuzzer.js";

const BATCH = 500;
/** Far more than a batch takes. A script's time-out is the one way to interrupt Wasm from its own thread. */
const HANG_MS = 30_000;
const MAX_FINDS = 10;

const [count = 1_000_000, first = 0] = process.argv.slice(2).map(Number);
const module = new WebAssembly.Module(await compile(CORE, "checked"));
const tally = new Map<string, number>();
let fuzzer = new Fuzzer(module);
let next = first;
let finds = 0;
/** Unset while a trial is being made, which calls the core too. */
let request: Buffer | undefined;

function runBatch(): void {
  for (const end = Math.min(next + BATCH, first + count); next < end; next++) {
    request = undefined;
    const trial = fuzzer.trial(next);
    request = trial.request;
    const keys = [`operation ${trial.operation}`, `input ${trial.target}`];
    if (trial.options.kind) keys.push(`kind ${trial.options.kind}`);
    if (trial.options.policy !== undefined) keys.push("with a policy");
    if (trial.sent) keys.push("with text withheld");
    if (trial.sent && trial.isDirectory) keys.push("in a batch");
    if (trial.isDirectory) keys.push("with a directory, in steps");
    if (fuzzer.run(trial)) keys.push(`with the changes of ${trial.operation} tried out`);
    for (const key of keys) tally.set(key, (tally.get(key) ?? 0) + 1);
  }
}

Object.assign(globalThis, { runBatch });
while (next < first + count && finds < MAX_FINDS) {
  try {
    runInThisContext("runBatch()", { timeout: HANG_MS });
  } catch (error) {
    finds++;
    const cause = (error as Error).stack?.split("\n").slice(0, 8).join("\n");
    console.error(`trial ${next++}: ${cause}\n${JSON.stringify(request?.toString())}\n`);
    fuzzer = new Fuzzer(module);
  }
}
const common = [...tally].filter(([key, trials]) => !key.startsWith("input") || trials >= (next - first) / 1000);
console.log(
  common
    .sort()
    .map(([key, trials]) => `${key}: ${trials}`)
    .join("\n"),
);
console.log(`${next - first} trials, ${finds} finds`);
process.exitCode = finds > 0 ? 1 : 0;
