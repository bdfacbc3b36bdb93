// `from`, with each edition's merge rules. Values that replace are settled for every agent in one linear pass.
// Values that merge are worked out on demand, since copying them down a long chain would be quadratic.

import { MAX_CHAIN } from "../limits";
import { Edition } from "../request/options";
import { Node } from "../syntax/node";
import { Agent, firstOf, isReplacing, Lineage, Traits } from "./agent";
import { Agents } from "./agents";
import { AgentMcp, Selection } from "./mcp";
import { Policy } from "./policy";
import { ToolSelection } from "./tools";

/** Later hosts refuse a longer chain. */
export const MAX_HOST_CHAIN = 128;

export function resolveInheritance(agents: Agents, edition: Edition): void {
  const trail: Agent[] = [];
  for (let i = 0; i < agents.all.length; i++) {
    climb(agents.all[i], agents, trail);
    while (trail.length > 0) settle(trail.pop(), edition);
  }
}

/** Follows `from` up to the first agent that is settled, or that ends the chain. */
function climb(start: Agent, agents: Agents, trail: Agent[]): void {
  let agent: Agent | null = start;
  while (agent && agent.lineage === Lineage.Unvisited) {
    trail.push(agent);
    const from = agent.fromNode;
    const base: Agent | null = from ? agents.find(from.trimmed) : null;
    agent.lineage = Lineage.Visiting;
    if (base) base.hasHeirs = true;
    if (base && base.lineage === Lineage.Visiting) agent.lineage = Lineage.Cycle;
    else if (from && !base) agent.lineage = Lineage.MissingBase;
    else agent.base = base;
    agent = agent.base;
  }
}

function settle(agent: Agent, edition: Edition): void {
  const base = agent.base;
  const root = agent.root;
  if (!root || (!agent.fromNode && root.has("from"))) agent.lineage = Lineage.Broken;
  if (agent.lineage === Lineage.Visiting) agent.lineage = base && !base.isResolved ? Lineage.Broken : Lineage.Sound;
  if (!base) return;
  agent.depth = base.depth + 1;
  if (agent.depth > (edition === Edition.Latest ? MAX_HOST_CHAIN : MAX_CHAIN)) {
    if (agent.isResolved) agent.lineage = Lineage.TooDeep;
    agent.base = null;
  } else agent.effective = inherit(agent.own, base.effective, edition);
}

/** Under the latest edition, a child that names a model starts its model settings afresh. */
function restartsModel(own: Traits, edition: Edition): bool {
  return edition === Edition.Latest && own.modelName !== null;
}

function inherit(own: Traits, base: Traits, edition: Edition): Traits {
  const merged = new Traits();
  merged.description = firstOf<Node | null>(own.description, base.description);
  merged.modelBlock = firstOf<Node | null>(own.modelBlock, base.modelBlock);
  merged.modelName = firstOf<Node | null>(own.modelName, base.modelName);
  merged.thinkingLevel = restartsModel(own, edition)
    ? own.thinkingLevel
    : firstOf<Node | null>(own.thinkingLevel, base.thinkingLevel);
  merged.session = firstOf<Node | null>(own.session, base.session);
  merged.tools = firstOf<ToolSelection | null>(own.tools, base.tools);
  merged.mcp = firstOf<AgentMcp | null>(own.mcp, base.mcp);
  merged.skills = firstOf<Node | null>(own.skills, base.skills);
  merged.subagents = firstOf<Node | null>(own.subagents, base.subagents);
  merged.instructions = firstOf<Node | null>(own.instructions, base.instructions);
  merged.extensionInclude = firstOf<Node | null>(own.extensionInclude, base.extensionInclude);
  merged.extensionExclude = firstOf<Node | null>(own.extensionExclude, base.extensionExclude);
  return merged;
}

/** The agent and its bases, base first. */
export function chainOf(agent: Agent): Agent[] {
  const chain: Agent[] = [];
  let at: Agent | null = agent;
  while (at) {
    chain.push(at);
    at = at.base;
  }
  return chain.reverse();
}

/** The `ai` and `model` blocks that count for an agent, base first. Their settings merge one level deep. */
export function modelLayers(agent: Agent, edition: Edition): Node[] {
  const layers: Node[] = [];
  let at: Agent | null = agent;
  while (at) {
    const block = at.own.modelBlock;
    if (block) layers.push(block);
    at = restartsModel(at.own, edition) ? null : at.base;
  }
  return layers.reverse();
}

/** The instruction blocks that count for an agent, base first. The first one's mode is the mode of them all. */
export function instructionLayers(agent: Agent, edition: Edition): Node[] {
  const layers: Node[] = [];
  let at: Agent | null = agent;
  while (at) {
    const block = at.own.instructions;
    if (block) layers.push(block);
    at = block && (edition === Edition.Early || isReplacing(block)) ? null : at.base;
  }
  return layers.reverse();
}

/** What an agent takes of each server. Under 0.13 a child's lists replace the base's one by one. */
export function effectiveSelections(agent: Agent, edition: Edition): Selection[] {
  const nearest = agent.effective.mcp;
  if (!nearest) return [];
  if (edition === Edition.Latest || !agent.base) return nearest.selections;
  const merged = new Map<string, Selection>();
  const chain = chainOf(agent);
  for (let i = 0; i < chain.length; i++) {
    const mcp = chain[i].own.mcp;
    for (let j = 0; mcp && j < mcp.selections.length; j++) {
      const own = mcp.selections[j];
      const base = merged.has(own.id) ? merged.get(own.id).policy : own.policy;
      const include = firstOf<Node | null>(own.policy.include.list, base.include.list);
      const exclude = firstOf<Node | null>(own.policy.exclude.list, base.exclude.list);
      merged.set(own.id, new Selection(own.node, new Policy(include, exclude)));
    }
  }
  return merged.values();
}
