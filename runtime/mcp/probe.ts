// Says what works of an agent's MCP servers, and goes on past what does not.

import { type BoundServer, bindServers } from "./bindings.js";
import { limitsOf, type McpOptions } from "./options.js";
import { policyOf, refuseUnsupported, usesMcp } from "./selection.js";
import { McpServer } from "./server.js";
import { isDeferred, missingTools } from "./tools-mode.js";

export interface McpFinding {
  /** `declared`: bound, but this agent does not use it. `unknown`: its server could not be asked. */
  status: "verified" | "declared" | "failed" | "unknown";
  cause?: string;
  mend?: string;
}

export interface McpToolStatus extends McpFinding {
  name: string;
  deferred: boolean;
}

export interface McpServerStatus extends McpFinding {
  server: string;
  required: boolean;
  tools: McpToolStatus[];
}

async function probe(options: McpOptions, bound: BoundServer): Promise<McpServerStatus> {
  const policy = policyOf(options, bound.server);
  const selection = options.recipe.mcp?.servers[bound.server];
  const base = { server: bound.server, required: bound.required };
  const tool = (name: string, finding: McpFinding): McpToolStatus => ({
    name,
    deferred: isDeferred(name, selection),
    ...finding,
  });
  const failed = (cause: string, mend: string): McpServerStatus => {
    const tools = (policy?.include ?? []).map((name) => tool(name, { status: "unknown" }));
    return { ...base, status: "failed", cause, mend, tools };
  };
  if ("unbound" in bound) return failed(bound.unbound.cause, bound.unbound.mend);
  if (!policy) return { ...base, status: "declared", tools: [] };

  let server: McpServer | undefined;
  try {
    server = new McpServer(bound, policy, bound.endpoint, options.cwd, limitsOf(options.env));
    const live = await server.liveTools(options.signal);
    // The agent is offered only what a manifest lists, if it lists any.
    const known = bound.tools ? await server.tools() : live;
    const usable = known.filter(({ name }) => live.some((tool) => tool.name === name));
    const absent = new Set([
      ...missingTools(server, usable, selection),
      ...known.filter((tool) => !usable.includes(tool)).map(({ name }) => name),
    ]);
    const lack = (name: string): McpFinding => ({
      status: "failed",
      cause: `${live.some((tool) => tool.name === name) ? "the MCP manifest" : "the server"} has no such tool`,
      mend: "Add it there, or take it out of the agent's selection.",
    });
    const tools = [
      ...usable.map(({ name }) => tool(name, { status: "verified" })),
      ...[...absent].map((name) => tool(name, lack(name))),
    ];
    return { ...base, status: "verified", tools };
  } catch (error) {
    return failed((error as Error).message, "Start the server, or fix its binding.");
  } finally {
    await server?.close();
  }
}

/** For each server that the agent selects or the package requires. It calls no tool, and never rejects. */
export async function probeMcp(options: McpOptions): Promise<McpServerStatus[]> {
  if (!usesMcp(options)) return [];
  let servers: BoundServer[];
  try {
    refuseUnsupported(options);
    servers = bindServers(options);
  } catch (error) {
    const [cause = "", ...mend] = (error as Error).message.split(". ");
    const unbound = { cause, mend: mend.join(". "), variables: [] };
    servers = options.recipe.mcpServers.map((declared) => ({ ...declared, unbound }));
  }
  const needed = servers.filter(({ server, required }) => required || policyOf(options, server));
  return Promise.all(needed.map((bound) => probe(options, bound)));
}
