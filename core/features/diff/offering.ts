// How tools are offered to the model, apart from which they are.

import { words } from "../../base/wording";
import { Agent } from "../../model/agents/agent";
import { Value } from "../../model/resolved/value";
import { Version } from "./version";

const OFFERING = words("defer eager behind");

export function toolOffering(agent: Agent | null): Value {
  const tools = agent ? agent.effective.tools : null;
  const mode = tools ? tools.node.get("mode") : null;
  const offering = Value.group().set("mode", mode ? Value.written(mode) : Value.byDefault('"tools"'));
  for (let i = 0; tools && i < OFFERING.length; i++)
    offering.set(OFFERING[i], Value.names(tools.node.get(OFFERING[i])));
  return offering;
}

/** With no server, the mode has no effect. */
export function mcpOffering(version: Version, agent: Agent | null): Value | null {
  const mcp = version.setting(agent, "mcp");
  const servers = mcp ? mcp.itemsOf("servers") : <Value[]>[];
  for (let i = 0; i < servers.length; i++) servers[i].keep((field: Value): bool => OFFERING.includes(field.key));
  return servers.length > 0 ? mcp : null;
}
