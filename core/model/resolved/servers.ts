import { listItems, Node } from "../../syntax/node";
import { normalizeServerId, variablePrefix } from "../mcp/server-ids";
import { Recipe } from "../recipe";
import { Value } from "./value";

/**
 * For each server that a valid recipe declares, a group of `server`, `required`, `discovery`, `urlVariable` and
 * `tokenVariable`, and of the `baseUrl` and `tools` that an MCP manifest gives it.
 */
export function resolveServers(recipe: Recipe): Value {
  const entries = manifestEntries(recipe);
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
    if (!entries.has(server.id)) continue;
    const url = entries.get(server.id).textAt("base_url");
    const tools = entries.get(server.id).get("tools");
    if (url) group.set("baseUrl", Value.written(url));
    if (tools && tools.isList) group.set("tools", Value.written(tools));
  }
  return servers;
}

/** By normalised id. The last one counts. */
function manifestEntries(recipe: Recipe): Map<string, Node> {
  const entries = new Map<string, Node>();
  for (let i = 0; i < recipe.mcp.manifests.length; i++) {
    const root = recipe.mcp.manifests[i].root;
    const described = listItems(root ? root.get("servers") : null);
    for (let j = 0; j < described.length; j++) {
      const id = described[j].textAt("id");
      if (id) entries.set(normalizeServerId(id.text), described[j]);
    }
  }
  return entries;
}
