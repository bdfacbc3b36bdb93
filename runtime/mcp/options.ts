import type { CallToolResult, Tool } from "@earendil-works/pi-mcp";
import type { Resolution } from "recipe-check";
import { UsageError } from "../errors.js";
import { LONGEST_TIMER } from "../session/lifetime.js";
import type { McpStandIn } from "./stand-in.js";

export interface McpBinding {
  id?: string;
  /** Stands for `id` where there is none. */
  name?: string;
  /** `streamable_http` for a `url` and `stdio` for a `command`, which are the defaults. */
  transport?: string;
  /** `${NAME}`, here and in each text below, is read from `env`. */
  url?: string;
  headers?: Record<string, string>;
  /** `oauth` uses the login that `pi mcp login` keeps for this id and URL. */
  auth?: string;
  /** For a client that was registered by hand. It implies `auth: "oauth"`. */
  oauth?: { clientId?: string; clientSecret?: string; authServerMetadataUrl?: string };
  /** A program to start, which speaks MCP on its standard input and output. */
  command?: string;
  args?: string[];
  /** All the variables that the program gets. */
  env?: Record<string, string>;
  /** From the session's `cwd`, which is the default. */
  cwd?: string;
}

export interface McpBindings {
  servers?: McpBinding[];
}

/** A call that the policy allows, with the arguments that the server is to get. */
export interface McpCall {
  server: string;
  tool: string;
  args: Record<string, unknown>;
  signal: AbortSignal | undefined;
  send(args: Record<string, unknown>): Promise<CallToolResult>;
}

/** Sees all that passes between an agent and its servers. */
export interface McpWatcher {
  listed(server: string, tools: Tool[], instructions: string): void;
  call(call: McpCall): Promise<CallToolResult>;
}

export interface McpOptions {
  recipe: Pick<Resolution, "manifest" | "host" | "mcp" | "mcpServers" | "mcpTools">;
  cwd: string;
  env: NodeJS.ProcessEnv;
  bindings?: McpBindings | undefined;
  bindingsPath?: string | undefined;
  standIn?: McpStandIn | undefined;
  watcher?: McpWatcher | undefined;
  /** Stops the connecting. It has no effect afterwards. */
  signal?: AbortSignal | undefined;
}

export type DeclaredServer = Resolution["mcpServers"][number];

export interface McpLimits {
  callMs: number;
  connectMs: number;
  /** For a program, which may have to be downloaded first. */
  startMs: number;
  outputBytes: number;
}

export function limitsOf(env: NodeJS.ProcessEnv): McpLimits {
  const read = (suffix: string, otherwise: number): number => {
    const name = `PI_RECIPES_MCP_${suffix}`;
    const value = Number(env[name] || otherwise);
    if (Number.isInteger(value) && value > 0 && value <= LONGEST_TIMER) return value;
    throw new UsageError(`${name} must be a whole number from 1 to ${LONGEST_TIMER}.`);
  };
  return {
    callMs: read("CALL_TIMEOUT_MS", 120_000),
    connectMs: read("CONNECT_TIMEOUT_MS", 10_000),
    startMs: read("CONNECT_TIMEOUT_MS", 60_000),
    outputBytes: read("MAX_OUTPUT_BYTES", 50 * 1024),
  };
}
