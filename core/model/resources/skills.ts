import { baseName, folderOf } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { DataFile } from "../files/data-file";
import { OTHER_JSON, SKILL_MARKDOWN } from "../files/file-kinds";
import { MarkdownFile } from "../files/markdown-file";
import { HOST_PEERS, isCompanion, MANIFEST_PATH, Manifest } from "../manifest/manifest";
import { SkillLink } from "../skills/links";
import { addSkillFiles, ResourceList } from "./resources";

export const TOOL_RECIPE_PREFIX = "recipe/";

export class Skill {
  readonly file: MarkdownFile;
  /** The name that the author wrote, even where the host cannot read it. */
  nameNode: Node | null = null;
  /** The name that a recipe's host selects it by. */
  readonly name: string;
  /** The first reference to it in an agent's `skills`. */
  selectedBy: Node | null = null;
  /** The files that it points to, there or not. Only a whole load finds them. */
  links: SkillLink[] = [];

  constructor(
    snapshot: Snapshot,
    resource: Resource,
    /** It lies in `node_modules`, and is not this author's to fix. */
    readonly isFromDependency: bool,
  ) {
    const file = MarkdownFile.of(snapshot, resource, SKILL_MARKDOWN);
    const frontMatter = file.frontMatter;
    const name = frontMatter ? frontMatter.document.root.textAt("name") : null;
    const folder = baseName(folderOf(resource.path));
    const isRead = name !== null && file.fields !== null && frontMatter!.exactFences && !frontMatter!.hasBom;
    this.file = file;
    this.nameNode = name;
    this.name = isRead ? name!.trimmed : folder === "" ? "skill" : folder;
  }

  /** The name that the author meant. A reference to it is sound; the fault that hides it is the skill's. */
  get writtenName(): string {
    const name = this.nameNode;
    return name ? name.trimmed : this.name;
  }

  get place(): Span {
    const name = this.nameNode;
    const source = this.file.source;
    return name ? name : Span.ofPath(source ? source.path : this.file.path);
  }
}

/** A dependency's `pi.skills`. */
class DependencySkills {
  readonly list: ResourceList = new ResourceList("skills");

  constructor(snapshot: Snapshot, folder: string, declared: Node) {
    this.list.declared = declared;
    this.list.addPatterns(snapshot, declared, folder);
    this.list.expand(snapshot, addSkillFiles);
  }
}

export class Skills {
  readonly all: Skill[] = [];
  readonly dependencies: DependencySkills[] = [];
  /** A dependency that could hold skills and is not in the snapshot. */
  absentDependency: string | null = null;
  /** Whether every skill's name is known. */
  isComplete: bool = true;
  private readonly byName: Map<string, Skill[]> = new Map<string, Skill[]>();
  private knownNames: string[] | null = null;

  add(snapshot: Snapshot, files: Resource[], isFromDependency: bool): void {
    for (let i = 0; i < files.length; i++) {
      const skill = new Skill(snapshot, files[i], isFromDependency);
      this.all.push(skill);
      if (!skill.file.source) this.isComplete = false;
      this.index(skill.name, skill);
      if (skill.writtenName !== skill.name) this.index(skill.writtenName, skill);
    }
  }

  private index(name: string, skill: Skill): void {
    if (this.byName.has(name)) this.byName.get(name).push(skill);
    else this.byName.set(name, [skill]);
  }

  addDependencies(snapshot: Snapshot, manifest: Manifest): void {
    const isInstalled = manifest.dependencies.length > 0 && snapshot.findFolder("node_modules") !== null;
    for (let i = 0; i < manifest.dependencies.length; i++) {
      const name = manifest.dependencies[i].name;
      if (HOST_PEERS.includes(name) || name.includes("..") || manifest.dependency(name) !== manifest.dependencies[i])
        continue;
      const folder = `node_modules/${name}`;
      const file = isInstalled ? DataFile.at(snapshot, `${folder}/${MANIFEST_PATH}`, OTHER_JSON) : null;
      const root = file ? file.root : null;
      const declared = root ? root.dig(["pi", "skills"]) : null;
      if (!root && !isCompanion(name) && this.absentDependency === null) this.absentDependency = name;
      if (!declared) continue;
      const dependency = new DependencySkills(snapshot, folder, declared);
      this.dependencies.push(dependency);
      this.add(snapshot, dependency.list.files, true);
    }
  }

  /** Marks the skills that these references name, unless an earlier one did. */
  select(references: Node[]): void {
    for (let i = 0; i < references.length; i++) {
      const selected = this.named(references[i].trimmed);
      for (let j = 0; j < selected.length && !selected[j].selectedBy; j++) selected[j].selectedBy = references[i];
    }
  }

  /** The skills that a name selects; more than one is a fault. */
  named(name: string): Skill[] {
    return this.byName.has(name) ? this.byName.get(name) : [];
  }

  get names(): string[] {
    if (!this.knownNames) this.knownNames = this.byName.keys();
    return this.knownNames!;
  }
}
