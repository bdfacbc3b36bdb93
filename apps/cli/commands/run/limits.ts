import { UsageError } from "../../../../bindings/shared/errors.js";
import type { RecipeRunResult } from "../../../../runtime/session/types.js";
import type { Limits } from "../../../../runtime/turns/limits.js";
import type { Flags, Values } from "../../terminal/command.js";

export const LIMIT_FLAGS = {
  "max-requests": { type: "string", value: "N", help: "fail after this many requests, by all agents (default: 500)" },
  "max-tokens": { type: "string", value: "N", help: "fail after this many tokens, in and out (default: none)" },
  "max-cost": { type: "string", value: "USD", help: "fail after spending this much (default: none)" },
  "max-repeats": { type: "string", value: "N", help: "fail once a call has failed the same way N times (default: 10)" },
} as const satisfies Flags;

const FLAG_OF: Record<keyof Limits, keyof typeof LIMIT_FLAGS> = {
  requests: "max-requests",
  tokens: "max-tokens",
  costUsd: "max-cost",
  repeatedFailures: "max-repeats",
};

export function limitsOf(values: Values<typeof LIMIT_FLAGS>): Limits {
  const entries = Object.entries(FLAG_OF).map(([limit, flag]) => {
    const given = values[flag];
    if (given === undefined) return [limit, undefined];
    if (given === "none") return [limit, Infinity];
    const [number, isWhole] = [Number(given), limit !== "costUsd"];
    if (number > 0 && (isWhole ? Number.isInteger(number) : Number.isFinite(number))) return [limit, number];
    throw new UsageError(`--${flag} takes a ${isWhole ? "whole " : ""}number above 0, or "none"`);
  });
  return Object.fromEntries(entries);
}

export function withLimitAdvice(result: RecipeRunResult): RecipeRunResult {
  const { limit, error } = result;
  return limit ? { ...result, error: `${error}\n--${FLAG_OF[limit]} sets that limit.` } : result;
}
