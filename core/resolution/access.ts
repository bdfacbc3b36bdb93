// What an agent may call: tools, MCP tools and other agents.

import { Agent } from "../model/agent";
import { effectiveSelections } from "../model/inheritance";
import { Policy } from "../model/policy";
import { Recipe } from "../model/recipe";
import { BUILT_IN_TOOLS, capabilityTools, HOST_TOOLS } from "../model/tools";
import { mappingValues, Node, trimmedTexts } from "../syntax/node";
import { Answer, distinct } from "./answer";

/** The agent's tools by name, with a `*` written out. */
export function toolsOf(agent: Agent, recipe: Recipe): string[] {
  const selection = agent.effective.tools;
  const tools: string[] = [];
  if (!selection) return tools;
  let names = selection.included.names;
  if (selection.hasWildcard)
    names = BUILT_IN_TOOLS.concat(HOST_TOOLS).concat(capabilityTools(recipe.manifest)).concat(names);
  for (let i = 0; i < names.length; i++) {
    if (selection.has(names[i]) && !(selection.hasWildcard && names[i] === "*")) tools.push(names[i]);
  }
  return distinct(tools);
}

/** Only a recipe of 0.13 can be valid with a name that is not found, and its hosts drop that name. */
export function subagentsOf(agent: Agent, recipe: Recipe): Agent[] {
  const names = trimmedTexts(agent.effective.subagents);
  const subagents = new Set<Agent>();
  for (let i = 0; i < names.length; i++) {
    const subagent = recipe.agents.find(names[i]);
    if (subagent) subagents.add(subagent);
  }
  return subagents.values();
}

/** The agent's own policy, which the package's narrows further. */
export function writeMcp(answer: Answer, agent: Agent): void {
  const mcp = agent.effective.mcp;
  if (!mcp) return;
  const selections = effectiveSelections(agent, answer.report.recipe.edition);
  const json = answer.json.key("mcp").object().field("mode", mcp.mode).key("servers").object();
  answer.trace("mcp.mode", mcp.modeNode);
  for (let i = 0; i < selections.length; i++) {
    const id = answer.name(selections[i].id);
    json.key(id).object();
    writeSelectors(answer, id, "include", selections[i].policy.include.list);
    writeSelectors(answer, id, "exclude", selections[i].policy.exclude.list);
    const lists = mappingValues(selections[i].node);
    for (let j = 0; j < lists.length; j++) {
      const key = lists[j].name;
      if (key !== "include" && key !== "exclude") writeSelectors(answer, id, key, lists[j]);
    }
    json.endObject();
  }
  json.endObject().endObject();
}

function writeSelectors(answer: Answer, id: string, key: string, list: Node | null): void {
  answer.writeList(key, list);
  answer.trace(`mcp.servers.${id}.${key}`, list);
}

/** For each server that the agent selects, what both policies allow: exact names, or `*` with exceptions. */
export function writeMcpTools(answer: Answer, agent: Agent): void {
  const recipe = answer.report.recipe;
  const selections = effectiveSelections(agent, recipe.edition);
  const json = answer.json.key("mcpTools").array();
  for (let i = 0; i < selections.length; i++) {
    const server = recipe.mcp.server(selections[i].id);
    if (!server) continue;
    const own = selections[i].policy;
    const isOpen = own.includesAll && server.policy.includesAll;
    const id = answer.name(server.id);
    json.object().field("server", id).key("required").boolean(server.isRequired);
    answer.writeNames("include", isOpen ? ["*"] : allowedByBoth(own, server.policy));
    answer.writeNames("exclude", isOpen ? distinct(server.policy.exclude.names.concat(own.exclude.names)) : []);
    answer.trace(`mcpTools.${id}`, server.idNode);
    json.endObject();
  }
  json.endArray();
}

function allowedByBoth(own: Policy, packaged: Policy): string[] {
  const names = (own.includesAll ? packaged : own).include.names;
  const allowed: string[] = [];
  for (let i = 0; i < names.length; i++) if (own.allows(names[i]) && packaged.allows(names[i])) allowed.push(names[i]);
  return distinct(allowed);
}
