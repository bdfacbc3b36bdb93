// The packed requests of our own bindings. docs/architecture.md has the format.

import { Char, code } from "../base/chars";
import { JsonWriter } from "../base/json-writer";
import { MAX_FILE_BYTES, MAX_TOTAL_BYTES } from "../base/limits";
import { rewindSuggestionWork } from "../base/suggest";
import { Operation } from "../features/operation";
import { Entry } from "../snapshot/entry";
import { Snapshot } from "../snapshot/snapshot";
import { parseJson } from "../syntax/json";
import { startOperation } from "./operations";
import { OptionReader } from "./options";
import { addRecords, MALFORMED_REQUEST, Records } from "./records";

/** Wasm memory never shrinks, so a binding drops an instance that has needed more than this. */
const LARGE_OPERATION_BYTES: usize = 64 << 20;

/** Room for the replies to most batches. */
const BATCH_REPLY_BYTES = 1 << 18;

/** The operation that waits for the rest of a directory. */
let waiting: Operation | null = null;

export function isWaiting(): bool {
  return waiting !== null;
}

export function abandonOperation(): void {
  waiting = null;
}

/** Begins an operation, or supplies the one that is waiting, and takes it as far as it can go. */
export function exchange(records: Records, length: usize): JsonWriter {
  const resumed = waiting;
  waiting = null;
  if (!resumed) {
    records.next();
    return records.kind === code("B") ? batch(records) : begin(records);
  }
  resumed.request.refusal = addRecords(resumed.request.snapshot, records);
  resumed.request.snapshot.resume(length);
  return advance(resumed);
}

/** Answers whole requests one after another. Each gives back its memory, and only its reply is kept. */
function batch(records: Records): JsonWriter {
  const replies = new JsonWriter(BATCH_REPLY_BYTES).object().key("ok").array();
  const out = replies.out;
  let isLarge: bool = false;
  for (let isFirst = true; isFirst || records.next(); isFirst = false) {
    if (records.broken || records.kind !== code("B")) return refusal(MALFORMED_REQUEST);
    if (!isFirst) out.byte(Char.Comma);
    const memoryUsed = arenaSize();
    const request = records.inner();
    request.next();
    const reply = begin(request).out;
    abandonOperation();
    if (arenaSize() > LARGE_OPERATION_BYTES) isLarge = true;
    const memoryAfter = arenaSize();
    out.bytes(reply.start, reply.start + <usize>reply.length);
    // The few times that the buffer doubles, it moves above this operation's memory, which then has to stay.
    if (arenaSize() === memoryAfter) rewindArena(memoryUsed);
  }
  if (records.broken) return refusal(MALFORMED_REQUEST);
  replies.endArray();
  return (isLarge ? replies.key("isLarge").boolean(true) : replies).endObject();
}

/** The first record has been read. */
function begin(records: Records): JsonWriter {
  rewindSuggestionWork(0);
  if (records.broken || records.kind !== code("Q") || !records.body("").isUtf8) return refusal(MALFORMED_REQUEST);
  const name = records.name;
  const input = parseJson(records.body("")).root;
  if (!records.next()) return refusal(MALFORMED_REQUEST);
  const snapshot = new Snapshot(records.kind === code("R"));
  const request = new OptionReader(records.body(""), records.name).request(input, snapshot);
  if (request.refusal === null) request.refusal = addRecords(snapshot, records);
  const operation = request.refusal === null ? startOperation(name, request) : null;
  return operation ? advance(operation) : refusal(request.refusal!);
}

function advance(operation: Operation): JsonWriter {
  const request = operation.request;
  const reply = new JsonWriter().object().key("ok");
  if (request.refusal === null) operation.advance(reply);
  if (request.snapshot.isIncomplete) {
    waiting = operation;
    return wantsOf(request.snapshot);
  }
  return request.refusal === null ? ended(reply) : refusal(request.refusal!);
}

function refusal(reason: string): JsonWriter {
  return ended(new JsonWriter().object().field("refused", reason));
}

function ended(reply: JsonWriter): JsonWriter {
  if (arenaSize() > LARGE_OPERATION_BYTES) reply.key("isLarge").boolean(true);
  return reply.endObject();
}

function wantsOf(snapshot: Snapshot): JsonWriter {
  const json = new JsonWriter().object().key("wants").object();
  json.key("folders").strings(pathsOf(snapshot.wants.filter((entry: Entry): bool => entry.isFolder)));
  json.key("files").strings(pathsOf(snapshot.wants.filter((entry: Entry): bool => entry.isFile)));
  json.key("fileLimit").integer(MAX_FILE_BYTES);
  return json
    .key("budget")
    .integer(MAX_TOTAL_BYTES - snapshot.bytesRead)
    .endObject()
    .endObject();
}

function pathsOf(entries: Entry[]): string[] {
  return entries.map<string>((entry: Entry): string => entry.spelling);
}
