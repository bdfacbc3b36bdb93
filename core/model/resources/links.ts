// The symbolic links among the resources that lead out of the recipe, or nowhere.

import { Entry, NO_ENTRIES } from "../../snapshot/entry";
import { Lookup, Miss } from "../../snapshot/lookup";
import { folderOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Recipe, SYSTEM_PROMPT_PATH } from "../recipe";
import { Pattern, resourceAt } from "./pattern";
import { SKILL_FILE } from "./resources";

/** How the host comes upon a link. */
export const enum Standing {
  /** At or below a declared path. */
  Declared,
  /** Where a convention puts a resource. */
  Conventional,
  /** Among a selected skill's other files. */
  Unread,
}

export class BrokenLink {
  constructor(
    readonly link: Entry,
    readonly leadsOutside: bool,
    readonly standing: Standing,
  ) {}
}

export function findBrokenLinks(snapshot: Snapshot, recipe: Recipe): BrokenLink[] {
  if (!recipe.manifest.pi) return [];
  const search = new LinkSearch(snapshot);
  const lists = recipe.resources.all;
  for (let i = 0; i < lists.length; i++) search.followPatterns(lists[i].patterns);
  search.followPatterns(recipe.mcp.manifestPatterns);
  const skills = recipe.resources.skills;
  for (let i = 0; i < skills.matches.length; i++) {
    const match = skills.matches[i];
    const folder = !match.path.startsWith("node_modules/") ? snapshot.follow(match.entry) : null;
    if (folder) search.findSkillFiles(folder, skills.isConventional ? Standing.Conventional : Standing.Declared);
  }
  for (let i = 0; i < lists.length; i++) if (lists[i].isConventional) search.glanceAt(lists[i].key);
  for (let i = 0; i < recipe.skills.all.length; i++) {
    const skill = recipe.skills.all[i];
    if (skill.selectedBy && !skill.isFromDependency) search.findEscapesBelow(folderOf(skill.file.path));
  }
  search.glanceAt(SYSTEM_PROMPT_PATH);
  search.glanceAt("judges");
  return search.found;
}

class LinkSearch {
  readonly found: BrokenLink[] = [];
  private readonly seen: Set<Entry> = new Set<Entry>();
  private readonly searched: Set<Entry> = new Set<Entry>();

  constructor(private readonly snapshot: Snapshot) {}

  /** The host looks at everything below a declared path, through links too. */
  followPatterns(patterns: Pattern[]): void {
    const waiting: Entry[] = [];
    for (let i = 0; i < patterns.length; i++) {
      const pattern = patterns[i];
      const route = pattern.route;
      // How a package manager links a dependency is not the recipe's doing.
      if (!route || pattern.text.startsWith("node_modules/")) continue;
      this.judge(route, Standing.Declared);
      for (let j = 0; j < pattern.matches.length; j++)
        if (!pattern.matches[j].entry.isFile) waiting.push(pattern.matches[j].entry);
    }
    while (waiting.length > 0) {
      const entry = waiting.pop();
      if (this.seen.has(entry)) continue;
      const target = entry.isLink ? this.judge(this.snapshot.lookup(entry.path), Standing.Declared) : null;
      this.seen.add(entry);
      if (target) waiting.push(target);
      const children = this.snapshot.list(entry);
      for (let i = 0; i < children.length; i++)
        if (!children[i].isFile && !children[i].isSkipped) waiting.push(children[i]);
    }
  }

  /** Elsewhere only the links count that stand where a resource would: the path and its children. */
  glanceAt(path: string): void {
    const resource = resourceAt(this.snapshot, path);
    const entry = resource ? this.judgeEntry(resource.entry) : null;
    const children = entry ? this.snapshot.list(entry) : <Entry[]>[];
    for (let i = 0; i < children.length; i++) if (!children[i].isSkipped) this.judgeEntry(children[i]);
  }

  /** Goes where the host's search for skills goes. */
  findSkillFiles(folder: Entry, standing: Standing): void {
    if (!folder.isFolder || this.searched.has(folder)) return;
    this.searched.add(folder);
    const own = this.snapshot.child(folder, SKILL_FILE);
    if (own && (!own.isLink || this.judge(this.snapshot.lookup(own.path), standing) !== null)) return;
    const children = this.snapshot.list(folder);
    for (let i = 0; i < children.length; i++) this.findSkillFiles(children[i], standing);
  }

  /** The host does not look at a skill's other files, but the agent is invited to read them. */
  findEscapesBelow(path: string): void {
    const folder = path !== "" ? this.snapshot.findFolder(path) : null;
    const entries = folder ? this.snapshot.descendants(folder) : NO_ENTRIES;
    for (let i = 0; i < entries.length; i++) {
      const route = entries[i].isLink ? this.snapshot.lookup(entries[i].path) : null;
      if (route && route.miss === Miss.Outside) this.judge(route, Standing.Unread);
    }
  }

  private judgeEntry(entry: Entry): Entry | null {
    return entry.isLink ? this.judge(this.snapshot.lookup(entry.path), Standing.Conventional) : entry;
  }

  private judge(route: Lookup, standing: Standing): Entry | null {
    const link = route.link;
    if (!link || route.miss <= Miss.Absent || this.seen.has(link)) return route.entry;
    this.seen.add(link);
    this.found.push(new BrokenLink(link, route.miss === Miss.Outside, standing));
    return null;
  }
}
