import type { RecipeUsage } from "../turns/usage.js";
import type { Finding } from "./verdict.js";

/** Why a judge was not asked. */
export type SkipReason = "sampled_out" | "no_evidence" | "gate";

/** `evidence`: the conversation or the gate is at fault, so asking again cannot help. `reply`: it held no verdict. */
export type FaultKind = "evidence" | "reply" | "provider" | "rate_limit" | "aborted";

export type Outcome =
  | ({ status: "ok" } & Finding)
  | { status: "skipped"; reason: SkipReason; why: string }
  | { status: "error"; fault: FaultKind; error: string };

/** What one judge made of one conversation. A fault is neither a pass nor a fail. */
export type Grade = Outcome & {
  /** With retries, repairs and fallbacks, whatever the outcome. */
  usage: RecipeUsage;
  /** The `provider/id` that was asked last. */
  model?: string;
  /** How many UTF-16 units of the conversation the model was not shown. */
  cut?: number;
};

export interface GradeOptions {
  signal?: AbortSignal;
  /** For each request. Default: five minutes. */
  timeoutMs?: number;
  /** Called at each 429, before the wait. */
  onRateLimit?: () => void;
}
