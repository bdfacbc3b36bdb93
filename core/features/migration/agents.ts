// Agent files: first each one's own spelling, then what it no longer inherits.

import { quote, words } from "../../base/wording";
import { MAX_HOST_CHAIN } from "../../kinds/recipe/model/inheritance";
import { Agent, isReplacing } from "../../model/agents/agent";
import { loadsExtension } from "../../model/extensions/selection";
import { normalizeServerId } from "../../model/mcp/server-ids";
import { yamlString } from "../../syntax/editing";
import { mappingValues, Node, trimmedTexts } from "../../syntax/node";
import { Draft } from "./draft";
import { Migration } from "./migration";
import { laterName } from "./names";
import { entryFor } from "./yaml-text";

// Each list of aliases is in order of precedence.
const INSTRUCTION_KEYS = words("system_instructions systemInstructions prompt");
const LEVEL_KEYS = words("thinking_level thinkingLevel reasoning_effort");
const INHERITED_KEYS = words("description model tools mcp skills subagents system_instructions");
/** The mappings that merged key by key under 0.13, besides all those within `mcp`. */
const MERGED_KEYS = words("model providers openrouter routing anthropic mcp");

export function migrateAgents(migration: Migration): void {
  const agents = migration.recipe.agents.all.slice(0).sort((a: Agent, b: Agent): i32 => a.depth - b.depth);
  // Bases come first, so that what is copied from them is migrated already.
  const migrated = new Map<string, Node>();
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    reviewAgent(migration, agent);
    let draft = new Draft(migration, agent.file.document!);
    migrateAgent(draft, agent, migrated);
    if (draft.isEntangled) {
      draft = new Draft(migration, agent.file.document!);
      draft.writeOutAliases(draft.root);
      draft.commit();
      migrateAgent(draft, agent, migrated);
    }
    migrated.set(agent.path, draft.root);
  }
}

/** Hosts after 0.13 would put the base's instructions before the agent's own, or refuse a chain this long. */
function leavesBase(agent: Agent): bool {
  const base = agent.base;
  const own = agent.own.instructions;
  if (!base) return false;
  return (
    base.depth % MAX_HOST_CHAIN === 0 || (own !== null && !isReplacing(own) && base.effective.instructions !== null)
  );
}

function reviewAgent(migration: Migration, agent: Agent): void {
  const root = agent.root!;
  const selection = root.get("extensions");
  const extensions = migration.recipe.resources.extensions.files;
  for (let i = 0; selection && i < extensions.length && migration.spend(selection.end - selection.start); i++) {
    if (loadsExtension(agent, extensions[i])) continue;
    migration.block(
      selection.key!,
      `this leaves out ${quote(extensions[i].path)}, and hosts after 0.13 load every extension for every agent`,
      'remove "extensions" if "tools" is limit enough, or give the agent a recipe of its own',
    );
    break;
  }
  const management = root.dig(["model", "providers", "anthropic", "context_management"]);
  if (management && !management.isMapping)
    migration.block(
      management.key!,
      'hosts after 0.13 take only a mapping as "context_management"',
      "rewrite or remove it",
    );
  if (leavesBase(agent)) {
    migration.note(
      agent.fromNode!,
      `"from" cannot keep its meaning, so what ${quote(agent.name)} inherited is written out`,
      "changes to the base no longer reach it",
    );
  }
}

function migrateAgent(draft: Draft, agent: Agent, migrated: Map<string, Node>): void {
  updateNames(draft, agent);
  draft.commit();
  removeDeadKeys(draft, agent);
  draft.commit();
  respell(draft, agent);
  draft.commit();

  const lost: string[] = [];
  if (agent.own.modelName) lost.push("model");
  if (draft.root.has("mcp")) lost.push("mcp");
  let base = agent.base;
  while (base) {
    const inherited = migrated.get(base.path);
    if (!draft.migration.spend(inherited.source.length + draft.root.source.length)) return;
    fillIn(draft, draft.root, inherited, leavesBase(agent) ? INHERITED_KEYS : lost, false);
    draft.commit();
    base = base.base;
  }
}

function updateNames(draft: Draft, agent: Agent): void {
  const agents = draft.migration.recipe.agents;
  const root = draft.root;
  const name = root.get("name");
  if (name) draft.rename(name, laterName(agents, agent));
  else draft.prepend(root, `name: ${yamlString(laterName(agents, agent))}`);
  const from = root.get("from");
  if (from && !leavesBase(agent)) draft.rename(from, laterName(agents, agent.base!));

  const subagents = root.get("subagents");
  if (!subagents) return;
  const names = trimmedTexts(subagents);
  for (let i = 0; i < names.length; i++) names[i] = laterReference(draft, names[i]);
  const kept = draft.prune(subagents, names);
  for (let i = 0; i < kept.length; i++) draft.rename(kept[i], laterReference(draft, kept[i].trimmed));
}

function laterReference(draft: Draft, reference: string): string {
  const agents = draft.migration.recipe.agents;
  const agent = agents.find(reference);
  return agent ? laterName(agents, agent) : "";
}

/** The aliases that another one in the mapping overrides. */
function overridden(mapping: Node, aliases: string[]): string[] {
  const present: string[] = [];
  for (let i = 0; i < aliases.length; i++) if (mapping.has(aliases[i])) present.push(aliases[i]);
  return present.slice(1);
}

function removeDeadKeys(draft: Draft, agent: Agent): void {
  const root = draft.root;
  const mcp = root.get("mcp");
  const dead = overridden(root, INSTRUCTION_KEYS);
  dead.push("extensions");
  if (leavesBase(agent)) dead.push("from");
  if (mcp && mcp.items.length === 0) dead.push("mcp");
  draft.remove(root, dead);
  const model = root.get("model");
  if (model) draft.remove(model, overridden(model, LEVEL_KEYS));

  removeRepeats(draft, root.get("tools"), "agent");
  removeRepeats(draft, root.get("skills"));
  const servers = mappingValues(mcp);
  for (let i = 0; i < servers.length; i++) removePolicyRepeats(draft, servers[i]);
}

export function removeRepeats(draft: Draft, list: Node | null, unwanted: string = ""): void {
  if (!list) return;
  const names: string[] = [];
  for (let i = 0; i < list.items.length; i++)
    names.push(list.items[i].trimmed === unwanted ? "" : list.items[i].trimmed);
  draft.prune(list, names);
}

export function removePolicyRepeats(draft: Draft, policy: Node | null): void {
  const lists = mappingValues(policy);
  for (let i = 0; i < lists.length; i++) removeRepeats(draft, lists[i]);
}

function respell(draft: Draft, agent: Agent): void {
  const values = mappingValues(draft.root).concat(mappingValues(draft.root.get("model")));
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    const key = value.name;
    if (key === "mcp") draft.nest(value, key, "servers");
    else if (key === "prompt") draft.nest(value, INSTRUCTION_KEYS[0], "content");
    else if (INSTRUCTION_KEYS.includes(key)) draft.rename(value.key!, INSTRUCTION_KEYS[0]);
    else if (LEVEL_KEYS.includes(key)) draft.rename(value.key!, LEVEL_KEYS[0]);
    // The default of 0.13 is not that of hosts after 0.13.
    else if (key === "model" && !agent.base && !agent.ownThinkingLevel) draft.append(value, ["thinking_level: low"]);
  }
}

/** Copies the entries that a mapping lacks from the same mapping of a base; only those with `keys`, if given. */
function fillIn(draft: Draft, own: Node, base: Node, keys: string[] | null, inMcp: bool): void {
  const present = new Map<string, Node>();
  const ownValues = mappingValues(own);
  for (let i = 0; i < ownValues.length; i++) present.set(normalizeServerId(ownValues[i].name), ownValues[i]);
  const missing: string[] = [];
  const values = mappingValues(base);
  for (let i = 0; i < values.length && own.isMapping; i++) {
    const key = normalizeServerId(values[i].name);
    if (keys && !keys.includes(key)) continue;
    if (!present.has(key)) missing.push(entryFor(own, values[i]));
    else if (inMcp || MERGED_KEYS.includes(key))
      fillIn(draft, present.get(key), values[i], null, inMcp || key === "mcp");
  }
  if (missing.length > 0) draft.append(own, missing);
}
