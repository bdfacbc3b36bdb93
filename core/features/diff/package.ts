// What all agents of a recipe share: code, dependencies, judges, prompt templates, and what the host must supply.

import { READS_BINDING_VARIABLES } from "../../base/hosts";
import { distinct } from "../../base/strings";
import { words } from "../../base/wording";
import { MarkdownFile } from "../../model/files/markdown-file";
import { providerSettings } from "../../model/manifest/provider-settings";
import { normalizeServerId } from "../../model/mcp/server-ids";
import { modelsOfJudge } from "../../model/policy/models-used";
import { canonicalModel } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { isMissionJudge, resolveJudges } from "../../model/resolved/judges";
import { resolvePromptCommands } from "../../model/resolved/prompts";
import { Value } from "../../model/resolved/value";
import { Span } from "../../snapshot/source";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { credentialVariables, mcpVariables, providersOf } from "../resolution/environment";
import { Change } from "./change";
import { Comparison, treeOf } from "./comparison";
import { addProvidersOf, compareGrants, Grants } from "./grants";
import { isInDependency } from "./version";

/** The keys of `pi` that count by what they give the agents, or not at all when a recipe runs. */
const COMPARED_ELSEWHERE = words("agents extensions skills prompts mcp evals");
/** The keys of a manifest that put other packages in the place of those that it names. */
const OVERRIDING = words("overrides resolutions pnpm");
const INSTALL_SCRIPTS = words("preinstall install postinstall preprepare prepare postprepare prepublish");
const SERVER_SETTINGS = words("required discovery");

export function comparePackages(comparison: Comparison, changes: Change[]): void {
  const before = comparison.before;
  const after = comparison.after;

  compareJudges(comparison, changes);
  compareGrants(
    comparison,
    changes,
    providersBeside(before.recipe, null),
    providersBeside(after.recipe, before.recipe),
  );
  comparison.files(changes, "code", "", before.attachments.code, after.attachments.code);
  comparison.values(changes, "code", "", installScripts(before.recipe), installScripts(after.recipe));
  compareDependencies(comparison, changes);
  comparison.files(changes, "lockfile", "", before.attachments.lockfiles, after.attachments.lockfiles);
  compareCommands(comparison, changes);
  comparison.names(changes, "server", serversOf(before.recipe), serversOf(after.recipe));
  comparison.values(changes, "host", "", needsOf(before.recipe), needsOf(after.recipe));
  // Hosts of 0.13 go by a binding file for those of MCP servers, so a migration would seem to change them.
  const withMcp = before.recipe.hostDoes(READS_BINDING_VARIABLES) === after.recipe.hostDoes(READS_BINDING_VARIABLES);
  comparison.names(changes, "variable", variablesOf(before.recipe, withMcp), variablesOf(after.recipe, withMcp));
}

function judgesOf(recipe: Recipe): Value {
  const judges = resolveJudges(recipe).items;
  const byName = Value.group();
  for (let i = 0; i < judges.length; i++) byName.set(judges[i].get("name")!.text, judges[i].get("definition")!);
  return byName;
}

function placesOf(group: Value): Map<string, Span> {
  const places = new Map<string, Span>();
  for (let i = 0; i < group.items.length; i++) places.set(group.items[i].key, group.items[i].node!);
  return places;
}

function compareJudges(comparison: Comparison, changes: Change[]): void {
  const before = judgesOf(comparison.before.recipe);
  const after = judgesOf(comparison.after.recipe);
  const first = changes.length;
  comparison.names(changes, "judge", placesOf(before), placesOf(after));
  for (let i = first; i < changes.length; i++) changes[i].widening(changes[i].kind === "removed");
  const judges = after.items;
  for (let i = 0; i < judges.length; i++) {
    const name = judges[i].key;
    const old = before.get(name);
    if (!old) continue;
    comparison.values(changes, "judge", `${name}: `, old, judges[i]);
    // A mission's judge grades no conversation.
    const wasMission = isMissionJudge(old.node!);
    if (wasMission !== isMissionJudge(judges[i].node!)) {
      const change = new Change("judge", comparison.after.mask.name(`${name}: type`), old.node, judges[i].node);
      changes.push(
        change.from(wasMission ? "mission" : "online", wasMission ? "online" : "mission").widening(!wasMission),
      );
    }
  }
}

/**
 * The providers of judges, and those of `pi.channels` and its like, as in `channels:slack`. One that the agents of the
 * earlier version used has seen the conversations already.
 */
function providersBeside(recipe: Recipe, earlier: Recipe | null): Grants {
  const grants = new Grants();
  const used = providersOf(earlier ? earlier : recipe).map<string>((provider: string): string =>
    canonicalModel(provider),
  );
  for (let i = 0; i < recipe.judges.length; i++) addProvidersOf(grants, modelsOfJudge(recipe.judges[i].root!), used);
  const named = providerSettings(recipe.manifest, "provider").concat(providerSettings(recipe.manifest, "package"));
  for (let i = 0; i < named.length; i++)
    grants.add("provider", `${named[i].parent!.parent!.name}:${named[i].trimmed}`, named[i]);
  return grants;
}

function installScripts(recipe: Recipe): Value | null {
  const scripts = treeOf(recipe.manifest.get("scripts"));
  if (scripts) scripts.keep((script: Value): bool => INSTALL_SCRIPTS.includes(script.key));
  return scripts;
}

function compareDependencies(comparison: Comparison, changes: Change[]): void {
  const before = comparison.before.recipe.manifest;
  const after = comparison.after.recipe.manifest;
  const names = distinct(
    after.dependencies.concat(before.dependencies).map<string>((range: Node): string => range.name),
  );
  for (let i = 0; i < names.length; i++) {
    const old = before.dependency(names[i]);
    const now = after.dependency(names[i]);
    if (old && now && old.text === now.text) continue;
    const change = new Change("dependency", comparison.after.mask.name(names[i]), old, now);
    changes.push(change.from(comparison.before.show(treeOf(old)), comparison.after.show(treeOf(now))));
  }
  for (let i = 0; i < OVERRIDING.length; i++)
    comparison.values(changes, "dependency", "", treeOf(before.get(OVERRIDING[i])), treeOf(after.get(OVERRIDING[i])));
}

/** The prompt templates that own their names, each with its file. */
function commandsOf(recipe: Recipe): Map<string, MarkdownFile> {
  const byPath = new Map<string, MarkdownFile>();
  for (let i = 0; i < recipe.prompts.length; i++) byPath.set(recipe.prompts[i].path, recipe.prompts[i]);
  const commands = resolvePromptCommands(recipe).items;
  const byName = new Map<string, MarkdownFile>();
  for (let i = 0; i < commands.length; i++) {
    const path = commands[i].get("path")!.text;
    if (!isInDependency(path)) byName.set(`/${commands[i].get("name")!.text}`, byPath.get(path));
  }
  return byName;
}

function compareCommands(comparison: Comparison, changes: Change[]): void {
  const before = commandsOf(comparison.before.recipe);
  const after = commandsOf(comparison.after.recipe);
  const names = distinct(after.keys().concat(before.keys()));
  for (let i = 0; i < names.length; i++) {
    const old = before.has(names[i]) ? before.get(names[i]) : null;
    const now = after.has(names[i]) ? after.get(names[i]) : null;
    if (old && now) comparison.markdown(changes, "command", names[i], old, now);
    else
      changes.push(
        new Change("command", comparison.after.mask.name(names[i]), old ? old.place : null, now ? now.place : null),
      );
  }
}

function serversOf(recipe: Recipe): Map<string, Span> {
  const places = new Map<string, Span>();
  for (let i = 0; i < recipe.mcp.servers.length; i++)
    places.set(recipe.mcp.servers[i].id, recipe.mcp.servers[i].idNode);
  return places;
}

function needsOf(recipe: Recipe): Value {
  const needs = Value.group();
  const settings = mappingValues(recipe.manifest.pi);
  for (let i = 0; i < settings.length; i++)
    if (!COMPARED_ELSEWHERE.includes(settings[i].name)) needs.set(settings[i].name, treeOf(settings[i])!);
  const servers = recipe.mcp.servers;
  for (let i = 0; i < servers.length; i++) {
    for (let j = 0; j < SERVER_SETTINGS.length; j++) {
      const value = servers[i].node.get(SERVER_SETTINGS[j]);
      const isDefault = !value || value.isFalse || value.text === "require";
      if (!isDefault) needs.set(`${servers[i].id} ${SERVER_SETTINGS[j]}`, Value.written(value!));
    }
  }
  // An endpoint that moves takes the conversations with it.
  const manifests = recipe.mcp.manifests;
  for (let i = 0; i < manifests.length; i++) {
    const endpoints = listItems(manifests[i].root ? manifests[i].root!.get("servers") : null);
    for (let j = 0; j < endpoints.length; j++) {
      const id = endpoints[j].textAt("id");
      needs.set(`endpoint ${id ? normalizeServerId(id.text) : ""}`, treeOf(endpoints[j])!);
    }
  }
  for (let i = 0; i < recipe.deployments.length; i++) {
    const file = recipe.deployments[i];
    const resources = treeOf(file.root ? file.root!.dig(file.kind.tablePath.split(".")) : null);
    if (resources) needs.set(file.entry.path, resources);
  }
  return needs;
}

function variablesOf(recipe: Recipe, withMcp: bool): Map<string, Span> {
  const names = credentialVariables(providersOf(recipe)).concat(withMcp ? mcpVariables(recipe) : <string[]>[]);
  const places = new Map<string, Span>();
  for (let i = 0; i < names.length; i++) places.set(names[i], Span.ofPath("."));
  return places;
}
