// One agent's MCP servers, with their clients in this process.

import { runCommand } from "./command.js";
import { limitsOf, type McpOptions } from "./options.js";
import { Results, textOf } from "./results.js";
import { checkMcpBindings, policyOf, usesMcp } from "./selection.js";
import { McpServer } from "./server.js";
import { type Shim, startShim } from "./shim.js";
import { OfferedTools, type ToolHost } from "./tools-mode.js";

export type { McpBinding, McpBindings } from "./options.js";
export type { ToolHost };

const LONGEST_INSTRUCTIONS = 8000;

export class McpSession {
  readonly diagnostics: { type: "warning"; message: string }[] = [];
  readonly #servers: McpServer[] = [];
  #results: Results | undefined;
  #offered: OfferedTools | undefined;
  #shim: Shim | undefined;
  #disposal: Promise<unknown> | undefined;

  /** Mode `tools` registers each server's tools now, and later as they change. Mode `cli` connects at the first `mcp`. */
  static async connect(options: McpOptions, host: ToolHost): Promise<McpSession> {
    const mcp = new McpSession();
    try {
      if (usesMcp(options)) await mcp.#start(options, host);
      return mcp;
    } catch (error) {
      await mcp.dispose();
      throw error;
    }
  }

  /** The tools that are registered, with the deferred ones and their search. */
  get toolNames(): string[] {
    return this.#offered?.names ?? [];
  }

  /** For Pi's allowlist, which cannot change later. */
  get possibleToolNames(): string[] {
    return this.#servers.flatMap((server) => this.#offered?.possibleNames(server) ?? []);
  }

  /** The tools that stay hidden until a search finds them. */
  get deferred(): string[] {
    return this.#offered?.deferred ?? [];
  }

  /** What the servers say about the use of their tools, for the system prompt. In mode `cli`, `mcp list` prints it. */
  get instructions(): string {
    const speaking = this.#offered ? this.#servers.filter(({ instructions }) => instructions) : [];
    const quoted = speaking.map(({ id, instructions }) => {
      const text = instructions.slice(0, LONGEST_INSTRUCTIONS).toWellFormed().replaceAll("</", "<\\/");
      const end = instructions.length > LONGEST_INSTRUCTIONS ? " [Cut here.]" : "";
      return `The MCP server "${id}" says of its tools:\n${text}${end}`;
    });
    return quoted.join("\n\n");
  }

  get isInShell(): boolean {
    return this.#shim !== undefined;
  }

  /** The `server.tool` of a tool of the model. */
  idOf(name: string): string | undefined {
    return this.#offered?.idOf(name);
  }

  /** What `mcp call` would print, cut to the length that a model is shown. */
  async callForShell(id: string, args: Record<string, unknown>, signal: AbortSignal) {
    const server = this.#servers.find((each) => id.startsWith(`${each.id}.`));
    if (!server || !this.#results) throw new Error(`The server of ${id} is not among those that this agent may use.`);
    const result = await server.call(id.slice(server.id.length + 1), args, { signal });
    const text = await this.#results.forShell(server.id, result);
    const { content } = await this.#results.forModel(server.id, { content: [{ type: "text", text }] });
    return { text: textOf(content), isError: result.isError };
  }

  /** The environment for `bash`: in mode `cli`, a copy with `mcp` on its PATH. */
  shellEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return this.#shim?.addTo(env) ?? env;
  }

  async dispose(): Promise<void> {
    this.#disposal ??= Promise.allSettled([this.#shim, ...this.#servers, this.#results].map((each) => each?.close()));
    await this.#disposal;
  }

  async #start(options: McpOptions, host: ToolHost): Promise<void> {
    const { recipe, cwd, env, signal, standIn, watcher } = options;
    const servers = this.#servers;
    const limits = limitsOf(env);
    const results = new Results(limits.outputBytes);
    this.#results = results;
    for (const bound of checkMcpBindings(options)) {
      const policy = policyOf(options, bound.server);
      if (!policy) continue;
      if ("endpoint" in bound) servers.push(new McpServer(bound, policy, bound.endpoint, cwd, limits, watcher));
      else this.#warn(`The MCP server "${bound.server}" is left out: ${bound.unbound.cause}. ${bound.unbound.fix}`);
    }
    for (const declared of recipe.mcpServers) {
      const policy = policyOf(options, declared.server);
      if (policy && standIn?.serves(declared.server))
        servers.push(new McpServer(declared, policy, standIn, cwd, limits, watcher));
    }
    if (recipe.mcp?.mode !== "tools") {
      this.#shim = await startShim((invocation, signal) => runCommand(servers, results, invocation, signal));
      return;
    }
    const offered = new OfferedTools(recipe.mcp.servers, results, host);
    this.#offered = offered;
    const warnings = await Promise.all(servers.map((server) => offered.list(server, signal)));
    for (const message of warnings.flat()) this.#warn(message);
    for (const server of servers) {
      server.onTools = (changed) => offered.update(server, changed);
      offered.offer(server, server.knownTools);
    }
  }

  #warn(message: string): void {
    this.diagnostics.push({ type: "warning", message });
  }
}
