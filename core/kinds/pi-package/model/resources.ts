// The resources of a plain Pi package, by Pi's own rules.

import { hasAt, isOneOf } from "../../../base/strings";
import { SKILL_MARKDOWN } from "../../../model/files/file-kinds";
import { MarkdownFile } from "../../../model/files/markdown-file";
import { Manifest } from "../../../model/manifest/manifest";
import { PathFault, Pattern } from "../../../model/resources/pattern";
import { isModuleName, ResourceList, Resources, SKILL_FILE } from "../../../model/resources/resources";
import { expandBraces } from "../../../snapshot/braces";
import { Entry } from "../../../snapshot/entry";
import { Dialect, expandGlob } from "../../../snapshot/glob";
import { Asking, IgnoreRules, spendOnRule } from "../../../snapshot/ignore-rules";
import { baseName, folderOf, resolvePath, suffixOf, withForwardSlashes } from "../../../snapshot/paths";
import { Resource } from "../../../snapshot/resource";
import { Snapshot } from "../../../snapshot/snapshot";
import { listItems, Node, textItems } from "../../../syntax/node";
import { PiScan, piSuffix } from "./scan";

/**
 * In these lists `patterns` holds the entries that add files, each with the files that it adds as its `matches`, and
 * without a `route` if it could not be followed. `barren` holds extensions that are not modules.
 */
export class PiResources extends Resources {
  readonly themes: ResourceList = new ResourceList("themes");
  /** The lists that `pi` leaves out, beside a folder of their name that has files. */
  undeclared: ResourceList[] = [];
}

/** The folders of the kinds' names are loaded, unless `pi` has a list: then only what it lists. */
export function findPiPackageResources(snapshot: Snapshot, manifest: Manifest): Resources {
  const resources = new PiResources();
  const lists = [resources.extensions, resources.skills, resources.prompts, resources.themes];
  resources.all = lists;
  resources.isSought = manifest.pi !== null || manifest.root !== null;
  for (let i = 0; i < lists.length; i++) lists[i].declared = manifest.setting(lists[i].key);
  const hasLists = lists.some((list: ResourceList): bool => list.declared !== null);
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i];
    list.isConventional = !hasLists && (!manifest.file || manifest.root !== null);
    if (list.isConventional) list.matches = conventionalFiles(snapshot, list.key);
    else addEntries(snapshot, list);
    selectFiles(snapshot, list);
  }
  return resources;
}

export function conventionalFiles(snapshot: Snapshot, key: string): Resource[] {
  const files: Resource[] = [];
  const folder = snapshot.findFolder(key);
  if (folder) new PiScan(snapshot, key, key, files).search(key, folder);
  return files;
}

function addEntries(snapshot: Snapshot, list: ResourceList): void {
  const items = textItems(list.declared);
  const seen = new Set<string>();
  for (let i = 0; i < items.length && spendOnRule(snapshot, items[i].text.length); i++) {
    if (isOneOf(items[i].text.charCodeAt(0), "!+-")) continue;
    const pattern = new Pattern(items[i]);
    list.patterns.push(pattern);
    expandEntry(snapshot, list.key, pattern);
    for (let j = 0; j < pattern.matches.length; j++) {
      if (!seen.has(pattern.matches[j].path)) list.matches.push(pattern.matches[j]);
      seen.add(pattern.matches[j].path);
    }
  }
}

function expandEntry(snapshot: Snapshot, key: string, pattern: Pattern): void {
  const path = resolvePath("", pattern.text);
  if (path === null || pattern.fault === PathFault.Absolute) return;
  pattern.fault = PathFault.None;
  if (!pattern.isGlob) {
    pattern.route = snapshot.lookup(path);
    addFiles(snapshot, key, path, pattern.route!.entry, pattern.matches);
    return;
  }
  const globs = expandBraces(snapshot, path);
  if (!globs) return;
  pattern.route = snapshot.lookup(pattern.literalPart);
  const written = globs.length;
  for (let i = 0; i < globs.length && spendOnRule(snapshot, path.length); i++) {
    // A final `**` matches the folder that it starts from too.
    if (globs[i] === "**") addFiles(snapshot, key, "", snapshot.root, pattern.matches);
    else if (globs[i].endsWith("/**")) globs.push(globs[i].slice(0, -3));
    const foldersOnly = i >= written || pattern.text.endsWith("/");
    const matches = expandGlob(snapshot, globs[i], Dialect.Shell);
    for (let j = 0; j < matches.length; j++) {
      const entry = snapshot.follow(matches[j].entry);
      const isHidden = matches[j].path.startsWith(".") || matches[j].path.includes("/.");
      if (!entry || isHidden || (entry.isFile && foldersOnly)) continue;
      addFiles(snapshot, key, matches[j].path, entry, pattern.matches);
    }
  }
}

function addFiles(snapshot: Snapshot, key: string, path: string, entry: Entry | null, files: Resource[]): void {
  if (!entry) return;
  if (entry.isFolder) new PiScan(snapshot, key, path, files).search(path, entry);
  else if (key === "extensions" || suffixOf(path) === piSuffix(key)) files.push(new Resource(path, entry));
}

function selectFiles(snapshot: Snapshot, list: ResourceList): void {
  const overrides = new Overrides(snapshot, list.declared);
  const seen = new Set<Entry>();
  for (let i = 0; i < list.matches.length; i++) {
    const file = list.matches[i];
    if (seen.has(file.entry) || !overrides.keep(file.path)) continue;
    seen.add(file.entry);
    if (list.key === "extensions" && !isLoadable(file.path)) list.barren.push(file);
    else if (list.key !== "skills" || isSkill(snapshot, file)) list.files.push(file);
  }
  list.matches = list.files;
}

function isLoadable(path: string): bool {
  return isModuleName(path) || path.endsWith(".mts") || path.endsWith(".cts");
}

/** Any other Markdown file than `SKILL.md` is a skill only by having a description. */
function isSkill(snapshot: Snapshot, file: Resource): bool {
  if (baseName(file.path) === SKILL_FILE) return true;
  const frontMatter = MarkdownFile.of(snapshot, file, SKILL_MARKDOWN).frontMatter;
  return frontMatter !== null && frontMatter.document.root.has("description");
}

/** `!glob` removes files, `+path` restores one, and `-path` removes one for good. */
class Overrides {
  private readonly exclusions: IgnoreRules;
  /** Each with its sign. */
  private readonly exact: Set<string> = new Set<string>();

  constructor(
    private readonly snapshot: Snapshot,
    declared: Node | null,
  ) {
    this.exclusions = new IgnoreRules(snapshot);
    const items = listItems(declared);
    for (let i = 0; i < items.length; i++) this.add(items[i]);
  }

  private add(item: Node): void {
    const entry = withForwardSlashes(item.text);
    const sign = entry.charAt(0);
    if (sign === "+" || sign === "-") this.exact.add(sign + entry.slice(hasAt(entry, 1, "./") ? 3 : 1));
    if (sign !== "!") return;
    const readable = expandBraces(this.snapshot, entry.slice(1));
    // An exclusion that cannot be read might remove anything, so nothing is held against the files.
    const globs = readable ? readable : ["**"];
    for (let i = 0; i < globs.length; i++) this.exclusions.add(item, `/${globs[i]}`);
  }

  /** A skill answers to its folder too. */
  keep(path: string): bool {
    if (this.exclusions.all.length + this.exact.size === 0) return true;
    const folder = baseName(path) === SKILL_FILE ? folderOf(path) : path;
    if (this.exact.has(`-${path}`) || this.exact.has(`-${folder}`)) return false;
    if (this.exact.has(`+${path}`) || this.exact.has(`+${folder}`)) return true;
    const names = [path, baseName(path), folder, baseName(folder)];
    for (let i = 0; i < names.length; i++) if (this.exclusions.decide(names[i], Asking.File)) return false;
    return true;
  }
}
