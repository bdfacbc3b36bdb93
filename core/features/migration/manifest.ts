// package.json: resource lists, `pi.mcp`, `pi.evals` and the edition's pin.

import { Edition } from "../../base/editions";
import { jsonString } from "../../base/json-writer";
import { quote } from "../../base/wording";
import { findFiles, loadAgents, loadManifest } from "../../kinds/recipe/model/stages";
import { MANIFEST_FILE } from "../../model/files/file-kinds";
import { statedEdition } from "../../model/manifest/edition";
import { MANIFEST_PATH, Manifest } from "../../model/manifest/manifest";
import { Options } from "../../model/options";
import { Recipe } from "../../model/recipe";
import { Pattern } from "../../model/resources/pattern";
import { findResources, ResourceList } from "../../model/resources/resources";
import { Extent } from "../../model/staged-load";
import { compareText } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Span } from "../../snapshot/source";
import { listItems, Node } from "../../syntax/node";
import { pathsOf } from "../resolution/package";
import { removePolicyRepeats, removeRepeats } from "./agents";
import { Draft, separator } from "./draft";
import { Migration } from "./migration";

const PIN = '"edition": "0.27"';

/** Comes last, since the other files decide whether the edition needs a pin. */
export function migrateManifest(migration: Migration): void {
  const recipe = migration.recipe;
  const draft = new Draft(migration, recipe.manifest.file!.document!);
  const lists = recipe.resources.all;
  for (let i = 0; i < lists.length; i++) migrateList(draft, lists[i], i);
  migrateMcp(draft);
  const suites = recipe.manifest.pi!.dig(["evals", "suites"]);
  if (listItems(suites).length > 0) {
    migration.block(
      suites!.key!,
      "hosts after 0.13 cannot run pinned suites",
      'keep the pins with whatever runs the suites, and remove "pi.evals"',
    );
  }
  draft.remove(draft.root.get("pi")!, ["evals"]);
  draft.commit();
  pinEdition(draft);
}

/** The paths of a list, in the order in which hosts load them. */
export function loadedIn(list: ResourceList): Resource[] {
  return list.key === "prompts" ? list.matches : list.files;
}

function isInOrder(list: ResourceList): bool {
  // Agents and skills are sorted in both editions.
  if (list.key === "agents" || list.key === "skills") return true;
  const loaded = loadedIn(list);
  for (let i = 1; i < loaded.length; i++) if (compareText(loaded[i - 1].path, loaded[i].path) > 0) return false;
  return list.key === "prompts" || list.barren.length === 0;
}

function migrateList(draft: Draft, list: ResourceList, index: i32): void {
  const migration = draft.migration;
  const recipe = migration.recipe;
  if (!list.declared) return;
  const declared = draft.root.dig(["pi", list.key])!;
  if (list.isConventional && list.matches.length > 0) draft.prepend(declared, jsonString(list.key));
  const names: string[] = [];
  const matching: Pattern[] = [];
  for (let i = 0; i < list.patterns.length; i++) {
    const pattern = list.patterns[i];
    // A dependency may just not be installed.
    const isDead = pattern.matches.length === 0 && !pattern.text.startsWith("node_modules/");
    if (isDead && mayBeUnbuilt(recipe, list, pattern))
      migration.block(
        pattern.node,
        `${quote(pattern.text)} matches nothing, which hosts after 0.13 refuse, but a build may make its files`,
        "build them, or remove the pattern",
      );
    if (isDead) migration.note(pattern.node, `${quote(pattern.text)} matches nothing, so it is removed`, null);
    else matching.push(pattern);
    names.push(isDead ? "" : pattern.node.trimmed);
  }
  if (isInOrder(list) || matching.some((pattern: Pattern): bool => pattern.matches.length === 0)) {
    draft.prune(declared, names);
    draft.commit();
    return;
  }
  matching.sort((a: Pattern, b: Pattern): i32 => compareText(a.matches[0].path, b.matches[0].path));
  writeList(
    draft,
    list.key,
    matching.map<string>((pattern: Pattern): string => pattern.node.text),
  );
  if (isInOrder(findResources(migration.snapshot, new Manifest(migration.snapshot, MANIFEST_FILE), false).all[index]))
    return;
  writeList(draft, list.key, pathsOf(loadedIn(list), recipe));
  migration.note(list.declared!.key!, `"pi.${list.key}" now names each path, to load the same`, "add new ones to it");
}

/** Only a glob in the folder where such files are written by hand, and that no build fills, is surely a leftover. */
function mayBeUnbuilt(recipe: Recipe, list: ResourceList, pattern: Pattern): bool {
  const scripts = recipe.manifest.root!.mapping("scripts");
  const isBuilt = scripts ? scripts.has("build") || scripts.has("prepare") || scripts.has("prepack") : false;
  return pattern.text.split("/")[0] !== list.key || (isBuilt && !pattern.text.endsWith(".ts"));
}

/** Gives a list of `pi` other items, laid out as its first one is. */
function writeList(draft: Draft, key: string, texts: string[]): void {
  const list = draft.root.dig(["pi", key])!;
  const items = list.items;
  const gap = separator(list, items[0]);
  if (!draft.migration.spend(<i32>min(<i64>gap.length * texts.length, i32.MAX_VALUE))) return;
  const written = texts.map<string>((text: string): string => jsonString(text)).join(gap);
  draft.edit(list, items[0].start, items[items.length - 1].end, written);
  draft.commit();
  removeRepeats(draft, draft.root.dig(["pi", key]));
  draft.commit();
}

function bracket(draft: Draft, value: Node): void {
  draft.edit(value, value.start, value.end, `[${value.raw}]`);
}

function migrateMcp(draft: Draft): void {
  const mcp = draft.root.dig(["pi", "mcp"]);
  if (!mcp) return;
  const single = mcp.get("manifest");
  const several = mcp.get("manifests");
  if (mcp.isString) bracket(draft, mcp);
  if (!mcp.isMapping) draft.nest(mcp, "mcp", "manifests");
  else if (single && several) {
    draft.prepend(several, single.raw);
    draft.remove(mcp, ["manifest"]);
  } else if (single) {
    draft.rename(single.key!, "manifests");
    bracket(draft, single);
  }
  draft.commit();
  removeRepeats(draft, draft.root.dig(["pi", "mcp", "manifests"]));
  const servers = listItems(draft.root.dig(["pi", "mcp", "servers"]));
  for (let i = 0; i < servers.length; i++) removePolicyRepeats(draft, servers[i].get("tools"));
  draft.commit();
}

/** What the rewritten files are taken for with no flags. They are all read, so nothing is waited for. */
function editionNow(migration: Migration): Edition {
  const rewritten = new Recipe(new Options(), [[loadManifest, findFiles, loadAgents]]);
  rewritten.load(migration.snapshot, Extent.Definitions);
  return rewritten.edition;
}

function pinEdition(draft: Draft): void {
  const recipe = draft.migration.recipe;
  const config = draft.root.get("recipeCheck");
  const pin = config ? config.get("edition") : null;
  if (pin) draft.rename(pin, "0.27");
  else if (editionNow(draft.migration) === Edition.Early) {
    if (config) draft.prepend(config, PIN);
    else draft.append(draft.root, [`"recipeCheck": { ${PIN} }`]);
  }
  draft.commit();
  const options = new Options();
  options.recipeConfig = false;
  const byRange = statedEdition(options, recipe.manifest);
  if (byRange && byRange.edition === Edition.Early)
    draft.migration.note(
      Span.ofPath(MANIFEST_PATH),
      `${byRange.reason}, which cannot load the result`,
      "raise the range",
    );
}
