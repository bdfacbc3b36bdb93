// The component's exports, in the canonical ABI. See wit/checker.wit.

import { MAX_FILE_BYTES, MAX_TOTAL_BYTES } from "./limits";
import { perform } from "./operations/perform";
import { decodeRequest, Request } from "./request/request";
import { Entry } from "./snapshot/entry";
import { Snapshot } from "./snapshot/snapshot";
import { JsonWriter } from "./text/json-writer";
import { resetSuggestionBudget } from "./text/suggest";

const RETURN_AREA = memory.data(8);

sealArena();

export function binary(address: usize, length: usize): usize {
  return respond(decodeRequest(address, address + length, false));
}

export function text(address: usize, length: usize): usize {
  return respond(decodeRequest(address, address + length, true));
}

export function cabi_realloc(address: usize, _oldSize: usize, _alignment: usize, size: usize): usize {
  return address ? heap.realloc(address, size) : heap.alloc(size);
}

export function cabi_post_binary(_returned: usize): void {
  resetArena();
}

export function cabi_post_text(_returned: usize): void {
  resetArena();
}

function respond(request: Request): usize {
  resetSuggestionBudget();
  let reply = new JsonWriter();
  if (request.refusal === null) perform(request, reply.object().key("ok"));
  if (request.snapshot.isIncomplete) reply = wantsOf(request.snapshot);
  else if (request.refusal !== null) reply = new JsonWriter().object().field("refused", request.refusal);
  reply.endObject();
  store<usize>(RETURN_AREA, reply.out.start);
  store<i32>(RETURN_AREA, reply.out.length, 4);
  return RETURN_AREA;
}

function wantsOf(snapshot: Snapshot): JsonWriter {
  const json = new JsonWriter().object().key("wants").object();
  json.key("folders").strings(pathsOf(snapshot.wants.filter((entry: Entry): bool => entry.isFolder)));
  json.key("files").strings(pathsOf(snapshot.wants.filter((entry: Entry): bool => entry.isFile)));
  json.key("fileLimit").integer(MAX_FILE_BYTES);
  return json
    .key("budget")
    .integer(MAX_TOTAL_BYTES - snapshot.bytesRead)
    .endObject();
}

function pathsOf(entries: Entry[]): string[] {
  return entries.map<string>((entry: Entry): string => entry.path);
}
