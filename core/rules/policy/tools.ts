import { distinct, setOf } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { quote, quotedSeries } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { NameSet } from "../../model/agents/allow-list";
import { ToolSelection } from "../../model/agents/tools";
import { AgentMcp } from "../../model/mcp/selections";
import { Policy } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { toolsOf } from "../../model/resolved/agent";
import { Node, textItems } from "../../syntax/node";
import { ToolSupply } from "../agents/tool-supply";
import { checkName, policyRule, reportBreach, reportUndecidable } from "./breaches";

const TOOL = policyRule("tool", "An agent has a tool that the policy forbids.");
const UNKNOWN_TOOL = policyRule(
  "tool_unknown",
  'An agent lists a tool that neither Pi, the recipe nor the policy\'s "hostTools" provides.',
);

export function checkToolPolicy(recipe: Recipe, policy: Policy, findings: Findings): void {
  const agents = recipe.agents.all;
  const hostTools = policy.hostTools;
  for (let i = 0; i < agents.length && policy.tools.restricts && !findings.isFull; i++) {
    const own = agents[i].own;
    if (own.tools) checkSelection(recipe, own.tools!, policy, findings);
    // Delegation grants nothing that the subagent's own file does not, so only a denial stops it.
    if (textItems(own.subagents).length > 0 && policy.tools.denies("agent"))
      reportBreach(
        findings,
        TOOL,
        own.subagents!.key!,
        'the tool "agent", which "subagents" grants',
        policy.tools,
        true,
      );
    checkSearchTools(own.tools, own.mcp, policy, findings);
  }
  if (hostTools) checkProvision(recipe, hostTools, findings);
}

/** A session makes these for an agent that defers tools. They find only what it was granted, so only a denial stops them. */
function checkSearchTools(tools: ToolSelection | null, mcp: AgentMcp | null, policy: Policy, findings: Findings): void {
  const name = policy.tools.denies("tool_search") ? "tool_search" : "mcp_search";
  if (!policy.tools.denies(name)) return;
  const selections: Node[] = tools ? [tools.node] : [];
  for (let i = 0; mcp && i < mcp.selections.length; i++) selections.push(mcp.selections[i].node);
  for (let i = 0; i < selections.length; i++) {
    const deferred = selections[i].get("defer");
    if (textItems(deferred).length > 0)
      reportBreach(findings, TOOL, deferred!.key!, `the tool "${name}", which "defer" grants`, policy.tools, true);
  }
}

function checkSelection(recipe: Recipe, selection: ToolSelection, policy: Policy, findings: Findings): void {
  const wildcard = selection.wildcard;
  const tools = toolsOf(recipe, selection).items;
  const implied: string[] = wildcard && policy.hostTools ? policy.hostTools!.names.slice(0) : [];
  for (let i = 0; i < tools.length; i++) {
    if (tools[i].node === wildcard) implied.push(tools[i].text);
    else if (tools[i].text !== "agent") checkName(findings, TOOL, tools[i].node!, "tool", tools[i].text, policy.tools);
  }
  const breaches: string[] = [];
  for (let i = 0; i < implied.length; i++)
    if (!selection.policy.exclude.has(implied[i]) && !policy.tools.permits(implied[i])) breaches.push(implied[i]);
  if (breaches.length > 0)
    findings
      .add(TOOL, wildcard!, `"*" grants ${quotedSeries(distinct(breaches), "and")}, which the policy forbids`)
      .help('name the tools that the agent needs, or add these to "exclude"');
}

/** With the host's tools known, one that nothing provides is no longer a guess. */
function checkProvision(recipe: Recipe, hostTools: NameSet, findings: Findings): void {
  const names = new ToolSupply(recipe).names.concat(hostTools.names);
  const known = setOf(names).add("agent").add("powershell");
  const agents = recipe.agents.all;
  for (let i = 0; i < agents.length; i++) {
    const tools = agents[i].own.tools;
    const items = textItems(tools ? tools.included.list : null);
    for (let j = 0; j < items.length && !findings.isFull; j++) {
      const name = items[j].trimmed;
      const isUnknown = !known.has(name) && tools!.has(name) && !(tools!.node.isMapping && name.includes("*"));
      if (isUnknown || hostTools.has(name)) findings.tuning!.superseded.set(items[j], "agent.tool_unknown");
      if (!isUnknown) continue;
      if (recipe.extensions.areToolsKnown)
        findings
          .add(UNKNOWN_TOOL, items[j], `neither the host nor the recipe provides a tool ${quote(name)}`)
          .help('remove it, register it in an extension, or have it added to the policy\'s "hostTools"')
          .suggest(items[j], nearest(name, names));
      else
        reportUndecidable(
          findings,
          items[j],
          `only running the extensions would show whether they provide ${quote(name)}`,
        ).help("register it under a literal name");
    }
  }
}
