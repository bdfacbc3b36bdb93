// Compares what recipes resolve to, as edition 0.27, with upstream's runtime. resolution-mapping.ts maps the fields.
// Usage: tsx scripts/compare/resolution.ts RUNTIME SNAPSHOTS [RUNS] [SEED], where RUNTIME is the unpacked package
// @introspection-ai/recipes 0.27.2, able to import `yaml`, and SNAPSHOTS is a folder of recipes as JSON snapshots.

import { deepStrictEqual } from "node:assert";
import { rmSync } from "node:fs";
import fc from "fast-check";
import { inspectRecipe, RecipeResolutionError, type ResolvedRecipe, resolveRecipe, type Snapshot } from "recipe-check";
import { temporaryFolder, writeSnapshot } from "../setup/files.js";
import { importUpstream, readSnapshots } from "../setup/outside.js";
import {
  agentAsUpstream,
  inspectionAsUpstream,
  manifestAsUpstream,
  type UpstreamDefinition,
  upstreamDefinition,
  upstreamInspection,
  withoutEmptyProviders,
} from "./resolution-mapping.js";
import { soundRecipes } from "./resolution-recipes.js";

interface UpstreamAgent {
  manifest: Record<string, unknown>;
  definition: UpstreamDefinition;
  subagents: Map<string, UpstreamDefinition>;
  systemPromptOverride(base?: string): string | undefined;
}

interface UpstreamRecipe {
  agents: Map<string, UpstreamAgent>;
}

const [runtime, snapshots, runs = "2000", seed = "1"] = process.argv.slice(2);
if (!runtime || !snapshots) {
  console.error("usage: tsx scripts/compare/resolution.ts RUNTIME SNAPSHOTS [RUNS] [SEED]");
  process.exit(2);
}
const load = (path: string) => importUpstream(runtime, path);
const upstream = { ...(await load("recipe/resolve.js")), ...(await load("inspect.js")) };
const { mcpSelectionAllowsTool, normalizeMcpServerId } = await load("mcp/policy.js");
const edition = "0.27";

/** Through JSON, where a field that is undefined is absent. */
function expectEqual(ours: unknown, theirs: unknown): void {
  deepStrictEqual(JSON.parse(JSON.stringify(ours)), JSON.parse(JSON.stringify(theirs, withoutEmptyProviders)));
}

/** Upstream applies the two policies when a session starts. Each name that either mentions is tried, and one more. */
function compareMcpTools({ mcpTools, mcp, manifest }: ResolvedRecipe): void {
  expectEqual(
    mcpTools.map(({ server }) => server),
    Object.keys(mcp?.servers ?? {}),
  );
  for (const tools of mcpTools) {
    const declared = manifest.mcp.servers.find(({ id }) => normalizeMcpServerId(id) === tools.server);
    const policies = [mcp?.servers[tools.server], declared?.tools];
    const named = policies.flatMap((policy) => [...(policy?.include ?? []), ...(policy?.exclude ?? [])]);
    for (const name of [...named, "unnamed"].filter((name) => name !== "*")) {
      const allowed = policies.every((policy) => mcpSelectionAllowsTool(policy, name));
      expectEqual([name, mcpSelectionAllowsTool(tools, name)], [name, allowed]);
    }
  }
}

function compareAgent(ours: ResolvedRecipe, theirs: UpstreamAgent): void {
  const { manifest, definition, subagents, ...same } = theirs;
  const { resourceDeclarations: _declared, channels: _channels, runtime: _runtime, ...sameManifest } = manifest;
  expectEqual(agentAsUpstream(ours), {
    ...same,
    definition: upstreamDefinition(definition),
    subagents: [...subagents].map(([name, subagent]) => [name, upstreamDefinition(subagent)]),
  });
  expectEqual(manifestAsUpstream(ours), sameManifest);
  for (const base of ["The host's prompt.", undefined]) {
    deepStrictEqual(ours.systemPromptOverride(base), theirs.systemPromptOverride(base));
  }
  compareMcpTools(ours);
}

/** Gives the number of agents compared. */
function compareRecipe(recipeDir: string, theirs: UpstreamRecipe): number {
  const agents = [...theirs.agents].map(([agentName, agent]) => {
    const ours = resolveRecipe({ recipeDir, agentName, edition });
    compareAgent(ours, agent);
    return ours;
  });
  expectEqual(
    inspectionAsUpstream(inspectRecipe(recipeDir, { edition }), agents),
    upstreamInspection(upstream.inspectRecipe(theirs)),
  );
  return agents.length;
}

/** A snapshot may lack the text of code and prose, and both sides need some. */
function standIn(path: string): string {
  return /\.[cm]?[jt]sx?$/.test(path) ? "export default function () {}\n" : `The text of ${path}.\n`;
}

function explain(error: unknown): string {
  if (!(error instanceof RecipeResolutionError)) return (error as Error).message;
  const errors = error.report.diagnostics.filter(({ severity }) => severity === "error");
  return [error.message, ...errors.map(({ path, code, message }) => `${path}: ${code}: ${message}`)].join("\n");
}

function compareAll(title: string, recipes: [string, Snapshot][], mustLoad: boolean): void {
  const counts = { loaded: 0, equal: 0, agents: 0 };
  for (const [name, snapshot] of recipes) {
    const recipeDir = temporaryFolder();
    writeSnapshot(recipeDir, snapshot, standIn);
    let theirs: UpstreamRecipe | undefined;
    try {
      theirs = upstream.resolveRecipe({ recipeDir }) as UpstreamRecipe;
      counts.loaded++;
      counts.agents += compareRecipe(recipeDir, theirs);
      counts.equal++;
    } catch (error) {
      if (!theirs && !mustLoad) continue;
      console.log(`${theirs ? "DIFFERS" : "UPSTREAM REFUSES"} ${name}: ${explain(error)}`);
      process.exitCode = 1;
    } finally {
      rmSync(recipeDir, { recursive: true });
    }
  }
  const { loaded, equal, agents } = counts;
  console.log(`${title}: upstream loads ${loaded} of ${recipes.length}; ${equal} are equal, with ${agents} agents`);
  if (loaded === 0) process.exitCode = 1;
}

compareAll("snapshots", [...readSnapshots(snapshots)], false);
compareAll(
  "generated",
  fc
    .sample(soundRecipes, { seed: Number(seed), numRuns: Number(runs) })
    .map((snapshot, index) => [`recipe ${index} of seed ${seed}`, snapshot]),
  true,
);
