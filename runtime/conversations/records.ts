// What we add to a session of Pi: custom entries, which Pi keeps and never shows to a model. This is a stored format.
// A change takes a new VERSION, and every earlier one must still open. The file imports nothing of Pi.

import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { ConversationError } from "../errors.js";
import type { InteractionOutcome } from "../interactions/types.js";
import type { AgentRunSummary } from "../subagents/types.js";
import type { UserRequest } from "./types.js";

export const RECORD_TYPE = "recipe-check";
const VERSION = 1;

export interface Identity {
  kind: "identity";
  recipe: string;
  agent: string;
  digest: string;
  /** Where the recipe was, for advice and for a replay. */
  dir: string;
  /** The real path of the workspace. */
  cwd?: string;
  ask: string[];
  pause: boolean;
}

/** The latest for a call is its state. It lies among the entries of the agent that called. */
export interface CallRecord {
  kind: "call";
  call: string;
  /** `asking`: in a dialog. `held`: its result is a placeholder. `done`: that has been replaced. */
  state: "asking" | "held" | "started" | "done";
  request?: UserRequest;
  /** The arguments to approve as JSON, which keeps the digits of large numbers. */
  json?: string;
  /** What a shell had printed when it was stopped at the `mcp call` of the request. */
  output?: string;
  /** The tool is to run again with the answer. These are the answers that it has had. */
  heard?: { message: string; outcome: InteractionOutcome }[];
  /** The tool meant to act on the answer, but may not be run again. */
  isCutOff?: boolean;
  /** The runs that a call of `agent` has set to work, in order. */
  runs?: string[];
  /** A credential in its arguments was not stored. */
  masked?: boolean;
  /** The parts of a result that Pi's edits cannot replace. */
  result?: { isError: boolean; details?: unknown };
}

export interface RunRecord {
  kind: "run";
  /** `root`, or a run. */
  parent: string;
  summary: AgentRunSummary;
  /** Prompts that it has not been given yet. */
  inbox: string[];
  midTurn: boolean;
}

export type StoredRecord =
  | Identity
  | CallRecord
  | RunRecord
  | { kind: "prompt"; text: string }
  | { kind: "answer"; request: UserRequest; outcome: InteractionOutcome; inDialog: boolean }
  /** An entry of a child's own session. */
  | { kind: "entry"; run: string; entry: SessionEntry }
  /** Whether the parent has yet to be told how the run ended. */
  | { kind: "owed"; run: string; owed: boolean }
  | { kind: "mcp_tools"; server: string; instructions: string; tools: unknown[] }
  /** `args` and `result` are JSON. */
  | { kind: "mcp_call"; tool: string; args: string; result?: string; error?: string };

/** The type of each field that a reader relies on. */
const FIELDS: Record<StoredRecord["kind"], Record<string, string>> = {
  identity: { recipe: "string", agent: "string", digest: "string", dir: "string", ask: "texts" },
  call: { call: "string", state: "string" },
  run: { parent: "string", summary: "object", inbox: "texts" },
  prompt: { text: "string" },
  answer: { request: "object", outcome: "object" },
  entry: { run: "string", entry: "object" },
  owed: { run: "string", owed: "boolean" },
  mcp_tools: { server: "string", tools: "object" },
  mcp_call: { tool: "string", args: "string" },
};
const STATES: unknown[] = ["asking", "held", "started", "done"];

function hasType(value: unknown, type: string): boolean {
  if (type === "texts") return Array.isArray(value) && value.every((item) => typeof item === "string");
  return value !== null && typeof value === type;
}

export function stamped(record: StoredRecord): object {
  return { version: VERSION, ...record };
}

/** Nothing for another's entry. One of ours that cannot be understood throws, as it may say that a call has run. */
export function recordOf(entry: SessionEntry): StoredRecord | undefined {
  if (entry.type !== "custom" || entry.customType !== RECORD_TYPE) return undefined;
  const data = (entry.data ?? {}) as Record<string, unknown>;
  if (Number(data.version) > VERSION)
    throw new ConversationError(
      "conversation_version",
      `The conversation has records of version ${data.version}, which need a later recipe-check.`,
    );
  const fields = Object.hasOwn(FIELDS, String(data.kind)) && FIELDS[data.kind as StoredRecord["kind"]];
  const isWhole = fields && Object.entries(fields).every(([key, type]) => hasType(data[key], type));
  if (data.version !== VERSION || !isWhole || (data.kind === "call" && !STATES.includes(data.state)))
    throw new ConversationError("conversation_damaged", `The conversation's entry ${entry.id} is damaged.`);
  return data as unknown as StoredRecord;
}

export function identityIn(branch: SessionEntry[]): Identity | undefined {
  return branch.map(recordOf).findLast((record) => record?.kind === "identity");
}
