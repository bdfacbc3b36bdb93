// An agent's `tools`: that something provides each, and that it has those which its other settings need.

import { Edition } from "../../../../base/editions";
import { DEMANDS_FULL_AGENTS, HAS_TOOL_MODES, SELECTS_EXTENSIONS } from "../../../../base/hosts";
import { quote, quotedSeries, series } from "../../../../base/wording";
import { Diagnostic } from "../../../../diagnostics/diagnostic";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../../../diagnostics/level";
import { Repeats } from "../../../../diagnostics/repeats";
import { rule, tableRule } from "../../../../diagnostics/rule";
import { Agent } from "../../../../model/agents/agent";
import {
  BUILT_IN_TOOLS,
  CAPABILITY_TOOLS,
  CHANNELS_TOOL,
  GENERATED_TOOLS,
  HOST_TOOLS,
  ToolSelection,
} from "../../../../model/agents/tools";
import { MAX_SHARERS } from "../../../../model/extensions/api-flow";
import { RegisteredTool } from "../../../../model/extensions/registry";
import { loadsExtension } from "../../../../model/extensions/selection";
import { Selection } from "../../../../model/mcp/selections";
import { Recipe } from "../../../../model/recipe";
import { checkExclusions } from "../../../../rules/agents/exclusions";
import { ToolSupply } from "../../../../rules/agents/tool-supply";
import { hasTypoFor } from "../../../../shapes/match";
import { AGENT } from "../../../../shapes/tables/agent";
import { appendItem, removeItem } from "../../../../syntax/editing";
import { listItems, Node, textItems } from "../../../../syntax/node";
import { chainOf } from "../../model/inheritance";

const RESERVED = rule(
  "agent.tools_reserved",
  ERROR,
  '"tools" lists "agent".',
  "The session makes that tool itself for an agent with subagents, and hosts after 0.13 refuse it in the list.",
)
  .early(NEVER)
  .dated();

const UNKNOWN = rule(
  "agent.tool_unknown",
  WARNING,
  "An agent lists a tool that neither Pi, the manifest nor an extension provides.",
  "A launch fails for a tool that nobody registers. A host may add tools, so a static check cannot be sure.",
);

const SKILLS_HIDDEN = rule(
  "agent.skills_unreachable",
  WARNING,
  'An agent has skills, and neither the tool "read" nor "bash".',
  "Pi lists skills in the system prompt only when the agent has a tool to open them with.",
);

const NO_SHELL = rule(
  "agent.mcp_needs_bash",
  WARNING,
  'An agent uses MCP in the mode "cli", the default, and lacks the tool "bash".',
  'In that mode the only way to an MCP tool is the shell command "mcp".',
).early(NEVER);

export function checkTools(recipe: Recipe, findings: Findings): void {
  const supply = new ToolSupply(recipe);
  for (let i = 0; i < recipe.agents.all.length && !findings.isFull; i++) {
    const agent = recipe.agents.all[i];
    const tools = agent.own.tools;
    if (!agent.root) continue;
    if (tools) checkNames(agent, tools, supply, findings);
    if (tools && tools.node.isMapping) checkExclusions(tools.policy, supply.names, findings);
    if (tools && tools.node.isMapping && recipe.hostDoes(HAS_TOOL_MODES)) checkActivation(tools, findings);
    if (agent.isResolved && !agent.isOnlyBase) checkNeeds(recipe, agent, findings);
  }
}

function checkNames(agent: Agent, tools: ToolSelection, supply: ToolSupply, findings: Findings): void {
  const list = tools.included.list;
  const items = listItems(list);
  const repeats = new Repeats();
  let isKnown = -1;
  for (let i = 0; i < items.length && !findings.isFull; i++) {
    const item = items[i];
    const name = item.trimmed;
    if (findings.admitsBaseline && HOST_TOOLS.includes(name) && !supply.registered.has(name))
      findings.newer(item, `the tool ${quote(name)}`);
    if (
      !item.isText ||
      supply.standard.includes(name) ||
      name === "powershell" ||
      (tools.node.isMapping && name.includes("*"))
    )
      continue;
    if (name === "agent") {
      const diagnostic = findings
        .add(RESERVED, item, '"agent" cannot be listed as a tool')
        .help('remove it; an agent with "subagents" gets it');
      // With no subagents, the other reading is that they were forgotten.
      diagnostic.fix("Remove it", textItems(agent.effective.subagents).length > 0, removeItem(list!, i));
    } else if (supply.registered.has(name)) {
      if (supply.recipe.hostDoes(SELECTS_EXTENSIONS)) checkIsLoaded(agent, item, supply.registered.get(name), findings);
    } else {
      if (isKnown < 0) isKnown = supply.isKnown ? 1 : 0;
      if (!isKnown && name !== "*" && !supply.isNearMiss(name)) continue;
      const isMcp = supply.isMcpTool(name);
      if (isMcp && repeats.absorb("mcp", item)) continue;
      const message = `nothing ${isKnown ? "provides" : "seems to provide"} a tool ${quote(name)}`;
      const diagnostic = findings.add(UNKNOWN, item, message);
      adviseOnTool(isMcp ? repeats.note("mcp", diagnostic) : diagnostic, item, tools, supply);
    }
  }
}

function checkIsLoaded(agent: Agent, item: Node, providers: RegisteredTool[], findings: Findings): void {
  if (!agent.isResolved || agent.isOnlyBase) return;
  for (let i = 0; i < providers.length; i++) {
    const extensions = providers[i].extensions;
    if (extensions.length === MAX_SHARERS) return;
    for (let j = 0; j < extensions.length; j++) if (loadsExtension(agent, extensions[j])) return;
  }
  findings
    .add(UNKNOWN, item, `the extension that provides ${quote(item.trimmed)} is not loaded for this agent`)
    .related(providers[0].span, "registered here")
    .help('select that extension in "extensions"');
}

function adviseOnTool(diagnostic: Diagnostic, item: Node, tools: ToolSelection, supply: ToolSupply): void {
  const name = item.trimmed;
  const meant = supply.meantBy(name);
  if (name === "*" || name === "all")
    diagnostic.help(`a list takes only names; the built-in tools are ${series(BUILT_IN_TOOLS, "and")}`);
  else if (GENERATED_TOOLS.includes(name)) diagnostic.help("remove it; the session adds it when it is needed");
  else if (HOST_TOOLS.includes(name))
    diagnostic.help("only hosts after 0.27 add it; remove it, or register it in an extension");
  else if (name === CHANNELS_TOOL) diagnostic.help('add a provider to "pi.channels"');
  else if (name.startsWith("channel_")) diagnostic.help('there is now one tool, "channels", for all channel commands');
  else if (supply.isMcpTool(name)) diagnostic.help('MCP tools are selected under "mcp", not "tools"');
  else if (CAPABILITY_TOOLS.includes(name))
    diagnostic.help(
      'only a platform supplies it; turn it on with "pi.search", "pi.issues" or "pi.productivity" in package.json',
    );
  else if (meant !== null && tools.included.has(meant)) diagnostic.help(`remove it; ${quote(meant)} is listed already`);
  else if (name.includes(" - ")) diagnostic.help("indent all items of the list alike");
  else if (name.includes(" ")) diagnostic.help("separate the names with commas");
  else diagnostic.help("register it in an extension, or remove it, unless your host adds it").suggest(item, meant);
}

function checkActivation(tools: ToolSelection, findings: Findings): void {
  const rule = tableRule("agent.tools_invalid");
  const mode = tools.node.get("mode");
  if (tools.isFaulty) return;
  if (mode && mode.text === "cli" && !tools.has("bash"))
    findings.add(rule, mode, 'the mode "cli" needs the tool "bash"').help('add "bash" to "include"');
  const names = textItems(tools.node.get("defer")).concat(textItems(tools.node.get("eager")));
  for (let i = 0; i < names.length; i++) {
    const name = names[i].trimmed;
    if (name === "*" && names[i].parent!.items.length > 1)
      findings.add(rule, names[i], '"*" must stand alone in its list').help("remove it, or the names beside it");
    else if (name.includes("*")) continue;
    else if (!CAPABILITY_TOOLS.includes(name))
      findings
        .add(rule, names[i], `${quote(name)} is always shown`)
        .help(`only ${quotedSeries(CAPABILITY_TOOLS, "and")} can be deferred`);
    else if (!tools.has(name))
      findings.add(rule, names[i], `${quote(name)} is not among the selected tools`).help('add it to "include"');
  }
}

/** The messages do not name the agent, so that those which inherit both lists add nothing. */
function checkNeeds(recipe: Recipe, agent: Agent, findings: Findings): void {
  const tools = agent.effective.tools;
  if (tools ? tools.isFaulty || tools.has("bash") : recipe.hostDoes(DEMANDS_FULL_AGENTS) || hasToolsTypo(agent)) return;
  if (tools && (tools.included.has("Bash") || tools.included.has("*") || tools.included.has("all"))) return;
  const skills = agent.effective.skills;
  if (textItems(skills).length > 0 && !(tools && (tools.has("read") || tools.included.has("Read")))) {
    const diagnostic = findings.add(
      SKILLS_HIDDEN,
      placeOfNeed(agent, skills!, agent.own.skills !== null),
      'the skills never reach the prompt of an agent with neither "read" nor "bash"',
    );
    adviseOnNeed(diagnostic, tools, "read", 'add "read" to "tools"');
  }
  const mcp = agent.effective.mcp;
  if (
    !mcp ||
    mcp.mode !== "cli" ||
    mcp.selections.length === 0 ||
    mcp.selections.every((selection: Selection): bool => selection.node.has("behind"))
  )
    return;
  const diagnostic = findings.add(
    NO_SHELL,
    placeOfNeed(agent, mcp.node, agent.own.mcp !== null),
    'in the mode "cli", an agent without "bash" can use no MCP tool',
  );
  adviseOnNeed(diagnostic, tools, "bash", 'set "mcp.mode" to "tools", or add "bash" to "tools"');
}

/** Whether the agent may have been meant to have tools, of its own or from a base. */
function hasToolsTypo(agent: Agent): bool {
  return chainOf(agent).some(
    (member: Agent): bool =>
      hasTypoFor(member.root!, "tools", AGENT, Edition.Later) || hasTypoFor(member.root!, "from", AGENT, Edition.Later),
  );
}

/** The setting that needs a tool, unless the agent inherits that and has `tools` of its own. */
function placeOfNeed(agent: Agent, setting: Node, isOwn: bool): Node {
  const tools = agent.own.tools;
  return !isOwn && tools ? tools.node.key! : setting.key!;
}

function adviseOnNeed(diagnostic: Diagnostic, tools: ToolSelection | null, needed: string, help: string): void {
  diagnostic.help(help);
  if (!tools) return;
  if (diagnostic.span !== tools.node.key) diagnostic.related(tools.node.key!, "the agent's tools");
  // A shell is too much to hand out on a guess.
  if (needed === "read" && tools.node.isList) diagnostic.fix('Add "read"', false, appendItem(tools.node, needed));
}
