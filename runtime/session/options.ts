// Refuses wrong options before anything runs. A misspelt `modelOverride` would otherwise reach a real provider.

import { statSync } from "node:fs";
import { UsageError } from "../errors.js";
import { LONGEST_TIMER } from "./lifetime.js";
import type { RecipeSessionOptions } from "./types.js";

const KNOWN: Record<keyof RecipeSessionOptions, true> = {
  recipeDir: true,
  agentName: true,
  edition: true,
  cwd: true,
  env: true,
  exposeEnv: true,
  signal: true,
  credentials: true,
  modelOverride: true,
  model: true,
  thinkingLevel: true,
  limits: true,
  mcpBindings: true,
  mcpBindingsPath: true,
  mcpMode: true,
  mcpStandIn: true,
  ask: true,
  pause: true,
  sessionFile: true,
  history: true,
  customTools: true,
  extensionFactories: true,
  eventBus: true,
  uiContext: true,
  hostProvides: true,
  settingsManager: true,
  sessionManager: true,
  skillPaths: true,
  additionalSkillPaths: true,
  systemPrompt: true,
  runController: true,
  subagentLimits: true,
  agentToolOptions: true,
  onDiagnostics: true,
  onEvent: true,
  onAgentRunEvent: true,
  otel: true,
};
const SUBAGENT_LIMITS = ["concurrency", "depth", "open", "timeoutMs"];

export function checkWholeNumber(name: string, value: number | undefined, least: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= LONGEST_TIMER)) return;
  throw new UsageError(`"${name}" must be a whole number from ${least} to ${LONGEST_TIMER}, not ${value}.`);
}

function checkConversation({ ask, pause, sessionFile, sessionManager, history, mcpMode }: RecipeSessionOptions): void {
  if (
    ask !== undefined &&
    !(Array.isArray(ask) && ask.every((each) => typeof each === "string" && /^[^\s,]+$/.test(each)))
  )
    throw new UsageError('"ask" must be a list of the names of tools, such as ["write", "orders.cancel_*"].');
  if (mcpMode === "inherit" && ask?.some((pattern) => pattern.includes(".")))
    throw new UsageError('"ask" cannot see the calls of your own mcp command, which mcpMode "inherit" stands for.');
  if (pause !== undefined && typeof pause !== "boolean") throw new UsageError('"pause" must be true or false.');
  if (sessionFile !== undefined && (typeof sessionFile !== "string" || !sessionFile))
    throw new UsageError('"sessionFile" must be the path of a file.');
  if (sessionFile && sessionManager) throw new UsageError('Give "sessionFile" or "sessionManager", not both.');
  if (history !== undefined && !Array.isArray(history)) throw new UsageError('"history" must be a list of messages.');
}

export function checkOptions(options: RecipeSessionOptions): void {
  if (!options?.recipeDir) throw new UsageError('"recipeDir" must name the folder of a recipe.');
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(KNOWN, name));
  if (unknown !== undefined)
    throw new UsageError(`There is no option "${unknown}". They are ${Object.keys(KNOWN).join(", ")}.`);
  if (options.modelOverride !== undefined && typeof options.modelOverride !== "object")
    throw new UsageError('"modelOverride" must be a model of Pi or of scriptedModel; a name goes in "model".');
  const { systemPrompt, model, mcpMode, subagentLimits, cwd } = options;
  if (systemPrompt !== undefined && typeof systemPrompt !== "function")
    throw new UsageError('"systemPrompt" must be a function from the recipe\'s text to the text to use.');
  if (model !== undefined && !/^[^/]+\/./.test(model))
    throw new UsageError(`"model" must be written as provider/model-id, not "${model}".`);
  if (mcpMode !== undefined && mcpMode !== "materialize" && mcpMode !== "inherit")
    throw new UsageError(`"mcpMode" must be "materialize" or "inherit", not "${mcpMode}".`);
  if (options.exposeEnv !== undefined && !Array.isArray(options.exposeEnv))
    throw new UsageError('"exposeEnv" must be a list of the names of variables.');
  if (cwd !== undefined && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`"cwd" must be a folder that exists, and ${cwd} is not.`);
  checkConversation(options);
  const stray = Object.keys(subagentLimits ?? {}).find((name) => !SUBAGENT_LIMITS.includes(name));
  if (stray) throw new UsageError(`There is no "subagentLimits.${stray}". They are ${SUBAGENT_LIMITS.join(", ")}.`);
  checkWholeNumber("subagentLimits.concurrency", subagentLimits?.concurrency, 1);
  checkWholeNumber("subagentLimits.open", subagentLimits?.open, 0);
  checkWholeNumber("subagentLimits.depth", subagentLimits?.depth, 0);
  checkWholeNumber("subagentLimits.timeoutMs", subagentLimits?.timeoutMs, 1);
}
