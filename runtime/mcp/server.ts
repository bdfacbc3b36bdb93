// One server as one agent may use it. Both modes reach servers only through this class, which holds the policy.

import type { CallToolResult, Tool } from "@earendil-works/pi-mcp";
import type { JsonObject, McpTools } from "recipe-check";
import type { Endpoint } from "./bindings.js";
import { Connection } from "./connection.js";
import type { DeclaredServer, McpLimits } from "./options.js";
import { misfit, type Schema, schemaForModel } from "./schemas.js";

export interface McpTool {
  server: McpServer;
  name: string;
  /** `SERVER.TOOL` */
  id: string;
  description: string;
  /** With its references written out, unless it has a `fault`. */
  inputSchema: Schema;
  outputSchema: Schema | undefined;
  isSafeToRepeat: boolean;
  /** Why it cannot be registered with a model. The `mcp` command can still call it. */
  fault?: string;
}

/** The call was refused here, and nothing was sent. */
export class McpUsageError extends Error {}

const NO_ARGUMENTS = { type: "object", additionalProperties: false };

function fromManifest({ input_schema, output_schema, ...rest }: JsonObject): Tool {
  return { ...rest, inputSchema: input_schema ?? NO_ARGUMENTS, outputSchema: output_schema } as unknown as Tool;
}

export class McpServer {
  readonly id: string;
  private readonly connection: Connection;
  private catalogue: McpTool[] | undefined;

  constructor(
    readonly declared: DeclaredServer,
    readonly policy: McpTools,
    endpoint: Endpoint,
    limits: McpLimits,
  ) {
    this.id = declared.server;
    this.connection = new Connection(endpoint, limits);
  }

  allows(tool: string): boolean {
    const { include, exclude } = this.policy;
    return (include.includes("*") || include.includes(tool)) && !exclude.includes(tool);
  }

  /** The allowed tools: those of the recipe's MCP manifest if it lists any, or else the server's. */
  async tools(signal?: AbortSignal): Promise<McpTool[]> {
    const pinned = this.declared.tools;
    this.catalogue ??= pinned ? this.describe(pinned.map(fromManifest)) : await this.liveTools(signal);
    return this.catalogue;
  }

  /** The allowed tools that the server has now. */
  async liveTools(signal?: AbortSignal): Promise<McpTool[]> {
    return this.describe(await this.connection.listTools(signal));
  }

  async tool(name: string, signal?: AbortSignal): Promise<McpTool> {
    const tool = this.allows(name) ? (await this.tools(signal)).find((tool) => tool.name === name) : undefined;
    if (!tool) throw new McpUsageError(`${this.id}.${name} is not among the tools that this agent may use.`);
    return tool;
  }

  async call(name: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<CallToolResult> {
    const { id, inputSchema, outputSchema } = await this.tool(name, signal);
    const badInput = misfit(inputSchema, args);
    if (badInput) throw new McpUsageError(`The arguments do not fit ${id}: ${badInput}.`);
    const result = await this.connection.callTool(name, args, signal).catch((error: Error) => {
      throw new Error(`${id} failed: ${error.message}.`);
    });
    const badOutput = outputSchema && !result.isError && misfit(outputSchema, result.structuredContent);
    if (badOutput) throw new Error(`${id} ran, but its result does not fit its own schema: ${badOutput}.`);
    return result;
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private describe(listed: Tool[]): McpTool[] {
    const tools = [...new Map(listed.map((tool) => [tool.name, tool])).values()];
    const withheld = new Set(tools.map(({ name }) => name).filter((name) => !this.allows(name)));
    // A description that points to a withheld tool would send the model looking for it.
    const conceal = (text: string): string =>
      text.replace(/[\w-]+/g, (word) => (withheld.has(word) ? "[unavailable MCP tool]" : word));
    return tools
      .filter(({ name }) => !withheld.has(name))
      .map(({ name, description, inputSchema, outputSchema, annotations }) => {
        const id = `${this.id}.${name}`;
        const tool = {
          server: this,
          name,
          id,
          description: description ? conceal(description) : `MCP tool ${id}`,
          outputSchema,
          isSafeToRepeat: annotations?.readOnlyHint === true && annotations.idempotentHint === true,
        };
        try {
          return { ...tool, inputSchema: schemaForModel(inputSchema) };
        } catch (error) {
          return { ...tool, inputSchema, fault: (error as Error).message };
        }
      });
  }
}
