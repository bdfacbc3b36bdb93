import { Char } from "../../base/chars";
import { MAX_REVIEW_BYTES } from "../../base/limits";
import { snakeCase } from "../../base/name-words";
import { findChar, setOf } from "../../base/strings";
import { quote } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { NameLists } from "../../model/policy/name-lists";
import { NearMisses } from "../../model/policy/near-misses";
import { matchesPattern } from "../../model/policy/patterns";
import { foldTool, Policy } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { mcpToolsOf, resolveSettings } from "../../model/resolved/agent";
import { Value } from "../../model/resolved/value";
import { Node } from "../../syntax/node";
import { checkName, policyRule, reportBreach, reportNearMiss, reportUndecidable } from "./breaches";

const MCP = policyRule("mcp", "An agent may call an MCP tool that the policy forbids.");

export function checkMcpPolicy(recipe: Recipe, policy: Policy, findings: Findings): void {
  if (!policy.mcp.restricts) return;
  const agents = recipe.agents.all;
  const start = arenaSize();
  // Agents that add to their base's list, and those that take all of a package's list, come to the same places again.
  const reported = new Set<Node>();
  const denials = denialsByServer(policy.mcp);
  const deniedServers = new NearMisses(denials.keys().filter((server: string): bool => server !== "*"));
  for (let i = 0; i < agents.length && !findings.isFull; i++) {
    const own = agents[i].own.mcp;
    if (!own) continue;
    if (arenaSize() - start > <usize>MAX_REVIEW_BYTES) {
      reportUndecidable(findings, own.node.key!, "the agents have too many MCP tools between them").help(
        "select fewer",
      );
      return;
    }
    const resolved = resolveSettings(recipe, agents[i], ["mcp"]);
    const servers = mcpToolsOf(recipe, resolved).items;
    for (let j = 0; j < servers.length; j++)
      checkServer(servers[j], policy.mcp, denials, deniedServers, reported, findings);
  }
}

/** The denials by their server's id. Those whose server is a pattern are under `*`. */
function denialsByServer(lists: NameLists): Map<string, string[]> {
  const byServer = new Map<string, string[]>().set("*", []);
  for (let i = 0; i < lists.denials.length; i++) {
    const denial = lists.denials[i];
    const server = foldTool(denial.slice(0, findChar(denial, Char.Dot)));
    const key = server.includes("*") ? "*" : server;
    if (!byServer.has(key)) byServer.set(key, []);
    byServer.get(key).push(denial);
  }
  return byServer;
}

function checkServer(
  server: Value,
  lists: NameLists,
  denials: Map<string, string[]>,
  deniedServers: NearMisses,
  reported: Set<Node>,
  findings: Findings,
): void {
  const id = server.get("server")!.text;
  const included = server.itemsOf("include");
  if (included.length > 0 && !reported.has(server.node!)) {
    reported.add(server.node!);
    checkDottedId(server.node!, id, denials, findings);
  }
  for (let i = 0; i < included.length; i++) {
    const place = included[i].node!;
    if (reported.has(place)) continue;
    let found =
      included[i].text === "*"
        ? checkOpen(id, place, server.get("exclude")!.texts, lists, denials, findings)
        : checkTool(id, included[i].text, place, lists, denials, findings);
    // With "*" there is no tool's name to compare with the denials, so the server's is compared.
    const isOpen = !found && included[i].text === "*" && !lists.vouchesFor(`${id}.*`);
    const near = isOpen ? deniedServers.denialLike(foldTool(id)) : null;
    if (near !== null) found = reportNearMiss(findings, place, near, id);
    if (found) reported.add(place);
  }
}

/** A denial such as "api.zendesk.com" reads as a tool of the server "api". */
function checkDottedId(written: Node, id: string, byServer: Map<string, string[]>, findings: Findings): void {
  const name = foldTool(written.trimmed);
  const first = name.slice(0, findChar(name, Char.Dot));
  const denials = first !== name && byServer.has(first) ? byServer.get(first) : <string[]>[];
  for (let i = 0; i < denials.length; i++) {
    if (!`${foldTool(denials[i])}.`.startsWith(`${name}.`)) continue;
    reportUndecidable(findings, written, `its denial ${quote(denials[i])} may mean this server`).help(
      `the policy must name it as hosts do, ${quote(id)}`,
    );
    return;
  }
}

function checkTool(
  id: string,
  tool: string,
  place: Node,
  lists: NameLists,
  byServer: Map<string, string[]>,
  findings: Findings,
): Diagnostic | null {
  const name = `${id}.${tool}`;
  // One word names a server, but whoever denies "refund" does not want a tool of that name either.
  const isNamed = byServer.has(foldTool(tool)) && lists.denies(`${tool}.*`);
  if (isNamed) return reportBreach(findings, MCP, place, `the MCP tool ${quote(name)}`, lists, true);
  const found = checkName(findings, MCP, place, "MCP tool", name, lists);
  if (found || lists.vouchesFor(name)) return found;
  // Whoever denies "zendesk.delete" may take it to cover "delete_ticket".
  const verb = `${id}.${snakeCase(tool).split("_", 1)[0]}`;
  return lists.denies(verb) && !lists.vouchesFor(verb) ? reportNearMiss(findings, place, verb, name) : null;
}

/** `*` stands for tools that only the server knows, so the policy must admit any name but those excluded. */
function checkOpen(
  id: string,
  place: Node,
  excluded: string[],
  lists: NameLists,
  byServer: Map<string, string[]>,
  findings: Findings,
): Diagnostic | null {
  const all = `${id}.*`;
  // Only a pattern's own `*` matches that of a name.
  if (!lists.permits(all)) {
    return reportBreach(findings, MCP, place, `all tools of the MCP server ${quote(id)}`, lists, lists.denies(all));
  }
  const gone = setOf(excluded);
  const key = foldTool(id);
  const denials = byServer.has(key) ? byServer.get(key).concat(byServer.get("*")) : byServer.get("*");
  for (let i = 0; i < denials.length; i++) {
    const dot = findChar(denials[i], Char.Dot);
    const tool = denials[i].slice(dot + 1);
    if (!matchesPattern(foldTool(denials[i].slice(0, dot)), key) || (gone.has(tool) && !tool.includes("*"))) continue;
    return findings
      .add(MCP, place, `"*" grants all tools of ${quote(id)}, and the policy denies ${quote(denials[i])}`)
      .help(`name the tools that the agent needs${tool.includes("*") ? "" : `, or add ${quote(tool)} to "exclude"`}`);
  }
  return null;
}
