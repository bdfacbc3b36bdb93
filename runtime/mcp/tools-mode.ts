// Mode `tools`: each MCP tool is one of the model's own.

import { isDeepStrictEqual } from "node:util";
import type { ExtensionAPI, ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { McpPolicy } from "recipe-check";
import { argumentsFor, withoutRoundedNumbers } from "./arguments.js";
import { McpConnectionError } from "./errors.js";
import { digitsAsText } from "./json.js";
import { mcpToolName, mcpToolPrefix } from "./names.js";
import type { Results } from "./results.js";
import { searchToolFor } from "./search.js";
import type { McpServer, McpTool } from "./server.js";

export type ToolHost = Pick<ExtensionAPI, "registerTool" | "getActiveTools" | "setActiveTools">;
type Selection = McpPolicy["servers"][string];

/** Pi's name, and the other one that upstream's host gives the tool. */
const SEARCH_NAMES = ["tool_search", "mcp_search"];

const lists = (list: string[] = [], tool: string): boolean => list.includes("*") || list.includes(tool);

export function isDeferred(tool: string, { defer, eager }: Selection = {}): boolean {
  return lists(defer, tool) && !lists(eager, tool);
}

/** The tools that the agent selects by name, and that are not among these. */
export function missingTools(server: McpServer, tools: McpTool[], { eager = [] }: Selection = {}): string[] {
  const wanted = new Set([...server.policy.include, ...eager]);
  return [...wanted].filter((name) => name !== "*" && server.allows(name) && !tools.some((tool) => tool.name === name));
}

function defineTool(tool: McpTool, results: Results): ToolDefinition {
  const { server, listed } = tool;
  const { readOnlyHint, destructiveHint, idempotentHint, openWorldHint } = listed.annotations ?? {};
  const details = { server: server.id, tool: tool.name };
  return {
    name: mcpToolName(server.id, tool.name),
    label: tool.name,
    description: tool.description,
    parameters: tool.parameters,
    annotations: { readOnlyHint, destructiveHint, idempotentHint, openWorldHint },
    executionMode: readOnlyHint === true && idempotentHint === true ? "parallel" : "sequential",
    prepareArguments: withoutRoundedNumbers,
    async execute(id, args, signal, onUpdate, ctx) {
      const onProgress = (text: string): void => onUpdate?.({ content: [{ type: "text", text }], details });
      const result = await server.call(tool.name, argumentsFor(tool, args, id, ctx), { signal, onProgress });
      const { content, ...saved } = await results.forModel(server.id, result);
      const structuredContent = digitsAsText(result.structuredContent);
      return {
        content,
        details: { ...details, ...saved, ...(structuredContent ? { structuredContent } : {}) },
        ...(result.isError && { isError: true }),
      };
    },
  };
}

/** Keeps the session's tools in step with those of its servers. */
export class OfferedTools {
  readonly #tools = new Map<string, McpTool>();
  #hasSearch = false;

  constructor(
    private readonly selections: McpPolicy["servers"],
    private readonly results: Results,
    private readonly host: ToolHost,
  ) {}

  /** What cannot be had of a server is fatal if the recipe insists on it. Otherwise this gives warnings. */
  async list(server: McpServer, signal: AbortSignal | undefined): Promise<string[]> {
    const selection = this.selections[server.id];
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
        throw new McpConnectionError(`${fault} Start it, or fix its binding.`, server.id);
      return [`${fault} The agent runs without it.`];
    }
    return missingTools(server, tools, selection).map((name) => {
      const fault = `The MCP tool "${server.id}.${name}" cannot be offered: the server has no such tool.`;
      if (!lists(selection?.eager, name)) return fault;
      throw new McpConnectionError(`${fault} Fix the server, or take the tool out of "eager".`, server.id);
    });
  }

  /** Registers what is new or changed. Pi cannot forget a tool, so one that is gone is hidden. */
  offer(server: McpServer, tools: McpTool[]): void {
    const { host, results } = this;
    const current = new Map(tools.map((tool) => [mcpToolName(server.id, tool.name), tool]));
    for (const [name, tool] of this.#tools) {
      if (tool.server !== server || current.has(name)) continue;
      this.#tools.delete(name);
      host.registerTool({ ...defineTool(tool, results), exposure: "hidden" });
    }
    for (const [name, tool] of current) {
      if (isDeepStrictEqual(this.#tools.get(name)?.listed, tool.listed)) continue;
      this.#tools.set(name, tool);
      host.registerTool({ ...defineTool(tool, results), exposure: this.#isDeferred(tool) ? "deferred" : "direct" });
    }
    if (this.#hasSearch || this.deferred.length === 0) return;
    this.#hasSearch = true;
    const search = searchToolFor({ ...host, tools: () => [...this.#tools].filter(([, it]) => this.#isDeferred(it)) });
    for (const name of SEARCH_NAMES) host.registerTool({ ...search, name, label: name });
  }

  /** Pi switches all listed tools on again when one is registered, even those that an extension had switched off. */
  update(server: McpServer, tools: McpTool[]): void {
    const [active, known] = [this.host.getActiveTools(), this.names];
    this.offer(server, tools);
    const old = new Set([...known, ...this.deferred]);
    this.host.setActiveTools([...active, ...this.names.filter((name) => !old.has(name))]);
  }

  idOf(name: string): string | undefined {
    return this.#tools.get(name)?.id;
  }

  get names(): string[] {
    return [...this.#tools.keys(), ...(this.#hasSearch ? SEARCH_NAMES : [])];
  }

  get deferred(): string[] {
    return [...this.#tools].filter(([, tool]) => this.#isDeferred(tool)).map(([name]) => name);
  }

  /** The names that a server's tools may come to have. One that ends in `*` stands for all that begin so. */
  possibleNames({ id, policy, declared }: McpServer): string[] {
    if (declared.tools) return [];
    const own = policy.include.map((name) => (name === "*" ? `${mcpToolPrefix(id)}*` : mcpToolName(id, name)));
    return this.selections[id]?.defer?.length ? [...own, ...SEARCH_NAMES] : own;
  }

  #isDeferred({ name, server }: McpTool): boolean {
    return isDeferred(name, this.selections[server.id]);
  }
}
