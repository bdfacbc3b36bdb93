// Looks for the reasons why patterns match nothing.

import { LOADS_FROM_DEPENDENCIES } from "../../base/hosts";
import { MAX_DIAGNOSTICS } from "../../base/limits";
import { nearest } from "../../base/suggest";
import { Entry } from "../../snapshot/entry";
import { joinPath } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { HOST_PEERS, isCompanion } from "../manifest/manifest";
import { Recipe } from "../recipe";
import { Pattern } from "./pattern";

export function explainUnmatched(snapshot: Snapshot, recipe: Recipe): void {
  const lists = recipe.resources.all.slice(0);
  for (let i = 0; i < recipe.skills.dependencies.length; i++) lists.push(recipe.skills.dependencies[i].list);
  for (let i = 0; i < lists.length; i++) explainPatterns(snapshot, recipe, lists[i].patterns);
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
