// Pi's tool search, over tools of our choosing.

import { createToolSearchExtension, type ExtensionAPI, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { McpTool } from "./server.js";

interface Searchable {
  /** The tools that a search may find, each under the name that it should report. */
  tools(): [string, McpTool][];
  getActiveTools(): string[];
  setActiveTools(names: string[]): void;
}

export function searchToolFor({ tools, getActiveTools, setActiveTools }: Searchable): ToolDefinition {
  let search!: ToolDefinition;
  const getAllTools = () =>
    tools().map(([name, { description, parameters }]) => ({ name, description, parameters, exposure: "deferred" }));
  const registerTool = (tool: ToolDefinition): void => {
    search = { ...tool, defaultActive: true };
  };
  createToolSearchExtension()({ getAllTools, getActiveTools, setActiveTools, registerTool } as unknown as ExtensionAPI);
  return search;
}

/** The tools that match the query, the best first. */
export async function rankTools(all: McpTool[], query: string, limit: number): Promise<McpTool[]> {
  // The ranking takes what follows `__` for the tool's own name.
  const byName = new Map(all.map((tool) => [`${tool.server.id}__${tool.name}`, tool]));
  let found: string[] = [];
  const search = searchToolFor({
    tools: () => [...byName],
    getActiveTools: () => [],
    setActiveTools: (names) => {
      found = names;
    },
  });
  await search.execute("", { query, limit }, undefined, undefined, undefined as never);
  return found.map((name) => byName.get(name) as McpTool);
}
