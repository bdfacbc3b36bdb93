// A host's MCP bindings. Nothing is quoted of their values, since any may be a credential.

import { JsonWriter } from "../../base/json-writer";
import { isOneEditApart, nearest } from "../../base/suggest";
import { quote, words } from "../../base/wording";
import { partsOf } from "../../model/mcp/binding-parts";
import { normalizeServerId } from "../../model/mcp/server-ids";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { Request } from "../operation";

const TEXTS = words("url command cwd");
const MAPPINGS = words("headers env oauth");
const KEYS = words("id name transport auth args").concat(TEXTS).concat(MAPPINGS);
/** Other hosts read these, or they are notes for people. */
const IGNORED_KEYS = words(
  "tokenCacheDir clientName oauthClientId oauthClientSecretEnv oauthTokenEndpointAuthMethod oauthRedirectUrl oauthScope httpFetch type description $comment",
);
const OAUTH_KEYS = words("clientId clientSecret authServerMetadataUrl");

/** Input: `{bindings, servers}`, where the second lists the ids of a recipe. Answer: a list of `ParsedBinding`. */
export function parseBindings(request: Request, json: JsonWriter): void {
  const root = request.input.get("bindings");
  const servers = root ? given(root, "servers") : null;
  if (!root || !root.isMapping || (servers && !servers.isList)) request.refusal = 'has no list "servers"';
  else if (!servers && given(root, "mcpServers")) request.refusal = 'has "mcpServers" in place of a list "servers"';
  else if (!servers && nearest("servers", keysOf(root)) !== null && !root.get("servers"))
    request.refusal = 'has no list "servers", but a key that is nearly that';
  const entries = listItems(servers);
  json.array();
  for (let i = 0; i < entries.length && request.refusal === null; i++) {
    if (isBinding(entries[i])) writeBinding(entries[i], listItems(request.input.get("servers")), json);
    else request.refusal = `has a faulty entry, servers[${i}]`;
  }
  json.endArray();
}

function given(mapping: Node, key: string): Node | null {
  const value = mapping.get(key);
  return value && !value.isNull ? value : null;
}

function keysOf(mapping: Node | null): string[] {
  return mappingValues(mapping).map<string>((value: Node): string => value.name);
}

/** A client's settings, as copied from Pi, have many that only a login reads, so only typos count among those. */
function writeUnknownKeys(mapping: Node | null, known: string[], isOpen: bool, json: JsonWriter): void {
  const keys = keysOf(mapping);
  for (let i = 0; i < keys.length; i++) {
    if (known.includes(keys[i]) || IGNORED_KEYS.includes(keys[i])) continue;
    const meant = nearest(keys[i], known);
    if (meant !== null || !isOpen) json.object().field("quoted", quote(keys[i])).field("meant", meant).endObject();
  }
}

function idOf(entry: Node): Node | null {
  return given(entry, given(entry, "id") ? "id" : "name");
}

function isBinding(entry: Node): bool {
  const id = idOf(entry);
  const args = given(entry, "args");
  if (!id || !id.isString || (args && !(args.isList && holdsTexts(args)))) return false;
  for (let i = 0; i < TEXTS.length; i++) {
    const text = given(entry, TEXTS[i]);
    if (text && !text.isString) return false;
  }
  for (let i = 0; i < MAPPINGS.length; i++) {
    const mapping = given(entry, MAPPINGS[i]);
    // A client's settings, as copied from Pi, may hold a port.
    if (mapping && !(mapping.isMapping && (MAPPINGS[i] === "oauth" || holdsTexts(mapping)))) return false;
  }
  return true;
}

function holdsTexts(node: Node): bool {
  return node.items.every((value: Node): bool => value.isString);
}

function writeBinding(entry: Node, declared: Node[], json: JsonWriter): void {
  const transport = given(entry, "transport");
  const auth = entry.textAt("auth");
  const args = listItems(entry.get("args"));
  const id = normalizeServerId(idOf(entry)!.text);
  json.object().field("server", id).key("resembles").array();
  for (let i = 0; i < declared.length; i++) if (isOneEditApart(id, declared[i].text)) json.string(declared[i].text);
  json.endArray();
  json.field("transport", transport ? transport.text : given(entry, "command") ? "stdio" : "streamable_http");
  if (auth) json.field("auth", auth.text);
  for (let i = 0; i < TEXTS.length; i++) {
    const text = given(entry, TEXTS[i]);
    if (text || TEXTS[i] === "url") writeParts(text ? text.text : "", json.key(TEXTS[i]));
  }
  for (let i = 0; i < MAPPINGS.length; i++) {
    const mapping = given(entry, MAPPINGS[i]);
    if (!mapping && MAPPINGS[i] !== "headers") continue;
    const values = mappingValues(mapping);
    json.key(MAPPINGS[i]).object();
    for (let j = 0; j < values.length; j++)
      if (values[j].isString) writeParts(values[j].text, json.key(values[j].name));
    json.endObject();
  }
  if (args.length > 0) json.key("args").array();
  for (let i = 0; i < args.length; i++) writeParts(args[i].text, json);
  if (args.length > 0) json.endArray();
  writeUnknownKeys(entry, KEYS, false, json.key("unknownKeys").array());
  writeUnknownKeys(given(entry, "oauth"), OAUTH_KEYS, true, json);
  json.endArray().endObject();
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
