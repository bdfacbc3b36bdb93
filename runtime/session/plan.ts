// What is settled before any recipe code runs: the agents, the host's inputs, and what must be refused.

import { resolve } from "node:path";
import type { ExtensionRuntime, ModelRuntime } from "@earendil-works/pi-coding-agent";
import {
  type Diagnostic,
  type HostConduct,
  RecipeResolutionError,
  type ResolvedRecipe,
  resolveRecipe,
} from "recipe-check";
import { copyEnvironment } from "../environment.js";
import { messageOf, UsageError } from "../errors.js";
import type { McpOptions } from "../mcp/options.js";
import type { ModelChain } from "../model/names.js";
import type { ModelStandIn } from "../model/stand-in.js";
import type { SubagentLimits } from "../subagents/types.js";
import { type Limits, limitsFrom } from "../turns/limits.js";
import { checkOptions } from "./options.js";
import { SessionSecrets } from "./secrets.js";
import { Shells } from "./shell.js";
import type { RecipeSessionOptions, SessionDiagnostic } from "./types.js";

/** What a root session and all its children share. */
export interface Plan {
  options: RecipeSessionOptions;
  cwd: string;
  /** A copy, so that later changes by the host and by the session stay apart. */
  env: NodeJS.ProcessEnv;
  /** Masks text, and learns each credential as the session comes by it. */
  secrets: SessionSecrets;
  /** The shells of all agents, whose background jobs and logs last as long as the root. */
  shells: Shells;
  /** Whether the user lets any agent have a tool that it lists. */
  permits: (tool: string) => boolean;
  limits: SubagentLimits & { concurrency: number; depth: number; open: number };
  turnLimits: Required<Limits>;
  root: ResolvedRecipe;
  /** The root, and each agent that may run below it in this process. */
  agents: Map<string, ResolvedRecipe>;
  /** In place of a new `ModelCatalogue` for each session. */
  openModels?: (plan: Plan, extensions: ExtensionRuntime) => Promise<SessionModels>;
}

/** What a session uses of a `ModelCatalogue`. */
export interface SessionModels {
  runtime: ModelRuntime;
  modelsFor(recipe: ResolvedRecipe): Promise<ModelChain>;
  checkAhead(child: ResolvedRecipe): Promise<void>;
}

const MOST_ERRORS = 5;

export function lineOf({ path, span, message, help, code }: Diagnostic): string {
  return `${path}${span ? `:${span.line}` : ""}: ${message}${help ? `; ${help}` : ""} [${code}]`;
}

/** A host may log only the message of an error, so that gets the Report's first errors. */
export function resolveAgents(options: RecipeSessionOptions): ResolvedRecipe {
  const { recipeDir, edition, agentName, subagentLimits, runController } = options;
  try {
    const subagentDepth = runController === undefined ? (subagentLimits?.depth ?? "host") : 0;
    return resolveRecipe({ recipeDir, edition, agentName, subagentDepth });
  } catch (error) {
    if (!(error instanceof RecipeResolutionError)) throw error;
    const errors = error.report.diagnostics.filter(({ severity }) => severity === "error");
    throw new RecipeResolutionError(
      [error.message, ...errors.slice(0, MOST_ERRORS).map(lineOf)].join("\n"),
      error.report,
    );
  }
}

export function standInOf({ modelOverride }: RecipeSessionOptions): ModelStandIn | undefined {
  return modelOverride && "standIn" in modelOverride ? modelOverride : undefined;
}

/** A script under a misspelt name would never run, and its test would pass. */
function checkScriptedAgent(agentName: string, { recipeDir, edition }: RecipeSessionOptions): void {
  try {
    resolveRecipe({ recipeDir, edition, agentName });
  } catch (error) {
    throw new UsageError(`The scripted model has steps for "${agentName}", but ${messageOf(error)}`);
  }
}

/** All agents are resolved at once, so that a later edit of their files cannot change a session that is running. */
export function planSession(options: RecipeSessionOptions, resolved?: ResolvedRecipe): Plan {
  checkOptions(options);
  const turnLimits = limitsFrom(options.limits);
  const { subagentLimits } = options;
  const { delegation, ...root } = resolved ?? resolveAgents(options);
  const limits = {
    concurrency: subagentLimits?.concurrency ?? 4,
    // A host's own controller gets no resolved children, and still runs them.
    depth: subagentLimits?.depth ?? (delegation?.depth || 1),
    open: subagentLimits?.open ?? 16,
    timeoutMs: subagentLimits?.timeoutMs,
  };
  const agents = new Map([root, ...(delegation?.agents ?? [])].map((agent) => [agent.agentName, agent]));
  for (const name of standInOf(options)?.agents ?? []) if (!agents.has(name)) checkScriptedAgent(name, options);
  const env = copyEnvironment(options.env ?? process.env);
  const secrets = new SessionSecrets(env, options);
  const cwd = resolve(options.cwd ?? ".");
  return { options, cwd, env, secrets, shells: new Shells(), permits: () => true, limits, turnLimits, root, agents };
}

/** The settings that only a platform can honour, less those that the host says that it does. */
export function unmetSettings({ host }: ResolvedRecipe, { options }: Plan): HostConduct["platformSettings"] {
  return host.platformSettings.filter(({ name }) => !options.hostProvides?.includes(name));
}

export function mcpOptionsFor(recipe: ResolvedRecipe, { options, cwd, env }: Plan): McpOptions {
  const isHosts = options.mcpMode === "inherit" && recipe.mcp?.mode === "cli";
  const { mcpBindings: bindings, mcpBindingsPath: bindingsPath } = options;
  const standIn = options.mcpStandIn ?? standInOf(options)?.mcp;
  return { recipe: isHosts ? { ...recipe, mcpTools: [] } : recipe, cwd, env, bindings, bindingsPath, standIn };
}

/** The Report's warnings, and a reminder of what the machine must already have. */
export function recipeDiagnostics({ root, options }: Plan): SessionDiagnostic[] {
  const found = root.report.diagnostics.map(
    (each): SessionDiagnostic => ({ type: "warning", message: lineOf(each), code: each.code }),
  );
  const message = 'Nothing is installed for "pi.runtime": this machine must already have what it names.';
  if (Object.keys(root.manifest.needs.runtime ?? {}).length > 0 && !options.hostProvides?.includes("pi.runtime"))
    found.push({ type: "warning", message });
  return found;
}
