// Matchers: the gate of a judge, and the `must` and `must_not` of a row.

import { createContext, Script } from "node:vm";
import { type Json, type Matcher, type MatchFields, RecipeError } from "recipe-check";
import { messageOf } from "../errors.js";
import { type Conversation, canonicalJson, isObject } from "./conversation.js";
import { maskLookalikes } from "./lookalikes.js";

/** `why` is for people: which item matched, or which field missed. */
export interface MatchOutcome {
  holds: boolean;
  why: string;
}

type Item = Record<string, unknown>;

/** A platform keeps no more of a tool's result for its gates. */
const RESULT_BYTES = 4096;
const REGEX_MS = 2000;
const SHOWN_UNITS = 80;
const BY_SUBSTRING = /^(text|comments)$|^(args|result|attributes)\./;
const REGEX_LITERAL = /^\/(.*)\/([^/]*)$/s;

function refuse(problem: string): never {
  throw new RecipeError("matcher_failed", problem);
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : canonicalJson(value);
}

/** It is masked before it is cut, since the start of a token no longer looks like one. */
function shown(value: unknown, path = ""): string {
  const [masked] = Object.values(maskLookalikes({ [path]: value }));
  const text = canonicalJson(masked);
  return text.length > SHOWN_UNITS ? `${text.slice(0, SHOWN_UNITS).toWellFormed()}…` : text;
}

function itemsOf(conversation: Conversation, isWhole: boolean): Record<Matcher["event"], Item[]> {
  const { trajectory, system_instructions: text, feedback_events: feedback = [] } = conversation;
  const results = new Map(
    trajectory.flatMap((each) => (each.type === "tool_result" ? [[each.tool_call_id, each]] : [])),
  );
  const [message, tool]: [Item[], Item[]] = [[], []];
  const agent = "agent";
  let turn = 0;
  for (const event of trajectory) {
    const ordinal = message.length + tool.length;
    if (event.type === "message") {
      if (event.role === "user") turn++;
      message.push({ role: event.role, text: event.content, ordinal, turn, agent, ref: `trajectory-${ordinal}` });
    } else if (event.type === "tool_call" && (isWhole || results.has(event.id))) {
      const answer = results.get(event.id);
      const result = answer?.error ? answer.error.message : answer?.content;
      const status = answer && (answer.error ? "error" : "ok");
      const truncated = !isWhole && result !== undefined && Buffer.byteLength(asText(result)) > RESULT_BYTES;
      const { name, arguments: args = {}, id: ref } = event;
      tool.push({ name, args, result, status, truncated, ordinal, turn, agent, ref });
    }
  }
  const ordinal = message.length + tool.length;
  if (text !== undefined) message.push({ role: "system", text, ordinal, turn: 0, agent, ref: `system-${ordinal}` });
  return { message, tool, feedback };
}

/** A key that spells the whole rest of the path wins. A list on the way stands for each of its members. */
function valuesAt(value: unknown, path: string): unknown[] {
  if (Array.isArray(value)) return value.flatMap((member) => valuesAt(member, path));
  if (!isObject(value)) return [];
  if (Object.hasOwn(value, path)) return value[path] === undefined ? [] : [value[path]];
  const dot = path.indexOf(".");
  const key = path.slice(0, dot);
  return dot >= 0 && Object.hasOwn(value, key) ? valuesAt(value[key], path.slice(dot + 1)) : [];
}

function regexOf(literal: string, body: string, flags: string): RegExp {
  if (!/^[imsu]*$/.test(flags) || new Set(flags).size < flags.length)
    refuse(`${shown(literal)} is read as a regex, whose flags must be distinct letters of "imsu".`);
  const others = flags.replace("u", "");
  try {
    return new RegExp(body, `${others}v`);
  } catch {
    try {
      return new RegExp(body, `${others}u`);
    } catch (error) {
      refuse(`${messageOf(error)}.`);
    }
  }
}

function meets(value: unknown, target: Json, path: string): boolean {
  if (Array.isArray(target)) return target.some((choice) => meets(value, choice, path));
  if (typeof target !== "string") return canonicalJson(value) === canonicalJson(target);
  const [, body, flags = ""] = REGEX_LITERAL.exec(target) ?? [];
  if (body !== undefined) {
    const regex = regexOf(target, body, flags);
    return value !== null && regex.test(asText(value));
  }
  if (typeof value !== "string") return false;
  return BY_SUBSTRING.test(path) ? value.toLowerCase().includes(target.toLowerCase()) : value === target;
}

/** The index of the first field that the item misses, or -1. */
function firstMiss(fields: [string, Json][], item: Item): number {
  return fields.findIndex(([path, target]) => {
    if (path === "event") refuse('"event" stands beside "match", not inside it.');
    return !valuesAt(item, path).some((value) => meets(value, target, path));
  });
}

function hasRegex(target: Json): boolean {
  return Array.isArray(target) ? target.some(hasRegex) : typeof target === "string" && REGEX_LITERAL.test(target);
}

let sandbox: { context: { work?: () => unknown }; script: Script } | undefined;

/** A regex can take for ever, and only `vm` can stop one. */
function inTime<Result>(matches: MatchFields[], work: () => Result): Result {
  if (!matches.some((fields) => Object.values(fields).some(hasRegex))) return work();
  sandbox ??= { context: createContext({}), script: new Script("work()") };
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: REGEX_MS });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    refuse(`A regex took over ${REGEX_MS / 1000} seconds on this conversation.`);
  } finally {
    sandbox.context.work = undefined;
  }
}

/** Whether one value has all the fields. */
export function matchesFields(fields: MatchFields | undefined, item: Record<string, unknown>): boolean {
  return !fields || inTime([fields], () => firstMiss(Object.entries(fields), item) < 0);
}

const NOUNS = { message: "message", tool: "tool call", feedback: "feedback" };

function describeFields(fields: [string, Json][]): string {
  return fields.map(([path, target]) => `${path}: ${shown(target, path)}`).join(" and ");
}

/** `isOpen`: a result that is too long to read might have matched. */
function tryMatcher({ event, match = {} }: Matcher, items: Item[]): MatchOutcome & { isOpen?: boolean } {
  const noun = NOUNS[event];
  const fields = Object.entries(match);
  const readable = fields.filter(([path]) => event !== "tool" || !/^result(\.|$)/.test(path));
  let nearest: { item: Item; miss: number } | undefined;
  let isOpen = false;
  for (const item of items) {
    const isUnread = item.truncated === true && readable.length < fields.length;
    const miss = firstMiss(isUnread ? readable : fields, item);
    if (isUnread) isOpen ||= miss < 0;
    else if (miss < 0)
      return { holds: true, why: fields.length ? `a ${noun} has ${describeFields(fields)}` : `there is a ${noun}` };
    else if (miss >= (nearest?.miss ?? 0)) nearest = { item, miss };
  }
  if (!nearest) return { holds: false, why: `there is no ${noun} to match`, isOpen };
  const missed = fields[nearest.miss] as [string, Json];
  const [found] = valuesAt(nearest.item, missed[0]);
  const met = nearest.miss > 0 ? ` with ${describeFields(fields.slice(0, nearest.miss))}` : "";
  const instead = found === undefined ? `no ${missed[0]}` : shown(found, missed[0]);
  return { holds: false, why: `no ${noun}${met} has ${describeFields([missed])} (the last has ${instead})`, isOpen };
}

/**
 * Whether any of the matchers holds; with none, it does. Where that cannot be told, it throws `matcher_failed`.
 * With `whole`, results of any length are read and a call with no result counts, unlike in a judge's gate.
 */
export function matchConversation(
  matchers: readonly Matcher[],
  conversation: Conversation,
  { whole = false } = {},
): MatchOutcome {
  if (matchers.length === 0) return { holds: true, why: "there is no condition" };
  const items = itemsOf(conversation, whole);
  return inTime(
    matchers.map(({ match }) => match ?? {}),
    () => {
      const misses = [];
      for (const matcher of matchers) {
        const outcome = tryMatcher(matcher, items[matcher.event]);
        if (outcome.holds) return outcome;
        misses.push(outcome);
      }
      if (misses.some(({ isOpen }) => isOpen))
        refuse(`A tool's result is over ${RESULT_BYTES} bytes, which is too long to be matched.`);
      return { holds: false, why: misses.map(({ why }) => why).join("; ") };
    },
  );
}
