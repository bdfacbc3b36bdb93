// The form in which judges see a conversation, and how other forms become it.

import { createHash } from "node:crypto";
import type { AgentMessage } from "@earendil-works/pi-agent-core";
import { type ConversationEvent, type Json, type JsonObject, RecipeError } from "recipe-check";

export interface Conversation {
  trajectory: ConversationEvent[];
  system_instructions?: string;
  /** Gates see these, and models do not. */
  feedback_events?: JsonObject[];
}

type Fields = Record<string, unknown>;

const MOST_EVENTS = 20_000;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

/** JavaScript itself puts the keys that are integers first. */
export function canonicalJson(data: unknown, indent?: number): string {
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify(data, sorted, indent);
}

export function sequenceHash({ trajectory, system_instructions }: Conversation): string {
  const evidence = canonicalJson({ system_instructions: system_instructions ?? null, trajectory });
  return createHash("sha256").update(evidence).digest("hex");
}

function parsedIfJson(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** A platform exports records with a `role`, and tool calls inside the assistant's. */
function fromExport(records: unknown[]): Fields[] {
  const names = new Map<unknown, unknown>();
  return records.filter(isObject).flatMap((record): Fields[] => {
    const { role, content, timestamp, tool_calls: calls, tool_call_id } = record;
    const time = timestamp == null ? {} : { timestamp };
    const message = { type: "message", role, content, ...time };
    if (role === "user") return [message];
    if (role === "tool") {
      const name = names.has(tool_call_id) ? { name: names.get(tool_call_id) } : {};
      const outcome =
        record.ok === false
          ? { error: { type: "ToolError", message: content } }
          : content !== undefined && { content: parsedIfJson(content) };
      return [{ type: "tool_result", tool_call_id, ...name, ...outcome, ...time }];
    }
    if (role !== "assistant") return [];
    const called = (Array.isArray(calls) ? calls : []).map((call) => {
      const { id, name, args } = call ?? {};
      names.set(id, name);
      return { type: "tool_call", id, name, ...(args != null && { arguments: parsedIfJson(args) }), ...time };
    });
    return content ? [message, ...called] : called;
  });
}

function faultIn(event: unknown, called: Set<unknown>, seen: Set<string>): string | undefined {
  if (!isObject(event)) return "is not an object";
  const { type, timestamp, id, name, error } = event;
  if (
    timestamp !== undefined &&
    !(typeof timestamp === "string" && TIMESTAMP.test(timestamp) && Date.parse(timestamp) > -Infinity)
  )
    return 'has a "timestamp" that is not like 2026-01-31T12:00:00Z';
  if (type === "message") {
    if (event.role !== "user" && event.role !== "assistant") return 'has a "role" that is not "user" or "assistant"';
    return typeof event.content === "string" ? undefined : 'has a "content" that is not a string';
  }
  if (type === "tool_call") {
    if (!isText(id) || !isText(name)) return 'needs an "id" and a "name"';
    if (seen.has(id)) return `repeats the call id ${JSON.stringify(id)}`;
    seen.add(id);
    return event.arguments === undefined || isObject(event.arguments)
      ? undefined
      : 'has "arguments" that are not an object';
  }
  if (type !== "tool_result") return 'has a "type" that is not "message", "tool_call" or "tool_result"';
  if (!called.has(event.tool_call_id)) return 'has a "tool_call_id" that no call has';
  if (name !== undefined && typeof name !== "string") return 'has a "name" that is not a string';
  const isSound = isObject(error) && typeof error.type === "string" && typeof error.message === "string";
  return error === undefined || isSound ? undefined : 'has an "error" without the strings "type" and "message"';
}

function refuse(problem: string): never {
  throw new RecipeError("conversation_invalid", `The conversation cannot be graded: ${problem}.`);
}

/** Takes events, or a platform's export. What breaks the contract throws `conversation_invalid`. */
export function readConversation(given: {
  trajectory: unknown;
  system_instructions?: unknown;
  feedback_events?: unknown;
}): Conversation {
  const { trajectory: records, system_instructions: instructions, feedback_events: feedback } = given;
  if (!Array.isArray(records)) refuse('"trajectory" is not a list');
  if (instructions != null && typeof instructions !== "string") refuse('"system_instructions" is not a string');
  if (feedback != null && !(Array.isArray(feedback) && feedback.every(isObject)))
    refuse('"feedback_events" is not a list of objects');
  const isExport = records.some((each) => typeof each?.role === "string" && each.type === undefined);
  const events: Fields[] = isExport ? fromExport(records) : records;
  if (events.length > MOST_EVENTS) refuse(`it has over ${MOST_EVENTS} events`);
  const called = new Set(events.filter((event) => event?.type === "tool_call").map(({ id }) => id));
  const seen = new Set<string>();
  for (const [index, event] of events.entries()) {
    const fault = faultIn(event, called, seen);
    if (fault) refuse(`event ${index + 1} ${fault}`);
  }
  return {
    trajectory: events as ConversationEvent[],
    ...(isText(instructions) && { system_instructions: instructions }),
    ...(feedback != null && { feedback_events: feedback as JsonObject[] }),
  };
}

function textOf(content: string | { type: string; text?: string }[] | null): string {
  if (typeof content === "string") return content;
  return (content ?? []).flatMap(({ type, text }) => (type === "text" ? [text] : [])).join("\n");
}

/**
 * Pi's messages, without reasoning, images and the system prompt. Some servers use a call's id again, so a repeat gets
 * a number. `idPrefix` keeps apart the calls of several agents.
 */
export function eventsOfMessages(
  messages: readonly AgentMessage[],
  { idPrefix = "", timestamps }: { idPrefix?: string; timestamps?: readonly string[] } = {},
): ConversationEvent[] {
  const uses = new Map<string, number>();
  const idOf = (id: string): string => idPrefix + id + ((uses.get(id) ?? 0) > 1 ? `#${uses.get(id)}` : "");
  const records = messages.map((message, index): Fields => {
    const timestamp = timestamps?.[index];
    if (message.role === "user") return { role: "user", content: textOf(message.content), timestamp };
    if (message.role === "toolResult") {
      const { toolCallId, content, isError } = message;
      return { role: "tool", tool_call_id: idOf(toolCallId), content: textOf(content), ok: !isError, timestamp };
    }
    if (message.role !== "assistant") return {};
    const tool_calls = (message.content ?? []).flatMap((part) => {
      if (part.type !== "toolCall") return [];
      uses.set(part.id, (uses.get(part.id) ?? 0) + 1);
      return [{ id: idOf(part.id), name: part.name, args: part.arguments as Json }];
    });
    return { role: "assistant", content: textOf(message.content), tool_calls, timestamp };
  });
  return fromExport(records) as ConversationEvent[];
}
