import type { TrialOptions } from "../../hosting/options.js";

/** `agent` is a child's name for one run, and absent for the root. */
export type Progress = { agent?: string; depth: number } & (
  | { type: "text"; text: string }
  | { type: "call"; tool: string; args: unknown }
  | { type: "result"; tool: string; text: string; isError: boolean }
  | { type: "request" | "reply" | "started" | "ended" }
  | { type: "note"; text: string }
);

export interface RunOptions extends TrialOptions {
  agentName: string;
  prompt: string;
  batches?: boolean;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Of the agent and all its children. */
export interface Spending {
  requests: number;
  /** Those of them that were stopped, whose tokens the provider may not have told. */
  aborted_requests: number;
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  /** By Pi's list of prices. */
  cost_usd: number;
}

export interface RunOutcome {
  status: "finished" | "failed" | "cancelled";
  text: string;
  error?: string;
  tool_calls: { agent: string; tool: string; args: unknown; is_error?: boolean }[];
  usage: Spending;
}
