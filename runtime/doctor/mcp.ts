// An agent's MCP servers and the tools that it selects of them.

import type { ResolvedRecipe } from "recipe-check";
import { mcpToolName, probeMcp } from "../mcp/index.js";
import type { Plan } from "../session/plan.js";
import { mcpOptionsFor } from "../session/plan.js";
import type { Capability } from "./types.js";

export interface McpHealth {
  capabilities: Capability[];
  /** The agent without what failed, so that its session can still be built. */
  usable: ResolvedRecipe;
}

const SHELLS = ["bash", "powershell"];
const NO_SHELL = {
  status: "failed",
  cause: "In the mode cli it is called with the command mcp, and the agent has no shell.",
  mend: 'Add "bash" to "tools", or use the mode "tools".',
} as const;

const sentence = (text: string | undefined): string | undefined =>
  text && `${text.charAt(0).toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;

export async function examineMcp(recipe: ResolvedRecipe, plan: Plan): Promise<McpHealth> {
  const capabilities: Capability[] = [];
  const isToolsMode = recipe.mcp?.mode === "tools";
  const isReachable = isToolsMode || SHELLS.some((shell) => recipe.tools.includes(shell));
  const down = new Set<string>();
  const selections = { ...recipe.mcp?.servers };
  const path = Object.entries(recipe.provenance).find(([key]) => key.startsWith("mcp"))?.[1].path ?? recipe.agent.path;
  for (const { server, tools, cause, ...found } of await probeMcp(mcpOptionsFor(recipe, plan))) {
    const selection = selections[server];
    // No session starts without an eager tool, even if its server is optional.
    const eager = selection?.eager ?? [];
    const required = found.required || eager.length > 0;
    capabilities.push({ kind: "mcp_server", name: server, ...found, required, path, cause: sentence(cause) });
    if (found.status === "failed") down.add(server);
    for (const { name, status, cause, mend } of tools) {
      const isEager = eager.includes(name) || eager.includes("*");
      const tool = { kind: "mcp_tool", name: `${server}.${name}`, required: found.required || isEager, path } as const;
      const shown = isToolsMode && name !== "*" && { shown_as: mcpToolName(server, name) };
      const finding = status === "verified" && !isReachable ? NO_SHELL : { status, cause: sentence(cause), mend };
      capabilities.push({ ...tool, ...shown, ...finding });
    }
    const sound = tools.filter(({ status, deferred }) => status === "verified" && !deferred).map(({ name }) => name);
    if (selection?.eager && tools.some(({ status }) => status === "failed"))
      selections[server] = { ...selection, eager: sound };
  }
  const isUp = ({ server }: { server: string }): boolean => !down.has(server);
  const usable = {
    ...recipe,
    mcp: recipe.mcp && { ...recipe.mcp, servers: selections },
    mcpTools: recipe.mcpTools.filter(isUp),
    mcpServers: recipe.mcpServers.filter(isUp),
  };
  return { capabilities, usable };
}
