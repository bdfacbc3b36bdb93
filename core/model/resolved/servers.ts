import { valueIn } from "../../base/maps";
import { distinct } from "../../base/strings";
import { Node } from "../../syntax/node";
import { DataFile } from "../files/data-file";
import { normalizeServerId, variablePrefix } from "../mcp/server-ids";
import { idOfEntry, serverEntries } from "../mcp/servers";
import { ownPrefix, sentTexts, variablesIn } from "../mcp/variables";
import { Recipe } from "../recipe";
import { Value } from "./value";

/**
 * For each server that a valid recipe declares, a group of `server`, `required`, `discovery`, `urlVariable`,
 * `tokenVariable` and `variables`, of a `template`, and of the `baseUrl` and `tools` that an MCP manifest gives it.
 */
export function resolveServers(recipe: Recipe): Value {
  const described = new Map<string, Node>();
  for (let i = 0; i < recipe.mcp.manifests.length; i++) addEntries(described, recipe.mcp.manifests[i]);
  const local = addEntries(new Map<string, Node>(), recipe.mcp.localBinding);
  const example = addEntries(new Map<string, Node>(), recipe.mcp.exampleBinding);
  const servers = Value.list([]);
  for (let i = 0; i < recipe.mcp.servers.length; i++) {
    const server = recipe.mcp.servers[i];
    const discovery = server.node.textAt("discovery");
    const prefix = variablePrefix(server.idNode.text);
    const group = Value.group(server.idNode).set("server", Value.named(server.id));
    group.set("required", Value.byDefault(server.isRequired ? "true" : "false"));
    group.set("discovery", Value.named(discovery ? discovery.trimmed : "require"));
    group.set("urlVariable", Value.named(`${prefix}_MCP_URL`)).set("tokenVariable", Value.named(`${prefix}_MCP_TOKEN`));
    servers.add(group);
    const entry = valueIn(described, server.id);
    const url = entry ? entry.textAt("base_url") : null;
    const tools = entry ? entry.get("tools") : null;
    const isBound = local.has(server.id);
    const read = isBound
      ? variablesIn(sentTexts(local.get(server.id)))
      : distinct([`${prefix}_MCP_URL`, `${prefix}_MCP_TOKEN`].concat(variablesIn(url ? [url] : [])));
    const own: string[] = [];
    for (let j = 0; j < read.length; j++) if (read[j].startsWith(ownPrefix(server.idNode.text))) own.push(read[j]);
    group.set("variables", namesOf(own));
    if (isBound) offerTemplate(group, recipe.mcp.localBinding!, read, own);
    else if (example.has(server.id))
      offerTemplate(group, recipe.mcp.exampleBinding!, variablesIn(sentTexts(example.get(server.id))), own);
    if (url) group.set("baseUrl", Value.written(url));
    if (tools && tools.isList) group.set("tools", Value.written(tools));
  }
  return servers;
}

function namesOf(names: string[]): Value {
  return Value.list(names.map<Value>((name: string): Value => Value.named(name)));
}

/** A binding file that reads further variables works only once the host names it as its own. */
function offerTemplate(server: Value, file: DataFile, read: string[], own: string[]): void {
  if (distinct(own.concat(read)).length === own.length) return;
  server.set("template", Value.group().set("path", Value.named(file.entry.path)).set("variables", namesOf(read)));
}

/** By normalised id. The last one counts. */
function addEntries(byId: Map<string, Node>, file: DataFile | null): Map<string, Node> {
  const entries = serverEntries(file);
  for (let i = 0; i < entries.length; i++) {
    const id = idOfEntry(entries[i]);
    if (id) byId.set(normalizeServerId(id.text), entries[i]);
  }
  return byId;
}
