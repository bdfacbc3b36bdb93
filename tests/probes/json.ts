import { Source } from "../../core/snapshot/source";
import { parseJson } from "../../core/syntax/json";
import { JsonWriter } from "../../core/text/json-writer";
import { describeDocument } from "./describe-document";
import { answer } from "./harness";

export { allocate, release } from "./harness";

export function probe(address: usize, length: i32): usize {
  const json = new JsonWriter();
  describeDocument(json, parseJson(new Source("probe.json", address, length)));
  return answer(json);
}
