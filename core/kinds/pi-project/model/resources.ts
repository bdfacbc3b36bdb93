// The resources of a project: what its settings list, and what Pi finds by itself.

import { hasAnyOf, isOneOf } from "../../../base/strings";
import { nearest } from "../../../base/suggest";
import { words } from "../../../base/wording";
import { FileGlobs, isLoadable, isSkill, Overrides, PiResources } from "../../../model/plain-pi/resources";
import { PiScan, piSuffix, Reach } from "../../../model/plain-pi/scan";
import { ResourceList } from "../../../model/resources/resources";
import { Entry } from "../../../snapshot/entry";
import { gitIgnoreFiles, IgnoreFiles } from "../../../snapshot/ignore";
import { spendOnRule } from "../../../snapshot/ignore-rules";
import { Miss } from "../../../snapshot/lookup";
import {
  baseName,
  folderOf,
  hasSegment,
  isAbsolute,
  joinPath,
  resolvePath,
  suffixOf,
  withForwardSlashes,
} from "../../../snapshot/paths";
import { Resource } from "../../../snapshot/resource";
import { Snapshot } from "../../../snapshot/snapshot";
import { Node, textItems } from "../../../syntax/node";
import { Home } from "./home";

const SHARED_SKILLS = ".agents/skills";

const NOT_FOLLOWED = words("builtin: file: ~");

/** Whether Pi would install it, as an entry of "packages". It takes a URL that names no repository for a path. */
export function isRemoteSource(text: string): bool {
  const scheme = text.indexOf("://");
  return text.startsWith("npm:") || text.startsWith("git:") || (scheme > 0 && text.indexOf("/", scheme + 3) > 0);
}

export const enum Lack {
  /** Nothing is at the path. */
  Missing,
  /** It is there when read from the project's root. */
  FromRoot,
  /** A glob, which matches none of the files that the list's paths yield. */
  Unmatched,
}

/** An entry of a list in settings.json that adds nothing. */
export class IdleEntry {
  constructor(
    readonly node: Node,
    readonly key: string,
    readonly lack: Lack,
    /** What to write in its place. */
    readonly meant: string | null = null,
  ) {}
}

export class ResourceSearch {
  readonly resources: PiResources = new PiResources();
  readonly idle: IdleEntry[] = [];
  /** The first entry that finds a file decides whether it is loaded. */
  private seen: Set<Entry> = new Set<Entry>();
  /** Whether every path of the list in hand could be followed. */
  private isListKnown: bool = true;
  private readonly ignored: IgnoreFiles;

  constructor(private readonly snapshot: Snapshot) {
    this.ignored = gitIgnoreFiles(snapshot);
  }

  /** In Pi's order, in which the first of a name wins. */
  run(homes: Home[]): ResourceSearch {
    const lists = this.resources.all;
    this.resources.isSought = true;
    for (let i = 0; i < lists.length; i++) {
      const list = lists[i];
      const isFlat = list.key === "prompts" || list.key === "themes";
      this.seen = new Set<Entry>();
      for (let j = 0; j < homes.length; j++) {
        const declared = listIn(homes[j], list.key);
        this.addListed(list, homes[j], declared);
        this.addFound(list, joinPath(homes[j].path, list.key), declared, isFlat ? Reach.Top : Reach.Usual);
        if (j === 0 && list.key === "skills") this.addFound(list, SHARED_SKILLS, declared, Reach.BelowTop);
      }
      if (homes.length === 0 && list.key === "skills") this.addFound(list, SHARED_SKILLS, null, Reach.BelowTop);
      list.matches = list.files;
    }
    for (let i = 0; i < homes.length; i++)
      for (let j = 0; j < homes[i].packages.length; j++) this.follow(homes[i], homes[i].packages[j], "packages");
    return this;
  }

  private addFound(list: ResourceList, path: string, declared: Node | null, reach: Reach): void {
    const files: Resource[] = [];
    const folder = this.snapshot.findFolder(path);
    if (!folder) return;
    new PiScan(this.snapshot, list.key, path, files, this.resources.hiddenSkills, reach).search(path, folder);
    const overrides = new Overrides(this.snapshot, declared);
    for (let i = 0; i < files.length; i++)
      this.take(list, files[i], overrides.keep(relativeTo(folderOf(path), files[i].path)));
  }

  /** Unlike those of a manifest, the globs here only choose among the files that the paths yield. */
  private addListed(list: ResourceList, home: Home, declared: Node | null): void {
    const items = textItems(declared);
    const files: Resource[] = [];
    const globs: Node[] = [];
    this.isListKnown = true;
    for (let i = 0; i < items.length && spendOnRule(this.snapshot, items[i].text.length); i++) {
      if (isOneOf(items[i].text.charCodeAt(0), "!+-")) continue;
      if (hasAnyOf(items[i].text, "*?")) globs.push(items[i]);
      else this.addPath(list.key, this.follow(home, items[i], list.key), files);
    }
    const paths: string[] = [];
    for (let i = 0; i < files.length; i++) paths.push(relativeTo(home.path, files[i].path));
    const included = this.matchGlobs(globs, paths, list.key);
    const overrides = new Overrides(this.snapshot, declared);
    for (let i = 0; i < files.length; i++)
      this.take(list, files[i], overrides.keep(paths[i], globs.length === 0 || included.has(paths[i])));
  }

  private matchGlobs(globs: Node[], paths: string[], key: string): Set<string> {
    const included = new Set<string>();
    for (let i = 0; i < globs.length; i++) {
      const text = withForwardSlashes(globs[i].text);
      const glob = new FileGlobs(this.snapshot).add(globs[i], text);
      let isIdle = this.isListKnown && !(paths.length > 0 && (isAbsolute(text) || text.startsWith("~")));
      for (let j = 0; j < paths.length && this.snapshot.spend(paths[j].length); j++) {
        if (!glob.match(paths[j])) continue;
        included.add(paths[j]);
        isIdle = false;
      }
      if (isIdle) this.idle.push(new IdleEntry(globs[i], key, Lack.Unmatched));
    }
    return included;
  }

  private addPath(key: string, target: Resource | null, files: Resource[]): void {
    if (!target) this.isListKnown = false;
    else if (target.entry.isFolder)
      new PiScan(this.snapshot, key, target.path, files, this.resources.hiddenSkills).search(target.path, target.entry);
    else if (key === "extensions" || suffixOf(target.path) === piSuffix(key)) files.push(target);
  }

  /** What is at an entry's path. An agent directory is installed elsewhere, so its neighbours are not known. */
  private follow(home: Home, item: Node, key: string): Resource | null {
    const text = withForwardSlashes(item.trimmed);
    for (let i = 0; i < NOT_FOLLOWED.length; i++) if (text.startsWith(NOT_FOLLOWED[i])) return null;
    if (key === "packages" && isRemoteSource(text)) return null;
    const path = !isAbsolute(text) ? resolvePath(home.path, text) : null;
    if (path === null || hasSegment(path, "node_modules")) return null;
    const route = this.snapshot.lookup(path);
    if (route.entry) return new Resource(path, route.entry!);
    if (route.miss === Miss.Outside || (home.isAgentDirectory && text.startsWith("../"))) return null;
    const fromRoot = !home.isAgentDirectory ? resolvePath("", text) : null;
    if (fromRoot !== null && this.snapshot.find(fromRoot))
      this.idle.push(new IdleEntry(item, key, Lack.FromRoot, relativeTo(home.path, fromRoot)));
    // What git ignores may be built or installed later.
    else if (!this.ignored.ignores(path, false) && !this.ignored.ignores(path, true))
      this.idle.push(new IdleEntry(item, key, Lack.Missing, this.nearestTo(path, text)));
    return null;
  }

  private nearestTo(path: string, written: string): string | null {
    const siblings = this.snapshot.listPath(folderOf(path));
    if (!written.endsWith(baseName(path)) || !this.snapshot.spend(siblings.length)) return null;
    const name = nearest(
      baseName(path),
      siblings.map<string>((entry: Entry): string => entry.name),
    );
    return name !== null && name !== baseName(path) ? joinPath(folderOf(written), name) : null;
  }

  private take(list: ResourceList, file: Resource, isEnabled: bool): void {
    const isNew = !this.seen.has(file.entry);
    this.seen.add(file.entry);
    if (!isNew || !isEnabled) return;
    if (list.key === "extensions" && !isLoadable(file.path)) list.barren.push(file);
    else if (list.key !== "skills" || isSkill(this.snapshot, file)) list.files.push(file);
  }
}

/** Pi still reads an earlier form of `skills`. */
function listIn(home: Home, key: string): Node | null {
  const value = home.setting(key);
  return value && value.isMapping && key === "skills" ? value.get("customDirectories") : value;
}

function relativeTo(folder: string, path: string): string {
  if (folder === "") return path;
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : `../${relativeTo(folderOf(folder), path)}`;
}
