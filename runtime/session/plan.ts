// What is settled before any recipe code runs: the agents, the host's inputs, and what must be refused.

import { resolve } from "node:path";
import { type Diagnostic, RecipeResolutionError, type ResolvedRecipe, resolveRecipe } from "recipe-check";
import { RecipeUnsupportedError } from "../errors.js";
import type { SubagentLimits } from "../subagents/types.js";
import { checkOptions } from "./options.js";
import type { RecipeSessionOptions, SessionDiagnostic } from "./types.js";

/** What a root session and all its children share. */
export interface Plan {
  options: RecipeSessionOptions;
  cwd: string;
  /** A copy, so that later changes by the host and by the session stay apart. */
  env: NodeJS.ProcessEnv;
  limits: SubagentLimits & { concurrency: number; depth: number };
  root: ResolvedRecipe;
  /** The root, and each agent that may run below it in this process. */
  agents: Map<string, ResolvedRecipe>;
}

const MOST_ERRORS = 5;

export function lineOf({ path, span, message, help, code }: Diagnostic): string {
  return `${path}${span ? `:${span.line}` : ""}: ${message}${help ? `; ${help}` : ""} [${code}]`;
}

/** A host may log only the message of an error, so that gets the Report's first errors. */
function resolveAgents(options: RecipeSessionOptions): ResolvedRecipe {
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

/** All agents are resolved at once, so that a later edit of their files cannot change a session that is running. */
export function planSession(options: RecipeSessionOptions): Plan {
  checkOptions(options);
  const { subagentLimits } = options;
  const { delegation, ...root } = resolveAgents(options);
  const limits = {
    concurrency: subagentLimits?.concurrency ?? 4,
    // A host's own controller gets no resolved children, and still runs them.
    depth: subagentLimits?.depth ?? (delegation?.depth || 1),
    timeoutMs: subagentLimits?.timeoutMs,
  };
  const agents = new Map([root, ...(delegation?.agents ?? [])].map((agent) => [agent.agentName, agent]));
  return { options, cwd: resolve(options.cwd ?? "."), env: { ...(options.env ?? process.env) }, limits, root, agents };
}

function isSet(value: unknown): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** Throws for the settings that only a platform can honour, unless the host says that it does. */
export function refusePlatformSettings({ manifest, agent }: ResolvedRecipe, { options }: Plan): void {
  const { runtime: _installs, ...services } = manifest.needs;
  const mode = agent.toolPolicy?.mode;
  const settings = {
    ...Object.fromEntries(Object.entries(services).map(([key, value]) => [`pi.${key}`, value])),
    "tools.mode": mode !== "tools" && mode,
    "tools.defer": agent.toolPolicy?.defer,
    phases: agent.phases,
    preprocess: agent.preprocess,
    resources: agent.resources,
  };
  const refused = Object.entries(settings)
    .filter(([name, value]) => isSet(value) && !options.hostProvides?.includes(name))
    .map(([name]) => name);
  if (refused.length > 0) throw new RecipeUnsupportedError(agent.name, refused);
}

/** The Report's warnings, and a reminder of what the machine must already have. */
export function recipeDiagnostics({ root, options }: Plan): SessionDiagnostic[] {
  const messages = root.report.diagnostics.map(lineOf);
  if (isSet(root.manifest.needs.runtime) && !options.hostProvides?.includes("pi.runtime"))
    messages.push('Nothing is installed for "pi.runtime": this machine must already have what it names.');
  return messages.map((message) => ({ type: "warning", message }));
}
