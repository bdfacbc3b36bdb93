import { type Core, NO_FILES, optionsOf, type Run } from "./core.js";
import { RecipeResolutionError } from "./errors.js";
import type { FarmslotInspection } from "./farmslot-types.js";
import type { Call } from "./request.js";
import type {
  Inspection,
  InspectOptions,
  JsonObject,
  JudgeSource,
  ParsedBinding,
  ParsedJudgeDefinition,
  Resolution,
  ResolveOptions,
  SchemaName,
  Suggestion,
} from "./resolution-types.js";
import type { Edition, Options, Report, Snapshot } from "./types.js";

export type * from "./farmslot-types.js";
export type * from "./resolution-types.js";

export function describe<Result extends { report: Report }>(run: Run, call: Call): Result {
  const answer = run<{ report: Report } & ({ result: Result } | { problem: string })>(call);
  if ("problem" in answer) throw new RecipeResolutionError(answer.problem, answer.report);
  answer.result.report = answer.report;
  return answer.result;
}

export function resolveWith(run: Run, given?: ResolveOptions): Resolution {
  const { agentName, mask, keys, subagentDepth, ...options } = optionsOf(given);
  return describe(run, { operation: "resolve", input: { agentName, mask, keys, subagentDepth }, options });
}

export function inspectWith(run: Run, given?: InspectOptions): Inspection {
  const { mask, ...options } = optionsOf(given);
  return describe(run, { operation: "inspect", input: { mask }, options });
}

export function inspectFarmslotWith(run: Run): FarmslotInspection {
  return describe(run, { operation: "inspect", options: { kind: "farmslot" } });
}

export interface ResolutionCalls {
  /** What a host makes of one agent. Throws a `RecipeResolutionError` rather than answer for an invalid recipe. */
  resolveRecipeFiles(snapshot: Snapshot, options?: ResolveOptions): Resolution;
  /** What a host must supply. Throws a `RecipeResolutionError` rather than answer for an invalid recipe. */
  inspectRecipeFiles(snapshot: Snapshot, options?: InspectOptions): Inspection;
  /** Which of farmslot's libraries wins each reference. Throws a `RecipeResolutionError` for invalid files. */
  inspectFarmslotFiles(snapshot: Snapshot): FarmslotInspection;
  /** The environment variables, of which any one is a credential for a model provider. */
  credentialVariables(provider: string): string[];
  /** Pi's name for a provider that a recipe may write in another way, such as `google` for `gemini`. */
  canonicalProvider(provider: string): string;
  /** The entries of `{servers: […]}`, as in `.pi/mcp.local.json`. A faulty one throws a `UsageError` that quotes none. */
  parseMcpBindings(bindings: unknown, servers?: readonly string[]): ParsedBinding[];
  /** The prompts whose front matter has `suggest`. The recipe need not be valid. */
  listRecipeSuggestions(snapshot: Snapshot): Suggestion[];
  /** Sorted by path. One faulty source or repeated name throws a `UsageError` that says where and why. */
  parseJudgeDefinitions(sources: readonly JudgeSource[], options?: Pick<Options, "edition">): ParsedJudgeDefinition[];
  /** The same for those of `type: mission`, which `parseJudgeDefinitions` leaves out. */
  parseMissionJudgeDefinitions(sources: readonly JudgeSource[]): ParsedJudgeDefinition[];
  /** The JSON Schema of one judge file, in the latest edition unless another is named. */
  judgeDefinitionSchema(edition?: Edition): JsonObject;
  /** The JSON Schema of a kind of file, in the latest edition unless another is named. */
  recipeSchema(name: SchemaName, edition?: Edition): JsonObject;
}

/** The calls that need no disk. */
export function resolutionCalls(core: () => Core): ResolutionCalls {
  const recipeSchema: ResolutionCalls["recipeSchema"] = (name, edition) =>
    core().on(NO_FILES)({ operation: "schema", input: { name }, options: { edition } });
  return {
    resolveRecipeFiles: (snapshot, options) => resolveWith(core().on(snapshot), options),
    inspectRecipeFiles: (snapshot, options) => inspectWith(core().on(snapshot), options),
    inspectFarmslotFiles: (snapshot) => inspectFarmslotWith(core().on(snapshot)),
    credentialVariables: (provider) => core().on(NO_FILES)({ operation: "credentials", input: { provider } }),
    canonicalProvider: (provider) => core().on(NO_FILES)({ operation: "provider", input: { provider } }),
    parseMcpBindings: (bindings, servers) =>
      core().on(NO_FILES)({ operation: "bindings", input: { bindings, servers } }),
    listRecipeSuggestions: (snapshot) => core().on(snapshot)({ operation: "suggestions" }),
    parseJudgeDefinitions: (sources, options) =>
      core().on(NO_FILES)({ operation: "judges", input: { sources }, options }),
    parseMissionJudgeDefinitions: (sources) =>
      core().on(NO_FILES)({ operation: "judges", input: { sources, missions: true } }),
    judgeDefinitionSchema: (edition) => recipeSchema("judge", edition),
    recipeSchema,
  };
}
