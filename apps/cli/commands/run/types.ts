import type { RecipeRunResult } from "../../../../runtime/session/types.js";
import type { Limits } from "../../../../runtime/turns/limits.js";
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
  limits: Limits;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export interface RunOutcome extends Omit<RecipeRunResult, "messages"> {
  tool_calls: { agent: string; tool: string; args: unknown; is_error?: boolean }[];
}
