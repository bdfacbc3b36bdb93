// How tools are offered to the model, apart from which they are.

import { words } from "../../base/wording";
import { Agent } from "../../model/agents/agent";
import { Value } from "../../model/resolved/value";
import { mappingValues } from "../../syntax/node";
import { Version } from "./version";

/** These keys are compared by the tools that they grant, and not here. */
const SELECTING = words("include exclude");

export function toolOffering(agent: Agent | null): Value {
  const tools = agent ? agent.effective.tools : null;
  const offering = Value.group().set("mode", Value.byDefault('"tools"'));
  const fields = mappingValues(tools ? tools.node : null);
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i];
    if (!SELECTING.includes(field.name))
      offering.set(field.name, field.isList ? Value.names(field) : Value.written(field));
  }
  return offering;
}

/** With no server, the mode has no effect. How a server was offered has none either, once it is gone. */
export function mcpOffering(version: Version, agent: Agent | null, later: Value | null = null): Value | null {
  const mcp = version.setting(agent, "mcp");
  const servers = mcp ? mcp.itemsOf("servers") : <Value[]>[];
  const kept = Value.group();
  for (let i = 0; i < servers.length; i++) {
    servers[i].keep((field: Value): bool => !SELECTING.includes(field.key));
    if (!later || later.get("servers")!.get(servers[i].key)) kept.set(servers[i].key, servers[i]);
  }
  return servers.length > 0 ? mcp!.set("servers", kept) : null;
}
