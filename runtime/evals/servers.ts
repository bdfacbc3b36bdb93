// What a trial's MCP calls reach: the row's own results, a server on this machine, or nothing.

import type { CallToolResult, Tool } from "@earendil-works/pi-mcp";
import type { EvalMcpResult, Json } from "recipe-check";
import { matchesFields } from "../judges/matching.js";
import { LOOPBACK } from "../judges/models.js";
import { type BoundServer, bindServers } from "../mcp/bindings.js";
import { usesMcp } from "../mcp/selection.js";
import type { McpStandIn } from "../mcp/stand-in.js";
import { mcpOptionsFor, type Plan } from "../session/plan.js";
import type { ServerReach } from "./types.js";

/** An optional server with no endpoint has no reach, and is left out as it is in any session. */
export interface TrialServer {
  server: string;
  reach?: ServerReach["reach"];
  /** Those that agents list by name. */
  tools: string[];
}

/** Only the caller's own bindings can name a program. */
function reachOf(server: BoundServer, allowsRemote: boolean): ServerReach["reach"] | undefined {
  if ("unbound" in server) return server.required ? "blocked" : undefined;
  if (!("url" in server.endpoint)) return "program";
  return LOOPBACK.includes(server.endpoint.url.hostname) ? "loopback" : allowsRemote ? "remote" : "blocked";
}

/** Those that any agent selects. */
export function serversOf(plan: Plan, allowsRemote: boolean): TrialServer[] {
  const options = [...plan.agents.values()].map((agent) => mcpOptionsFor(agent, plan)).filter(usesMcp);
  const policies = options.flatMap(({ recipe }) => recipe.mcpTools).filter(({ include }) => include.length > 0);
  const bound = new Map(options.flatMap(bindServers).map((each) => [each.server, each]));
  return [...Map.groupBy(policies, ({ server }) => server)].map(([server, own]) => ({
    server,
    reach: reachOf(bound.get(server) as BoundServer, allowsRemote),
    tools: own.flatMap(({ include }) => include).filter((name) => name !== "*"),
  }));
}

function resultOf(text: string, isError: boolean): CallToolResult {
  return { content: [{ type: "text", text }], isError };
}

/** A server for which the row has any result is never contacted, and neither is a blocked one. */
export class CannedServers implements McpStandIn {
  /** The trial needed a blocked server, so it says nothing about the agent. */
  fault: string | undefined;

  constructor(
    private readonly servers: TrialServer[],
    private readonly canned: EvalMcpResult[],
  ) {}

  serves(server: string): boolean {
    return this.#isCanned(server) || this.#known(server)?.reach === "blocked";
  }

  listTools(server: string): Tool[] {
    const own = this.canned.filter((each) => each.server === server);
    const names = new Set([...own.map(({ tool }) => tool), ...(this.#known(server)?.tools ?? [])]);
    if (names.size === 0) this.#block(server);
    return [...names].map((name) => {
      const forms = own.filter(({ tool }) => tool === name);
      const description = forms.find((each) => each.description)?.description;
      const inputSchema = forms.find((each) => each.input_schema)?.input_schema ?? { type: "object" };
      return { name, description, inputSchema } as Tool;
    });
  }

  /** A call that the row did not foresee fails, and is graded like any other. */
  callTool(server: string, tool: string, args: unknown): CallToolResult {
    if (!this.#isCanned(server)) this.#block(server);
    const found = this.canned.find(
      (each) => each.server === server && each.tool === tool && matchesFields(each.match, { args }),
    );
    if (!found) return resultOf("The server has no result for this call.", true);
    const given: Json = found.error ?? found.result ?? null;
    return resultOf(typeof given === "string" ? given : JSON.stringify(given), found.error !== undefined);
  }

  #known(server: string): TrialServer | undefined {
    return this.servers.find((each) => each.server === server);
  }

  #isCanned(server: string): boolean {
    return this.canned.some((each) => each.server === server);
  }

  #block(server: string): void {
    this.fault ??= `The trial needs the MCP server "${server}", which has no endpoint on this machine, and its row has no results for it.`;
  }
}
