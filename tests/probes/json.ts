import { JsonWriter } from "../../core/base/json-writer";
import { Source } from "../../core/snapshot/source";
import { parseJson } from "../../core/syntax/json";
import { describeDocument } from "./describe-document";
import { answer } from "./harness";

export function probeJson(address: usize, length: i32): usize {
  const json = new JsonWriter();
  describeDocument(json, parseJson(new Source("probe.json", address, length)));
  return answer(json);
}
