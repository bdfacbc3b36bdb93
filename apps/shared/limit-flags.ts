// The flags that set the limits of a turn, for `run` and for `pi --recipe`.

import { UsageError } from "../../bindings/shared/errors.js";

export const LIMIT_FLAGS = {
  "max-requests": { type: "string", value: "N", help: "fail after this many requests, by all agents (default: 500)" },
  "max-tokens": { type: "string", value: "N", help: "fail after this many tokens, in and out (default: none)" },
  "max-cost": { type: "string", value: "USD", help: "fail after spending this much (default: none)" },
  "max-repeats": { type: "string", value: "N", help: "fail once a call has failed the same way N times (default: 10)" },
} as const;

const FLAG_OF = {
  requests: "max-requests",
  tokens: "max-tokens",
  costUsd: "max-cost",
  repeatedFailures: "max-repeats",
} as const;

type Limit = keyof typeof FLAG_OF;

/** A flag that was given with no value is `true`. */
export function limitsOf(values: { [Flag in keyof typeof LIMIT_FLAGS]?: string | boolean }): {
  [Name in Limit]?: number;
} {
  const entries = Object.entries(FLAG_OF).map(([limit, flag]) => {
    const given = values[flag];
    if (given === undefined) return [limit, undefined];
    if (given === "none") return [limit, Infinity];
    const [number, isWhole] = [Number(String(given)), limit !== "costUsd"];
    if (number > 0 && (isWhole ? Number.isInteger(number) : Number.isFinite(number))) return [limit, number];
    throw new UsageError(`--${flag} takes a ${isWhole ? "whole " : ""}number above 0, or "none"`);
  });
  return Object.fromEntries(entries);
}

export function withLimitAdvice<Ending extends { limit?: Limit; error?: string }>(ending: Ending): Ending {
  const { limit, error } = ending;
  return limit ? { ...ending, error: `${error}\n--${FLAG_OF[limit]} sets that limit.` } : ending;
}
