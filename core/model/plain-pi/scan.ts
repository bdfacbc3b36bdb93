// What plain Pi finds in a folder that a package or a project lists. A recipe's host searches by other rules.

import { MAX_PATH_DEPTH } from "../../base/limits";
import { words } from "../../base/wording";
import { Entry } from "../../snapshot/entry";
import { IgnoreFiles } from "../../snapshot/ignore";
import { IgnoreRule, spendOnRule } from "../../snapshot/ignore-rules";
import { baseName, joinPath, resolvePath, suffixOf } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { textItems } from "../../syntax/node";
import { jsonOf } from "../../syntax/parsed";
import { MANIFEST_PATH } from "../manifest/manifest";
import { SKILL_FILE } from "../resources/resources";

const IGNORE_FILES = words(".gitignore .ignore .fdignore");
/** What looking at one entry counts for against the limit on matching, besides the length of its path. */
const ENTRY_STEPS = 64;

/** The suffix that a file must have under a key of `pi`. Extensions that are named directly may have any. */
export function piSuffix(key: string): string {
  return key === "themes" ? "json" : "md";
}

/** Where the loose files of a folder count. */
export const enum Reach {
  /** Skills at the top, and prompts and themes at any depth. */
  Usual,
  Top,
  BelowTop,
}

/** A skill that Pi would find, but for a line of a .gitignore. */
export class HiddenSkill {
  constructor(
    readonly file: Resource,
    readonly line: Span,
  ) {}
}

/** One search of one folder. Ignore files count from that folder down. */
export class PiScan {
  private readonly ignoreFiles: IgnoreFiles;
  /** Pi follows links, which may lead in a circle. */
  private readonly visited: Set<Entry> = new Set<Entry>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly key: string,
    root: string,
    private readonly found: Resource[],
    private readonly hidden: HiddenSkill[],
    private readonly reach: Reach = Reach.Usual,
  ) {
    this.ignoreFiles = new IgnoreFiles(snapshot, IGNORE_FILES, root);
  }

  search(path: string, folder: Entry, depth: i32 = 0): void {
    if (this.visited.has(folder) || depth > MAX_PATH_DEPTH) return;
    this.visited.add(folder);
    const isExtensions = this.key === "extensions";
    const isSkills = this.key === "skills";
    if (isExtensions && (this.addEntryPoints(path) || depth > 0)) return;
    if (isSkills) {
      const skill = joinPath(path, SKILL_FILE);
      if (this.snapshot.findFile(skill) && !this.ignores(skill, false) && this.addFile(skill)) return;
    }
    const takesFiles = this.reach === Reach.BelowTop ? depth > 0 : depth === 0 || !isSkills;
    const entries = this.snapshot.list(folder);
    for (let i = 0; i < entries.length && this.snapshot.spend(ENTRY_STEPS + path.length); i++) {
      const entry = entries[i];
      const target = this.snapshot.follow(entry);
      if (!target || entry.name.startsWith(".") || entry.isSkipped) continue;
      const suffix = suffixOf(entry.name);
      const fits = isExtensions ? suffix === "ts" || suffix === "js" : suffix === piSuffix(this.key);
      if (target.isFile ? !fits || !takesFiles || (entry.name === SKILL_FILE && isSkills) : this.reach === Reach.Top)
        continue;
      const entryPath = joinPath(path, entry.name);
      if (this.ignores(entryPath, target.isFolder)) continue;
      if (target.isFolder) this.search(entryPath, target, depth + 1);
      else this.found.push(new Resource(entryPath, target));
    }
  }

  private ignores(path: string, isFolder: bool): bool {
    const rule = this.ignoreFiles.excludingRule(path, isFolder);
    if (rule && this.key === "skills") this.noteHidden(isFolder ? joinPath(path, SKILL_FILE) : path, rule);
    return rule !== null;
  }

  /** The other ignore files are written for searches such as this one. */
  private noteHidden(path: string, rule: IgnoreRule): void {
    if (baseName(path) !== SKILL_FILE || baseName(rule.span.source.path) !== ".gitignore") return;
    const file = this.snapshot.findFile(path);
    if (file) this.hidden.push(new HiddenSkill(new Resource(path, file), rule.span));
  }

  /** A folder's own `pi.extensions`, or else its index, stands for the whole folder. */
  private addEntryPoints(folder: string): bool {
    const before = this.found.length;
    const source = this.snapshot.readPath(joinPath(folder, MANIFEST_PATH));
    if (source && this.snapshot.spend(source.length << 3)) {
      const listed = textItems(jsonOf(source).root.dig(["pi", "extensions"]));
      for (let i = 0; i < listed.length && spendOnRule(this.snapshot, folder.length); i++) {
        const path = resolvePath(folder, listed[i].text);
        if (path !== null && !this.addFile(path)) this.addIndex(path);
      }
    }
    if (this.found.length === before) this.addIndex(folder);
    return this.found.length > before;
  }

  private addIndex(folder: string): void {
    if (!this.addFile(joinPath(folder, "index.ts"))) this.addFile(joinPath(folder, "index.js"));
  }

  private addFile(path: string): bool {
    const file = this.snapshot.findFile(path);
    if (file) this.found.push(new Resource(path, file));
    return file !== null;
  }
}
