import { Edition } from "../base/editions";
import { does, Hosts, TOLERATES_EMPTY_GLOBS } from "../base/hosts";
import { JsonWriter } from "../base/json-writer";
import { Entry } from "../snapshot/entry";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { Roster } from "./agents/roster";
import { DefinitionFolder } from "./brl-subagent/definitions";
import { Installation } from "./distribution/installation";
import { Loss } from "./distribution/losses";
import { SecretFile } from "./distribution/secret-files";
import { Evals } from "./evals/evals";
import { ExtensionCode } from "./extensions/code";
import { Modules } from "./extensions/modules";
import { DataFile } from "./files/data-file";
import { MarkdownFile } from "./files/markdown-file";
import { Calibration } from "./judges/calibration";
import { Manifest } from "./manifest/manifest";
import { PackageMcp } from "./mcp/servers";
import { Options } from "./options";
import { Package } from "./package";
import { BrokenLink } from "./resources/links";
import { ResourceList, Resources } from "./resources/resources";
import { Skills } from "./resources/skills";
import { Strays } from "./resources/strays";
import { Extent, Stage, StagedLoad } from "./staged-load";
import { Subagent } from "./subagents/subagents";

export const SYSTEM_PROMPT_PATH = "SYSTEM.md";

/** A recipe, or a plain Pi package or a project, which is a recipe without agents. Its stages fill it in. */
export class Recipe extends Package {
  /** Whose behaviours count. */
  host: Hosts = Edition.Latest;
  /** The package's folder, which is always listed. */
  root!: Entry;
  manifest!: Manifest;
  resources!: Resources;
  mcp!: PackageMcp;
  /** What is at `SYSTEM.md`, which may be a folder. */
  systemPromptEntry: Entry | null = null;
  systemPrompt: Source | null = null;
  agents!: Roster;
  skills!: Skills;
  prompts: MarkdownFile[] = [];
  themes: DataFile[] = [];
  /** The agents of a plain package or a project, which an extension reads. */
  markdownAgents: Subagent[] = [];
  judges: DataFile[] = [];
  /** `.introspection/*.yaml`. */
  deployments: DataFile[] = [];

  /** It has a keybindings.json, so the default keys may be free. */
  rebindsKeys: bool = false;

  modules: Modules | null = null;
  extensions!: ExtensionCode;

  calibrations: Calibration[] = [];
  /** Null without a sound `pi.evals`. */
  evals: Evals | null = null;
  strays!: Strays;
  brokenLinks!: BrokenLink[];
  installation!: Installation;
  /** What `npm pack` would leave behind. */
  losses!: Loss[];
  /** What a clone would lack. */
  uncommitted!: Loss[];
  /** Sought only under the publish profile. */
  secretFiles!: SecretFile[];
  brlFolders!: DefinitionFolder[];

  private readonly loading: StagedLoad<Recipe>;

  constructor(options: Options, stages: Stage<Recipe>[][]) {
    super(options);
    this.loading = new StagedLoad<Recipe>(stages);
  }

  load(snapshot: Snapshot, extent: Extent): bool {
    this.root = snapshot.root;
    return this.loading.advance(this, snapshot, extent);
  }

  hostDoes(behaviour: Hosts): bool {
    return does(this.host, behaviour);
  }

  /** At the top of the package; a link may be one. */
  hasFolder(name: string): bool {
    const entry = this.root.child(name);
    return entry !== null && !entry.isFile;
  }

  /** Whether a list holds all that its author meant it to. If not, its own fault explains what is missing. */
  isSureOf(list: ResourceList): bool {
    const mayMatchNothing = this.hostDoes(TOLERATES_EMPTY_GLOBS) && list !== this.resources.agents;
    return this.manifest.isSound && !list.isFaulty(mayMatchNothing) && !this.manifest.hasTypoFor(list.key);
  }

  packageName(): string | null {
    return this.manifest.name;
  }

  dataFiles(): DataFile[] {
    const files: DataFile[] = [];
    for (let i = 0; i < this.agents.all.length; i++) files.push(this.agents.all[i].file);
    if (this.manifest.file) files.push(this.manifest.file!);
    for (let i = 0; i < this.skills.all.length; i++) files.push(this.skills.all[i].file);
    for (let i = 0; i < this.prompts.length; i++) files.push(this.prompts[i]);
    for (let i = 0; i < this.markdownAgents.length; i++) files.push(this.markdownAgents[i].file);
    return files.concat(this.judges).concat(this.deployments).concat(this.mcp.files);
  }

  describedFiles(): DataFile[] {
    return this.dataFiles().concat(this.themes);
  }

  asRecipe(): Recipe | null {
    return this;
  }

  writeCounts(json: JsonWriter): void {
    const resources = this.resources;
    const isSought = resources.isSought;
    if (isSought || this.manifest.root) json.key("agents").integer(resources.agents.files.length);
    if (isSought) json.key("extensions").integer(resources.extensions.files.length);
    if (this.judges.length > 0) json.key("judges").integer(this.judges.length);
    if (isSought) json.key("prompts").integer(resources.prompts.matches.length);
    if (isSought) json.key("skills").integer(resources.skills.matches.length);
  }
}
