// Follows `from`, and finds the nearest written value of each trait, for all agents in one linear pass.

import { does, Hosts, LIMITS_CHAINS } from "../../../base/hosts";
import { MAX_CHAIN } from "../../../base/limits";
import { Agent, firstOf, Lineage, Traits } from "../../../model/agents/agent";
import { Roster } from "../../../model/agents/roster";
import { ToolSelection } from "../../../model/agents/tools";
import { AgentMcp } from "../../../model/mcp/selections";
import { Node } from "../../../syntax/node";

/** Hosts after 0.13 refuse a longer chain. */
export const MAX_HOST_CHAIN = 128;

export function resolveInheritance(agents: Roster, host: Hosts): void {
  const trail: Agent[] = [];
  for (let i = 0; i < agents.all.length; i++) {
    climb(agents.all[i], agents, trail);
    while (trail.length > 0) settle(trail.pop(), host);
  }
}

/** Follows `from` up to the first agent that is settled, or that ends the chain. */
function climb(start: Agent, agents: Roster, trail: Agent[]): void {
  let agent: Agent | null = start;
  while (agent && agent.lineage === Lineage.Unvisited) {
    trail.push(agent);
    const from = agent.fromNode;
    const base: Agent | null = from ? agents.find(from.trimmed) : null;
    agent.lineage = Lineage.Visiting;
    if (base) base.isBase = true;
    if (base && base.lineage === Lineage.Visiting) agent.lineage = Lineage.Cycle;
    else if (from && !base) agent.lineage = Lineage.MissingBase;
    else agent.base = base;
    agent = agent.base;
  }
}

function settle(agent: Agent, host: Hosts): void {
  const base = agent.base;
  const root = agent.root;
  if (!root || (!agent.fromNode && root.has("from"))) agent.lineage = Lineage.Broken;
  if (agent.lineage === Lineage.Visiting) agent.lineage = base && !base.isResolved ? Lineage.Broken : Lineage.Sound;
  if (!base) return;
  agent.depth = base.depth + 1;
  if (agent.depth > (does(host, LIMITS_CHAINS) ? MAX_HOST_CHAIN : MAX_CHAIN)) {
    if (agent.isResolved) agent.lineage = Lineage.TooDeep;
    agent.base = null;
  } else agent.effective = inherit(agent.own, base.effective);
}

function inherit(own: Traits, base: Traits): Traits {
  const merged = new Traits();
  merged.description = firstOf<Node | null>(own.description, base.description);
  merged.modelBlock = firstOf<Node | null>(own.modelBlock, base.modelBlock);
  merged.modelName = firstOf<Node | null>(own.modelName, base.modelName);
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
