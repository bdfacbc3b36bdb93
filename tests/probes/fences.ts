import { JsonWriter } from "../../core/base/json-writer";
import { Source } from "../../core/snapshot/source";
import { Fence, readBlocks } from "../../core/syntax/fences";
import { answer } from "./harness";

export function probeFences(address: usize, length: i32): usize {
  const fences = readBlocks(new Source("probe.md", address, length), 0).fences;
  return answer(new JsonWriter().strings(fences.map<string>((fence: Fence): string => fence.language)));
}
