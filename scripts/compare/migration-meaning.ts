// What must be equal before and after a migration, and the one mapping for what differs only in form.

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { checkRecipeFiles, inspectRecipeFiles, resolveRecipeFiles } from "recipe-check";
import { Lexer } from "yaml";
import { Core } from "../../bindings/shared/core.js";
import { type Migrated, type MigrateOptions, migrateWith } from "../../bindings/shared/migration.js";
import type { AgentDefinition, Resolution, ToolPolicy } from "../../bindings/shared/resolution-types.js";
import type { Edition, Snapshot } from "../../bindings/shared/types.js";

const core = new Core(new WebAssembly.Module(readFileSync(new URL("../../dist/core.wasm", import.meta.url))));

/** `result` is the whole recipe afterwards. */
export function migrate(snapshot: Snapshot, options?: MigrateOptions): Migrated & { result: Snapshot } {
  const migrated = migrateWith(core.on(snapshot), options);
  const changed = new Map(migrated.files.map((file) => [file.path, file]));
  return { ...migrated, result: { ...snapshot, files: snapshot.files.map((file) => changed.get(file.path) ?? file) } };
}

const distinct = (names: string[] | undefined) => names && [...new Set(names)];
const policy = ({ include, exclude }: ToolPolicy) => ({ include: distinct(include), exclude: distinct(exclude) });

/**
 * An agent is known by its file, so `name` and `from` are left out. Lists count without their repeats, and `tools`
 * without `agent`, which the session supplies. No `mcp` equals one with no servers. `extensions` counts by the paths
 * that it gives.
 */
function definition({ path, description, modelConfig, tools, mcp, skills, systemInstructions }: AgentDefinition) {
  const servers = Object.entries(mcp?.servers ?? {}).map(([id, lists]) => [id, policy(lists)]);
  return {
    ...{ path, description, modelConfig, systemInstructions },
    tools: tools.filter((tool) => tool !== "agent"),
    skills: distinct(skills),
    mcp: { mode: mcp?.mode ?? "cli", servers: Object.fromEntries(servers) },
  };
}

/** Servers count by id, not in order. Of the manifest, the patterns count by the paths that they give. */
export function meaningOf(resolution: Resolution) {
  const { agent, subagents, modelSpec, thinkingLevel, mcpTools, systemPrompt, manifest } = resolution;
  const { skillPaths, promptPaths, extensionPaths } = resolution;
  return {
    ...{ modelSpec, thinkingLevel, skillPaths, promptPaths, extensionPaths },
    agent: definition(agent),
    subagents: subagents.map(definition),
    mcpTools: Object.fromEntries(mcpTools.map((tools) => [tools.server, tools])),
    systemPrompt: [systemPrompt.followsHostPrompt, systemPrompt.text],
    mcpManifests: distinct(manifest.mcp.manifests),
    mcpServers: manifest.mcp.servers.map((server) => ({ ...server, tools: policy(server.tools) })),
  };
}

/** `mcp_env` is left out: only hosts of 0.13 take it from a binding file, and no edit can change that. */
function meaningIn(snapshot: Snapshot, edition: Edition) {
  const { graph, default_agent, credential_env } = inspectRecipeFiles(snapshot, { edition });
  return {
    credential_env,
    defaultAgent: graph.find(({ name }) => name === default_agent)?.path,
    agents: graph.map(({ name }) => meaningOf(resolveRecipeFiles(snapshot, { edition, agentName: name }))),
  };
}

function commentsOf(text: string): string[] {
  const tokens = [...new Lexer().lex(text)];
  // The lexer announces a scalar with a control character.
  return tokens.filter((token, at) => token.startsWith("#") && tokens[at - 1] !== "\x1f").map((token) => token.trim());
}

/** What a migration of a sound 0.13 recipe got wrong; nothing, if all is well. */
export function faultsOf(
  snapshot: Snapshot,
  { outcome, remarks, before, files, result }: ReturnType<typeof migrate>,
): string[] {
  if (outcome !== "migrated")
    return [`${outcome}: ${JSON.stringify(outcome === "invalid" ? before.diagnostics : remarks)}`];
  const faults: string[] = [];
  const { valid, edition } = checkRecipeFiles(result);
  if (!valid || edition === "0.13") return ["the result is not a valid recipe of a later edition"];
  if (!isDeepStrictEqual(meaningIn(snapshot, "0.13"), meaningIn(result, "0.27"))) faults.push("the meaning changed");
  if (migrate(result).outcome !== "current") faults.push("a second run has work to do");
  for (const { path, content } of files) {
    const original = snapshot.files.find((file) => file.path === path)?.content ?? "";
    const kept = commentsOf(content);
    if (!commentsOf(original).every((comment) => kept.includes(comment))) faults.push(`${path} lost a comment`);
    if ((original.includes("\r\n") ? /[^\r]\n/ : /\r/).test(content)) faults.push(`${path} has mixed line ends`);
  }
  return faults;
}
