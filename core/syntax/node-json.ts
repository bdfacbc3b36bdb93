import { JsonWriter } from "../base/json-writer";
import { isJsonNumber } from "./json-number";
import { Kind, Node } from "./node";

/** Writes a value as JSON, with its aliases written out. */
export function writeNode(json: JsonWriter, node: Node): void {
  if (node.isMapping) {
    json.object();
    for (let i = 0; i < node.items.length; i++) writeNode(json.key(node.items[i].name), node.items[i]);
    json.endObject();
  } else if (node.isList) {
    json.array();
    for (let i = 0; i < node.items.length; i++) writeNode(json, node.items[i]);
    json.endArray();
  } else if (node.kind === Kind.Number) {
    // The digits as written are exact, where reading and printing them may be off in the last place.
    if (isFinite(node.number) && isJsonNumber(node.text)) json.raw(node.text);
    else json.number(node.number);
  } else if (node.kind === Kind.Boolean) json.boolean(node.isTrue);
  else if (node.isNull) json.raw("null");
  else json.string(node.text);
}
