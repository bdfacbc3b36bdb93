// The one mapping from our results to those of upstream's runtime 0.27.2. Each function lists every field that is
// renamed, derived or left out; all others must be equal as they stand.

import type { AgentDefinition, Inspection, JsonObject, ResolvedRecipe } from "../../bindings/node/resolution.js";

/** Upstream keeps `toolExecution` apart, and has the two queue modes both beside and inside `settings`. */
function session(config: JsonObject | undefined): object | undefined {
  if (!config) return undefined;
  const { toolExecution, ...settings } = config;
  const { steeringMode, followUpMode } = config;
  return {
    steeringMode,
    followUpMode,
    toolExecution,
    settings: Object.keys(settings).length > 0 ? settings : undefined,
  };
}

function definition(agent: AgentDefinition): object {
  const { path: _path, skillsDeclared: _skills, subagentsDeclared: _subagents, ...same } = agent;
  return { ...same, sessionConfig: session(agent.sessionConfig) };
}

export interface UpstreamDefinition {
  mcp?: { mode?: string };
  declaredFields?: string[];
}

/** Upstream fills the MCP mode in on the resolved agent only. `declaredFields` is compared through the provenance. */
export function upstreamDefinition({ declaredFields: _declared, mcp, ...same }: UpstreamDefinition): object {
  return { ...same, mcp: mcp && { mode: "cli", ...mcp } };
}

export function agentAsUpstream(ours: ResolvedRecipe): object {
  const { recipeDir, modelSpec, modelConfig, thinkingLevel, tools, mcp, skillPaths, promptPaths, extensionPaths } =
    ours;
  return {
    ...{ recipeDir, modelSpec, modelConfig, thinkingLevel, tools, mcp, skillPaths, promptPaths, extensionPaths },
    name: ours.agentName,
    definition: definition(ours.agent),
    subagents: [...ours.subagents].map(([name, subagent]) => [name, definition(subagent)]),
    sessionConfig: session(ours.sessionConfig),
  };
}

/** Less `evals`, which upstream lacks, and `needs`, which is its `channels` and `runtime` before defaults. */
export function manifestAsUpstream({ manifest }: ResolvedRecipe): object {
  const { evals: _evals, needs: _needs, ...same } = manifest;
  return same;
}

/**
 * Upstream's `packageClosure` and `resolvedAgents` repeat what each agent resolves to. It counts a folder of skills or
 * prompts as one, as our Report does, and guesses a variable for Vercel's gateway that Pi does not read.
 */
export function inspectionAsUpstream(ours: Inspection, agents: ResolvedRecipe[]): object {
  const { name, version, description, providers, mcp } = ours;
  const { skills, prompts } = ours.report.resources;
  return {
    ...{ name, version, description, providers, mcp },
    resources: { ...ours.resources, skills, prompts },
    agents: ours.agents,
    credentialEnv: ours.credential_env.map((name) => name.replace(/^AI_GATEWAY/, "VERCEL_AI_GATEWAY")).sort(),
    mcpEnv: ours.mcp_env,
    packageClosure: { extensions: agents[0]?.extensionPaths, prompts: agents[0]?.promptPaths },
    resolvedAgents: ours.graph.map(({ name, from, model, subagents }, index) => {
      const { modelConfig, sessionConfig, tools, skillPaths, mcp, provenance } = agents[index] as ResolvedRecipe;
      const authorOf = (field: string) => ours.graph.find(({ path }) => path === provenance[field]?.path)?.name;
      return {
        ...{ name, from, subagents, mcp },
        model: { ...model, config: modelConfig },
        session: session(sessionConfig),
        tools: { authored: tools, subagent: tools, root: subagents.length > 0 ? [...tools, "agent"] : tools },
        skills: skillPaths,
        authors: ["description", "tools", "skills", "subagents", "systemInstructions"].map(authorOf),
      };
    }),
  };
}

export interface UpstreamInspection {
  resolvedAgents: { provenance: Record<string, string[]>; declaredFields: string[]; prompt: object }[];
}

/** Upstream names each agent of a chain that has a field; we name the place that wins. The prompt is compared as text. */
export function upstreamInspection({ resolvedAgents, ...same }: UpstreamInspection): object {
  const fields = ["description", "tools", "skills", "subagents", "system_instructions"];
  return {
    ...same,
    resolvedAgents: resolvedAgents.map(({ provenance, declaredFields: _declared, prompt: _prompt, ...agent }) => ({
      ...agent,
      authors: fields.map((field) => provenance[field]?.at(-1)),
    })),
  };
}

/** A replacer for upstream's JSON. It keeps a provider's empty block, which sets nothing; we leave it out. */
export function withoutEmptyProviders(key: string, value: unknown): unknown {
  return ["openrouter", "anthropic", "vercelAiGateway"].includes(key) && JSON.stringify(value) === "{}"
    ? undefined
    : value;
}
