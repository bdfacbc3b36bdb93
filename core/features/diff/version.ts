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

/** The files that count in a comparison although no check reads them whole, by their paths. */
export class Attachments {
  /** Extensions, with all that they import or name. */
  readonly code: Map<string, Entry> = new Map<string, Entry>();
  readonly lockfiles: Map<string, Entry> = new Map<string, Entry>();
  /** What lies beside each selected skill's file, by the path from there. */
  readonly ofSkills: Map<Skill, Map<string, Entry>> = new Map<Skill, Map<string, Entry>>();

  /** For a directory, make it anew once the snapshot's wants are supplied. */
  constructor(
    private readonly snapshot: Snapshot,
    recipe: Recipe,
  ) {
    const modules = recipe.extensions.modules.all;
    const reached = recipe.extensions.reached;
    const visited = new Set<Entry>();
    for (let i = 0; i < modules.length; i++) this.add(this.code, modules[i].entry.path, modules[i].entry, visited);
    for (let i = 0; i < reached.length; i++) this.add(this.code, reached[i].entry.path, reached[i].entry, visited);

    const installation = recipe.installation;
    const locks = installation.otherLockfiles.slice(0);
    if (installation.pnpmLockfile) locks.push(installation.pnpmLockfile!);
    if (installation.pythonLockfile) locks.push(installation.pythonLockfile!);
    for (let i = 0; i < locks.length; i++) if (locks[i].isFile) this.lockfiles.set(locks[i].path, locks[i]);

    const skills = recipe.skills.all;
    for (let i = 0; i < skills.length; i++) {
      const files = new Map<string, Entry>();
      const folder = skills[i].selectedBy ? snapshot.findFolder(folderOf(skills[i].file.path)) : null;
      // A skill at the root would take in the whole recipe.
      if (folder && folder !== snapshot.root) this.add(files, "", folder, new Set<Entry>());
      files.delete(SKILL_FILE);
      this.ofSkills.set(skills[i], files);
    }
  }

  get all(): Entry[] {
    const maps = this.ofSkills.values().concat([this.code, this.lockfiles]);
    const lists = maps.map<Entry[]>((files: Map<string, Entry>): Entry[] => files.values());
    return lists.flat();
  }

  private add(files: Map<string, Entry>, path: string, entry: Entry, visited: Set<Entry>): void {
    if (isInDependency(entry.path) || entry.isSkipped || !this.snapshot.spend(path.length)) return;
    const target = this.snapshot.follow(entry);
    if (!target || target.isFile) files.set(path, target ? target : entry);
    if (!target || !target.isFolder || visited.has(target)) return;
    visited.add(target);
    const children = this.snapshot.list(target);
    for (let i = 0; i < children.length; i++) this.add(files, joinPath(path, children[i].name), children[i], visited);
  }
}

/** One version may be installed and the other not. What a dependency holds goes by its range and the lockfile. */
export function isInDependency(path: string): bool {
  return path.startsWith("node_modules/");
}

/** One side of a comparison. */
export class Version {
  readonly recipe: Recipe;
  readonly attachments: Attachments;
  readonly mask: Mask;
  private readonly origins: Map<Agent, StaticArray<u32>> = new Map<Agent, StaticArray<u32>>();

  constructor(report: Report, snapshot: Snapshot) {
    this.recipe = report.recipe;
    this.attachments = new Attachments(snapshot, report.recipe);
    this.mask = new Mask(report.secretValues());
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
