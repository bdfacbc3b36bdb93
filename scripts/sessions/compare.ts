// The work of scripts/compare/sessions.ts, on a Node that Pi accepts.

import { deepStrictEqual } from "node:assert";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import {
  type Edition,
  inspectRecipe,
  RecipeResolutionError,
  type ResolvedRecipe,
  resolveRecipe,
  type Snapshot,
} from "recipe-check";
import { createRecipeSession, type RecipeSessionOptions } from "recipe-check/session";
import { soundRecipes } from "../compare/resolution-recipes.js";
import { temporaryFolder, writeFiles, writeSnapshot } from "../setup/files.js";
import { readSnapshots } from "../setup/outside.js";
import { type FirstRequest, firstRequest } from "./first-request.js";
import { serveLoopback } from "./loopback.js";
import { upstreamSessions } from "./upstream.js";

const BUILT_IN = ["read", "bash", "edit", "write", "grep", "find", "ls", "agent"];
const SEED = 1;

const [runtime, snapshots, count = "300"] = process.argv.slice(2);
if (!runtime || !snapshots) throw new Error("give upstream's unpacked package, and a folder of snapshots");
const openUpstream = await upstreamSessions(runtime);
let mcpTools: string[] = [];
const loopback = await serveLoopback(() => mcpTools);

/** A snapshot only names a public recipe's code. */
function standIn(path: string): string {
  if (/\.[cm]?[jt]sx?$/.test(path)) return "export default function () {}";
  return path.endsWith("SKILL.md") ? `---\nname: ${path.split("/").at(-2)}\ndescription: A skill.\n---\n` : "";
}

function extensionWith(tools: string[]): string {
  return `import { Type } from "typebox";
export default function (pi) {
  const parameters = Type.Object({ items: Type.Array(Type.Object({}, { additionalProperties: false })) });
  for (const name of ${JSON.stringify(tools)})
    pi.registerTool({ name, label: name, description: "Stands for " + name, parameters, execute: async () => ({ content: [] }) });
}`;
}

/** Where instructions follow Pi's own prompt, upstream drops that prompt. All the rest must still be equal. */
function withoutPisPrompt(
  request: FirstRequest,
  { systemPrompt: { followsHostPrompt, text } }: ResolvedRecipe,
): FirstRequest {
  if (!followsHostPrompt || !text) return request;
  const [, rest] = request.systemPrompt.split(`<addendum>\n${text}\n</addendum>`);
  return { ...request, systemPrompt: text + rest };
}

type Outcome = "equal" | "equal, but we keep Pi's prompt" | "runs only here, as 0.13" | "runs nowhere" | "different";

function agentsOf(recipeDir: string, edition: Edition): ResolvedRecipe[] {
  try {
    return inspectRecipe(recipeDir, { edition }).agents.map((agentName) =>
      resolveRecipe({ recipeDir, agentName, edition }),
    );
  } catch (error) {
    if (error instanceof RecipeResolutionError) return [];
    throw error;
  }
}

async function compare(name: string, snapshot: Snapshot, root: string, onlyDefault: boolean): Promise<Outcome[]> {
  const [recipeDir, cwd] = [join(root, "recipe"), join(root, "workspace")];
  writeSnapshot(recipeDir, snapshot, standIn);
  mkdirSync(cwd);
  const later = agentsOf(recipeDir, "0.27");
  const agents = later.length > 0 ? later : agentsOf(recipeDir, "0.13");
  const own = new Set(agents.flatMap(({ tools }) => tools).filter((tool) => !BUILT_IN.includes(tool)));
  const extension = agents[0]?.extensionPaths[0];
  if (extension) writeFiles("/", { [extension]: extensionWith([...own]) });
  const selected = agents.flatMap((agent) =>
    agent.mcpTools.flatMap(({ include, exclude }) => [...include, ...exclude]),
  );
  mcpTools = [...new Set([...selected, "other"])].filter((tool) => tool !== "*");

  const specs = agents.map(({ modelSpec }) => modelSpec);
  const upstreamRuns = (options: RecipeSessionOptions): Promise<boolean> =>
    firstRequest(openUpstream, options, specs, loopback).then(Boolean, () => false);
  if (agents.length === 0) return [(await upstreamRuns({ recipeDir, cwd })) ? "different" : "runs nowhere"];
  const outcomes: Outcome[] = [];
  for (const agent of agents.filter(({ agentName }) => !onlyDefault || agentName === "agent")) {
    const { agentName, edition } = agent;
    const options = { recipeDir, cwd, agentName, edition, mcpBindings: loopback.bindingsFor(agent.manifest) };
    try {
      const ours = await firstRequest(createRecipeSession, options, specs, loopback);
      if (edition === "0.13") outcomes.push((await upstreamRuns(options)) ? "different" : "runs only here, as 0.13");
      else {
        const expected = withoutPisPrompt(ours, agent);
        deepStrictEqual(expected, await firstRequest(openUpstream, options, specs, loopback));
        outcomes.push(expected === ours ? "equal" : "equal, but we keep Pi's prompt");
      }
    } catch (error) {
      console.log(`${name}, ${agentName}: ${(error as Error).message.slice(0, 3000)}`);
      outcomes.push("different");
    }
  }
  return outcomes;
}

async function report(name: string, recipes: Snapshot[], onlyDefault: boolean): Promise<void> {
  const outcomes: Outcome[] = [];
  for (const [index, snapshot] of recipes.entries()) {
    const root = temporaryFolder();
    outcomes.push(
      ...(await compare(`${name} ${index}`, snapshot, root, onlyDefault).finally(() =>
        rmSync(root, { recursive: true }),
      )),
    );
  }
  const counts = [...Map.groupBy(outcomes, (outcome) => outcome)].map(([outcome, all]) => `${all.length} ${outcome}`);
  console.log(`${name}: ${counts.join("; ")}`);
  if (outcomes.includes("different")) process.exitCode = 1;
}

for (const [name, snapshot] of readSnapshots(snapshots)) await report(name, [snapshot], false);
await report("generated", fc.sample(soundRecipes, { seed: SEED, numRuns: Number(count) }), true);
loopback.close();
