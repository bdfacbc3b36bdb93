import type { UserRequest } from "../../../../runtime/conversations/types.js";
import type { RecipeRunResult, RecipeSessionOptions } from "../../../../runtime/session/types.js";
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

export interface RunOptions extends TrialOptions, Pick<RecipeSessionOptions, "sessionFile" | "ask" | "uiContext"> {
  agentName: string;
  batches?: boolean;
  limits: Limits;
  onProgress(progress: Progress): void;
}

export interface RunOutcome extends Omit<RecipeRunResult, "messages"> {
  pending: UserRequest[];
  tool_calls: { agent: string; tool: string; args: unknown; is_error?: boolean; result?: string }[];
}
