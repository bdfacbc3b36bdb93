// `recipe-check eval` beside promptfoo, with one agent call and one judge for each case; then its memory at 10,000 trials.
// Usage, on Linux: tsx scripts/bench/evals.ts FOLDER [peer|memory]
// FOLDER is where this was run: npm install promptfoo@0.123.1 @libsql/linux-x64-gnu@0.5.29 --ignore-scripts --omit=optional

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { CLI } from "../setup/cli.js";
import { chatServer, evalRecipeFiles, JUDGE_PATH, judgeFile } from "../setup/evals.js";
import { temporaryFolder, writeFiles } from "../setup/files.js";
import { ensureNode } from "../setup/node.js";
import { median, times } from "./timing.js";

const CASES = 200;
const ROUNDS = 3;
const node = ensureNode();
const [folder = "", part] = process.argv.slice(2);

// promptfoo tries to reach its maker even with its telemetry off, so all of this runs where there is only loopback.
if (!process.env.BENCH_WITHOUT_NETWORK) {
  const env = { ...process.env, BENCH_WITHOUT_NETWORK: "1" };
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const namespace = process.getuid?.() === 0 ? "-n" : "-rn";
  process.exit(spawnSync("unshare", [namespace, ...again], { env, stdio: "inherit" }).status ?? 1);
}
assert.deepEqual(Object.keys(networkInterfaces()), [], "this has to run in a network namespace of its own");
execFileSync("ip", ["link", "set", "lo", "up"]);

const root = temporaryFolder();
const VERDICT = JSON.stringify({ reasoning: "Sound.", verdict: "pass", reason: "Sound.", pass: true, score: 1 });
const server = await chatServer((first) => (first.startsWith("I am agent.") ? "An answer." : VERDICT));
const ids = Array.from({ length: CASES }, (_, index) => `case-${index}`);
const config = { apiBaseUrl: server.baseUrl, apiKey: "none" };
const provider = { id: "openai:chat:small", config };
writeFiles(join(root, "recipe"), { ...evalRecipeFiles(ids.map((id) => ({ case: id }))), [JUDGE_PATH]: judgeFile() });
writeFiles(root, {
  "promptfooconfig.json": JSON.stringify({
    prompts: ["I am agent. {{question}}"],
    providers: [provider],
    defaultTest: { options: { provider }, assert: [{ type: "llm-rubric", value: "Pass a sound answer." }] },
    tests: ids.map((question) => ({ vars: { question } })),
  }),
});
mkdirSync(join(root, "home"));

/** It has to pass every case, with two requests for each. */
async function measure(args: string[], trials = 1): Promise<Record<"wall" | "cpu" | "megabytes", number>> {
  const switches = ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION"].map((name) => [
    `PROMPTFOO_DISABLE_${name}`,
    "1",
  ]);
  const env = {
    PATH: process.env.PATH,
    HOME: join(root, "home"),
    TMPDIR: root,
    PI_OFFLINE: "1",
    ...Object.fromEntries(switches),
  };
  const [before, figures] = [server.requests(), join(root, "figures")];
  const child = spawn("/usr/bin/time", ["-o", figures, "-f", "%e %U %S %M", node, ...args], {
    cwd: root,
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [printed, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  assert.deepEqual([code, server.requests() - before], [0, 2 * CASES * trials], printed);
  const [wall = 0, user = 0, system = 0, kilobytes = 0] = readFileSync(figures, "utf8").split(" ").map(Number);
  return { wall, cpu: user + system, megabytes: kilobytes / 1024 };
}

const ours = (trials = 1) =>
  measure([CLI, "eval", "recipe", `--base-url=${server.baseUrl}`, `--trials=${trials}`], trials);
const theirs = () =>
  measure([
    resolve(folder, "node_modules/.bin/promptfoo"),
    "eval",
    "--no-cache",
    "--no-share",
    "--no-table",
    "-j",
    "8",
  ]);

try {
  if (part !== "memory") {
    // The first of each warms the caches of the disk and of the tool.
    const rounds = [];
    for (let round = 0; round <= ROUNDS; round++) rounds.push({ ours: await ours(), theirs: await theirs() });
    console.log(`| ${CASES} cases | recipe-check | promptfoo | Ratio |\n| --- | --- | --- | --- |`);
    for (const name of ["wall", "cpu", "megabytes"] as const) {
      const own = median(rounds.slice(1).map((round) => round.ours[name]));
      const peer = median(rounds.slice(1).map((round) => round.theirs[name]));
      console.log(`| ${name} | ${own.toFixed(1)} | ${peer.toFixed(1)} | ${times(peer / own)} |`);
    }
  }
  for (const trials of part === "peer" ? [] : [5, 50]) {
    const { wall, cpu, megabytes } = await ours(trials);
    console.log(
      `${CASES * trials} trials: ${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${megabytes.toFixed(0)} MB at most`,
    );
  }
} finally {
  server.close();
  rmSync(root, { recursive: true });
}
