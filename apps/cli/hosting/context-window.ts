// How much a local model takes, and how Pi is told so.

/** An entry of `/models`. Only `id` is standard. */
export interface ListedModel {
  id: string;
  /** vLLM and SGLang. */
  max_model_len?: unknown;
  /** llama.cpp: what it was started with, and what the model was trained for. */
  meta?: { n_ctx?: unknown; n_ctx_train?: unknown };
  context_length?: unknown;
  context_window?: unknown;
  max_completion_tokens?: unknown;
}

interface Sizes {
  contextWindow: number;
  maxTokens: number;
  compaction: { reserveTokens: number; keepRecentTokens: number };
}

const ASSUMED_CONTEXT = 128_000;
const LONGEST_REPLY = 16_384;
const MOST_KEPT = 20_000;
/** Pi keeps this much of each context free, in case it has counted too few tokens. */
const PI_MARGIN = 4096;

function firstCount(...values: unknown[]): number | undefined {
  return values.find((value): value is number => Number.isInteger(value) && (value as number) > 0);
}

/** A quarter of a small context is for the reply. With Pi's defaults, it would be compacted after each turn. */
export function sizesOf(listed: ListedModel | undefined, given: number | undefined): Sizes {
  const { max_model_len, meta, context_length, context_window, max_completion_tokens } = listed ?? {};
  const context =
    firstCount(given, max_model_len, meta?.n_ctx, context_length, context_window, meta?.n_ctx_train) ?? ASSUMED_CONTEXT;
  const quarter = Math.ceil(context / 4);
  const maxTokens = Math.min(quarter, LONGEST_REPLY, firstCount(max_completion_tokens) ?? LONGEST_REPLY);
  return {
    // That margin would leave a small model no room to answer, so it is cut to an eighth.
    contextWindow: context + Math.max(0, PI_MARGIN - Math.ceil(context / 8)),
    maxTokens,
    compaction: { reserveTokens: PI_MARGIN + maxTokens, keepRecentTokens: Math.min(quarter, MOST_KEPT) },
  };
}
