// Files that a recipe needs and that a clone of it would lack.

import { INSTALLS_FROM_GIT } from "../../base/hosts";
import { gitIgnoreFiles } from "../../snapshot/ignore";
import { PathSieve } from "../../snapshot/path-sieve";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { isInstalled } from "../../syntax/edit";
import { Recipe } from "../recipe";
import { hasBuildScript } from "../resources/unmatched";
import { causeKey, Loss } from "./losses";
import { Demand, Need, needsOf } from "./needs";

/** One loss for each line of a `.gitignore`. A line that npm goes by too is among the recipe's `losses` instead. */
export function findUncommitted(snapshot: Snapshot, recipe: Recipe): Loss[] {
  if (!recipe.hostDoes(INSTALLS_FROM_GIT) || !recipe.manifest.isSound || !snapshot.findFile(".gitignore")) return [];
  const isBuilt = hasBuildScript(recipe.manifest);
  const losses = new Map<Span, Loss>();
  const groups = needsOf(snapshot, recipe);
  const sieve = new PathSieve();
  for (let i = 0; i < groups.length; i++) {
    for (let j = 0; j < groups[i].length; j++) sieve.add(groups[i][j].entry.path);
  }
  const ignored = gitIgnoreFiles(snapshot, sieve);
  for (let i = 0; i < groups.length; i++) {
    if (groups[i].length === 0) continue;
    const needs = groups[i].filter((need: Need): bool => need.demand !== Demand.Asset && !isInstalled(need.entry.path));
    // A rule that takes some files of a kind and leaves others is a choice.
    let isAnyKept: bool = false;
    for (let j = 0; j < needs.length && !isAnyKept; j++) isAnyKept = !ignored.ignores(needs[j].entry.path, false);
    for (let j = 0; j < needs.length; j++) {
      const need = needs[j];
      if ((isAnyKept && need.demand === Demand.Found) || (isBuilt && !need.path.endsWith(".ts"))) continue;
      const rule = ignored.excludingRule(need.entry.path, false);
      if (!rule) continue;
      if (!losses.has(rule.span)) losses.set(rule.span, new Loss(rule.span, 0));
      losses.get(rule.span).add(need.entry.path, need);
    }
  }
  if (losses.size === 0) return [];
  const lostToNpm = new Set<string>();
  for (let i = 0; i < recipe.losses.length; i++) lostToNpm.add(causeKey(recipe.losses[i].cause));
  const found: Loss[] = [];
  const all = losses.values();
  for (let i = 0; i < all.length; i++) if (!lostToNpm.has(causeKey(all[i].cause))) found.push(all[i]);
  return found;
}
