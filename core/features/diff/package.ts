// What all agents of a recipe share: extensions, judges, prompt templates, and what the host must supply.

import { Edition } from "../../base/editions";
import { READS_BINDING_VARIABLES } from "../../base/hosts";
import { valueIn } from "../../base/maps";
import { distinct } from "../../base/strings";
import { DataFile } from "../../model/files/data-file";
import { MarkdownFile } from "../../model/files/markdown-file";
import { providerSettings } from "../../model/manifest/provider-settings";
import { modelsOfJudge } from "../../model/policy/models-used";
import { canonicalModel } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { canonical } from "../../model/resolved/differences";
import { resolvePromptCommands } from "../../model/resolved/prompts";
import { Value } from "../../model/resolved/value";
import { Widens } from "../../shapes/shape";
import { MANIFEST } from "../../shapes/tables/manifest";
import { Span } from "../../snapshot/source";
import { credentialVariables, mcpVariables, providersOf } from "../resolution/environment";
import { Change } from "./change";
import { Comparison } from "./comparison";
import { compareEndpoints } from "./endpoints";
import { compareExtensions } from "./extensions";
import { addProvidersOf, compareGrants, Grants } from "./grants";
import { compareJudges } from "./judges";
import { compareManifests } from "./manifest";
import { isInDependency } from "./version";
import { treeOf, withShapes } from "./widening";

const SERVER = MANIFEST.field("pi", Edition.All)!.field("mcp", Edition.All)!.fields[0].field("servers", Edition.All)!
  .item!;

/** `isPlain` is for a Pi package, in which no agent stands between a setting and its effect. */
export function comparePackages(comparison: Comparison, changes: Change[], isPlain: bool): void {
  const before = comparison.before;
  const after = comparison.after;

  compareJudges(comparison, changes);
  compareGrants(
    comparison,
    changes,
    providersBeside(before.recipe, null),
    providersBeside(after.recipe, before.recipe),
  );
  compareExtensions(comparison, changes, isPlain);
  if (before.recipe.manifest.root) comparison.covered.add(before.recipe.manifest.file!.entry);
  if (after.recipe.manifest.root) comparison.covered.add(after.recipe.manifest.file!.entry);
  compareManifests(comparison, changes);
  compareCommands(comparison, changes);
  comparison.names(changes, "server", serversOf(before.recipe), serversOf(after.recipe), Widens.Never);
  comparison.values(changes, "host", "", needsOf(before.recipe, isPlain), needsOf(after.recipe, isPlain));
  compareDeployments(comparison, changes);
  comparison.names(changes, "dependency", borrowedBy(before.recipe), borrowedBy(after.recipe), Widens.Always);
  if (before.recipe.evals && !after.recipe.evals)
    changes.push(new Change("setting", "pi.evals", before.recipe.manifest.setting("evals")!.key, null));
  compareEndpoints(comparison, changes);
  // Hosts of 0.13 take the variables of MCP servers from a binding file, so a migration would seem to change them.
  const withMcp = before.recipe.hostDoes(READS_BINDING_VARIABLES) === after.recipe.hostDoes(READS_BINDING_VARIABLES);
  comparison.names(
    changes,
    "variable",
    variablesOf(before.recipe, withMcp),
    variablesOf(after.recipe, withMcp),
    Widens.Never,
  );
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
    const old = valueIn(before, names[i]);
    const now = valueIn(after, names[i]);
    if (old && now) comparison.markdown(changes, "command", names[i], old, now);
    else {
      comparison.covered.add((now ? now : old!).entry);
      const name = comparison.after.mask.name(names[i]);
      changes.push(new Change("command", name, old ? old.place : null, now ? now.place : null).harmless());
    }
  }
}

function serversOf(recipe: Recipe): Map<string, Span> {
  const places = new Map<string, Span>();
  for (let i = 0; i < recipe.mcp.servers.length; i++)
    places.set(recipe.mcp.servers[i].id, recipe.mcp.servers[i].idNode);
  return places;
}

/** What the host must supply: `pi`, and each server's own settings. */
function needsOf(recipe: Recipe, isPlain: bool): Value {
  const table = !isPlain ? MANIFEST.field("pi", recipe.edition) : null;
  const pi = withShapes(treeOf(recipe.manifest.pi), table, recipe.edition);
  const needs = Value.group().set("pi", pi ? pi : Value.group());
  const servers = recipe.mcp.servers;
  for (let i = 0; i < servers.length && !isPlain; i++) {
    const settings = withShapes(treeOf(servers[i].node), SERVER, recipe.edition)!;
    settings.keep((field: Value): bool => !field.shape || canonical(field) !== field.shape!.fallback);
    needs.set(`server ${servers[i].id}`, settings);
  }
  return needs;
}

/** A deployment that is added or removed is left to the comparison of files. */
function compareDeployments(comparison: Comparison, changes: Change[]): void {
  const earlier = new Map<string, DataFile>();
  const before = comparison.before.recipe.deployments;
  const after = comparison.after.recipe.deployments;
  for (let i = 0; i < before.length; i++) earlier.set(before[i].entry.path, before[i]);
  for (let i = 0; i < after.length; i++) {
    const path = after[i].entry.path;
    if (!after[i].root || !earlier.has(path) || !earlier.get(path).root) continue;
    comparison.covered.add(after[i].entry);
    const first = changes.length;
    comparison.values(changes, "host", "deployment ", treeOf(earlier.get(path).root), treeOf(after[i].root));
    for (let j = first; j < changes.length; j++) changes[j].harmless(changes[j].name === "deployment description");
  }
}

/** The patterns that point into a dependency, whose files are compared only as code. Those of extensions are grants. */
function borrowedBy(recipe: Recipe): Map<string, Span> {
  const resources = recipe.resources;
  const patterns = resources.skills.patterns.concat(resources.prompts.patterns).concat(recipe.mcp.manifestPatterns);
  const places = new Map<string, Span>();
  for (let i = 0; i < patterns.length; i++)
    if (isInDependency(patterns[i].text)) places.set(patterns[i].text, patterns[i].node);
  return places;
}

function variablesOf(recipe: Recipe, withMcp: bool): Map<string, Span> {
  const names = credentialVariables(providersOf(recipe)).concat(withMcp ? mcpVariables(recipe) : <string[]>[]);
  const places = new Map<string, Span>();
  for (let i = 0; i < names.length; i++) places.set(names[i], Span.ofPath("."));
  return places;
}
