// Which files the manifest's patterns make the host load.

import { lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { Entry } from "../../snapshot/entry";
import { compareText, joinPath, suffixOf } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { listItems, Node, textItems } from "../../syntax/node";
import { Manifest } from "../manifest/manifest";
import { Pattern, resourceAt } from "./pattern";

export const SKILL_FILE = "SKILL.md";
/** In the order in which a folder's index is looked for. */
const MODULE_SUFFIXES = words("ts tsx js jsx mjs cjs");

/** Adds the files that a match stands for. `entry` is the match with its link followed. */
type Expander = (snapshot: Snapshot, path: string, entry: Entry, files: Resource[]) => void;

/** One kind of resource. */
export class ResourceList {
  /** The manifest's list, if it has one. */
  declared: Node | null = null;
  readonly patterns: Pattern[] = [];
  /** The manifest has no patterns, so the folder of the kind's name was taken. */
  isConventional: bool = false;
  /** The distinct files and folders that matched, in the order of the patterns. */
  matches: Resource[] = [];
  /** The distinct files that the host loads. Each `entry` is a file, never a link. */
  files: Resource[] = [];
  /** Matches that yield no file. */
  readonly barren: Resource[] = [];
  /** Files that two matches yield. */
  readonly repeats: Resource[] = [];

  constructor(readonly key: string) {}

  /** Whether the manifest says `[]`. */
  get isDeclaredEmpty(): bool {
    const declared = this.declared;
    return declared !== null && declared.isList && declared.items.length === 0;
  }

  /** Whether a fault in the list may be why something is not in it. */
  isFaulty(mayMatchNothing: bool = false): bool {
    const declared = this.declared;
    if (declared && (!declared.isList || listItems(declared).length > this.patterns.length)) return true;
    for (let i = 0; i < this.patterns.length; i++) {
      const pattern = this.patterns[i];
      if (pattern.matches.length === 0 && !(mayMatchNothing && pattern.isPlainGlob)) return true;
    }
    return false;
  }

  addPatterns(snapshot: Snapshot, list: Node | null, base: string = ""): void {
    const items = textItems(list);
    const seen = new Set<string>();
    for (let i = 0; i < items.length; i++) {
      const pattern = new Pattern(items[i]).expand(snapshot, base);
      this.patterns.push(pattern);
      if (items.length === 1) this.matches = pattern.matches;
      for (let j = 0; j < pattern.matches.length && items.length > 1; j++) {
        const match = pattern.matches[j];
        if (!seen.has(match.path)) this.matches.push(match);
        seen.add(match.path);
      }
    }
  }

  expand(snapshot: Snapshot, expander: Expander): ResourceList {
    const files: Resource[] = [];
    for (let i = 0; i < this.matches.length; i++) {
      const match = this.matches[i];
      const entry = snapshot.follow(match.entry);
      const before = files.length;
      if (entry) expander(snapshot, match.path, entry, files);
      if (entry && files.length === before) this.barren.push(match);
    }
    const seen = new Set<string>();
    for (let i = 0; i < files.length; i++) {
      // To the host, a skill and a link to it are two skills.
      const identity = this.key === "skills" ? files[i].path : files[i].entry.path;
      (seen.has(identity) ? this.repeats : this.files).push(files[i]);
      seen.add(identity);
    }
    return this;
  }
}

export class Resources {
  readonly agents: ResourceList = new ResourceList("agents");
  readonly extensions: ResourceList = new ResourceList("extensions");
  readonly skills: ResourceList = new ResourceList("skills");
  readonly prompts: ResourceList = new ResourceList("prompts");
  /** The lists that the host reads. */
  all: ResourceList[] = [];
  /** False when the manifest gives the host nothing to look for. */
  isSought: bool = false;

  get takesFolderForEmptyList(): bool {
    return this.all.some((list: ResourceList): bool => list.isDeclaredEmpty && list.isConventional);
  }

  /** Asks for the files' text ahead of its use. */
  prefetch(snapshot: Snapshot): void {
    for (let i = 0; i < this.all.length; i++) {
      const list = this.all[i];
      for (let j = 0; j < list.files.length && !list.isDeclaredEmpty; j++) snapshot.read(list.files[j].entry);
    }
  }
}

export function byPath(a: Resource, b: Resource): i32 {
  return compareText(a.path, b.path);
}

/** Under 0.13 an empty list means the conventional folder, as a missing one does. */
export function findResources(snapshot: Snapshot, manifest: Manifest, emptyMeansFolder: bool): Resources {
  const resources = new Resources();
  const lists = [resources.agents, resources.extensions, resources.skills, resources.prompts];
  resources.all = lists;
  if (!manifest.pi) return resources;
  resources.isSought = true;
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i];
    list.declared = manifest.setting(list.key);
    list.addPatterns(snapshot, list.declared);
    if (list === resources.extensions || (list.declared && !(emptyMeansFolder && list.isDeclaredEmpty))) continue;
    const folder = resourceAt(snapshot, list.key);
    list.isConventional = true;
    if (folder) list.matches = [folder];
  }
  resources.agents.expand(snapshot, addAgentFiles).files.sort(byPath);
  resources.extensions.expand(snapshot, addExtensionFiles);
  resources.skills.expand(snapshot, addSkillFiles);
  resources.prompts.expand(snapshot, addPromptFiles);
  return resources;
}

/** Hosts ignore the case of an agent file's suffix. */
export function isYamlName(name: string): bool {
  if (name.endsWith(".yaml")) return true;
  const suffix = lowerAscii(suffixOf(name));
  return suffix === "yaml" || suffix === "yml";
}

export function isModuleName(name: string): bool {
  return MODULE_SUFFIXES.includes(lowerAscii(suffixOf(name)));
}

/** The path by which the host knows a folder's child. */
function pathWithin(path: string, folder: Entry, child: Entry): string {
  return path === folder.path ? child.path : joinPath(path, child.name);
}

/** A folder's file of that name, which may be a link to one. */
function fileIn(snapshot: Snapshot, path: string, folder: Entry, name: string): Resource | null {
  const child = snapshot.child(folder, name);
  const file = child ? snapshot.follow(child) : null;
  return file && file.isFile ? new Resource(pathWithin(path, folder, child!), file) : null;
}

function addAgentFiles(snapshot: Snapshot, path: string, entry: Entry, files: Resource[]): void {
  if (entry.isFile && isYamlName(path)) files.push(new Resource(path, entry));
  const children = snapshot.list(entry);
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (child.isFile && isYamlName(child.name)) files.push(new Resource(pathWithin(path, entry, child), child));
  }
}

/** A folder's `index.ts` or the like. */
export function indexModuleOf(snapshot: Snapshot, path: string, folder: Entry): Resource | null {
  for (let i = 0; i < MODULE_SUFFIXES.length && folder.isFolder; i++) {
    const index = fileIn(snapshot, path, folder, `index.${MODULE_SUFFIXES[i]}`);
    if (index) return index;
  }
  return null;
}

function addExtensionFiles(snapshot: Snapshot, path: string, entry: Entry, files: Resource[]): void {
  const only =
    entry.isFile && isModuleName(entry.name) ? new Resource(path, entry) : indexModuleOf(snapshot, path, entry);
  if (only) files.push(only);
  const children = snapshot.list(entry);
  for (let i = 0; i < children.length && !only; i++) {
    const child = children[i];
    const childPath = pathWithin(path, entry, child);
    const file =
      child.isFile && isModuleName(child.name)
        ? new Resource(childPath, child)
        : indexModuleOf(snapshot, childPath, child);
    if (file) files.push(file);
  }
}

export function addSkillFiles(snapshot: Snapshot, path: string, entry: Entry, files: Resource[]): void {
  if (entry.isFile && (path === SKILL_FILE || path.endsWith(`/${SKILL_FILE}`))) files.push(new Resource(path, entry));
  const own = fileIn(snapshot, path, entry, SKILL_FILE);
  if (own) files.push(own);
  const children = snapshot.list(entry);
  for (let i = 0; i < children.length && !own; i++) {
    const child = children[i];
    // The host's search passes over no folder, not even "node_modules".
    if (child.isFolder) addSkillFiles(snapshot, pathWithin(path, entry, child), child, files);
  }
}

function addPromptFiles(snapshot: Snapshot, path: string, entry: Entry, files: Resource[]): void {
  if (entry.isFile && path.endsWith(".md")) files.push(new Resource(path, entry));
  const children = snapshot.list(entry);
  for (let i = 0; i < children.length; i++) {
    const file = children[i].name.endsWith(".md") ? fileIn(snapshot, path, entry, children[i].name) : null;
    if (file) files.push(file);
  }
}
