// Migrates the 0.13 recipes of a corpus and generated ones. Each must keep its meaning and its comments, and upstream's
// resolver must load the result and agree on what it means.
//
// usage: tsx scripts/compare/migration.ts UPSTREAM_RUNTIME_FOLDER CORPUS_FOLDER [COUNT] [SEED]

import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { inspectRecipeFiles, resolveRecipeFiles } from "recipe-check";
import type { AgentDefinition } from "../../bindings/shared/resolution-types.js";
import type { Snapshot } from "../../bindings/shared/types.js";
import { inTemporaryFolder, writeSnapshot } from "../setup/files.js";
import { readSnapshots, upstreamResolver } from "../setup/outside.js";
import { faultsOf, meaningOf, migrate } from "./migration-meaning.js";
import { datedRecipes } from "./migration-recipes.js";
import { withoutEmptyProviders } from "./resolution-mapping.js";

interface UpstreamAgent extends Record<"skillPaths" | "promptPaths" | "extensionPaths", string[]> {
  definition: AgentDefinition;
}

const [runtime, corpus, count = "2000", seed = "13"] = process.argv.slice(2);
if (!runtime || !corpus) {
  console.error("usage: tsx scripts/compare/migration.ts UPSTREAM_RUNTIME_FOLDER CORPUS_FOLDER [COUNT] [SEED]");
  process.exit(2);
}
const resolveRecipe = await upstreamResolver<{ selectAgent(name: string): UpstreamAgent }>(runtime);

function plain(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, withoutEmptyProviders));
}

/** Where upstream's reading of the result differs from ours of the original. */
function upstreamFaults(original: Snapshot, result: Snapshot, recipeDir: string): string[] {
  writeSnapshot(recipeDir, result);
  try {
    const loaded = resolveRecipe({ recipeDir });
    const oldNames = inspectRecipeFiles(original, { edition: "0.13" }).agents;
    const local = (paths: string[]) => paths.map((path) => relative(recipeDir, path));
    return inspectRecipeFiles(result).agents.flatMap((name, index) => {
      const ours = resolveRecipeFiles(original, { edition: "0.13", agentName: oldNames[index] });
      const { definition, skillPaths, promptPaths, extensionPaths } = loaded.selectAgent(name);
      const theirs = {
        ...ours,
        agent: { ...definition, path: ours.agent.path },
        ...{ skillPaths: local(skillPaths), promptPaths: local(promptPaths), extensionPaths: local(extensionPaths) },
      };
      return isDeepStrictEqual(plain(meaningOf(ours)), plain(meaningOf(theirs)))
        ? []
        : [`upstream reads "${name}" differently`];
    });
  } catch (error) {
    return [`upstream refuses it: ${(error as Error).message}`];
  }
}

/** Gives the number of agents that were compared, or 0 after a fault. */
function compare(label: string, snapshot: Snapshot, migrated: ReturnType<typeof migrate>): number {
  const faults = faultsOf(snapshot, migrated);
  if (faults.length === 0) faults.push(...inTemporaryFolder((root) => upstreamFaults(snapshot, migrated.result, root)));
  if (faults.length === 0) return migrated.after.resources.agents ?? 0;
  console.log(`${label}: ${faults.join("; ")}`);
  process.exitCode = 1;
  return 0;
}

for (const [name, snapshot] of readSnapshots(corpus)) {
  const migrated = migrate(snapshot);
  const { outcome, before, remarks } = migrated;
  const errors = before.diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code);
  const reasons = new Set([...errors, ...remarks.filter(({ blocks }) => blocks).map(({ message }) => message)]);
  if (outcome === "migrated") console.log(`${name}: migrated, ${compare(name, snapshot, migrated)} agents equal`);
  else console.log(`${name}: ${[outcome, ...reasons].join(", ")}`);
}

const agents = datedRecipes(Number(count), Number(seed)).map((snapshot, index) =>
  compare(`generated ${index}`, snapshot, migrate(snapshot, { edition: "0.13" })),
);
const total = agents.reduce((sum, found) => sum + found, 0);
console.log(`generated: ${agents.filter(Boolean).length} of ${count} recipes equal, with ${total} agents`);
