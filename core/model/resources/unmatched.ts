// Looks for the reasons why patterns match nothing.

import { LOADS_FROM_DEPENDENCIES } from "../../base/hosts";
import { MAX_DIAGNOSTICS } from "../../base/limits";
import { nearest } from "../../base/suggest";
import { words } from "../../base/wording";
import { Entry } from "../../snapshot/entry";
import { gitIgnoreFiles } from "../../snapshot/ignore";
import { folderOf, joinPath, normalizePath, stemOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { mappingValues, Node, textItems } from "../../syntax/node";
import { HOST_PEERS, isCompanion, Manifest } from "../manifest/manifest";
import { Recipe } from "../recipe";
import { Pattern } from "./pattern";

const BUILD_SCRIPTS = words("build compile bundle prepare prepack");

export function explainUnmatched(snapshot: Snapshot, recipe: Recipe): void {
  const lists = recipe.resources.all.slice(0);
  for (let i = 0; i < recipe.skills.dependencies.length; i++) lists.push(recipe.skills.dependencies[i].list);
  for (let i = 0; i < lists.length; i++) explainPatterns(snapshot, recipe, lists[i].patterns);
  findUnbuilt(snapshot, recipe);
  explainPatterns(snapshot, recipe, recipe.mcp.manifestPatterns);
}

function explainPatterns(snapshot: Snapshot, recipe: Recipe, patterns: Pattern[]): void {
  // No Report has room for more suggestions.
  let left = MAX_DIAGNOSTICS;
  for (let i = 0; i < patterns.length; i++) {
    const pattern = patterns[i];
    const route = pattern.route;
    if (pattern.matches.length > 0) continue;
    pattern.uninstalledDependency = uninstalledDependency(snapshot, recipe, pattern);
    if (route && !route.entry && left-- > 0) pattern.nearestPath = nearestPath(snapshot, pattern.literalPart);
  }
}

function findUnbuilt(snapshot: Snapshot, recipe: Recipe): void {
  const gitIgnore = gitIgnoreFiles(snapshot);
  const lists = recipe.resources.all;
  let outputs: Outputs | null = null;
  for (let i = 0; i < lists.length; i++) {
    for (let j = 0; j < lists[i].patterns.length; j++) {
      const pattern = lists[i].patterns[j];
      const route = pattern.route;
      if (!route || route.entry || pattern.matches.length > 0 || pattern.uninstalledDependency !== null) continue;
      if (!outputs) outputs = new Outputs(recipe.manifest);
      pattern.mayBeBuilt = gitIgnore.ignores(pattern.literalPart, true) || outputs.mayHold(pattern, lists[i].key);
    }
  }
}

export function hasBuildScript(manifest: Manifest): bool {
  const scripts = mappingValues(manifest.get("scripts"));
  return scripts.some((script: Node): bool => BUILD_SCRIPTS.includes(script.name.split(":", 1)[0]));
}

/** What the manifest tells of a build. In a monorepo that is all there is: the ignore line lies above the package. */
class Outputs {
  private readonly hasScript: bool;
  /** The first segments of the entries of `files`. */
  private readonly listed: Set<string> = new Set<string>();

  constructor(manifest: Manifest) {
    this.hasScript = hasBuildScript(manifest);
    const files = textItems(manifest.get("files"));
    for (let i = 0; i < files.length; i++) this.listed.add(topOf(normalizePath(files[i].text)));
  }

  /** Not TypeScript, a kind's own folder or a typo for another name, which no build makes. */
  mayHold(pattern: Pattern, key: string): bool {
    const path = pattern.literalPart;
    const near = pattern.nearestPath;
    const isTypo = near !== null && (folderOf(near) !== folderOf(path) || stemOf(near) !== stemOf(path));
    if (isTypo || pattern.text.endsWith(".ts") || topOf(path) === key || topOf(path) === "node_modules") return false;
    return this.hasScript || this.listed.has(topOf(path));
  }
}

function topOf(path: string): string {
  return path.split("/", 1)[0];
}

function uninstalledDependency(snapshot: Snapshot, recipe: Recipe, pattern: Pattern): string | null {
  if (!recipe.hostDoes(LOADS_FROM_DEPENDENCIES) || !pattern.text.startsWith("node_modules/")) return null;
  const segments = pattern.text.split("/");
  const name = segments.slice(1, segments[1].startsWith("@") ? 3 : 2).join("/");
  const isDeclared = recipe.manifest.dependency(name) !== null || HOST_PEERS.includes(name) || isCompanion(name);
  return isDeclared && !snapshot.findFolder(`node_modules/${name}`) ? name : null;
}

/** An existing path whose segments are each the written one, or nearly. */
function nearestPath(snapshot: Snapshot, path: string): string | null {
  const segments = path.split("/");
  let found = "";
  for (let i = 0; i < segments.length; i++) {
    const folder = snapshot.findFolder(found);
    if (!folder || folder.isSkipped || snapshot.list(folder).length > 200) return null;
    const name = snapshot.child(folder, segments[i])
      ? segments[i]
      : nearest(
          segments[i],
          snapshot.list(folder).map<string>((entry: Entry): string => entry.name),
        );
    if (name === null) return null;
    found = joinPath(found, name);
  }
  return found;
}
