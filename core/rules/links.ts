import { Pattern, resourceAt } from "../model/pattern";
import { Recipe, SYSTEM_PROMPT_PATH } from "../model/recipe";
import { SKILL_FILE } from "../model/resources";
import { Findings } from "../report/findings";
import { ERROR, rule } from "../report/rule";
import { Entry, NO_ENTRIES } from "../snapshot/entry";
import { folderOf } from "../snapshot/paths";
import { Lookup, Miss, Snapshot } from "../snapshot/snapshot";
import { Span } from "../snapshot/source";
import { quote } from "../text/wording";
import { STAY_INSIDE } from "./patterns";

const ESCAPES = rule(
  "package.symlink_escapes",
  ERROR,
  "A symbolic link among the resources leads out of the recipe, or is absolute.",
  STAY_INSIDE,
).softened("it is only one of a selected skill's other files, below no declared path");

const DANGLES = rule(
  "package.symlink_dangling",
  ERROR,
  "A symbolic link among the resources leads nowhere.",
  "The host follows every link at or below a declared path, and fails at one that it cannot follow.",
).softened("it is not at or below a declared path, so that the host passes over it");

export function checkLinks(recipe: Recipe, findings: Findings): void {
  const snapshot = recipe.snapshot;
  if (!recipe.manifest.pi) return;
  const search = new LinkSearch(snapshot, findings);
  const lists = recipe.resources.all;
  for (let i = 0; i < lists.length; i++) search.followPatterns(lists[i].patterns);
  search.followPatterns(recipe.mcp.manifestPatterns);
  const skills = recipe.resources.skills;
  for (let i = 0; i < skills.matches.length; i++) {
    const match = skills.matches[i];
    const folder = !match.path.startsWith("node_modules/") ? snapshot.follow(match.entry) : null;
    if (folder) search.findSkillFiles(folder, !skills.isConventional);
  }
  for (let i = 0; i < lists.length; i++) if (lists[i].isConventional) search.glanceAt(lists[i].key);
  for (let i = 0; i < recipe.skills.all.length; i++) {
    const skill = recipe.skills.all[i];
    if (skill.selectedBy && !skill.isFromDependency) search.findEscapesBelow(folderOf(skill.file.path));
  }
  search.glanceAt(SYSTEM_PROMPT_PATH);
  search.glanceAt("judges");
}

class LinkSearch {
  private readonly seen: Set<Entry> = new Set<Entry>();
  private readonly searched: Set<Entry> = new Set<Entry>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly findings: Findings,
  ) {}

  /** The host looks at everything below a declared path, through links too. */
  followPatterns(patterns: Pattern[]): void {
    const waiting: Entry[] = [];
    for (let i = 0; i < patterns.length; i++) {
      const pattern = patterns[i];
      const route = pattern.route;
      // How a package manager links a dependency is not the recipe's doing.
      if (!route || pattern.text.startsWith("node_modules/")) continue;
      this.judge(route, true);
      for (let j = 0; j < pattern.matches.length; j++)
        if (!pattern.matches[j].entry.isFile) waiting.push(pattern.matches[j].entry);
    }
    while (waiting.length > 0) {
      const entry = waiting.pop();
      if (this.seen.has(entry)) continue;
      const target = entry.isLink ? this.judge(this.snapshot.lookup(entry.path), true) : null;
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
  findSkillFiles(folder: Entry, isDeclared: bool): void {
    if (!folder.isFolder || this.searched.has(folder)) return;
    this.searched.add(folder);
    const own = this.snapshot.child(folder, SKILL_FILE);
    if (own && (!own.isLink || this.judge(this.snapshot.lookup(own.path), isDeclared) !== null)) return;
    const children = this.snapshot.list(folder);
    for (let i = 0; i < children.length; i++) this.findSkillFiles(children[i], isDeclared);
  }

  /** The host does not look at a skill's other files, but the agent is invited to read them. */
  findEscapesBelow(path: string): void {
    const folder = path !== "" ? this.snapshot.findFolder(path) : null;
    const entries = folder ? this.snapshot.descendants(folder) : NO_ENTRIES;
    for (let i = 0; i < entries.length; i++) {
      const route = entries[i].isLink ? this.snapshot.lookup(entries[i].path) : null;
      if (route && route.miss === Miss.Outside) this.judge(route, false, true);
    }
  }

  private judgeEntry(entry: Entry): Entry | null {
    return entry.isLink ? this.judge(this.snapshot.lookup(entry.path), false) : entry;
  }

  private judge(route: Lookup, isDeclared: bool, isUnread: bool = false): Entry | null {
    const link = route.link;
    if (!link || route.miss <= Miss.Absent || this.seen.has(link)) return route.entry;
    this.seen.add(link);
    const place = Span.ofPath(link.path);
    if (route.miss === Miss.Outside) {
      this.findings
        .add(ESCAPES, place, `this link to ${quote(link.target)} leads out of the recipe`)
        .help("put a copy in its place, or link to a file of the recipe by a relative path")
        .softenIf(isUnread);
    } else {
      this.findings
        .add(DANGLES, place, `this link to ${quote(link.target)} leads to no file`)
        .help("mend or remove it")
        .softenIf(!isDeclared);
    }
    return null;
  }
}
