// What it costs to resume a stored conversation, by its length. Every tenth turn has a child, whose call is approved.

import { copyFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { createRecipeSession, type RecipeSessionHandle } from "recipe-check/session";
import { type Responder, type ScriptedReply, scriptedModel, writeFixtureRecipe } from "recipe-check/test-utils";
import { duration, median, times } from "../bench/timing.js";
import { markdownTable } from "../generate/markdown.js";

const LENGTHS = [100, 1000];
const ROUNDS = 15;

const { recipeDir, workspaceDir: cwd, cleanup } = writeFixtureRecipe({ subagents: ["helper"] });
const respond: Responder = ({ prompt, toolResults }): ScriptedReply => {
  if (toolResults.length > 0) return "Done.";
  if (prompt === "Delegate.") return { tool: "agent", args: { name: "helper", prompt: "Read.", wait: true } };
  return prompt === "Read."
    ? { tool: "read", args: { path: join(recipeDir, "SYSTEM.md") } }
    : "An answer of a few words.";
};

function open(name: string): Promise<RecipeSessionHandle> {
  const sessionFile = join(cwd, name);
  return createRecipeSession({
    recipeDir,
    cwd,
    env: {},
    sessionFile,
    ask: ["read"],
    modelOverride: scriptedModel(respond),
  });
}

async function turn(handle: RecipeSessionHandle, prompt: string): Promise<void> {
  let result = await handle.prompt(prompt);
  if (result.pending) result = await handle.resume(result.pending[0]?.id, { approved: true });
  if (result.status !== "finished") throw new Error(result.error);
}

/** The CPU time to open the conversation, and to open it and take one more turn with an approval. */
async function resume(length: number): Promise<number[]> {
  copyFileSync(join(cwd, String(length)), join(cwd, "copy"));
  const start = process.cpuUsage();
  const spent = (): number => Object.values(process.cpuUsage(start)).reduce((sum, micros) => sum + micros / 1000, 0);
  const handle = await open("copy");
  const opening = spent();
  await turn(handle, "Read.");
  await handle.dispose();
  rmSync(join(cwd, "copy"));
  return [opening, spent()];
}

const growing = await open("all");
for (let count = 1; count <= Math.max(...LENGTHS); count++) {
  await turn(growing, count % 10 === 0 ? "Delegate." : `Question ${count}.`);
  if (LENGTHS.includes(count)) copyFileSync(join(cwd, "all"), join(cwd, String(count)));
}
await growing.dispose();

const samples = LENGTHS.map((): number[][] => []);
for (let round = 0; round < ROUNDS; round++)
  for (const [index, length] of LENGTHS.entries()) samples[index]?.push(await resume(length));
const medians = samples.map((all) => [0, 1].map((stage) => median(all.map((sample) => sample[stage] ?? 0))));
const rows = LENGTHS.map((length, index) => [
  String(length),
  `${Math.round(statSync(join(cwd, String(length))).size / 1000)} KB`,
  ...(medians[index] ?? []).map((ms, stage) => `${duration(ms)} (${times(ms / (medians[0]?.[stage] ?? ms))})`),
]);
cleanup();
console.log(`Resuming a stored conversation, in CPU time, on Node ${process.version}:\n`);
console.log(markdownTable(["Turns", "File", "Open", "Open, and one turn"], rows));
