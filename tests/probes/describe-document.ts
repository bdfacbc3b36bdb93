import { JsonWriter } from "../../core/base/json-writer";
import { Document } from "../../core/syntax/document";
import { writeNode } from "../../core/syntax/node-json";

/** `{value, oddities, fault?: {kind, start, end, message, help, fix?: [{start, end, text}]}}`, with byte offsets. */
export function describeDocument(json: JsonWriter, document: Document): void {
  writeNode(json.object().key("value"), document.root);
  json.key("oddities").integer(document.oddities.length);
  const fault = document.fault;
  if (fault) {
    json.key("fault").object().key("kind").integer(fault.kind);
    json.key("start").integer(fault.span.start).key("end").integer(fault.span.end);
    json.field("message", fault.message).field("help", fault.help);
    const fix = fault.fix;
    if (fix) {
      json.key("fix").array();
      for (let i = 0; i < fix.edits.length; i++) {
        const edit = fix.edits[i];
        json.object().key("start").integer(edit.span.start).key("end").integer(edit.span.end);
        json.field("text", edit.text).endObject();
      }
      json.endArray();
    }
    json.endObject();
  }
  json.endObject();
}
