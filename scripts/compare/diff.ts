// Holds `diff` to upstream's runtime: it must name just the agents that resolve differently there.
// Usage: tsx scripts/compare/diff.ts RUNTIME [RUNS] [SEED], where RUNTIME is as for resolution.ts.

import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { diffRecipeFiles, RecipeResolutionError, type Snapshot } from "recipe-check";
import { Random } from "../fuzz/random.js";
import { inTemporaryFolder, writeSnapshot } from "../setup/files.js";
import { importUpstream } from "../setup/outside.js";
import { edited, laidOutAnew } from "./diff-pairs.js";
import { soundRecipes } from "./resolution-recipes.js";

interface Selection {
  include?: string[];
  exclude?: string[];
  defer?: string[];
  eager?: string[];
}

interface UpstreamAgent {
  manifest: { mcp: { servers: { id: string; tools: Selection }[] } };
  definition: { description?: string; modelConfig: object; sessionConfig?: object };
  mcp?: { mode?: string; servers: Record<string, Selection> };
  subagents: Map<string, unknown>;
  tools: string[];
  skillPaths: string[];
  extensionPaths: string[];
  systemPromptOverride(base: string): string;
}

const [runtime, runs = "3000", seed = "1"] = process.argv.slice(2);
if (!runtime) {
  console.error("usage: tsx scripts/compare/diff.ts RUNTIME [RUNS] [SEED]");
  process.exit(2);
}
const { resolveRecipe } = await importUpstream(runtime, "recipe/resolve.js");
const { mcpSelectionAllowsTool, normalizeMcpServerId } = await importUpstream(runtime, "mcp/policy.js");
/** Every name that the recipes use, and one more. */
const SERVER_TOOLS = ["search", "get", "post", "API-list", "unnamed"];

/** Without what is empty, which says nothing. A routing's lists reach the provider even when they are empty. */
function pruned(value: unknown, isRouting = false): unknown {
  if (typeof value !== "object" || value === null || (isRouting && Array.isArray(value))) return value;
  const entries = Object.entries(value).flatMap(([key, field]) => {
    const kept = pruned(key === "betas" ? [...field].sort() : field, isRouting || key === "openrouter");
    return kept === undefined ? [] : [[key, kept]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** What a session gets. The order of names does not count, nor do empty parts of a prompt. */
function effectOf(agent: UpstreamAgent, root: string) {
  const paths = (absolute: string[]): string[] => absolute.map((path) => relative(root, path)).sort();
  const servers = Object.entries(agent.mcp?.servers ?? {}).map(([id, own]) => {
    const packaged = agent.manifest.mcp.servers.find((server) => normalizeMcpServerId(server.id) === id)?.tools;
    const tools = SERVER_TOOLS.filter((tool) => [own, packaged].every((each) => mcpSelectionAllowsTool(each, tool)));
    return [id, { id, tools, defer: own.defer, eager: own.eager }];
  });
  const { description, modelConfig, sessionConfig } = agent.definition;
  return pruned({
    ...{ description, modelConfig, sessionConfig },
    tools: [...agent.tools].sort(),
    mcp: servers.length > 0 ? { mode: agent.mcp?.mode ?? "cli", servers: Object.fromEntries(servers) } : undefined,
    subagents: [...agent.subagents.keys()].sort(),
    skills: paths(agent.skillPaths),
    extensions: paths(agent.extensionPaths),
    prompt: agent
      .systemPromptOverride("The host's prompt.")
      .replaceAll("\r", "")
      .trim()
      .replace(/\n{2,}/g, "\n\n"),
  });
}

function upstreamEffects(snapshot: Snapshot): Map<string, unknown> | undefined {
  return inTemporaryFolder((recipeDir) => {
    writeSnapshot(recipeDir, snapshot);
    let agents: Map<string, UpstreamAgent>;
    try {
      agents = resolveRecipe({ recipeDir }).agents;
    } catch {
      return undefined;
    }
    return new Map([...agents].map(([name, agent]) => [name, effectOf(agent, recipeDir)]));
  });
}

/** The agents that change in themselves. One that is renamed counts under both names. */
function changedAgents(before: Snapshot, after: Snapshot): string[] | undefined {
  try {
    const names = diffRecipeFiles(before, after, { edition: "0.27" }).groups.flatMap(({ agents, changes }) => [
      ...(changes.some(({ through }) => through === undefined) ? agents : []),
      ...changes.flatMap(({ subject, before }) => (subject === "agent" ? (before ?? []) : [])),
    ]);
    return [...new Set(names)].sort();
  } catch (error) {
    if (error instanceof RecipeResolutionError) return undefined;
    throw error;
  }
}

const recipes = fc.sample(soundRecipes, { seed: Number(seed), numRuns: Number(runs) });
const counts = {
  "pairs that both resolve": 0,
  "with agents that differ": 0,
  "agents that differ": 0,
  "only upstream resolves": 0,
  "new layouts": 0,
  differences: 0,
};
function differ(index: number, what: string): void {
  counts.differences++;
  console.log(`pair ${index} of seed ${seed}: ${what}`);
}
for (const [index, before] of recipes.entries()) {
  const random = new Random(index + Number(seed) * recipes.length);
  counts["new layouts"]++;
  if (diffRecipeFiles(before, laidOutAnew(before, random), { edition: "0.27" }).changed)
    differ(index, "its layout counts");

  const after = edited(before, random.pick(recipes), random);
  const [old, now] = [upstreamEffects(before), upstreamEffects(after)];
  const ours = changedAgents(before, after);
  if (!old || !now) {
    if (ours) differ(index, "upstream does not resolve it");
    continue;
  }
  if (!ours) {
    counts["only upstream resolves"]++;
    continue;
  }
  const theirs = [...new Set([...old.keys(), ...now.keys()])]
    .filter((name) => !isDeepStrictEqual(old.get(name), now.get(name)))
    .sort();
  counts["pairs that both resolve"]++;
  counts["with agents that differ"] += Math.sign(theirs.length);
  counts["agents that differ"] += theirs.length;
  if (!isDeepStrictEqual(ours, theirs)) differ(index, `we name [${ours}], and upstream's differ in [${theirs}]`);
}
for (const [name, count] of Object.entries(counts)) console.log(`${name}: ${count}`);
process.exitCode = counts.differences === 0 && counts["with agents that differ"] > 0 ? 0 : 1;
