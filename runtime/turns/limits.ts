import { UsageError } from "../errors.js";
import { type RecipeUsage, tokensIn } from "./usage.js";

/** For one prompt, over the agent and all its children. `Infinity` lifts a limit. */
export interface Limits {
  /** Requests to models. Default: 500. */
  requests?: number;
  /** Tokens in and out, cached ones included. Default: no limit. */
  tokens?: number;
  /** Default: no limit. */
  costUsd?: number;
  /** How many times in a row one call may fail in the same way. Default: 10. */
  repeatedFailures?: number;
}

interface LimitFailure {
  status: "failed";
  error: string;
  limit: keyof Limits;
}

const DEFAULTS: Required<Limits> = { requests: 500, tokens: Infinity, costUsd: Infinity, repeatedFailures: 10 };

/** Throws for a limit that is misspelt or no number, which would otherwise limit nothing. */
export function limitsFrom(given: Limits = {}, base = DEFAULTS): Required<Limits> {
  const names = Object.keys(DEFAULTS).join(", ");
  if (typeof given !== "object" || given === null) throw new UsageError(`"limits" must be an object with ${names}.`);
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(DEFAULTS, name)) throw new UsageError(`There is no limit "${name}". They are ${names}.`);
    const isWhole = name !== "costUsd";
    if (typeof value !== "number" || !(value > 0) || (isWhole && Math.floor(value) !== value))
      throw new UsageError(`"limits.${name}" must be a ${isWhole ? "whole " : ""}number above 0, not ${value}.`);
  }
  return { ...base, ...Object.fromEntries(entries) };
}

export function limitFailure(limit: keyof Limits, error: string): LimitFailure {
  return { status: "failed", error, limit };
}

/** The limit that has been passed. With `beforeRequest`, also one that leaves no room for another request. */
export function limitReached(
  usage: RecipeUsage,
  limits: Required<Limits>,
  beforeRequest: boolean,
): LimitFailure | undefined {
  const rows = [
    ["requests", usage.requests, `${limits.requests} request${limits.requests === 1 ? "" : "s"}`],
    ["tokens", tokensIn(usage), `${limits.tokens} tokens`],
    ["costUsd", usage.cost_usd, `$${limits.costUsd}`],
  ] as const;
  const row = rows.find(([name, spent]) => (beforeRequest ? spent >= limits[name] : spent > limits[name]));
  return row && limitFailure(row[0], `The turn reached its limit of ${row[2]}.`);
}
