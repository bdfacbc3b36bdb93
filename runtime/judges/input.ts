// Stored conversations: lines of upstream's JSONL, and Pi's session files.

import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type SessionHeader, SessionManager } from "@earendil-works/pi-coding-agent";
import type { Verdict } from "recipe-check";
import { restoreResults } from "../conversations/calls.js";
import { parseSessionFile } from "../conversations/parse.js";
import { messageOf, UsageError } from "../errors.js";
import { eventsOfMessages, isObject, isText, type readConversation } from "./conversation.js";
import { VERDICTS } from "./verdict.js";

export interface StoredConversation {
  custom_id: string;
  conversation_id: string;
  /** Its label, for a calibration. */
  expected?: Verdict;
  /** It is parsed anew when it is graded, so that a large input is never all in memory as objects. */
  read(): Parameters<typeof readConversation>[0];
}

/** A file's path, or what was read from elsewhere under a name. */
export type InputFile = string | { name: string; content: Uint8Array };

interface Line {
  place: string;
  parse(): Record<string, unknown>;
}

/** It drops a byte-order mark. */
const UTF8 = new TextDecoder("utf-8", { fatal: true });
const LINE_FEED = 0x0a;

function* linesOf(name: string, content: Uint8Array): Generator<Line> {
  for (let start = 0, number = 1; start < content.length; number++) {
    const end = content.indexOf(LINE_FEED, start) + 1 || content.length;
    const bytes = content.subarray(start, end);
    start = end;
    const place = `${name}:${number}`;
    const text = (): string => {
      try {
        return UTF8.decode(bytes);
      } catch {
        throw new UsageError(`${place}: this line is not UTF-8.`);
      }
    };
    const parse = (): Record<string, unknown> => {
      const json = text();
      try {
        const value: unknown = JSON.parse(json);
        if (isObject(value)) return value;
      } catch {
        // The parser's message would quote the line, which may hold a secret.
      }
      throw new UsageError(`${place}: this line is not a JSON object; each line must be a whole one.`);
    };
    if (isText(text())) yield { place, parse };
  }
}

/** The root agent's branch that ends in the last entry. The times of the entries count towards its hash. */
function sessionAt(path: string): { id: string; trajectory: unknown[] } {
  const { entries } = parseSessionFile(path);
  if (entries.length === 0) throw new UsageError(`${path} is empty.`);
  const { id, cwd = "" } = entries[0] as SessionHeader;
  const branch = SessionManager.inMemory(cwd, undefined, entries).getBranch();
  restoreResults(branch);
  const said = branch.filter((entry) => entry.type === "message");
  const [messages, timestamps] = [said.map(({ message }) => message), said.map(({ timestamp }) => timestamp)];
  return { id, trajectory: eventsOfMessages(messages, { timestamps }) };
}

function conversationOf({ place, parse }: Line, folder: string, isLabelled: boolean): StoredConversation {
  const { custom_id, conversation_id, trajectory, session_file: file, expected } = parse();
  const [own, other] = [custom_id ?? conversation_id ?? (isLabelled && place), conversation_id ?? custom_id ?? place];
  if (!isText(own) || !isText(other))
    throw new UsageError(`${place}: it needs a "custom_id" or a "conversation_id", as text.`);
  const label = VERDICTS.find((verdict) => verdict === expected);
  if (isLabelled && !label) throw new UsageError(`${place}: "expected" must be "pass", "fail" or "not_applicable".`);
  const ids = { custom_id: own, conversation_id: other, expected: label };
  if (Array.isArray(trajectory)) return { ...ids, read: () => parse() as { trajectory: unknown } };
  if (trajectory != null || !isText(file))
    throw new UsageError(`${place}: it needs a "trajectory", which is a list of events, or a "session_file".`);
  const read = () => ({ ...parse(), trajectory: sessionAt(resolve(folder, file)).trajectory });
  try {
    read();
  } catch (error) {
    throw new UsageError(`${place}: ${messageOf(error)}`);
  }
  return { ...ids, read };
}

function conversationsIn(file: InputFile, isLabelled: boolean): StoredConversation[] {
  const name = typeof file === "string" ? file : file.name;
  const content = typeof file === "string" ? readFileSync(file) : file.content;
  const lines = [...linesOf(name, content)];
  if (lines.length === 0) throw new UsageError(`${name} holds no conversation.`);
  if (lines[0]?.parse().type !== "session") return lines.map((line) => conversationOf(line, dirname(name), isLabelled));
  if (isLabelled) throw new UsageError(`${name} is a session, which has no label; name it in a row with "expected".`);
  if (typeof file !== "string") throw new UsageError(`${name} is a session, which can only be read from its file.`);
  return [{ custom_id: file, conversation_id: sessionAt(file).id, read: () => sessionAt(file) }];
}

/** One faulty line refuses them all, before anything is paid for. With `labelled`, each needs `expected` and no id. */
export function readConversations(files: readonly InputFile[], { labelled = false } = {}): StoredConversation[] {
  const all = files.flatMap((file) => conversationsIn(file, labelled));
  const ids = new Set<string>();
  for (const { custom_id } of all) {
    if (ids.has(custom_id))
      throw new UsageError(`Two conversations have the "custom_id" ${JSON.stringify(custom_id)}.`);
    ids.add(custom_id);
  }
  return all;
}
