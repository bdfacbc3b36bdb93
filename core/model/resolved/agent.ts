// An agent as its host has it after inheritance.

import { DEFAULTS_THINKING_LEVEL } from "../../base/hosts";
import { Node, textItems, trimmedTexts } from "../../syntax/node";
import { Agent } from "../agents/agent";
import { AllowList } from "../agents/allow-list";
import { BUILT_IN_TOOLS, capabilityTools, HOST_TOOLS, ToolSelection } from "../agents/tools";
import { Recipe } from "../recipe";
import { Layer, layersOf, Merger, SETTINGS } from "./merge";
import { Form, Value } from "./value";

/**
 * A group with every setting of the agent's table that it has, and always `name`, `tools`, `skills` and `subagents`.
 * Each tool, skill and subagent has the place that grants it. `toolPolicy` is `tools` as written, if that is a mapping.
 */
export function resolveAgent(recipe: Recipe, agent: Agent): Value {
  const resolved = resolveSettings(recipe, agent, SETTINGS);
  const tools = agent.effective.tools;
  resolved.set("tools", toolsOf(recipe, tools));
  if (tools && tools.node.isMapping) resolved.set("toolPolicy", Value.written(tools.node));
  if (!resolved.get("skills")) resolved.set("skills", Value.names(null));
  if (!resolved.get("subagents")) resolved.set("subagents", Value.names(null));
  return resolved;
}

/** A group with `name`, `from` and some of the `SETTINGS`, down to a depth. */
export function resolveSettings(recipe: Recipe, agent: Agent, settings: string[], depth: i32 = i32.MAX_VALUE): Value {
  const layers: Layer[] = [];
  for (let i = 0; i < settings.length; i++) {
    const own = layersOf(agent, settings[i], recipe.edition);
    for (let j = 0; j < own.length; j++) layers.push(own[j]);
  }
  const resolved = new Merger(recipe.edition, depth).merge(layers);
  resolved.set("name", Value.named(agent.name, agent.nameNode));
  if (agent.base) resolved.set("from", Value.named(agent.base!.name, agent.fromNode));
  const model = resolved.get("modelConfig");
  if (model && model.form === Form.Group && !model.get("thinkingLevel") && recipe.hostDoes(DEFAULTS_THINKING_LEVEL))
    model.set("thinkingLevel", Value.named("low"));
  return resolved;
}

/** By name and each once, with a `*` written out. */
export function toolsOf(recipe: Recipe, selection: ToolSelection | null): Value {
  if (!selection) return Value.names(null);
  const tools = new Map<string, Value>();
  const wildcard = selection.wildcard;
  const implied = wildcard ? BUILT_IN_TOOLS.concat(HOST_TOOLS).concat(capabilityTools(recipe.manifest)) : <string[]>[];
  for (let i = 0; i < implied.length; i++)
    if (selection.has(implied[i])) tools.set(implied[i], Value.named(implied[i], wildcard));
  const listed = textItems(selection.included.list);
  for (let i = 0; i < listed.length; i++) {
    const name = listed[i].trimmed;
    if (selection.has(name) && !(wildcard && name === "*")) tools.set(name, Value.named(name, listed[i]));
  }
  return Value.list(tools.values(), selection.node);
}

/** Only a recipe of 0.13 can be valid with a name that is not found, and its hosts drop that name. */
export function subagentsOf(recipe: Recipe, agent: Agent): Agent[] {
  const names = trimmedTexts(agent.effective.subagents);
  const subagents = new Set<Agent>();
  for (let i = 0; i < names.length; i++) {
    const subagent = recipe.agents.find(names[i]);
    if (subagent) subagents.add(subagent);
  }
  return subagents.values();
}

/**
 * For each server that a resolved agent selects, what both it and the package allow: a group of `server`, `required`,
 * `include` and `exclude`, whose node is the package's id. `include` has exact names, or `*` with exceptions.
 */
export function mcpToolsOf(recipe: Recipe, resolved: Value): Value {
  const allowed = Value.list([]);
  const mcp = resolved.get("mcp");
  const selections = mcp ? mcp.itemsOf("servers") : <Value[]>[];
  for (let i = 0; i < selections.length; i++) {
    const server = recipe.mcp.server(selections[i].key);
    if (!server) continue;
    const own = new AllowList(listAt(selections[i], "include"), listAt(selections[i], "exclude"));
    const packaged = server.policy;
    const isOpen = own.includesAll && packaged.includesAll;
    const included = textItems((own.includesAll && !isOpen ? packaged : own).include.list);
    const excluded = textItems(packaged.exclude.list).concat(textItems(own.exclude.list));
    const include = new Map<string, Value>();
    for (let j = 0; j < included.length; j++) {
      const name = included[j].trimmed;
      if (isOpen ? name === "*" : own.allows(name) && packaged.allows(name))
        include.set(name, Value.named(name, included[j]));
    }
    const exclude = new Map<string, Value>();
    for (let j = 0; j < excluded.length && isOpen; j++)
      exclude.set(excluded[j].trimmed, Value.named(excluded[j].trimmed, excluded[j]));
    const tools = Value.group(server.idNode).set("server", Value.named(server.id, server.idNode));
    const required = server.node.get("required");
    tools.set("required", required ? Value.written(required) : Value.byDefault("false"));
    allowed.add(tools.set("include", Value.list(include.values())).set("exclude", Value.list(exclude.values())));
  }
  return allowed;
}

function listAt(selection: Value, key: string): Node | null {
  const list = selection.get(key);
  return list ? list.node : null;
}
