// One server as one agent may use it. Every call of both modes passes through `McpServer.call`, which holds the policy.

import type { CallToolResult, Tool } from "@earendil-works/pi-mcp";
import type { JsonObject, McpTools } from "recipe-check";
import { type CallOptions, Connection } from "./connection.js";
import type { Endpoint } from "./endpoints.js";
import type { DeclaredServer, McpLimits, McpWatcher } from "./options.js";
import { misfit, type Schema, schemaForChecks, schemaForModel } from "./schemas.js";
import { type McpStandIn, StandInConnection } from "./stand-in.js";

export interface McpTool extends ReturnType<typeof schemaForModel> {
  server: McpServer;
  name: string;
  /** `SERVER.TOOL` */
  id: string;
  description: string;
  /** Under the server's own names, as `call` takes the arguments. The model is shown `parameters`. */
  inputSchema: Schema;
  listed: Tool;
}

/** The call was refused here, and nothing was sent. */
export class McpUsageError extends Error {}

const NO_ARGUMENTS = { type: "object", additionalProperties: false };

function fromManifest({ input_schema, output_schema, ...rest }: JsonObject): Tool {
  return { ...rest, inputSchema: input_schema ?? NO_ARGUMENTS, outputSchema: output_schema } as unknown as Tool;
}

export class McpServer {
  readonly id: string;
  /** Hears of the allowed tools each time that the server has changed them. */
  onTools: ((tools: McpTool[]) => void) | undefined;
  readonly #connection: Pick<Connection, keyof StandInConnection>;
  #catalogue: McpTool[] | undefined;
  #withheld = new Set<string>();
  #isStale = false;
  #refreshing: Promise<void> | undefined;

  constructor(
    readonly declared: DeclaredServer,
    readonly policy: McpTools,
    endpoint: Endpoint | McpStandIn,
    workspace: string,
    limits: McpLimits,
    private readonly watcher?: McpWatcher,
  ) {
    this.id = declared.server;
    const onToolsChanged = (): void => {
      this.#isStale = !declared.tools;
      this.#refresh();
    };
    this.#connection =
      "serves" in endpoint
        ? new StandInConnection(endpoint, this.id)
        : new Connection(endpoint, workspace, limits, onToolsChanged);
  }

  /** How the server says that its tools are used. Empty until it has been reached. */
  get instructions(): string {
    return this.#conceal(this.#connection.instructions);
  }

  /** The allowed tools as they were last listed. */
  get knownTools(): McpTool[] {
    return this.#catalogue ?? [];
  }

  allows(tool: string): boolean {
    const { include, exclude } = this.policy;
    return (include.includes("*") || include.includes(tool)) && !exclude.includes(tool);
  }

  /** The allowed tools: those of the recipe's MCP manifest if it lists any, or else the server's. */
  async tools(signal?: AbortSignal): Promise<McpTool[]> {
    const pinned = this.declared.tools;
    this.#catalogue ??= pinned ? this.#describe(pinned.map(fromManifest)) : await this.liveTools(signal);
    await this.#refresh();
    return this.#catalogue;
  }

  /** The allowed tools that the server has now. */
  async liveTools(signal?: AbortSignal): Promise<McpTool[]> {
    const tools = await this.#connection.listTools(signal);
    this.watcher?.listed(this.id, tools, this.#connection.instructions);
    return this.#describe(tools);
  }

  async tool(name: string, signal?: AbortSignal): Promise<McpTool> {
    const id = `${this.id}.${name}`;
    if (!this.allows(name)) throw new McpUsageError(`${id} is not among the tools that this agent may use.`);
    const find = async () => (await this.tools(signal)).find((tool) => tool.name === name);
    let tool = await find();
    // Not every server says when its tools change.
    this.#isStale ||= !tool && !this.declared.tools;
    tool ??= await find();
    if (!tool) throw new McpUsageError(`The server has no tool ${id}.`);
    return tool;
  }

  /** A result is not held against the tool's output schema: the call has run, whatever its result looks like. */
  async call(name: string, args: Record<string, unknown>, options: CallOptions = {}): Promise<CallToolResult> {
    const { id, inputSchema } = await this.tool(name, options.signal);
    const badInput = misfit(inputSchema, args);
    if (badInput) throw new McpUsageError(`The arguments do not fit ${id}: ${badInput}.`);
    const send = (sent: typeof args): Promise<CallToolResult> =>
      this.#connection.callTool(name, sent, options).catch((error: Error) => {
        throw new Error(`${id} failed: ${error.message}.`);
      });
    const result = await (this.watcher?.call({ server: this.id, tool: name, args, signal: options.signal, send }) ??
      send(args));
    // So that the tools which the call has added are in the model's next request.
    await this.#refreshing;
    return result;
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  /** One listing at a time. If it fails, the tools stay as they were. */
  #refresh(): Promise<void> | undefined {
    if (!this.#isStale || !this.#catalogue || this.#refreshing) return this.#refreshing;
    const list = async (): Promise<void> => {
      // Twice at most, since a server may announce a change each time that it is asked.
      for (let round = 0; round < 2 && this.#isStale; round++) {
        this.#isStale = false;
        this.#catalogue = await this.liveTools();
        this.onTools?.(this.#catalogue);
      }
    };
    this.#refreshing = list()
      .catch(() => {})
      .finally(() => {
        this.#refreshing = undefined;
      });
    return this.#refreshing;
  }

  /** A text that points to a withheld tool would send the model looking for it. A bare `search` is only a word. */
  #conceal(text: string): string {
    return text.replace(/[\w-]+/g, (word, at: number) => {
      const isName = /[_-]|.[A-Z]/.test(word) || /[`'"]/.test(text.charAt(at - 1));
      return isName && this.#withheld.has(word) ? "[unavailable MCP tool]" : word;
    });
  }

  #describe(all: Tool[]): McpTool[] {
    const tools = [...new Map(all.map((tool) => [tool.name, tool])).values()];
    this.#withheld = new Set(tools.map(({ name }) => name).filter((name) => !this.allows(name)));
    return tools
      .filter(({ name }) => this.allows(name))
      .map((listed) => {
        const { name, description, title, inputSchema } = listed;
        const id = `${this.id}.${name}`;
        const said = [description, title].find((text) => typeof text === "string" && text.trim());
        return {
          server: this,
          name,
          id,
          description: said ? this.#conceal(said) : `MCP tool ${id}`,
          inputSchema: schemaForChecks(inputSchema),
          ...schemaForModel(inputSchema),
          listed,
        };
      });
  }
}
