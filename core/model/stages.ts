// The stages that any kind can use to load what Pi loads: skills, prompts and extensions.

import { LOADS_DEPENDENCY_SKILLS, RUNS_IN_CHECKOUT } from "../base/hosts";
import { Profile } from "../base/profiles";
import { gitIgnoreFiles } from "../snapshot/ignore";
import { Snapshot } from "../snapshot/snapshot";
import { textItems } from "../syntax/node";
import { findDefinitionFolders } from "./brl-subagent/definitions";
import { findLosses, packingOf } from "./distribution/losses";
import { findSecretFiles } from "./distribution/secret-files";
import { findUncommitted } from "./distribution/uncommitted";
import { ExtensionCode } from "./extensions/code";
import { Modules } from "./extensions/modules";
import { PROMPT_FILE } from "./files/file-kinds";
import { MarkdownFile } from "./files/markdown-file";
import { Recipe } from "./recipe";
import { Skills } from "./resources/skills";

export function loadSkillsAndPrompts(recipe: Recipe, snapshot: Snapshot): void {
  const prompts = recipe.resources.prompts.files;
  recipe.prompts = [];
  for (let i = 0; i < prompts.length; i++) recipe.prompts.push(MarkdownFile.of(snapshot, prompts[i], PROMPT_FILE));
  const skills = new Skills();
  recipe.skills = skills;
  skills.add(snapshot, recipe.resources.skills.files, false);
  if (recipe.hostDoes(LOADS_DEPENDENCY_SKILLS) && recipe.manifest.pi) skills.addDependencies(snapshot, recipe.manifest);
  for (let i = 0; i < recipe.agents.all.length; i++) skills.select(textItems(recipe.agents.all[i].own.skills));
}

/** The one stage that keeps what it has: it takes a step for each level of imports. */
export function loadModules(recipe: Recipe, snapshot: Snapshot): void {
  if (!recipe.modules) recipe.modules = new Modules(recipe.resources.extensions.files);
  recipe.modules!.load(snapshot, recipe.hostDoes(RUNS_IN_CHECKOUT) ? gitIgnoreFiles(snapshot) : null);
}

export function surveyCode(recipe: Recipe, snapshot: Snapshot): void {
  recipe.extensions = new ExtensionCode(snapshot, recipe.modules!);
}

export function surveyDistribution(recipe: Recipe, snapshot: Snapshot): void {
  const packing = packingOf(snapshot, recipe);
  recipe.losses = findLosses(snapshot, recipe, packing);
  recipe.uncommitted = findUncommitted(snapshot, recipe);
  recipe.secretFiles = [];
  if (recipe.options.profile === Profile.Publish) recipe.secretFiles = findSecretFiles(snapshot, packing);
  recipe.brlFolders = findDefinitionFolders(snapshot, recipe.manifest);
  recipe.mcp.findIgnoredBindings(snapshot);
}

export function closeFiles(recipe: Recipe, snapshot: Snapshot): void {
  recipe.closeFiles(snapshot);
}
