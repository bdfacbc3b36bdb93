import { Source } from "../../core/snapshot/source";
import { findRegexFault } from "../../core/syntax/regex";
import { JsonWriter } from "../../core/text/json-writer";
import { answer } from "./harness";

export { allocate, release } from "./harness";

export function probe(address: usize, length: i32): usize {
  const fault = findRegexFault(new Source("probe", address, length).text);
  const json = new JsonWriter();
  if (!fault) return answer(json.raw("null"));
  json.object().field("message", fault.message).field("help", fault.help).key("index").integer(fault.index);
  return answer(json.endObject());
}
