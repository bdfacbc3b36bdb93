// What a runtime must know of the edition's host, so that it need know nothing of the format.

import { REFUSES_UNLISTED_TOOLS, RESERVES_TOOL_NAMES } from "../../base/hosts";
import { words } from "../../base/wording";
import { Agent } from "../../model/agents/agent";
import { BUILT_IN_TOOLS } from "../../model/agents/tools";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Value } from "../../model/resolved/value";
import { mappingValues, Node } from "../../syntax/node";
import { Answer } from "./answer";
import { MODELLED } from "./package";

// What a session applies. Whatever else is set needs a platform, so a new field is refused until it is named here.
const OF_AGENT = words(
  "name from description modelConfig sessionConfig tools toolPolicy mcp skills subagents systemInstructions extensions",
);
/** `runtime` counts as applied, since the machine may well have what it names. */
const OF_PACKAGE = MODELLED.concat(["runtime"]);
const OF_TOOLS = words("mode include exclude eager");
const OF_MCP_SERVER = words("include exclude defer eager");
const MCP_MODES = words("cli tools");

/** Writes a `HostConduct`. */
export function writeHost(answer: Answer, agent: Agent, resolved: Value): void {
  const reserves = answer.recipe.hostDoes(RESERVES_TOOL_NAMES);
  const json = answer.json.key("host").object();
  json.key("reservedTools").strings(reserves ? BUILT_IN_TOOLS : []);
  json.key("refusesSharedNames").boolean(reserves);
  json.key("refusesUnlistedTools").boolean(answer.recipe.hostDoes(REFUSES_UNLISTED_TOOLS));
  json.key("platformSettings").array();
  writeSettings(answer, othersWritten(answer.recipe.manifest.pi, OF_PACKAGE, "pi.", []), MANIFEST_PATH);
  writeSettings(answer, agentSettings(resolved), agent.path);
  json.endArray();
  answer.writeNames("platformMcpSettings", mcpSettings(resolved.get("mcp")));
  json.endObject();
}

function writeSettings(answer: Answer, names: string[], path: string): void {
  for (let i = 0; i < names.length; i++)
    answer.json.object().field("name", answer.name(names[i])).field("path", path).endObject();
}

function isSet(node: Node | null): bool {
  if (!node || node.isNull) return false;
  if (node.isMapping || node.isList) return node.items.length > 0;
  return node.text !== (node.isString ? "" : "false");
}

/** Adds the keys of a group that are set and not applied. */
function othersIn(group: Value, applied: string[], prefix: string, names: string[]): string[] {
  for (let i = 0; i < group.items.length; i++) {
    const field = group.items[i];
    if (!applied.includes(field.key) && isSet(field.node)) names.push(prefix + field.key);
  }
  return names;
}

/** The same for a mapping as it is written. */
function othersWritten(mapping: Node | null, applied: string[], prefix: string, names: string[]): string[] {
  const fields = mappingValues(mapping);
  for (let i = 0; i < fields.length; i++)
    if (!applied.includes(fields[i].name) && isSet(fields[i])) names.push(prefix + fields[i].name);
  return names;
}

function agentSettings(resolved: Value): string[] {
  const policy = resolved.get("toolPolicy");
  const tools = policy ? policy.node : null;
  const mode = tools ? tools.textAt("mode") : null;
  const names = mode && mode.text !== "tools" ? ["tools.mode"] : <string[]>[];
  return othersIn(resolved, OF_AGENT, "", othersWritten(tools, OF_TOOLS, "tools.", names));
}

function mcpSettings(mcp: Value | null): string[] {
  const mode = mcp ? mcp.get("mode") : null;
  const servers = mcp ? mcp.get("servers") : null;
  const names = mode && !MCP_MODES.includes(mode.toString()) ? [`mcp.mode: ${mode.toString()}`] : <string[]>[];
  for (let i = 0; servers && i < servers.items.length; i++)
    othersIn(servers.items[i], OF_MCP_SERVER, `mcp.servers.${servers.items[i].key}.`, names);
  return names;
}
