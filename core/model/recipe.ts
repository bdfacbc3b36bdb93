import { Edition, Options, PackageKind } from "../request/options";
import { Entry } from "../snapshot/entry";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { textItems } from "../syntax/node";
import { Agent } from "./agent";
import { Agents } from "./agents";
import { DataFile } from "./data-file";
import { DEFAULT_EDITION, EditionChoice, statedEdition, writtenEdition } from "./edition";
import { ExtensionCode } from "./extension-code";
import { resolveInheritance } from "./inheritance";
import { Manifest } from "./manifest";
import { MarkdownFile } from "./markdown-file";
import { PackageMcp } from "./mcp";
import { findPiPackageResources } from "./pi-package";
import { byPath, findResources, ResourceList, Resources } from "./resources";
import { Skills } from "./skills";

export const SYSTEM_PROMPT_PATH = "SYSTEM.md";

/**
 * A recipe as a host reads it. It reports nothing: it holds what is there, faults included, for rules to judge and
 * for `resolve` and the editor to show.
 */
export class Recipe {
  readonly manifest: Manifest;
  editionChoice: EditionChoice = DEFAULT_EDITION;
  resources: Resources;
  readonly mcp: PackageMcp;
  readonly systemPrompt: Source | null;
  agents: Agents = new Agents([], Edition.Latest);
  readonly skills: Skills = new Skills();
  readonly prompts: MarkdownFile[] = [];
  judges: DataFile[] = [];
  /** `.introspection/*.yaml`. */
  deployments: DataFile[] = [];
  private code: ExtensionCode | null = null;

  /** Finds the files and asks for their text. Parsing waits for `load`, so it happens once for a directory too. */
  private constructor(
    readonly snapshot: Snapshot,
    readonly options: Options,
  ) {
    const manifest = new Manifest(snapshot);
    const resources =
      options.kind === PackageKind.Recipe
        ? findResources(snapshot, manifest, true)
        : findPiPackageResources(snapshot, manifest);
    this.manifest = manifest;
    this.resources = resources;
    this.mcp = new PackageMcp(snapshot, manifest);
    this.systemPrompt =
      manifest.pi && options.kind === PackageKind.Recipe ? snapshot.readPath(SYSTEM_PROMPT_PATH) : null;
    const lists = resources.all;
    for (let i = 0; i < lists.length; i++) if (!lists[i].isDeclaredEmpty) lists[i].prefetch(snapshot);
  }

  /** Without `withCode`, extensions are scanned only when `extensions` is first used. */
  static load(snapshot: Snapshot, options: Options, withCode: bool = true): Recipe {
    snapshot.beginCheck();
    const recipe = new Recipe(snapshot, options);
    if (withCode) recipe.code = recipe.extensions;
    const judges = recipe.isPiPackage ? <Entry[]>[] : yamlFilesIn(snapshot, "judges");
    const deployments =
      recipe.isPiPackage || !recipe.manifest.pi ? <Entry[]>[] : yamlFilesIn(snapshot, ".introspection");
    if (snapshot.isInterrupted) return recipe;
    for (let i = 0; i < judges.length; i++) recipe.judges.push(DataFile.yaml(snapshot, judges[i]));
    for (let i = 0; i < deployments.length; i++) recipe.deployments.push(DataFile.yaml(snapshot, deployments[i]));
    recipe.loadAgents();
    recipe.loadSkillsAndPrompts();
    return recipe;
  }

  get extensions(): ExtensionCode {
    if (!this.code) this.code = new ExtensionCode(this.snapshot, this.resources.extensions.files);
    return this.code!;
  }

  get edition(): Edition {
    return this.editionChoice.edition;
  }

  get isPiPackage(): bool {
    return this.options.kind === PackageKind.PiPackage;
  }

  /** Whether a list holds all that its author meant it to. If not, its own fault explains what is missing. */
  isSureOf(list: ResourceList): bool {
    const mayMatchNothing = this.edition === Edition.Early && list !== this.resources.agents;
    return this.manifest.isSound && !list.isFaulty(mayMatchNothing) && !this.manifest.hasSlipFor(list.key);
  }

  private loadAgents(): void {
    const found = this.resources.agents.files;
    const files: DataFile[] = [];
    for (let i = 0; i < found.length; i++) files.push(DataFile.yaml(this.snapshot, found[i].entry));
    const stated = statedEdition(this.options, this.manifest);
    if (stated) this.editionChoice = stated;
    else if (!this.isPiPackage) this.editionChoice = writtenEdition(this.manifest, files, this.judges);

    // Resources were found by the rule of 0.13, since its agents are the evidence for the edition.
    if (
      this.edition === Edition.Latest &&
      this.resources.all.some((list: ResourceList): bool => list.isDeclaredEmpty && list.isConventional)
    ) {
      this.resources = findResources(this.snapshot, this.manifest, false);
    }
    const agents: Agent[] = [];
    for (let i = 0; i < this.resources.agents.files.length; i++)
      agents.push(new Agent(files[i], found[i].path, this.edition));
    this.agents = new Agents(agents, this.edition);
    if (!this.isSureOf(this.resources.agents)) this.agents.isComplete = false;
    resolveInheritance(this.agents, this.edition);
  }

  private loadSkillsAndPrompts(): void {
    const prompts = this.resources.prompts.files;
    for (let i = 0; i < prompts.length; i++) this.prompts.push(new MarkdownFile(this.snapshot, prompts[i]));
    const skills = this.skills;
    skills.add(
      this.snapshot,
      this.isPiPackage ? this.resources.skills.files : this.resources.skills.files.sort(byPath),
      false,
    );
    if (this.edition === Edition.Latest && !this.isPiPackage && this.manifest.pi)
      skills.addDependencies(this.snapshot, this.manifest);
    for (let i = 0; i < this.agents.all.length; i++) {
      const references = textItems(this.agents.all[i].own.skills);
      for (let j = 0; j < references.length; j++) {
        const selected = skills.named(references[j].trimmed);
        for (let k = 0; k < selected.length && !selected[k].selectedBy; k++) selected[k].selectedBy = references[j];
      }
    }
  }
}

/** A folder's direct `.yaml` and `.yml` files, in lower case, with their text asked for. */
function yamlFilesIn(snapshot: Snapshot, path: string): Entry[] {
  const folder = snapshot.findFolder(path);
  const files: Entry[] = [];
  const children = folder ? snapshot.list(folder) : files;
  for (let i = 0; i < children.length; i++) {
    const name = children[i].name;
    const file =
      (name.endsWith(".yaml") && name.length > 5) || (name.endsWith(".yml") && name.length > 4)
        ? snapshot.follow(children[i])
        : null;
    if (!file || !file.isFile) continue;
    snapshot.read(file);
    files.push(file);
  }
  return files;
}
