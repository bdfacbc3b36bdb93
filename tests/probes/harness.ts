// A probe exposes one part of the core to tests: it is a function from the address and length of its input to an `answer`.

import { JsonWriter } from "../../core/base/json-writer";

const RESULT = memory.data(8);
let sealed = false;

export function allocate(size: usize): usize {
  if (!sealed) sealArena();
  sealed = true;
  return heap.alloc(size);
}

export function release(): void {
  resetArena();
}

export function answer(json: JsonWriter): usize {
  store<usize>(RESULT, json.out.start);
  store<i32>(RESULT, json.out.length, 4);
  return RESULT;
}
