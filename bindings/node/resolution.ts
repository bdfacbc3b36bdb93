import { join, resolve } from "node:path";
import { NO_FILES } from "../shared/core.js";
import { UsageError } from "../shared/errors.js";
import { type EvalsOptions, evalsWith, type RecipeEvals } from "../shared/evals.js";
import {
  type AgentDefinition,
  type FarmslotInspection,
  type Inspection,
  type InspectOptions,
  inspectFarmslotWith,
  inspectWith,
  type Resolution,
  type ResolveOptions,
  resolutionCalls,
  resolveWith,
} from "../shared/resolution.js";
import type { Snapshot } from "../shared/types.js";
import { core } from "./core.js";
import { runOn } from "./directory.js";
import { pathOf } from "./paths.js";

export type * from "../shared/evals.js";
export type * from "../shared/resolution-types.js";

export const {
  resolveRecipeFiles,
  inspectRecipeFiles,
  inspectFarmslotFiles,
  credentialVariables,
  canonicalProvider,
  parseMcpBindings,
  listRecipeSuggestions,
  parseJudgeDefinitions,
  parseMissionJudgeDefinitions,
  judgeDefinitionSchema,
  recipeSchema,
} = resolutionCalls(core);

/** A `Resolution` whose `manifest.path` and lists of paths are absolute. */
export interface ResolvedRecipe extends Omit<Resolution, "subagents" | "delegation"> {
  delegation?: { depth: number; agents: ResolvedRecipe[] };
  recipeDir: string;
  /** By name, in the order listed. */
  subagents: Map<string, AgentDefinition>;
  /** The whole system prompt, given the host's own. */
  systemPromptOverride(base?: string): string | undefined;
}

/** What a host makes of one agent. Throws a `RecipeResolutionError` rather than answer for an invalid recipe. */
export function resolveRecipe(given: ResolveOptions & { recipeDir: string | URL }): ResolvedRecipe {
  if (given?.recipeDir === undefined) throw new UsageError("resolveRecipe takes an object, such as {recipeDir: path}");
  const { recipeDir: directory, ...options } = given;
  const recipeDir = pathOf(directory);
  const { delegation, ...resolution } = resolveWith(runOn(recipeDir), options);
  const root = resolve(recipeDir);
  const resolved = placedIn(root, resolution);
  if (delegation) {
    const { edition, masked, report } = resolution;
    const agents = delegation.agents.map((agent) => placedIn(root, { edition, ...agent, masked, report }));
    resolved.delegation = { depth: delegation.depth, agents };
  }
  return resolved;
}

function placedIn(root: string, resolution: Omit<Resolution, "delegation">): ResolvedRecipe {
  const absolute = (path: string): string => join(root, path);
  const { followsHostPrompt, text } = resolution.systemPrompt;
  return {
    ...resolution,
    recipeDir: root,
    manifest: { ...resolution.manifest, path: absolute(resolution.manifest.path) },
    subagents: new Map(resolution.subagents.map((subagent) => [subagent.name, subagent])),
    skillPaths: resolution.skillPaths.map(absolute),
    promptPaths: resolution.promptPaths.map(absolute),
    extensionPaths: resolution.extensionPaths.map(absolute),
    systemPromptOverride(base) {
      if (!followsHostPrompt) return text;
      return resolution.agent.systemInstructions ? [base, text].filter(Boolean).join("\n\n") : base;
    },
  };
}

/** What a host must supply. Throws a `RecipeResolutionError` rather than answer for an invalid recipe. */
export function inspectRecipe(recipeDir: string | URL, options?: InspectOptions): Inspection {
  return inspectWith(runOn(pathOf(recipeDir)), options);
}

/** As `inspectFarmslotFiles`, for a directory. */
export function inspectFarmslot(directory: string | URL): FarmslotInspection {
  return inspectFarmslotWith(runOn(pathOf(directory)));
}

/** Indexes into a text. `isRandom`: it is a token or an id that a machine made, and no password that a person chose. */
export type FoundCredential = { start: number; end: number; isRandom: boolean };

/** The core reads at most 500,000 values at once. */
const TEXTS_AT_ONCE = 100_000;

/** For each text, the stretches that look like a credential, in order. */
export function findCredentials(given: readonly string[]): FoundCredential[][] {
  if (!Array.isArray(given) || given.some((text) => typeof text !== "string"))
    throw new UsageError("findCredentials takes a list of texts");
  return Array.from({ length: Math.ceil(given.length / TEXTS_AT_ONCE) }).flatMap((_, part) => {
    const texts = given.slice(part * TEXTS_AT_ONCE, (part + 1) * TEXTS_AT_ONCE);
    return core().on(NO_FILES)<FoundCredential[][]>({ operation: "find-credentials", input: { texts } });
  });
}

/** The judges, suites and cases. Throws a `RecipeResolutionError` rather than answer for an invalid recipe. */
export function loadEvals(recipeDir: string | URL, options?: EvalsOptions): RecipeEvals {
  return evalsWith(runOn(pathOf(recipeDir)), options);
}

/** As `loadEvals`, for a recipe that is held in memory. */
export function evalsOfFiles(snapshot: Snapshot, options?: EvalsOptions): RecipeEvals {
  return evalsWith(core().on(snapshot), options);
}
