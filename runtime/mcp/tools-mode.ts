// Mode `tools`: each MCP tool is one of the model's own.

import { createHash } from "node:crypto";
import type { AgentSession, ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { McpPolicy } from "recipe-check";
import { Type } from "typebox";
import { McpConnectionError } from "./errors.js";
import type { McpLimits } from "./options.js";
import { contentOf, textOf, withinLimits } from "./results.js";
import { rankTools } from "./search.js";
import type { McpServer, McpTool } from "./server.js";

export type ToolSwitch = Pick<AgentSession, "getActiveToolNames" | "setActiveToolsByName">;
type Selection = McpPolicy["servers"][string];

/** The name under which every host shows a server's tool to the model. */
export function mcpToolName(server: string, tool: string): string {
  const clean = (part: string): string =>
    part.replace(/[^\w-]+/g, "_").replace(/^[_-]+|(?<![_-])[_-]+$/g, "") || "tool";
  const readable = `mcp_${clean(server)}_${clean(tool)}`.slice(0, 53).replace(/_+$/, "");
  return `${readable}_${createHash("sha256").update(`${server}.${tool}`).digest("hex").slice(0, 10)}`;
}

const nameOf = (tool: McpTool): string => mcpToolName(tool.server.id, tool.name);
const names = (list: string[] = [], tool: string): boolean => list.includes("*") || list.includes(tool);

export function isDeferred(tool: string, { defer, eager }: Selection = {}): boolean {
  return names(defer, tool) && !names(eager, tool);
}

/** Why each selected tool that cannot be registered cannot, by its name. */
export function toolFaults(server: McpServer, tools: McpTool[], { eager = [] }: Selection = {}): Map<string, string> {
  const listed = new Set(tools.map(({ name }) => name));
  const wanted = [...server.policy.include, ...eager].filter((name) => name !== "*" && server.allows(name));
  return new Map([
    ...wanted.filter((name) => !listed.has(name)).map((name) => [name, "the server has no such tool"] as const),
    ...tools.flatMap(({ name, fault }) => (fault ? [[name, fault] as const] : [])),
  ]);
}

/** What can be registered of one server. What cannot is fatal if the recipe insists on it, or else a warning. */
export async function usableTools(
  server: McpServer,
  selection: Selection | undefined,
  signal: AbortSignal | undefined,
): Promise<{ tools: McpTool[]; warnings: string[] }> {
  const { required, discovery, tools: pinned } = server.declared;
  const mustAnswer = required && discovery === "require";
  let tools: McpTool[];
  try {
    if (pinned && mustAnswer) await server.liveTools(signal);
    tools = await server.tools(signal);
  } catch (error) {
    signal?.throwIfAborted();
    const fault = `The MCP server "${server.id}" cannot be used: ${(error as Error).message}.`;
    if (mustAnswer || selection?.eager?.length)
      throw new McpConnectionError(`${fault} Start it, or mend its binding.`, server.id);
    return { tools: [], warnings: [`${fault} The agent runs without it.`] };
  }
  const warnings = [...toolFaults(server, tools, selection)].map(([name, cause]) => {
    const fault = `The MCP tool "${server.id}.${name}" cannot be offered: ${cause}.`;
    if (!names(selection?.eager, name)) return fault;
    throw new McpConnectionError(`${fault} Mend the server, or take the tool out of "eager".`, server.id);
  });
  return { tools: tools.filter(({ fault }) => !fault), warnings };
}

export function defineTool(tool: McpTool, limits: McpLimits): ToolDefinition {
  return {
    name: nameOf(tool),
    label: tool.name,
    description: tool.description,
    parameters: Type.Unsafe(tool.inputSchema),
    executionMode: tool.isSafeToRepeat ? "parallel" : "sequential",
    async execute(_id, args, signal) {
      const result = await tool.server.call(tool.name, args as Record<string, unknown>, signal);
      const content = withinLimits(contentOf(result), limits);
      if (result.isError) throw new Error(textOf(content));
      const { structuredContent } = result;
      const details = { server: tool.server.id, tool: tool.name, ...(structuredContent ? { structuredContent } : {}) };
      return { content, details };
    },
  };
}

const SEARCH = Type.Object({
  query: Type.String({ description: "What the tool should do, in a few words." }),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10, default: 3 })),
});

/** `tool_search` and its older name, which switch on the deferred tools that match. */
export function defineSearchTools(deferred: McpTool[], session: () => ToolSwitch): ToolDefinition[] {
  const search: ToolDefinition<typeof SEARCH> = {
    name: "tool_search",
    label: "Tool search",
    description: "Finds further tools that you may use. The best matches can be called from your next reply on.",
    parameters: SEARCH,
    executionMode: "sequential",
    async execute(_id, { query, limit = 3 }) {
      const active = session().getActiveToolNames();
      const hidden = deferred.filter((tool) => !active.includes(nameOf(tool)));
      const named = hidden.filter((tool) => nameOf(tool) === query.trim());
      const found = named.length > 0 ? named : rankTools(hidden, query).slice(0, limit);
      const added = found.map(nameOf);
      if (added.length > 0) session().setActiveToolsByName([...active, ...added]);
      const matches = found.map((tool) => ({ name: nameOf(tool), label: tool.name, description: tool.description }));
      const text =
        found.length > 0
          ? ["You can now call:", ...matches.map(({ name, description }) => `- ${name}: ${description}`)].join("\n")
          : `None of the ${hidden.length} further tools matches. Try other words.`;
      return { content: [{ type: "text", text }], details: { matches, added } };
    },
  };
  return [search, { ...search, name: "mcp_search", label: "MCP search" }] as unknown as ToolDefinition[];
}
