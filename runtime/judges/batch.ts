// Grades stored conversations with each judge of a panel.

import { createHash } from "node:crypto";
import type { EvalJudge } from "recipe-check";
import { messageOf, UsageError } from "../errors.js";
import { noUsage, type RecipeUsage, tokensIn } from "../turns/usage.js";
import { type Conversation, readConversation, sequenceHash } from "./conversation.js";
import type { Grade, Outcome } from "./grade.js";
import type { StoredConversation } from "./input.js";
import { applyGate, type JudgePanel } from "./panel.js";
import { PROMPT_VERSION } from "./prompt.js";
import {
  CONTRACT_VERSION,
  countResults,
  type JudgeReport,
  type JudgeResult,
  type JudgeSkip,
  REPORT_VERSION,
} from "./report.js";
import { VerdictStore } from "./store.js";
import { Throttle } from "./throttle.js";

/** One conversation, for one judge. */
export interface Assignment {
  judge: EvalJudge;
  stored: StoredConversation;
}

export interface BatchOptions {
  /** Default: 8, and fewer while a provider limits the rate. */
  concurrency?: number;
  /** A folder in which verdicts are kept as they come, and found again. */
  out?: string;
  /** No judgement begins once this much is spent. */
  maxCostUsd?: number;
  maxRequests?: number;
  /** For each request. */
  timeoutMs?: number;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

function isSampled({ name, sample = 1 }: EvalJudge, conversationId: string): boolean {
  const draw = createHash("sha256").update(`${name}:${conversationId}`).digest().readBigUInt64BE();
  return sample >= 1 || Number(draw) / 2 ** 64 < sample;
}

/** Each judge with each conversation, in the order of the report. */
export function assignAll(judges: readonly EvalJudge[], conversations: readonly StoredConversation[]): Assignment[] {
  return judges.flatMap((judge) => conversations.map((stored) => ({ judge, stored })));
}

/** The conversation, and the outcome if that needs no model. */
export function readAssignment({ judge, stored }: Assignment): {
  conversation?: Conversation;
  hash?: string;
  outcome?: Exclude<Outcome, { status: "ok" }>;
} {
  if (!isSampled(judge, stored.conversation_id))
    return { outcome: { status: "skipped", reason: "sampled_out", why: `the judge's sample is ${judge.sample}` } };
  try {
    const conversation = readConversation(stored.read());
    return { conversation, hash: sequenceHash(conversation), outcome: applyGate(judge, conversation) };
  } catch (error) {
    return { outcome: { status: "error", fault: "evidence", error: messageOf(error) } };
  }
}

function fieldsOf(grade: Exclude<Grade, { status: "skipped" }>) {
  const { status, model, cut, usage } = grade;
  const total_tokens = tokensIn(usage);
  const { output_tokens, requests: attempts } = usage;
  return {
    ...(grade.status === "ok"
      ? { result: grade.verdict, status, reasoning: grade.reasoning, scores: grade.scores }
      : { result: "error" as const, status, error: grade.error }),
    ...(model && {
      model,
      usage: { input_tokens: total_tokens - output_tokens, output_tokens, total_tokens },
      attempts,
      cut,
    }),
  };
}

export async function gradeAssignments(
  panel: JudgePanel,
  assignments: readonly Assignment[],
  { concurrency, out, maxCostUsd = Infinity, maxRequests = Infinity, timeoutMs, signal, onProgress }: BatchOptions = {},
): Promise<JudgeReport> {
  const { unpriced } = panel;
  if (maxCostUsd < Infinity && unpriced.length > 0)
    throw new UsageError(`No price is known for ${unpriced.join(", ")}, so a cost limit cannot be kept.`);
  const throttle = new Throttle(concurrency);
  const store = out === undefined ? undefined : new VerdictStore(out);
  const usage = noUsage();
  let [done, asking] = [0, 0];
  let stop: JudgeReport["stop_reason"];
  let storageError: string | undefined;

  async function settle(assignment: Assignment): Promise<JudgeResult | JudgeSkip | undefined> {
    const { judge, stored } = assignment;
    const { conversation, hash, outcome } = readAssignment(assignment);
    const names = { custom_id: stored.custom_id, judge: judge.name };
    const identity = {
      ...names,
      conversation_id: stored.conversation_id,
      definition_hash: judge.definitionHash,
      contract_version: CONTRACT_VERSION,
      prompt_version: PROMPT_VERSION,
      sequence_hash: hash,
    };
    const earlier = !outcome && store?.find(identity, panel.modelsOf(judge.name));
    if (earlier) return { ...earlier, ...identity, reused: true };
    const grade = outcome
      ? { ...panel.secrets.data(outcome), usage: noUsage() }
      : await ask(judge, conversation as Conversation);
    if (!grade) return undefined;
    if (grade.status === "skipped") return { ...names, reason: grade.reason, why: grade.why };
    const result = { ...identity, ...fieldsOf(grade) };
    if (grade.status === "ok") keep(result);
    return result;
  }

  /** What is paid for stays in the report, and nothing more is bought that could not be kept. */
  function keep(result: JudgeResult): void {
    try {
      if (storageError === undefined) store?.add(result);
    } catch (error) {
      storageError = messageOf(error);
      stop = "storage";
    }
  }

  async function ask({ name }: EvalJudge, conversation: Conversation): Promise<Grade | undefined> {
    if (usage.requests + asking >= maxRequests) stop ??= "requests";
    if (usage.cost_usd >= maxCostUsd) stop ??= "cost";
    if (stop) return undefined;
    asking++;
    const grade = await panel.grade(name, conversation, { signal, timeoutMs, onRateLimit: throttle.slowDown });
    asking--;
    for (const [field, amount] of Object.entries(grade.usage)) usage[field as keyof RecipeUsage] += amount;
    return grade.status === "error" && grade.fault === "aborted" ? undefined : grade;
  }

  const settled = new Array<JudgeResult | JudgeSkip | undefined>(assignments.length).fill(undefined);
  const work = async ([index, assignment]: [number, Assignment]): Promise<void> => {
    settled[index] = await settle(assignment);
    onProgress?.(++done, assignments.length);
  };
  await throttle.each(assignments.entries(), work, () => signal?.aborted === true);
  const results = settled.filter((each) => each !== undefined && "result" in each);
  const skipped = settled.filter((each) => each !== undefined && "reason" in each);
  const counts = countResults(results, skipped.length, assignments.length);
  const stopped = counts.not_run > 0;
  const stop_reason = !stopped ? undefined : signal?.aborted ? "signal" : stop;
  return {
    schema_version: REPORT_VERSION,
    results,
    skipped,
    counts,
    stopped,
    stop_reason,
    storage_error: storageError,
    usage,
    unpriced,
  };
}

/** Grades each conversation with each judge. A fault of one judgement is in its result, and stops no other. */
export function judgeConversations(
  panel: JudgePanel,
  conversations: readonly StoredConversation[],
  options?: BatchOptions,
): Promise<JudgeReport> {
  return gradeAssignments(panel, assignAll(panel.judges, conversations), options);
}
