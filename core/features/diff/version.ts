import { JsonWriter } from "../../base/json-writer";
import { Report } from "../../kinds/checking/report";
import { Agent } from "../../model/agents/agent";
import { Recipe } from "../../model/recipe";
import { resolveSettings } from "../../model/resolved/agent";
import { ownLayers, SETTINGS } from "../../model/resolved/merge";
import { Form, Value } from "../../model/resolved/value";
import { SKILL_FILE } from "../../model/resources/resources";
import { Skill } from "../../model/resources/skills";
import { Entry } from "../../snapshot/entry";
import { folderOf, joinPath } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Mask } from "../resolution/mask";
import { ValueWriter } from "../resolution/value-writer";
import { idOf } from "./change";

/** Every file and link, but for git's own. In a directory, ask again once the snapshot's wants are supplied. */
export function filesIn(snapshot: Snapshot, folder: Entry, files: Entry[] = []): Entry[] {
  const children = snapshot.list(folder);
  for (let i = 0; i < children.length; i++) {
    if (children[i].name === ".git") continue;
    if (children[i].isFolder) filesIn(snapshot, children[i], files);
    else files.push(children[i]);
  }
  return files;
}

/** One version may be installed and the other not, so what a dependency holds is compared only as files. */
export function isInDependency(path: string): bool {
  return path.startsWith("node_modules/");
}

/** One side of a comparison. */
export class Version {
  readonly recipe: Recipe;
  /** By path. */
  readonly files: Map<string, Entry> = new Map<string, Entry>();
  /** Extensions, with all that they import or name. */
  readonly code: Set<Entry> = new Set<Entry>();
  /** What a symbolic link or a skill's link leads to. */
  readonly pointedAt: Set<Entry> = new Set<Entry>();
  readonly mask: Mask;
  private readonly origins: Map<Agent, StaticArray<u32>> = new Map<Agent, StaticArray<u32>>();

  constructor(
    report: Report,
    private readonly snapshot: Snapshot,
  ) {
    const recipe = report.recipe;
    this.recipe = recipe;
    this.mask = new Mask(report.secretValues());
    const files = filesIn(snapshot, snapshot.root);
    for (let i = 0; i < files.length; i++) {
      this.files.set(files[i].path, files[i]);
      const target = files[i].isLink && !isInDependency(files[i].path) ? snapshot.follow(files[i]) : null;
      if (target) this.pointedAt.add(target);
    }
    const skills = recipe.skills.all;
    for (let i = 0; i < skills.length; i++) {
      const links = skills[i].links;
      for (let j = 0; j < links.length; j++) if (links[j].entry) this.pointedAt.add(links[j].entry!);
    }
    const code = new Map<string, Entry>();
    const visited = new Set<Entry>();
    const modules = recipe.extensions.modules.all;
    const reached = recipe.extensions.reached;
    for (let i = 0; i < modules.length; i++) this.gather(code, modules[i].entry.path, modules[i].entry, visited);
    for (let i = 0; i < reached.length; i++) this.gather(code, reached[i].entry.path, reached[i].entry, visited);
    const entries = code.values();
    for (let i = 0; i < entries.length; i++) this.code.add(entries[i]);
  }

  /** What lies beside a skill's file, by the path from there. */
  filesOf(skill: Skill): Map<string, Entry> {
    const files = new Map<string, Entry>();
    const folder = this.snapshot.findFolder(folderOf(skill.file.path));
    // A skill at the root would take in the whole recipe.
    if (folder && folder !== this.snapshot.root) this.gather(files, "", folder, new Set<Entry>());
    files.delete(SKILL_FILE);
    return files;
  }

  private gather(files: Map<string, Entry>, path: string, entry: Entry, visited: Set<Entry>): void {
    if (isInDependency(entry.path) || entry.isSkipped || !this.snapshot.spend(path.length)) return;
    const target = this.snapshot.follow(entry);
    if (!target || target.isFile) files.set(path, target ? target : entry);
    if (!target || !target.isFolder || visited.has(target) || target === this.snapshot.root) return;
    visited.add(target);
    const children = this.snapshot.list(target);
    for (let i = 0; i < children.length; i++)
      this.gather(files, joinPath(path, children[i].name), children[i], visited);
  }

  /** A string as it is, and anything else as JSON. */
  show(value: Value | null): string | null {
    if (!value) return null;
    if (value.form === Form.Name) return this.mask.name(value.text);
    if (value.form === Form.Default) return value.toString();
    if (value.form === Form.Written && value.node!.isString) return this.mask.text(value.node!);
    const writer = new ValueWriter(new JsonWriter(32), this.mask);
    writer.writeValue(value);
    return writer.json.toString();
  }

  /** One of an agent's `SETTINGS`. */
  setting(agent: Agent | null, setting: string): Value | null {
    return agent ? resolveSettings(this.recipe, agent, [setting]).get(setting) : null;
  }

  /** Equal for agents that have a setting from the same file. Comparing each such value once keeps a diff linear. */
  originOf(agent: Agent | null, setting: string): u32 {
    return agent ? this.originsOf(agent)[SETTINGS.indexOf(setting)] : 0;
  }

  /** In the order of `SETTINGS`. */
  private originsOf(agent: Agent): StaticArray<u32> {
    if (this.origins.has(agent)) return this.origins.get(agent);
    const inherited = agent.base ? this.originsOf(agent.base!) : new StaticArray<u32>(SETTINGS.length);
    const origins = new StaticArray<u32>(SETTINGS.length);
    const own = ownLayers(agent, this.recipe.edition);
    for (let i = 0; i < SETTINGS.length; i++)
      origins[i] = own.has(SETTINGS[i]) ? idOf(own.get(SETTINGS[i])) : inherited[i];
    this.origins.set(agent, origins);
    return origins;
  }
}
