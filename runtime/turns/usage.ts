import type { Usage } from "@earendil-works/pi-ai";

/** What is spent by an agent and all its children, with retries, fallbacks and compaction. */
export interface RecipeUsage {
  requests: number;
  /** The requests that were stopped, whose tokens the provider may not have reported. */
  aborted_requests: number;
  /** Without the cached ones. */
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  /** By Pi's list of prices. */
  cost_usd: number;
}

export function noUsage(): RecipeUsage {
  return {
    requests: 0,
    aborted_requests: 0,
    input_tokens: 0,
    output_tokens: 0,
    cache_read_tokens: 0,
    cache_write_tokens: 0,
    cost_usd: 0,
  };
}

export function addTokens(sum: RecipeUsage, { input, output, cacheRead, cacheWrite, cost }: Usage): void {
  sum.input_tokens += input;
  sum.output_tokens += output;
  sum.cache_read_tokens += cacheRead;
  sum.cache_write_tokens += cacheWrite;
  // Pi lists a negative price for a model that routes to others.
  sum.cost_usd += Math.max(cost.total, 0);
}

export function tokensIn(usage: RecipeUsage): number {
  return usage.input_tokens + usage.output_tokens + usage.cache_read_tokens + usage.cache_write_tokens;
}
