import { isDeepStrictEqual } from "node:util";
import { createContext, Script } from "node:vm";
import { messageOf, NodeFailure } from "./errors.js";
import { isRecord } from "./values.js";

export interface Comparison {
  path: string;
  operator: string;
  value?: unknown;
}

const GROUPS = ["all", "any", "none"] as const;
export type Assertion = Comparison | Partial<Record<(typeof GROUPS)[number], Assertion[]>>;

const MATCH_MS = 5000;
const MATCH = new Script("new RegExp(pattern).test(text)");
let operands: object | undefined;

/** A regex can take years, and no signal is heard meanwhile, so it runs with a limit. */
export function matches(text: string, pattern: string): boolean {
  operands ??= createContext();
  try {
    return MATCH.runInContext(Object.assign(operands, { pattern, text }), { timeout: MATCH_MS });
  } catch (error) {
    throw new NodeFailure("unknown", `The regex ${pattern} gave no answer: ${messageOf(error)}.`);
  }
}

type Test = (actual: unknown, expected: unknown) => boolean;

const ordered = (test: (actual: number, expected: number) => boolean): Test => {
  return (actual, expected) => typeof actual === "number" && typeof expected === "number" && test(actual, expected);
};
const hasItem: Test = (list, item) => Array.isArray(list) && list.some((each) => isDeepStrictEqual(each, item));
const contains: Test = (actual, part) =>
  typeof actual === "string" ? actual.includes(String(part)) : hasItem(actual, part);

const TESTS: Record<string, Test> = {
  exists: (actual) => actual !== undefined,
  not_null: (actual) => actual !== undefined && actual !== null,
  truthy: (actual) => Boolean(actual),
  falsy: (actual) => !actual,
  eq: (actual, expected) => actual === expected,
  ne: (actual, expected) => actual !== expected,
  neq: (actual, expected) => actual !== expected,
  deep_eq: isDeepStrictEqual,
  one_of: (actual, choices) => hasItem(choices, actual),
  contains,
  not_contains: (actual, part) => !contains(actual, part),
  matches: (actual, pattern) => matches(String(actual ?? ""), String(pattern)),
  gt: ordered((a, b) => a > b),
  gte: ordered((a, b) => a >= b),
  lt: ordered((a, b) => a < b),
  lte: ordered((a, b) => a <= b),
};

function lengthOf(value: unknown): number | undefined {
  if (typeof value === "string" || Array.isArray(value)) return value.length;
  return isRecord(value) ? Object.keys(value).length : undefined;
}

/** An assertion that the core has judged, with its defaults and without what does not count. */
export function assertionFrom(written: unknown): Assertion {
  const given = written as Partial<Comparison> & Record<string, unknown[] | undefined>;
  const group = GROUPS.find((name) => given[name]);
  if (group) return { [group]: given[group]?.map(assertionFrom) };
  return { path: given.path ?? "$", operator: given.operator as string, value: given.value };
}

export function holds(assertion: Assertion, read: (path: string) => unknown): boolean {
  if (!("operator" in assertion)) {
    const { all, any, none } = assertion;
    const test = (member: Assertion): boolean => holds(member, read);
    return all?.every(test) ?? any?.some(test) ?? !none?.some(test);
  }
  const { path, operator, value } = assertion;
  const name = operator.replace(/^length_/, "");
  const actual = name === operator ? read(path) : lengthOf(read(path));
  return (name === operator || actual !== undefined) && TESTS[name]?.(actual, value) === true;
}
