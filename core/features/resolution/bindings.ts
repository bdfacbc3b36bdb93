// A host's MCP bindings. A refusal quotes nothing of them, since any value may be a credential.

import { JsonWriter } from "../../base/json-writer";
import { partsOf } from "../../model/mcp/binding-parts";
import { normalizeServerId } from "../../model/mcp/server-ids";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { Request } from "../operation";

/** Input: `{bindings}`. Answer: a list of `ParsedBinding`. */
export function parseBindings(request: Request, json: JsonWriter): void {
  const root = request.input.get("bindings");
  const servers = root ? given(root, "servers") : null;
  if (!root || !root.isMapping || (servers && !servers.isList)) request.refusal = 'has no list "servers"';
  const entries = listItems(servers);
  json.array();
  for (let i = 0; i < entries.length && request.refusal === null; i++) {
    if (isBinding(entries[i])) writeBinding(entries[i], json);
    else request.refusal = `has a faulty entry, servers[${i}]`;
  }
  json.endArray();
}

function given(mapping: Node, key: string): Node | null {
  const value = mapping.get(key);
  return value && !value.isNull ? value : null;
}

function idOf(entry: Node): Node | null {
  return given(entry, given(entry, "id") ? "id" : "name");
}

function isBinding(entry: Node): bool {
  const id = idOf(entry);
  const url = given(entry, "url");
  const headers = given(entry, "headers");
  if (!id || !id.isString || (url && !url.isString) || (headers && !headers.isMapping)) return false;
  return mappingValues(headers).every((value: Node): bool => value.isString);
}

function writeBinding(entry: Node, json: JsonWriter): void {
  const transport = given(entry, "transport");
  const auth = entry.textAt("auth");
  const url = given(entry, "url");
  json.object().field("server", normalizeServerId(idOf(entry)!.text));
  json.field("transport", transport ? transport.text : "streamable_http");
  if (auth) json.field("auth", auth.text);
  writeParts(url ? url.text : "", json.key("url"));
  const headers = mappingValues(entry.get("headers"));
  json.key("headers").object();
  for (let i = 0; i < headers.length; i++) writeParts(headers[i].text, json.key(headers[i].name));
  json.endObject().endObject();
}

function writeParts(text: string, json: JsonWriter): void {
  const parts = partsOf(text);
  json.array();
  for (let i = 0; i < parts.length; i++) {
    json.object();
    if (parts[i].variable !== null) json.field("variable", parts[i].variable!);
    if (parts[i].text !== null) json.field("text", parts[i].text!);
    json.endObject();
  }
  json.endArray();
}
