import { Source } from "../../core/snapshot/source";
import { parseYaml } from "../../core/syntax/yaml/parser";
import { JsonWriter } from "../../core/text/json-writer";
import { describeDocument } from "./describe-document";
import { answer } from "./harness";

export { allocate, release } from "./harness";

export function probe(address: usize, length: i32): usize {
  const json = new JsonWriter();
  describeDocument(json, parseYaml(new Source("probe.yaml", address, length)));
  return answer(json);
}
