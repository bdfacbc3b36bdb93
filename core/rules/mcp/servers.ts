// `pi.mcp`, and the manifest files that it names.

import { REFUSES_REPEATED_SERVERS } from "../../base/hosts";
import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR, WARNING } from "../../diagnostics/level";
import { rule, tableRule } from "../../diagnostics/rule";
import { Agent } from "../../model/agents/agent";
import { DataFile } from "../../model/files/data-file";
import { normalizeServerId, variablePrefix } from "../../model/mcp/server-ids";
import { Server, serverEntries } from "../../model/mcp/servers";
import { Recipe } from "../../model/recipe";
import { PathFault } from "../../model/resources/pattern";
import { MCP_MANIFEST, MCP_MANIFEST_INVALID } from "../../shapes/tables/endpoints";
import { Walker } from "../../shapes/walker";
import { KeyIndex } from "../../syntax/key-index";
import { listItems, Node } from "../../syntax/node";
import { checkSyntax } from "../files/readability";
import { adviseOnUnmatched, reportUnsafe, STAY_INSIDE, unmatchedMessage } from "../resources/patterns";
import { checkOwnVariables } from "./variables";

const UNSAFE_MANIFEST = rule(
  "pi.mcp_manifest_invalid",
  ERROR,
  "A pattern for MCP manifests is not a plain path from the package's root.",
  STAY_INSIDE,
);
const MISSING_MANIFEST = rule(
  "pi.mcp_manifest_missing",
  ERROR,
  "A pattern for MCP manifests matches nothing.",
  "A session that selects any server does not start.",
);

export const NO_INCLUDE = 'A policy allows only what its "include" lists, so one without it allows nothing.';
const INCLUDE_MISSING = rule(
  "pi.mcp_include_missing",
  WARNING,
  'A server of the package has no "tools.include".',
  NO_INCLUDE,
);

const SHARED_VARIABLES = rule(
  "pi.mcp_variables_shared",
  WARNING,
  "Two servers' ids give the same names for their URL and token variables.",
  "Hosts generate a binding from these variables, so both servers would get one endpoint and one token.",
);

export const UNUSED_ENDPOINT = rule(
  "mcp.server_skipped",
  WARNING,
  "An entry of a binding or an MCP manifest does not describe a server that can be used.",
  "Hosts silently skip an entry with an undeclared id, no URL, another transport or no allowed tool.",
);

export function checkPackageMcp(recipe: Recipe, findings: Findings): void {
  if (!recipe.manifest.isSound) return;
  const mcp = recipe.mcp;
  const prefixes = new KeyIndex();
  for (let i = 0; i < mcp.servers.length; i++) checkServer(recipe, mcp.servers[i], prefixes, findings);
  for (let i = 0; i < mcp.manifestPatterns.length; i++) {
    const pattern = mcp.manifestPatterns[i];
    if (pattern.fault !== PathFault.None) reportUnsafe(findings, UNSAFE_MANIFEST, pattern);
    else if (pattern.isUnmatched)
      adviseOnUnmatched(findings.add(MISSING_MANIFEST, pattern.node, unmatchedMessage(pattern)), pattern);
  }
  if (mcp.manifests.length === 0) return;
  const draft = findings.draft();
  for (let i = 0; i < mcp.manifests.length; i++) checkManifestFile(recipe, mcp.manifests[i], draft);
  const isOpened = recipe.agents.all.some(
    (agent: Agent): bool => agent.own.mcp !== null && agent.own.mcp!.selections.length > 0,
  );
  findings.adopt(draft, !isOpened ? MCP_MANIFEST_INVALID : null);
  for (let i = 0; i < mcp.manifests.length; i++) {
    const entries = serverEntries(mcp.manifests[i]);
    for (let j = 0; j < entries.length; j++) {
      const url = entries[j].textAt("base_url");
      if (url) checkOwnVariables(entries[j], [url], findings);
    }
  }
}

function checkServer(recipe: Recipe, server: Server, prefixes: KeyIndex, findings: Findings): void {
  const first = recipe.mcp.server(server.id)!;
  const id = server.idNode.trimmed;
  if (first !== server) {
    const message =
      first.idNode.trimmed === id
        ? `the server ${quote(id)} is declared twice`
        : `the ids ${quote(id)} and ${quote(first.idNode.trimmed)} name one server, ${quote(server.id)}`;
    const rule = tableRule("pi.mcp_invalid");
    const diagnostic = recipe.hostDoes(REFUSES_REPEATED_SERVERS)
      ? findings.add(rule, server.idNode, message)
      : findings.addTolerated(rule, server.idNode, message);
    diagnostic.related(first.idNode, "the other one").help("give each server its own id");
    return;
  }
  if (!server.policy.include.list && !server.hasFaultyPolicy) {
    findings
      .add(INCLUDE_MISSING, server.idNode, `no agent can use a tool of ${quote(id)}, since it has no "tools.include"`)
      .help('add "tools": {"include": [...]} with tool names, or "*" for all');
  }
  if (recipe.mcp.servers.length === 1 || recipe.mcp.exampleBinding) return;
  const prefix = variablePrefix(server.idNode.text);
  const earlier = prefixes.put(prefix, server.idNode);
  if (!earlier) return;
  findings
    .add(
      SHARED_VARIABLES,
      server.idNode,
      `${quote(id)} and ${quote(earlier.trimmed)} share the variable ${quote(`${prefix}_MCP_URL`)}`,
    )
    .related(earlier, "the other one")
    .help("rename one, or add .pi/mcp.local.example.json with variables of your own");
}

function checkManifestFile(recipe: Recipe, file: DataFile, findings: Findings): void {
  const document = file.document;
  if (file.entry.isFolder)
    findings
      .add(MCP_MANIFEST_INVALID, file.place, "an MCP manifest must be a file, and this is a folder")
      .help('match the files in it, as in "mcp/*.json"');
  if (!document || checkSyntax(findings, document, MCP_MANIFEST_INVALID)) return;
  new Walker(findings).check(document.root, MCP_MANIFEST);
  const entries = listItems(document.root.get("servers"));
  for (let i = 0; i < entries.length; i++) {
    const server = declaredServer(recipe, entries[i], findings);
    if (server && !server.hasFaultyPolicy && server.policy.include.list)
      checkCatalogue(server, entries[i].get("tools"), findings);
  }
}

/** The package's server that an entry of a manifest or binding is for; reports an id that the package lacks. */
export function declaredServer(recipe: Recipe, entry: Node, findings: Findings): Server | null {
  const id = entry.textAt("id");
  const server = id ? recipe.mcp.server(normalizeServerId(id.text)) : null;
  if (id && !server && recipe.mcp.isSound) {
    findings
      .add(UNUSED_ENDPOINT, id, `this entry is skipped: "pi.mcp.servers" has no ${quote(id.trimmed)}`)
      .help("declare the server, or remove the entry")
      .suggest(id, nearest(id.trimmed, recipe.mcp.writtenIds));
  }
  return server;
}

function checkCatalogue(server: Server, catalogue: Node | null, findings: Findings): void {
  const tools = listItems(catalogue);
  for (let i = 0; i < tools.length; i++) {
    const name = tools[i].textAt("name");
    if (!name || server.policy.allows(name.trimmed)) return;
  }
  if (tools.length === 0) return;
  findings
    .add(
      UNUSED_ENDPOINT,
      catalogue!.key!,
      `the server ${quote(server.idNode.trimmed)} is dropped: the package allows none of these tools`,
    )
    .related(server.policy.include.list!, "the package's policy")
    .help("make the names agree");
}
