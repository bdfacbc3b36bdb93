// Chains that do not resolve, and agents that inherit something else than they seem to.

import { Edition } from "../../../../base/editions";
import { APPENDS_INSTRUCTIONS, LIMITS_CHAINS, MERGES_MCP, RESTARTS_MODEL } from "../../../../base/hosts";
import { MAX_CHAIN } from "../../../../base/limits";
import { quote, quotedSeries, words } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../../../diagnostics/level";
import { limit, Rule, rule } from "../../../../diagnostics/rule";
import { Agent, contentOf, isReplacing, Lineage } from "../../../../model/agents/agent";
import { NameSet } from "../../../../model/agents/allow-list";
import { providerOf } from "../../../../model/agents/model-name";
import { AgentMcp } from "../../../../model/mcp/selections";
import { Recipe } from "../../../../model/recipe";
import { Layer, layersOf, Merger } from "../../../../model/resolved/merge";
import { Value } from "../../../../model/resolved/value";
import { Node } from "../../../../syntax/node";
import { MAX_HOST_CHAIN } from "../../model/inheritance";

const CYCLE = rule(
  "agent.from_cycle",
  ERROR,
  "An agent inherits from itself, directly or through others.",
  "The format forbids a circle of inheritance.",
);
const TOO_DEEP = rule(
  "agent.from_depth",
  ERROR,
  `A chain of "from" has more than ${MAX_HOST_CHAIN} agents.`,
  "Hosts after 0.13 refuse a longer chain.",
)
  .early(NEVER)
  .dated();
const TOO_LONG = limit("inheritance", 'A chain of "from" is too long to check.').within(LIMITS_CHAINS, NEVER);

const SETTINGS_LOST = rule(
  "agent.inherited_settings_lost",
  WARNING,
  "An agent loses settings of its base, because it does not repeat them.",
  'An agent that names a model inherits none of the model\'s settings, and its "mcp" replaces the whole block.',
).early(NEVER);

const SELF_DELEGATION = rule(
  "agent.subagent_self_inherited",
  WARNING,
  "An agent inherits a list of subagents that names the agent itself.",
  'The whole list of "subagents" is inherited, so the agent can delegate to itself.',
);

const APPEND_REPLACES = rule(
  "agent.system_instructions_mode_inherited",
  WARNING,
  'An agent says "append" under a base that says "replace".',
  "The agent's text is appended to its base's, and the base's mode is kept, so SYSTEM.md is still discarded.",
).early(NEVER);

/** A larger block is no list of settings, and comparing it with each agent that inherits it would be slow. */
const MAX_COMPARED_BYTES = 4096;

/** The groups of a resolved model's settings. All but the first are one provider's. */
const SETTING_GROUPS = words("streamOptions openrouter anthropic vercelAiGateway");

export function checkInheritance(recipe: Recipe, findings: Findings): void {
  const lists = new Map<Node, NameSet>();
  for (let i = 0; i < recipe.agents.all.length && !findings.isFull; i++) {
    const agent = recipe.agents.all[i];
    if (agent.lineage === Lineage.Cycle) reportCycle(recipe, agent, findings);
    const isTooDeep = agent.lineage === Lineage.TooDeep;
    if (agent.depth === MAX_HOST_CHAIN + 1 && (agent.isResolved || isTooDeep))
      reportChain(TOO_DEEP, MAX_HOST_CHAIN, agent, findings);
    else if (isTooDeep) reportChain(TOO_LONG, MAX_CHAIN, agent, findings);
    const base = agent.base;
    if (!base || !agent.isResolved) continue;
    checkSelfDelegation(agent, lists, findings);
    if (findings.heeds(RESTARTS_MODEL)) checkModelSettings(agent, base, findings);
    if (findings.heeds(APPENDS_INSTRUCTIONS)) checkInstructions(agent, base, findings);
    if (!recipe.hostDoes(MERGES_MCP) && agent.own.mcp && base.effective.mcp)
      checkMcp(agent.own.mcp!, base.effective.mcp!, findings);
  }
}

function reportChain(rule: Rule, most: i32, agent: Agent, findings: Findings): void {
  findings
    .add(rule, agent.fromNode!, `this chain of "from" has more than ${most} agents`)
    .help("inherit from an agent nearer the top");
}

function reportCycle(recipe: Recipe, closer: Agent, findings: Findings): void {
  const next = recipe.agents.find(closer.fromNode!.trimmed)!;
  const names: string[] = [quote(closer.name)];
  let at: Agent | null = next;
  while (at && at !== closer && names.length < 8) {
    names.push(quote(at.name));
    at = recipe.agents.find(at.fromNode!.trimmed);
  }
  names.push(at === closer ? quote(closer.name) : "…");
  const diagnostic = findings
    .add(CYCLE, closer.fromNode!, `inheritance goes round in a circle: ${names.join(" → ")}`)
    .help('remove one "from"');
  if (next !== closer) diagnostic.related(next.fromNode!, "the circle goes on here");
}

function checkSelfDelegation(agent: Agent, lists: Map<Node, NameSet>, findings: Findings): void {
  const inherited = !agent.own.subagents ? agent.effective.subagents : null;
  if (!inherited) return;
  if (!lists.has(inherited)) lists.set(inherited, new NameSet(inherited));
  if (!lists.get(inherited).has(agent.name)) return;
  findings
    .add(SELF_DELEGATION, agent.fromNode!, `${quote(agent.name)} inherits a list of subagents that names itself`)
    .related(inherited, "inherited from here")
    .help('give it its own "subagents"; "subagents: []" means none');
}

/** As a host that restarts the model has it. */
function modelConfigOf(agent: Agent, edition: Edition): Value | null {
  const layers = layersOf(agent, "modelConfig", edition, RESTARTS_MODEL);
  const compared = layers.filter((layer: Layer): bool => layer.node.end - layer.node.start <= MAX_COMPARED_BYTES);
  return new Merger(edition).merge(compared).get("modelConfig");
}

function checkModelSettings(agent: Agent, base: Agent, findings: Findings): void {
  const name = agent.own.modelName;
  if (!name || !name.isText || name === agent.own.modelBlock || !base.effective.modelBlock) return;
  const inherited = modelConfigOf(base, findings.edition);
  const restated = inherited ? modelConfigOf(agent, findings.edition) : null;
  if (!inherited || !restated) return;
  const lost: Node[] = [];
  const level = inherited.get("thinkingLevel");
  if (level && level.node && !agent.ownThinkingLevel) lost.push(level.node!);
  // A provider's own settings are no loss to an agent that leaves the provider.
  const keepsProvider = providerOf(name) === providerOf(base.effective.modelName) || findings.looksDated;
  const groups = keepsProvider ? SETTING_GROUPS.length : 1;
  for (let i = 0; i < groups; i++) {
    const values = inherited.itemsOf(SETTING_GROUPS[i]);
    const own = restated.get(SETTING_GROUPS[i]);
    for (let j = 0; j < values.length; j++) if (!own || !own.get(values[j].key)) lost.push(values[j].node!);
  }
  if (lost.length === 0) return;
  const settings = quotedSeries(
    lost.map<string>((value: Node): string => value.name),
    "and",
  );
  const diagnostic = findings.looksDated
    ? findings.outdated(name, `on hosts after 0.13, naming a model drops the inherited ${settings}`)
    : findings.add(SETTINGS_LOST, name, `naming a model drops the inherited ${settings}`);
  diagnostic.related(lost[0].key!, "set here").help("repeat the settings that this agent needs");
}

function checkInstructions(agent: Agent, base: Agent, findings: Findings): void {
  const own = agent.own.instructions;
  const inherited = base.effective.instructions;
  if (!own || !inherited || isReplacing(own)) return;
  if (findings.looksDated) {
    const content = contentOf(inherited);
    if (!isReplacing(inherited) && !(content && content.isText)) return;
    findings
      .outdated(own.key!, "these instructions replace the base's here, and follow them on hosts after 0.13")
      .related(inherited.key!, "the base's instructions");
    return;
  }
  const mode = own.get("mode");
  if (!mode || mode.text !== "append") return;
  const layers = layersOf(base, "systemInstructions", findings.edition);
  if (layers.length === 0 || !isReplacing(layers[0].node)) return;
  findings
    .add(APPEND_REPLACES, mode, '"append" adds to the base\'s instructions, which still replace the system prompt')
    .related(layers[0].node.get("mode")!, "the mode that counts")
    .help('leave "mode" out if that is meant; to keep SYSTEM.md, inherit from another agent');
}

function checkMcp(own: AgentMcp, inherited: AgentMcp, findings: Findings): void {
  // No servers at all is the way to clear the block.
  if (own.selections.length === 0 || inherited.node.end - inherited.node.start > MAX_COMPARED_BYTES) return;
  const lost: string[] = [];
  if (!own.modeNode && inherited.modeNode && own.mode === "cli" && inherited.mode !== "cli")
    lost.push(`mode: ${inherited.mode}`);
  for (let i = 0; i < inherited.selections.length; i++) {
    if (!own.selection(inherited.selections[i].id)) lost.push(inherited.selections[i].node.name);
  }
  if (lost.length === 0) return;
  findings
    .add(SETTINGS_LOST, own.node.key!, `this "mcp" replaces the base's, and drops ${quotedSeries(lost, "and")}`)
    .related(inherited.node.key!, "the base's block")
    .help("repeat the settings that this agent needs");
}
