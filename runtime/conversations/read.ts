// A stored conversation as data, for replays and graders.

import type { AgentMessage } from "@earendil-works/pi-agent-core";
import {
  buildSessionProjection,
  type SessionEntry,
  type SessionHeader,
  SessionManager,
} from "@earendil-works/pi-coding-agent";
import { ConversationError } from "../errors.js";
import type { AgentRunSummary } from "../subagents/types.js";
import { restoreResults } from "./calls.js";
import { Journal } from "./journal.js";
import { parseSessionFile } from "./parse.js";
import { recordOf, type StoredRecord } from "./records.js";

export interface StoredRun {
  summary: AgentRunSummary;
  /** `root`, or the id of a run. */
  parent: string;
  messages: AgentMessage[];
}

export interface StoredConversation {
  /** Pi's id of the session. */
  id: string;
  cwd: string;
  /** A session that only Pi has written has neither. */
  recipe?: string;
  agent?: string;
  /** The root's, on the current branch, with all that a compaction has replaced. */
  messages: AgentMessage[];
  runs: StoredRun[];
  /** What we have added to the session, but for the children's entries. */
  records: StoredRecord[];
}

function messagesOf(branch: SessionEntry[]): AgentMessage[] {
  const whole = branch.filter(({ type }) => type !== "compaction");
  return buildSessionProjection(whole.map((entry, index) => ({ ...entry, parentId: whole[index - 1]?.id ?? null })))
    .messages;
}

/** Reads a session file of ours or of Pi. It writes nothing, and throws a `ConversationError` for one that is damaged. */
export function readConversation(file: string): StoredConversation {
  const { entries } = parseSessionFile(file);
  if (entries.length === 0) throw new ConversationError("conversation_damaged", `${file} is empty.`);
  const { id, cwd = "" } = entries[0] as SessionHeader;
  const branch = SessionManager.inMemory(cwd, undefined, entries).getBranch();
  restoreResults(branch);
  const journal = new Journal(branch, cwd, () => {});
  const runs = [...journal.runs].map(([run, { summary, parent }]) => ({
    summary,
    parent,
    messages: messagesOf(journal.transcriptOf(run).getBranch()),
  }));
  const records = branch.flatMap((entry) => recordOf(entry) ?? []).filter(({ kind }) => kind !== "entry");
  const { recipe, agent } = journal.identity ?? {};
  return { id, cwd, recipe, agent, messages: messagesOf(branch), runs, records };
}
