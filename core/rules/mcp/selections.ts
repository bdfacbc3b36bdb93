// An agent's `mcp` block against the package's policy. Each block is judged once, where it is written.

import { HAS_MCP_MODES, HAS_SERVERS_BEHIND_TOOLS, MERGES_MCP } from "../../base/hosts";
import { nearest } from "../../base/suggest";
import { quote, quotedSeries, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../diagnostics/level";
import { Rule, rule } from "../../diagnostics/rule";
import { Agent } from "../../model/agents/agent";
import { AgentMcp, Selection } from "../../model/mcp/selections";
import { FOREIGN_SERVERS, IN_PLACE_OF_FOREIGN_SERVERS, Server } from "../../model/mcp/servers";
import { Recipe } from "../../model/recipe";
import { Node, textItems } from "../../syntax/node";
import { checkExclusions } from "../agents/exclusions";
import { NO_INCLUDE } from "./servers";

const NARROWS = "The format lets an agent only narrow what the package declares, and hosts refuse anything wider.";

const UNDECLARED_SERVER = rule(
  "agent.mcp_server_undeclared",
  ERROR,
  'An agent selects a server that "pi.mcp.servers" does not declare.',
  NARROWS,
);
const UNDECLARED_TOOL = rule(
  "agent.mcp_tool_undeclared",
  ERROR,
  "An agent selects an MCP tool that the package's policy does not allow.",
  NARROWS,
);
const INCLUDE_MISSING = rule(
  "agent.mcp_include_missing",
  WARNING,
  'An agent selects a server and has no "include" for it.',
  NO_INCLUDE,
);

const COLLISION = rule(
  "agent.mcp_server_collision",
  ERROR,
  "Two of an agent's server ids name one server.",
  "Hosts compare ids in lower case and without punctuation, and those after 0.13 refuse a repeat.",
)
  .early(WARNING)
  .dated();

function activation(name: string, summary: string): Rule {
  return rule(
    `agent.mcp_${name}`,
    ERROR,
    summary,
    'Hosts refuse an "mcp" block whose "defer", "eager" or "behind" cannot be applied.',
  ).early(NEVER);
}

const WRONG_MODE = activation("activation_invalid", '"defer" or "eager" is used in a mode that does not have it.');
const CROWDED_WILDCARD = activation("activation_selector_invalid", '"defer" or "eager" has "*" beside other names.');
const UNAUTHORIZED = activation(
  "activation_tool_unauthorized",
  '"defer" or "eager" names a tool that the agent or the package does not allow.',
);
const BEHIND_ACTIVATION = activation("behind_activation", '"defer" or "eager" is used together with "behind".').only(
  HAS_SERVERS_BEHIND_TOOLS,
);
const BEHIND_UNDECLARED = activation(
  "behind_tool_undeclared",
  '"behind" names a tool that the agent does not have.',
).only(HAS_SERVERS_BEHIND_TOOLS);

const ACTIVATION_KEYS = words("defer eager");
const MODES = words("cli tools codemode");

export function checkAgentMcp(recipe: Recipe, findings: Findings): void {
  for (let i = 0; i < recipe.agents.all.length; i++) {
    const agent = recipe.agents.all[i];
    if (!agent.root) continue;
    const mcp = agent.own.mcp;
    for (let j = 0; mcp && j < mcp.selections.length && !findings.isFull; j++)
      checkSelection(recipe, agent, mcp, mcp.selections[j], findings);
    if (mcp && findings.looksDated && mcp.selections.length === 0 && mcp.node.isMapping) {
      findings
        .outdated(mcp.node.key!, 'hosts after 0.13 refuse an "mcp" with no "servers"')
        .help("remove it; it changes nothing here");
    }
    if (recipe.hostDoes(HAS_SERVERS_BEHIND_TOOLS) && agent.isResolved && (mcp || agent.own.tools))
      checkBehind(agent, findings);
  }
}

function checkSelection(recipe: Recipe, agent: Agent, mcp: AgentMcp, selection: Selection, findings: Findings): void {
  const key = selection.node.key!;
  const id = selection.node.name;
  const first = mcp.selections.length > 1 ? mcp.selection(selection.id)! : selection;
  if (first !== selection) {
    findings
      .add(COLLISION, key, `${quote(id)} and ${quote(first.node.name)} name one server`)
      .related(first.node.key!, "the other one")
      .help("keep one of them");
    return;
  }
  const server = recipe.mcp.server(selection.id);
  if (!server && recipe.mcp.isSound) {
    const ids = recipe.mcp.writtenIds;
    findings
      .add(UNDECLARED_SERVER, key, `the package declares no MCP server ${quote(id)}`)
      .help(
        recipe.root.child(FOREIGN_SERVERS)
          ? `a recipe does not read ${FOREIGN_SERVERS}; ${IN_PLACE_OF_FOREIGN_SERVERS}`
          : ids.length === 0
            ? 'declare it in package.json, under "pi.mcp.servers"'
            : `it declares ${quotedSeries(ids, "and")}`,
      )
      .suggest(key, nearest(id, ids));
  }
  if (selection.hasFaultyPolicy) return;
  if (server && !selection.policy.include.list && !inheritsInclude(agent, selection.id, recipe)) {
    findings
      .add(INCLUDE_MISSING, key, `the agent gets no tool of ${quote(id)}, since there is no "include"`)
      .help('add "include" with tool names, or ["*"] for all that the package allows');
  }
  const included = textItems(selection.policy.include.list);
  // A server with no "include" at all refuses every tool for that one reason.
  const count = server && !server.policy.include.list ? min(included.length, 1) : included.length;
  for (let i = 0; server && i < count; i++) checkAllowed(included[i], server, UNDECLARED_TOOL, findings);
  if (server && selection.policy.exclude.list) checkExclusions(selection.policy, server.policy.include.names, findings);
  if (!recipe.hostDoes(HAS_MCP_MODES)) return;
  for (let i = 0; i < ACTIVATION_KEYS.length; i++) {
    const list = selection.node.get(ACTIVATION_KEYS[i]);
    if (list) checkActivation(list, mcp, selection, server, findings);
  }
}

function inheritsInclude(agent: Agent, id: string, recipe: Recipe): bool {
  if (!recipe.hostDoes(MERGES_MCP)) return false;
  let base = agent.base;
  while (base) {
    const mcp = base.own.mcp;
    // If that one has no "include" either, it is reported there.
    if (mcp && mcp.selection(id)) return true;
    base = base.base;
  }
  return !agent.isResolved;
}

function checkAllowed(tool: Node, server: Server, rule: Rule, findings: Findings): void {
  const name = tool.trimmed;
  if (name === "*" || server.hasFaultyPolicy || server.policy.allows(name) || findings.isFull) return;
  const include = server.policy.include.list;
  const isExcluded = server.policy.exclude.has(name);
  const diagnostic = findings.add(
    rule,
    tool,
    `the package does not allow the tool ${quote(name)} of ${quote(server.idNode.trimmed)}`,
  );
  diagnostic.related(
    isExcluded ? server.policy.exclude.list! : include ? include : server.idNode,
    "the package's policy",
  );
  if (isExcluded) diagnostic.help("the package excludes it; remove it here or there");
  else
    diagnostic
      .help('add it to the server\'s "tools.include" in package.json')
      .suggest(tool, nearest(name, server.policy.include.names));
}

function checkActivation(
  list: Node,
  mcp: AgentMcp,
  selection: Selection,
  server: Server | null,
  findings: Findings,
): void {
  if (selection.node.has("behind")) {
    findings
      .add(BEHIND_ACTIVATION, list.key!, `${quote(list.name)} cannot be used together with "behind"`)
      .help("remove it; the model is shown no tool of this server");
    return;
  }
  if (!MODES.includes(mcp.mode)) return;
  if (mcp.mode === "cli" || (mcp.mode === "codemode" && list.name === "defer")) {
    findings
      .add(WRONG_MODE, list.key!, `the mode ${quote(mcp.mode)} has no ${quote(list.name)}`)
      .help('set "mcp.mode" to "tools", or remove it');
    return;
  }
  const tools = textItems(list);
  for (let i = 0; i < tools.length; i++) {
    const name = tools[i].trimmed;
    if (name === "*" && tools.length > 1)
      findings
        .add(CROWDED_WILDCARD, tools[i], '"*" must stand alone in its list')
        .help("remove it, or the names beside it");
    if (name.includes("*")) continue;
    if (!selection.policy.allows(name)) {
      findings
        .add(UNAUTHORIZED, tools[i], `the agent does not select ${quote(name)}`)
        .help('add it to "include"')
        .suggest(tools[i], nearest(name, selection.policy.include.names));
    } else if (server && list.name === "eager" && !selection.policy.include.has(name))
      checkAllowed(tools[i], server, UNAUTHORIZED, findings);
  }
}

function checkBehind(agent: Agent, findings: Findings): void {
  const mcp = agent.effective.mcp;
  const tools = agent.effective.tools;
  if (!mcp || (tools && tools.isFaulty)) return;
  for (let i = 0; i < mcp.behind.length && !findings.isFull; i++) {
    const name = mcp.behind[i];
    if (name.text.includes("*") || (tools && tools.has(name.trimmed))) continue;
    const diagnostic = findings
      .add(BEHIND_UNDECLARED, name, `${quote(name.trimmed)} is not among the agent's tools`)
      .help('add it to "tools"');
    if (tools) diagnostic.related(tools.node.key!, "the agent's tools");
  }
}
