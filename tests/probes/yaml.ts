import { JsonWriter } from "../../core/base/json-writer";
import { Source, Span } from "../../core/snapshot/source";
import { Node } from "../../core/syntax/node";
import { parseYaml } from "../../core/syntax/yaml/parser";
import { describeDocument } from "./describe-document";
import { answer } from "./harness";

/** `{document, comments, nodes, related?, safe?}`; a span is `[start, end]`, and a node's has its flags after that. */
export function probeYaml(address: usize, length: i32): usize {
  const document = parseYaml(new Source("probe.yaml", address, length));
  const json = new JsonWriter();
  describeDocument(json.object().key("document"), document);
  json.key("comments").array();
  for (let i = 0; i < document.comments.length; i++) openSpan(json, document.comments[i]).endArray();
  listNodes(json.endArray().key("nodes").array(), document.root);
  json.endArray();
  const fault = document.fault;
  if (fault && fault.related) openSpan(json.key("related"), fault.related!).endArray();
  if (fault && fault.fix) json.key("safe").boolean(fault.fix!.safe);
  return answer(json.endObject());
}

/** For timing. */
export function parseOnly(address: usize, length: i32): bool {
  return parseYaml(new Source("probe.yaml", address, length)).fault === null;
}

function openSpan(json: JsonWriter, span: Span): JsonWriter {
  return json.array().integer(span.start).integer(span.end);
}

function listNodes(json: JsonWriter, node: Node): void {
  if (node.key) listNodes(json, node.key!);
  openSpan(json, node);
  if (node.isAlias) json.string("alias");
  if (node.isAnchored) json.string("anchored");
  if (node.isInteger) json.string("integer");
  json.endArray();
  for (let i = 0; i < node.items.length && !node.isAlias; i++) listNodes(json, node.items[i]);
}
