// The calls of an agent's last reply that still lack their true result. All is read from the session's entries, so it is
// the same after a restart. A call that waits has a placeholder for a result, which one of Pi's edits later replaces.

import type { AgentToolResult } from "@earendil-works/pi-agent-core";
import type { AssistantMessage, ToolCall, ToolResultMessage } from "@earendil-works/pi-ai";
import type { SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import { type CallRecord, RECORD_TYPE, recordOf, stamped } from "./records.js";
import { errorResult, OUTCOME_UNKNOWN, placeholderFor } from "./wording.js";

interface Placed {
  id: string;
  message: ToolResultMessage;
}

interface CallState {
  call: ToolCall;
  record?: CallRecord;
  result?: Placed;
  /** Its result is a placeholder, or will be one. */
  isHeld?: boolean;
}

export type OpenCall = Required<Omit<CallState, "isHeld">>;
export type Result = AgentToolResult<unknown> & { isError?: boolean };

function isReply(entry: SessionEntry): entry is SessionEntry & { message: AssistantMessage } {
  if (entry.type !== "message" || entry.message.role !== "assistant") return false;
  return entry.message.stopReason !== "aborted" && entry.message.stopReason !== "error";
}

export function noteCall(manager: SessionManager, record: CallRecord): void {
  manager.appendCustomEntry(RECORD_TYPE, stamped(record));
}

/** The last reply that a model completed, the state of its calls, and whether anything has been said since. */
export function lastReply(manager: SessionManager): { reply?: AssistantMessage; calls: CallState[]; isLast: boolean } {
  const tail: SessionEntry[] = [];
  let entry = manager.getLeafEntry();
  for (; entry && !isReply(entry); entry = entry.parentId ? manager.getEntry(entry.parentId) : undefined)
    tail.push(entry);
  const reply = entry && isReply(entry) ? entry.message : undefined;
  const blocks = (reply?.content ?? []).filter((block) => block.type === "toolCall");
  const calls = new Map<string, CallState>(blocks.map((call) => [call.id, { call }]));
  const byResult = new Map<string, CallState>();
  let isLast = true;
  for (const later of tail.reverse()) {
    const record = recordOf(later);
    const message = later.type === "message" ? later.message : undefined;
    if (record?.kind === "call") {
      const state = calls.get(record.call);
      if (state) Object.assign(state, { record, isHeld: state.isHeld || record.state === "held" });
    } else if (message?.role === "toolResult") {
      const state = calls.get(message.toolCallId);
      if (!state) continue;
      state.result = { id: later.id, message };
      byResult.set(later.id, state);
    } else if (later.type === "context_edit") {
      const state = byResult.get(later.targetId);
      if (state) state.isHeld = false;
    } else if (later.type === "custom_message" || message?.role === "user") isLast = false;
  }
  return { reply, calls: [...calls.values()], isLast };
}

export function openCalls(manager: SessionManager): OpenCall[] {
  return lastReply(manager).calls.filter((state): state is OpenCall => Boolean(state.isHeld && state.result));
}

export function replaceResult(manager: SessionManager, { call, result: placed }: OpenCall, result: Result): void {
  const { content = [], details, isError = false } = result;
  manager.appendContextEdit(placed.id, { content });
  Object.assign(placed.message, { content, details, isError });
  noteCall(manager, { kind: "call", call: call.id, state: "done", result: { isError, details } });
}

/** Puts the true results in place of the placeholders, for extensions that read the entries, and for `isError`. */
export function restoreResults(branch: SessionEntry[]): void {
  const byCall = new Map<string, Placed>();
  const edits = new Map<string, object | null>();
  for (const entry of branch) {
    const record = recordOf(entry);
    if (entry.type === "context_edit") edits.set(entry.targetId, entry.replacement);
    else if (entry.type === "message" && entry.message.role === "toolResult")
      byCall.set(entry.message.toolCallId, { id: entry.id, message: entry.message });
    const placed = record?.kind === "call" && record.result && byCall.get(record.call);
    if (placed) Object.assign(placed.message, { details: undefined }, record.result, edits.get(placed.id));
  }
}

/** Gives a result to each call that a process left without one. What was being asked is asked again. */
export function repair(manager: SessionManager): void {
  const { calls, isLast } = lastReply(manager);
  // A call that needs approval runs alone, so none after it had begun.
  let wasWaiting = false;
  for (const { call, record, result, isHeld } of calls) {
    const hasStarted = record?.state === "started";
    if (record?.request?.reason === "tool_call" && !hasStarted && (isHeld || !result)) wasWaiting = true;
    if (result) {
      if (isHeld && hasStarted) replaceResult(manager, { call, record, result }, errorResult(OUTCOME_UNKNOWN));
      else if (isHeld && record?.state === "asking") noteCall(manager, { ...record, state: "held" });
      continue;
    }
    // A result must follow its call at once.
    if (!isLast) continue;
    const held: CallRecord | undefined =
      !hasStarted && (record || wasWaiting) ? { ...record, kind: "call", call: call.id, state: "held" } : undefined;
    if (held) noteCall(manager, held);
    const { content, details, isError = false } = held ? placeholderFor(held) : errorResult(OUTCOME_UNKNOWN);
    const whose = { toolCallId: call.id, toolName: call.name, timestamp: Date.now() };
    manager.appendMessage({ role: "toolResult", ...whose, content, details, isError } as ToolResultMessage);
  }
}
