import type { Resolution } from "recipe-check";
import { UsageError } from "../errors.js";
import { LONGEST_TIMER } from "../session/lifetime.js";

export interface McpBinding {
  id?: string;
  /** Stands for `id` where there is none. */
  name?: string;
  /** Only `streamable_http`, which is the default. */
  transport?: string;
  /** `${NAME}`, here and in `headers`, is read from `env`. */
  url?: string;
  headers?: Record<string, string>;
  auth?: string;
}

export interface McpBindings {
  servers?: McpBinding[];
}

export interface McpOptions {
  recipe: Pick<Resolution, "manifest" | "host" | "mcp" | "mcpServers" | "mcpTools">;
  cwd: string;
  env: NodeJS.ProcessEnv;
  bindings?: McpBindings | undefined;
  bindingsPath?: string | undefined;
  /** Stops the connecting. It has no effect afterwards. */
  signal?: AbortSignal | undefined;
}

export type DeclaredServer = Resolution["mcpServers"][number];

export interface McpLimits {
  callMs: number;
  connectMs: number;
  outputBytes: number;
  outputLines: number;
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
    outputBytes: read("MAX_OUTPUT_BYTES", 50 * 1024),
    outputLines: read("MAX_OUTPUT_LINES", 2000),
  };
}
