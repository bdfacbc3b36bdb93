// Upstream's report of judgements, with a few more fields.

import type { Verdict } from "recipe-check";
import type { RecipeUsage } from "../turns/usage.js";
import type { SkipReason } from "./grade.js";

export const REPORT_VERSION = 2;
export const CONTRACT_VERSION = "3";

export interface JudgeResult {
  custom_id: string;
  judge: string;
  conversation_id: string;
  definition_hash: string;
  contract_version: string;
  prompt_version: number;
  result: Verdict | "error";
  status: "ok" | "error";
  reasoning?: string;
  scores?: Record<string, number>;
  sequence_hash?: string;
  model?: string;
  /** The input includes what was cached. */
  usage?: { input_tokens: number; output_tokens: number; total_tokens: number };
  error?: string;
  attempts?: number;
  /** How many UTF-16 units of the conversation the model was not shown. */
  cut?: number;
  /** An earlier run has paid for it. */
  reused?: true;
}

export interface JudgeSkip {
  custom_id: string;
  judge: string;
  reason: SkipReason;
  why: string;
}

export type JudgeCounts = Record<Verdict | "error" | "skipped" | "not_run", number>;

export interface JudgeReport {
  schema_version: typeof REPORT_VERSION;
  /** By judge, and then in the order of the input. */
  results: JudgeResult[];
  skipped: JudgeSkip[];
  counts: JudgeCounts;
  /** Some judgements were left undone. */
  stopped: boolean;
  stop_reason?: "signal" | "cost" | "requests" | "storage";
  /** Why some verdicts could not be kept for a later run. */
  storage_error?: string;
  /** Of this run alone. */
  usage: RecipeUsage;
  /** The models that `usage.cost_usd` leaves out, since their price is not known. */
  unpriced: string[];
}

/** `wanted` is the number of judgements that were asked for. */
export function countResults(results: readonly JudgeResult[], skipped: number, wanted: number): JudgeCounts {
  const counts = { pass: 0, fail: 0, not_applicable: 0, error: 0, skipped, not_run: wanted - results.length - skipped };
  for (const { result } of results) counts[result]++;
  return counts;
}
