// How a recipe is loaded.

import { READS_EMPTY_LIST_AS_FOLDER } from "../../../base/hosts";
import { Agent } from "../../../model/agents/agent";
import { Roster } from "../../../model/agents/roster";
import { Installation } from "../../../model/distribution/installation";
import { loadEvals } from "../../../model/evals/evals";
import { DataFile } from "../../../model/files/data-file";
import { AGENT_FILE, DEPLOYMENT_FILE, FileKind, JUDGE_FILE, MANIFEST_FILE } from "../../../model/files/file-kinds";
import { findCalibrations } from "../../../model/judges/calibration";
import { chooseEdition } from "../../../model/manifest/edition";
import { Manifest } from "../../../model/manifest/manifest";
import { PackageMcp } from "../../../model/mcp/servers";
import { Recipe, SYSTEM_PROMPT_PATH } from "../../../model/recipe";
import { findBrokenLinks } from "../../../model/resources/links";
import { byPath, findResources } from "../../../model/resources/resources";
import { Strays } from "../../../model/resources/strays";
import { explainUnmatched } from "../../../model/resources/unmatched";
import { findSkillLinks } from "../../../model/skills/links";
import { Stage } from "../../../model/staged-load";
import { closeFiles, loadModules, loadSkillsAndPrompts, surveyCode, surveyDistribution } from "../../../model/stages";
import { Snapshot } from "../../../snapshot/snapshot";
import { resolveInheritance } from "./inheritance";

export const RECIPE_STAGES: Stage<Recipe>[][] = [
  [loadManifest, findFiles, loadAgents, loadSkillsAndPrompts],
  [loadModules, surveyCode],
  [surveyTree, findSkillLinks, loadCalibrations, loadEvals, surveyDistribution, closeFiles],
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

function loadCalibrations(recipe: Recipe, snapshot: Snapshot): void {
  if (recipe.judges.length > 0) recipe.calibrations = findCalibrations(snapshot);
}

function surveyTree(recipe: Recipe, snapshot: Snapshot): void {
  recipe.strays = new Strays(snapshot, recipe);
  recipe.brokenLinks = findBrokenLinks(snapshot, recipe);
  recipe.installation = new Installation(snapshot, recipe);
  explainUnmatched(snapshot, recipe);
}
