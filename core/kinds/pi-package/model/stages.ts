// How a plain Pi package is loaded.

import { PLAIN_PI } from "../../../base/hosts";
import { DEFAULT_EDITION } from "../../../model/manifest/edition";
import { PackageMcp } from "../../../model/mcp/servers";
import { PiResources } from "../../../model/plain-pi/resources";
import { beginPlainLoad, loadThemes, prefetch } from "../../../model/plain-pi/stages";
import { Recipe } from "../../../model/recipe";
import { explainUnmatched } from "../../../model/resources/unmatched";
import { findSkillLinks } from "../../../model/skills/links";
import { Stage } from "../../../model/staged-load";
import { closeFiles, loadModules, loadSkillsAndPrompts, surveyCode, surveyDistribution } from "../../../model/stages";
import { Reader, SubagentSearch } from "../../../model/subagents/subagents";
import { resolvePath } from "../../../snapshot/paths";
import { Snapshot } from "../../../snapshot/snapshot";
import { Node, textItems } from "../../../syntax/node";
import { conventionalFiles, findPiPackageResources } from "./resources";

export const PI_PACKAGE_STAGES: Stage<Recipe>[][] = [
  [loadManifest, findFiles, prefetch, loadSkillsAndPrompts, loadThemes, loadSubagents],
  [loadModules, surveyCode],
  [surveyTree, findSkillLinks, surveyDistribution, closeFiles],
];

function loadManifest(recipe: Recipe, snapshot: Snapshot): void {
  beginPlainLoad(recipe, snapshot, PLAIN_PI, DEFAULT_EDITION);
}

function findFiles(recipe: Recipe, snapshot: Snapshot): void {
  recipe.resources = findPiPackageResources(snapshot, recipe.manifest);
  recipe.mcp = new PackageMcp(snapshot, recipe.manifest);
}

/** pi-subagents reads the folders that a manifest lists for it. Of an `agents` folder alone, the reader is unknown. */
function loadSubagents(recipe: Recipe, snapshot: Snapshot): void {
  const root = recipe.manifest.root;
  const listed = root
    ? textItems(root.dig(["pi", "subagents", "agents"])).concat(textItems(root.dig(["pi-subagents", "agents"])))
    : <Node[]>[];
  const search = new SubagentSearch(snapshot, listed.length > 0 ? Reader.ByLines : Reader.Unknown);
  for (let i = 0; i < listed.length; i++) search.add(resolvePath("", listed[i].text));
  if (listed.length === 0) search.add("agents");
  recipe.markdownAgents = search.found;
}

function surveyTree(recipe: Recipe, snapshot: Snapshot): void {
  if (!recipe.manifest.root) return;
  const resources = recipe.resources as PiResources;
  explainUnmatched(snapshot, recipe);
  resources.undeclared = [];
  for (let i = 0; i < resources.all.length; i++) {
    const list = resources.all[i];
    if (recipe.manifest.pi && !list.declared && hasConventionalFiles(snapshot, list.key))
      resources.undeclared.push(list);
  }
}

function hasConventionalFiles(snapshot: Snapshot, key: string): bool {
  const files = conventionalFiles(snapshot, key);
  return files.length > 1 || (files.length === 1 && files[0].entry.name !== "README.md");
}
