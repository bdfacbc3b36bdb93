import { JsonWriter } from "../../core/base/json-writer";
import { Source } from "../../core/snapshot/source";
import { Fence, findFences } from "../../core/syntax/fences";
import { answer } from "./harness";

export function probeFences(address: usize, length: i32): usize {
  const fences = findFences(new Source("probe.md", address, length), 0);
  return answer(new JsonWriter().strings(fences.map<string>((fence: Fence): string => fence.language)));
}
