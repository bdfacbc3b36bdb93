// One agent's MCP servers, with their clients in this process.

import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { runCommand } from "./command.js";
import { limitsOf, type McpOptions } from "./options.js";
import { checkMcpBindings, policyOf, usesMcp } from "./selection.js";
import { McpServer } from "./server.js";
import { type Shim, startShim } from "./shim.js";
import { defineSearchTools, defineTool, isDeferred, mcpToolName, type ToolSwitch, usableTools } from "./tools-mode.js";

export { McpBindingError, McpConnectionError, McpSettingError } from "./errors.js";
export type { McpBinding, McpBindings, McpOptions } from "./options.js";
export { type McpServerStatus, type McpToolStatus, probeMcp } from "./probe.js";
export { checkMcpBindings, mcpToolName };

export interface McpSession {
  /** To register and to allow, with the deferred ones and their search. */
  readonly tools: ToolDefinition[];
  /** The names of the tools that stay hidden until a search finds them. */
  readonly deferred: string[];
  readonly diagnostics: { type: "warning"; message: string }[];
  /** Hides the deferred tools of the session, and lets the search show them. */
  attach(session: ToolSwitch): void;
  /** The environment for `bash`: in mode `cli`, a copy with `mcp` on its PATH. */
  shellEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  dispose(): Promise<void>;
}

class AgentMcp implements McpSession {
  readonly tools: ToolDefinition[] = [];
  readonly deferred: string[] = [];
  readonly diagnostics: McpSession["diagnostics"] = [];
  private readonly servers: McpServer[] = [];
  private shim: Shim | undefined;
  private session: ToolSwitch | undefined;
  private disposal: Promise<unknown> | undefined;

  async start(options: McpOptions): Promise<void> {
    const limits = limitsOf(options.env);
    for (const bound of checkMcpBindings(options)) {
      const policy = policyOf(options, bound.server);
      if (!policy) continue;
      if ("endpoint" in bound) this.servers.push(new McpServer(bound, policy, bound.endpoint, limits));
      else this.warn(`The MCP server "${bound.server}" is left out: ${bound.unbound.cause}. ${bound.unbound.mend}`);
    }
    const { mcp } = options.recipe;
    if (mcp?.mode !== "tools") {
      this.shim = await startShim((invocation, signal) => runCommand(this.servers, invocation, signal));
      return;
    }
    const found = await Promise.all(
      this.servers.map((server) => usableTools(server, mcp.servers[server.id], options.signal)),
    );
    for (const message of found.flatMap(({ warnings }) => warnings)) this.warn(message);
    const tools = found.flatMap(({ tools }) => tools);
    const deferred = tools.filter(({ server, name }) => isDeferred(name, mcp.servers[server.id]));
    this.tools.push(...tools.map((tool) => defineTool(tool, limits)));
    this.deferred.push(...deferred.map(({ server, name }) => mcpToolName(server.id, name)));
    if (deferred.length > 0) this.tools.push(...defineSearchTools(deferred, () => this.session as ToolSwitch));
  }

  private warn(message: string): void {
    this.diagnostics.push({ type: "warning", message });
  }

  attach(session: ToolSwitch): void {
    this.session = session;
    if (this.deferred.length > 0)
      session.setActiveToolsByName(session.getActiveToolNames().filter((name) => !this.deferred.includes(name)));
  }

  shellEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return this.shim?.addTo(env) ?? env;
  }

  async dispose(): Promise<void> {
    this.disposal ??= Promise.allSettled([this.shim?.close(), ...this.servers.map((server) => server.close())]);
    await this.disposal;
  }
}

/** Mode `tools` lists each server's tools now. Mode `cli` connects when the agent first runs `mcp`. */
export async function connectMcp(options: McpOptions): Promise<McpSession> {
  const mcp = new AgentMcp();
  try {
    if (usesMcp(options)) await mcp.start(options);
    return mcp;
  } catch (error) {
    await mcp.dispose();
    throw error;
  }
}
