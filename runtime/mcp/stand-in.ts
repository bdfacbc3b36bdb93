// Answers in place of MCP servers, for replays, evals and tests. The policy and the approvals apply as ever.

import type { CallToolResult, Tool } from "@earendil-works/pi-mcp";
import { UsageError } from "../errors.js";

type Args = Record<string, unknown>;

/** A server that it serves needs no binding, and is never contacted. */
export interface McpStandIn {
  serves(server: string): boolean;
  /** Not asked where the recipe's MCP manifest lists the tools. */
  listTools(server: string): Tool[] | Promise<Tool[]>;
  callTool(server: string, tool: string, args: Args): CallToolResult | Promise<CallToolResult>;
  instructionsOf?(server: string): string;
}

type CannedResult = string | CallToolResult;

export interface CannedTool extends Partial<Omit<Tool, "name">> {
  result: CannedResult | ((args: Args) => CannedResult | Promise<CannedResult>);
}

/** Serves each server that has a tool here, by `server.tool`. A call of any other tool of it fails. */
export function cannedMcp(tools: Record<string, CannedTool>): McpStandIn {
  const all = Object.entries(tools).map(([id, tool]) => {
    const [, server, name] = /^([^.]+)\.(.+)$/s.exec(id) ?? [];
    if (!server || !name || tool?.result === undefined)
      throw new UsageError(`A canned MCP tool is written as "server.tool": {result}, and "${id}" is not.`);
    const { result, ...listed } = tool;
    return { server, result, listed: { inputSchema: { type: "object" }, ...listed, name } as Tool };
  });
  return {
    serves: (server) => all.some((tool) => tool.server === server),
    listTools: (server) => all.filter((tool) => tool.server === server).map(({ listed }) => listed),
    async callTool(server, name, args) {
      const { result } = all.find((tool) => tool.server === server && tool.listed.name === name) ?? {};
      if (result === undefined) throw new Error("no result is canned for it");
      const given = typeof result === "function" ? await result(args) : result;
      return typeof given === "string" ? { content: [{ type: "text", text: given }] } : given;
    },
  };
}

/** In the place of a `Connection`. */
export class StandInConnection {
  constructor(
    private readonly standIn: McpStandIn,
    private readonly server: string,
  ) {}

  get instructions(): string {
    return this.standIn.instructionsOf?.(this.server) ?? "";
  }

  async listTools(): Promise<Tool[]> {
    return this.standIn.listTools(this.server);
  }

  async callTool(name: string, args: Args): Promise<CallToolResult> {
    return this.standIn.callTool(this.server, name, args);
  }

  async close(): Promise<void> {}
}
