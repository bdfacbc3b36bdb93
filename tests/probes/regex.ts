import { JsonWriter } from "../../core/base/json-writer";
import { Source } from "../../core/snapshot/source";
import { findRegexFault } from "../../core/syntax/regex";
import { answer } from "./harness";

export function probeRegex(address: usize, length: i32): usize {
  const fault = findRegexFault(new Source("probe", address, length).text);
  const json = new JsonWriter();
  if (!fault) return answer(json.raw("null"));
  json.object().field("message", fault.message).field("help", fault.help);
  return answer(json.endObject());
}
