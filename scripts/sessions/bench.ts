// The work of scripts/bench/sessions.ts, on a Node that Pi accepts. Prints JSON.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { resolveRecipe } from "recipe-check";
import { createRecipeSession } from "recipe-check/session";
import { median } from "../bench/timing.js";
import { ROOT } from "../build/compile.js";
import { temporaryFolder } from "../setup/files.js";
import { dummyCredentials, serveLoopback } from "./loopback.js";
import { type OpenSession, upstreamSessions } from "./upstream.js";

const WARM_UP = 5;
const ROUNDS = 15;
const AGENTS = { "No MCP, two subagents": "agent", "One MCP server": "reviewer" };

const recipeDir = join(ROOT, "examples/research-brief");
const limits = { requests: 50, tokens: 1_000_000, costUsd: 5 };
const guarded: OpenSession = (options) =>
  createRecipeSession({ ...options, limits, ask: [options.agentName === "agent" ? "write" : "read"] });
const sides = [guarded, await upstreamSessions(process.argv[2] as string)];
const loopback = await serveLoopback(() => ["search", "fetch_document"]);
const cwd = temporaryFolder();
const shared = {
  recipeDir,
  cwd,
  credentials: await dummyCredentials(["anthropic"]),
  mcpBindings: loopback.bindingsFor(resolveRecipe({ recipeDir }).manifest),
};

/** From the recipe's folder to a session that is ready, and from there to its end. */
async function time(open: OpenSession, agentName: string): Promise<{ creating: number; disposing: number }> {
  const start = performance.now();
  const { dispose } = await open({ ...shared, agentName, env: { ...process.env } });
  const ready = performance.now();
  await dispose();
  return { creating: ready - start, disposing: performance.now() - ready };
}

const rows = [];
for (const [title, agentName] of Object.entries(AGENTS)) {
  const samples = sides.map(() => [] as Awaited<ReturnType<typeof time>>[]);
  for (let round = 0; round < WARM_UP + ROUNDS; round++)
    for (const [side, open] of sides.entries()) samples[side]?.push(await time(open, agentName));
  const medians = (stage: "creating" | "disposing"): number[] =>
    samples.map((all) => median(all.slice(WARM_UP).map((sample) => sample[stage])));
  rows.push({ title, creating: medians("creating"), disposing: medians("disposing") });
}
loopback.close();
rmSync(cwd, { recursive: true });
console.log(JSON.stringify(rows));
