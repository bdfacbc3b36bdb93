// What plain Pi finds in a folder that a package lists. A recipe's host searches by other rules.

import { MAX_PATH_DEPTH } from "../../../base/limits";
import { words } from "../../../base/wording";
import { MANIFEST_PATH } from "../../../model/manifest/manifest";
import { SKILL_FILE } from "../../../model/resources/resources";
import { Entry } from "../../../snapshot/entry";
import { IgnoreFiles } from "../../../snapshot/ignore";
import { spendOnRule } from "../../../snapshot/ignore-rules";
import { joinPath, resolvePath, suffixOf } from "../../../snapshot/paths";
import { Resource } from "../../../snapshot/resource";
import { Snapshot } from "../../../snapshot/snapshot";
import { textItems } from "../../../syntax/node";
import { jsonOf } from "../../../syntax/parsed";

const IGNORE_FILES = words(".gitignore .ignore .fdignore");
/** What looking at one entry counts for against the limit on matching, besides the length of its path. */
const ENTRY_STEPS = 64;

/** The suffix that a file must have under a key of `pi`. Extensions that are named directly may have any. */
export function piSuffix(key: string): string {
  return key === "themes" ? "json" : "md";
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
      if (this.snapshot.findFile(skill) && !this.ignoreFiles.ignores(skill, false) && this.addFile(skill)) return;
    }
    const entries = this.snapshot.list(folder);
    for (let i = 0; i < entries.length && this.snapshot.spend(ENTRY_STEPS + path.length); i++) {
      const entry = entries[i];
      const target = this.snapshot.follow(entry);
      if (!target || entry.name.startsWith(".") || entry.isSkipped) continue;
      const suffix = suffixOf(entry.name);
      const fits = isExtensions ? suffix === "ts" || suffix === "js" : suffix === piSuffix(this.key);
      if (target.isFile && (!fits || (isSkills && depth > 0))) continue;
      const entryPath = joinPath(path, entry.name);
      if (this.ignoreFiles.ignores(entryPath, target.isFolder)) continue;
      if (target.isFolder) this.search(entryPath, target, depth + 1);
      else this.found.push(new Resource(entryPath, target));
    }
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
