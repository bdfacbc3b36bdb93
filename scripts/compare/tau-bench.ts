// Replays τ-bench's recorded outcomes (GPT-4o, airline) through `recipe-check eval`, and holds pass^k against the
// figures that its authors publish. Usage: tsx scripts/compare/tau-bench.ts SNAPSHOT

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { json } from "node:stream/consumers";
import type { Snapshot } from "../../bindings/shared/types.js";
import { CLI, ENVIRONMENT } from "../setup/cli.js";
import { chatServer, evalRecipeFiles } from "../setup/evals.js";
import { temporaryFolder, writeFiles } from "../setup/files.js";
import { ensureNode } from "../setup/node.js";

const PUBLISHED = ["0.420", "0.273", "0.220", "0.200"];

const { files }: Snapshot = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8"));
const outcomes = new Map<string, boolean[]>();
for (const line of files
  .find(({ path }) => path === "outcomes.csv")
  ?.content?.trim()
  .split("\n")
  .slice(1) ?? []) {
  const [task, , reward] = line.split(",");
  outcomes.set(`task-${task}`, [...(outcomes.get(`task-${task}`) ?? []), reward === "1"]);
}

const root = temporaryFolder();
const server = await chatServer((_, task) => (outcomes.get(task)?.shift() ? "Solved." : "Gave up."));
try {
  const must = [{ event: "message", match: { role: "assistant", text: "solved" } }];
  writeFiles(root, evalRecipeFiles([...outcomes.keys()].map((id) => ({ case: id, must }))));
  const args = [CLI, "eval", root, "--trials=4", "--json", `--base-url=${server.baseUrl}`];
  const env = { ...ENVIRONMENT, PI_OFFLINE: "1", HOME: root };
  const { stdout } = spawn(ensureNode(), args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const { summary } = (await json(stdout)) as { summary: { pass_hat_k: number[]; trials: number } };
  const found = summary.pass_hat_k.map((power) => power.toFixed(3));
  console.log(`pass^1 to pass^4 over ${summary.trials} trials: ${found.join(", ")}`);
  assert.deepEqual(found, PUBLISHED);
  assert.equal(server.requests(), summary.trials);
} finally {
  server.close();
  rmSync(root, { recursive: true });
}
