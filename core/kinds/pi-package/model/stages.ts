// How a plain Pi package is loaded.

import { PLAIN_PI } from "../../../base/hosts";
import { Roster } from "../../../model/agents/roster";
import { DataFile } from "../../../model/files/data-file";
import { PI_MANIFEST_FILE, THEME_FILE } from "../../../model/files/file-kinds";
import { DEFAULT_EDITION, statedEdition } from "../../../model/manifest/edition";
import { Manifest } from "../../../model/manifest/manifest";
import { PackageMcp } from "../../../model/mcp/servers";
import { Recipe } from "../../../model/recipe";
import { explainUnmatched } from "../../../model/resources/unmatched";
import { findSkillLinks } from "../../../model/skills/links";
import { Stage } from "../../../model/staged-load";
import { closeFiles, loadModules, loadSkillsAndPrompts, surveyCode, surveyDistribution } from "../../../model/stages";
import { Snapshot } from "../../../snapshot/snapshot";
import { conventionalFiles, findPiPackageResources, PiResources } from "./resources";

export const PI_PACKAGE_STAGES: Stage<Recipe>[][] = [
  [loadManifest, findFiles, prefetch, loadSkillsAndPrompts, loadThemes],
  [loadModules, surveyCode],
  [surveyTree, findSkillLinks, surveyDistribution, closeFiles],
];

function loadManifest(recipe: Recipe, snapshot: Snapshot): void {
  recipe.manifest = new Manifest(snapshot, PI_MANIFEST_FILE);
  recipe.host = PLAIN_PI;
  recipe.agents = new Roster([], PLAIN_PI);
  const stated = statedEdition(recipe.options, recipe.manifest);
  recipe.editionChoice = stated ? stated : DEFAULT_EDITION;
}

function findFiles(recipe: Recipe, snapshot: Snapshot): void {
  recipe.resources = findPiPackageResources(snapshot, recipe.manifest);
  recipe.mcp = new PackageMcp(snapshot, recipe.manifest);
}

function prefetch(recipe: Recipe, snapshot: Snapshot): void {
  recipe.resources.prefetch(snapshot);
}

function loadThemes(recipe: Recipe, snapshot: Snapshot): void {
  const themes = (recipe.resources as PiResources).themes.files;
  recipe.themes = [];
  for (let i = 0; i < themes.length; i++) recipe.themes.push(DataFile.read(snapshot, themes[i].entry, THEME_FILE));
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
