// How a recipe is loaded. A plain Pi package shares some of these stages.

import { LOADS_DEPENDENCY_SKILLS, READS_EMPTY_LIST_AS_FOLDER } from "../../../base/hosts";
import { Profile } from "../../../base/profiles";
import { Agent } from "../../../model/agents/agent";
import { Roster } from "../../../model/agents/roster";
import { findDefinitionFolders } from "../../../model/brl-subagent/definitions";
import { Installation } from "../../../model/distribution/installation";
import { findLosses, packingOf } from "../../../model/distribution/losses";
import { findSecretFiles } from "../../../model/distribution/secret-files";
import { findUncommitted } from "../../../model/distribution/uncommitted";
import { loadEvals } from "../../../model/evals/evals";
import { ExtensionCode } from "../../../model/extensions/code";
import { Modules } from "../../../model/extensions/modules";
import { DataFile } from "../../../model/files/data-file";
import {
  AGENT_FILE,
  DEPLOYMENT_FILE,
  FileKind,
  JUDGE_FILE,
  MANIFEST_FILE,
  PROMPT_FILE,
} from "../../../model/files/file-kinds";
import { MarkdownFile } from "../../../model/files/markdown-file";
import { chooseEdition } from "../../../model/manifest/edition";
import { Manifest } from "../../../model/manifest/manifest";
import { PackageMcp } from "../../../model/mcp/servers";
import { Recipe, SYSTEM_PROMPT_PATH } from "../../../model/recipe";
import { findBrokenLinks } from "../../../model/resources/links";
import { byPath, findResources } from "../../../model/resources/resources";
import { Skills } from "../../../model/resources/skills";
import { Strays } from "../../../model/resources/strays";
import { explainUnmatched } from "../../../model/resources/unmatched";
import { findSkillLinks } from "../../../model/skills/links";
import { Stage } from "../../../model/staged-load";
import { Snapshot } from "../../../snapshot/snapshot";
import { textItems } from "../../../syntax/node";
import { resolveInheritance } from "./inheritance";

export const RECIPE_STAGES: Stage<Recipe>[][] = [
  [loadManifest, findFiles, loadAgents, loadSkillsAndPrompts],
  [loadModules, surveyCode],
  [surveyTree, findSkillLinks, loadEvals, surveyDistribution, closeFiles],
];

export function loadManifest(recipe: Recipe, snapshot: Snapshot): void {
  recipe.manifest = new Manifest(snapshot, MANIFEST_FILE);
}

/** Resources are found by the rule of 0.13 at first, since its agents are the evidence for the edition. */
export function findFiles(recipe: Recipe, snapshot: Snapshot): void {
  const manifest = recipe.manifest;
  recipe.resources = findResources(snapshot, manifest, true);
  recipe.mcp = new PackageMcp(snapshot, manifest);
  recipe.judges = yamlFilesIn(snapshot, "judges", JUDGE_FILE);
  if (!manifest.pi) return;
  recipe.deployments = yamlFilesIn(snapshot, ".introspection", DEPLOYMENT_FILE);
  const entry = snapshot.find(SYSTEM_PROMPT_PATH);
  recipe.systemPromptEntry = entry;
  recipe.systemPrompt = entry ? snapshot.read(entry) : null;
}

/** A folder's direct `.yaml` and `.yml` files, in lower case. */
function yamlFilesIn(snapshot: Snapshot, path: string, kind: FileKind): DataFile[] {
  const children = snapshot.listPath(path);
  const files: DataFile[] = [];
  for (let i = 0; i < children.length; i++) {
    const name = children[i].name;
    const isYaml = (name.endsWith(".yaml") && name.length > 5) || (name.endsWith(".yml") && name.length > 4);
    const file = isYaml ? snapshot.follow(children[i]) : null;
    if (file && file.isFile) files.push(DataFile.read(snapshot, file, kind));
  }
  return files;
}

export function loadAgents(recipe: Recipe, snapshot: Snapshot): void {
  const manifest = recipe.manifest;
  const found = recipe.resources.agents.files;
  const files: DataFile[] = [];
  for (let i = 0; i < found.length; i++) files.push(DataFile.read(snapshot, found[i].entry, AGENT_FILE));
  // Asked for together, a directory's files take fewer steps.
  recipe.resources.prefetch(snapshot);
  if (snapshot.isInterrupted) return;

  recipe.editionChoice = chooseEdition(recipe.options, manifest, files.concat(recipe.judges));
  recipe.host = recipe.edition;
  if (!recipe.hostDoes(READS_EMPTY_LIST_AS_FOLDER) && recipe.resources.takesFolderForEmptyList)
    recipe.resources = findResources(snapshot, manifest, false);

  const agents: Agent[] = [];
  for (let i = 0; i < recipe.resources.agents.files.length; i++)
    agents.push(new Agent(files[i], found[i].path, recipe.host));
  recipe.agents = new Roster(agents, recipe.host);
  if (!recipe.isSureOf(recipe.resources.agents)) recipe.agents.isComplete = false;
  resolveInheritance(recipe.agents, recipe.host);
  recipe.resources.skills.files.sort(byPath);
}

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
  recipe.modules!.load(snapshot);
}

export function surveyCode(recipe: Recipe, snapshot: Snapshot): void {
  recipe.extensions = new ExtensionCode(snapshot, recipe.modules!);
}

function surveyTree(recipe: Recipe, snapshot: Snapshot): void {
  recipe.strays = new Strays(snapshot, recipe);
  recipe.brokenLinks = findBrokenLinks(snapshot, recipe);
  recipe.installation = new Installation(snapshot, recipe);
  explainUnmatched(snapshot, recipe);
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
