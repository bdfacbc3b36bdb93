// The component's exports, in the canonical ABI. See wit/.

import { code } from "../base/chars";
import { JsonWriter } from "../base/json-writer";
import { rewindSuggestionWork } from "../base/suggest";
import { Checking } from "../kinds/checking/checking";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { abandonOperation, exchange, isWaiting } from "./exchange";
import { OptionReader } from "./options";
import { Records } from "./records";
import { addJsonSnapshot } from "./snapshot-json";

/** Room for a `result<string, string>`: which case it is, then the string. */
const RETURN_AREA = memory.data(12, 4);
/** Where the next request goes and its length, then where the last reply is and its length. */
const MAILBOX = memory.data(16, 8);

sealArena();

/** Hosts in any language call this one. */
export function check(snapshot: usize, snapshotLength: i32, options: usize, optionsLength: i32): usize {
  abandonOperation();
  rewindSuggestionWork(0);
  const given = new OptionReader(new Source("", options, optionsLength), ".");
  const files = new Snapshot(false);
  let refusal = given.refusal;
  if (refusal === null) refusal = addJsonSnapshot(files, new Source("", snapshot, snapshotLength));
  const json = new JsonWriter();
  if (refusal === null) new Checking(files, given.kind, given.options).advance()!.write(json);
  else json.out.text(refusal);
  store<i32>(RETURN_AREA, refusal === null ? 0 : 1);
  storeString(RETURN_AREA + 4, json);
  return RETURN_AREA;
}

export function binary(address: usize, length: usize): usize {
  let start = address;
  if (isWaiting() && length > 0 && load<u8>(address) === code("Q")) {
    // A binding has given up an operation. Its memory must not count against the next one.
    abandonOperation();
    resetArena();
    start = heap.alloc(length);
    memory.copy(start, address, length);
  }
  storeString(RETURN_AREA, exchange(new Records(start, start + length), length));
  return RETURN_AREA;
}

/** Not in the WIT. Makes room for a request of that length at the mailbox's address, and says where the mailbox is. */
export function reserve(length: usize): usize {
  const memoryUsed = arenaSize();
  store<usize>(MAILBOX, heap.alloc(length));
  rewindArena(memoryUsed);
  return MAILBOX;
}

/** Not in the WIT. `binary` through the mailbox: in Python, each argument and each call costs microseconds. */
export function deliver(): void {
  const length = load<usize>(MAILBOX, 4);
  store<u64>(MAILBOX, load<u64>(binary(heap.alloc(length), length)), 8);
  cabi_post_binary(RETURN_AREA);
  reserve(0);
}

export function cabi_realloc(address: usize, _oldSize: usize, _alignment: usize, size: usize): usize {
  return address ? heap.realloc(address, size) : heap.alloc(size);
}

export function cabi_post_check(_returned: usize): void {
  resetArena();
}

export function cabi_post_binary(_returned: usize): void {
  if (!isWaiting()) resetArena();
}

function storeString(address: usize, json: JsonWriter): void {
  store<usize>(address, json.out.start);
  store<i32>(address, json.out.length, 4);
}
