// Reads a session file, and writes nothing. Pi's own reader skips a damaged line, and with it all that came before.

import { readFileSync, statSync } from "node:fs";
import { CURRENT_SESSION_VERSION, type FileEntry, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { ConversationError, messageOf } from "../errors.js";
import { isRecord } from "../mcp/json.js";
import { recordOf } from "./records.js";

/** Before this, entries had no ids, so nothing can be added without writing the file anew. */
const OLDEST_VERSION = 2;

interface ParsedFile {
  /** With the header first. Empty for an empty file. */
  entries: FileEntry[];
  bytes: number;
  endsInNewline: boolean;
}

function* linesOf(bytes: Buffer): Generator<string> {
  const decoder = new TextDecoder();
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(0x0a, start) + 1 || bytes.length;
    yield decoder.decode(bytes.subarray(start, end));
    start = end;
  }
}

function jsonOf(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function isBlocks(content: unknown): boolean {
  return content == null || (Array.isArray(content) && content.every(isRecord));
}

function isMessage(message: unknown): boolean {
  if (!isRecord(message) || typeof message.role !== "string") return false;
  const { role, content } = message;
  if (role === "user") return typeof content === "string" || isBlocks(content);
  return (role !== "assistant" && role !== "toolResult") || isBlocks(content);
}

function isEntry(value: unknown): value is SessionEntry {
  if (!isRecord(value) || typeof value.type !== "string" || typeof value.id !== "string") return false;
  if (value.type === "session" || (value.parentId !== null && typeof value.parentId !== "string")) return false;
  if (value.type === "message") return isMessage(value.message);
  const { replacement } = value;
  if (value.type !== "context_edit" || replacement === null) return true;
  return isRecord(replacement) && (typeof replacement.content === "string" || isBlocks(replacement.content));
}

/** Pi would follow a circle of parents for ever. There is none if each id is new, also among the parents so far. */
function isNewInRun(run: string, { id, parentId }: SessionEntry, named: Set<string>): boolean {
  if (named.add(`${run} ${parentId}`).has(`${run} ${id}`)) return false;
  named.add(`${run} ${id}`);
  return true;
}

function checkHeader(header: unknown, path: string): void {
  const isFolder = (cwd: unknown): boolean => cwd === undefined || typeof cwd === "string";
  if (!isRecord(header) || header.type !== "session" || typeof header.id !== "string" || !isFolder(header.cwd))
    throw new ConversationError("conversation_damaged", `${path} is not a session file: it does not begin as one.`);
  const version = Number(header.version ?? 1);
  if (version >= OLDEST_VERSION && version <= CURRENT_SESSION_VERSION) return;
  const fix = version < OLDEST_VERSION ? "Open it once in pi, which converts it." : "It needs a later Pi.";
  throw new ConversationError("conversation_version", `${path} is a session of version ${version}. ${fix}`);
}

function bytesOf(path: string): Buffer {
  try {
    // A pipe or a device might never end.
    if (!statSync(path).isFile()) throw new Error("it is not a file");
    return readFileSync(path);
  } catch (error) {
    throw new ConversationError("conversation_unreadable", `${path} cannot be read: ${messageOf(error)}.`);
  }
}

/** A line that was cut short is passed over, if it is the last or if the lines after it do not build on it. */
export function parseSessionFile(path: string): ParsedFile {
  const bytes = bytesOf(path);
  const endsInNewline = bytes.length === 0 || bytes.at(-1) === 0x0a;
  const damaged = (line: number, fault: string): Error =>
    new ConversationError(
      "conversation_damaged",
      `${path} is damaged at line ${line}: ${fault}. It was left as it is. A copy of the lines before that one can be continued.`,
    );
  const entries: FileEntry[] = [];
  const ids = new Set<string>();
  const namedByRuns = new Set<string>();
  let number = 0;
  let unread: number | undefined;
  for (const line of linesOf(bytes)) {
    number++;
    if (!line.trim()) continue;
    const value = jsonOf(line);
    if (entries.length === 0) checkHeader(value, path);
    else if (value === undefined) {
      unread ??= number;
      continue;
    } else {
      if (!isEntry(value) || ids.has(value.id)) throw damaged(number, "it is not an entry of a session");
      if (value.parentId !== null && !ids.has(value.parentId))
        throw unread ? damaged(unread, "it is not JSON") : damaged(number, "the entry before it is missing");
      const record = recordOf(value);
      if (record?.kind === "entry" && !(isEntry(record.entry) && isNewInRun(record.run, record.entry, namedByRuns)))
        throw damaged(number, "it is not an entry of a session");
      ids.add(value.id);
      unread = undefined;
    }
    entries.push(value as FileEntry);
  }
  if (unread && (endsInNewline || unread < number)) throw damaged(unread, "it is not JSON");
  if (entries.length === 0 && bytes.length > 0) checkHeader(undefined, path);
  return { entries, bytes: bytes.length, endsInNewline };
}
