import { JsonWriter } from "../../core/base/json-writer";
import { Source } from "../../core/snapshot/source";
import { findFrontMatter } from "../../core/syntax/front-matter";
import { describeDocument } from "./describe-document";
import { answer } from "./harness";

export function probeFrontMatter(address: usize, length: i32): usize {
  const json = new JsonWriter();
  const found = findFrontMatter(new Source("SKILL.md", address, length));
  if (!found) return answer(json.raw("null"));
  json.object().key("hasBom").boolean(found.hasBom).key("closed").boolean(found.closed);
  json.key("exactFences").boolean(found.exactFences).key("bodyStart").integer(found.bodyStart);
  describeDocument(json.key("document"), found.document);
  return answer(json.endObject());
}
