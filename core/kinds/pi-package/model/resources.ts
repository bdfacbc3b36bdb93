// The resources of a plain Pi package, by Pi's own rules.

import { isOneOf } from "../../../base/strings";
import { Manifest } from "../../../model/manifest/manifest";
import { isLoadable, isSkill, Overrides, PiResources } from "../../../model/plain-pi/resources";
import { HiddenSkill, PiScan, piSuffix } from "../../../model/plain-pi/scan";
import { PathFault, Pattern } from "../../../model/resources/pattern";
import { ResourceList, Resources } from "../../../model/resources/resources";
import { expandBraces } from "../../../snapshot/braces";
import { Entry } from "../../../snapshot/entry";
import { Dialect, expandGlob } from "../../../snapshot/glob";
import { spendOnRule } from "../../../snapshot/ignore-rules";
import { resolvePath, suffixOf } from "../../../snapshot/paths";
import { Resource } from "../../../snapshot/resource";
import { Snapshot } from "../../../snapshot/snapshot";
import { textItems } from "../../../syntax/node";

/** The folders of the kinds' names are loaded, unless `pi` has a list: then only what it lists. */
export function findPiPackageResources(snapshot: Snapshot, manifest: Manifest): Resources {
  const resources = new PiResources();
  const lists = resources.all;
  resources.isSought = manifest.pi !== null || manifest.root !== null;
  for (let i = 0; i < lists.length; i++) lists[i].declared = manifest.setting(lists[i].key);
  const hasLists = lists.some((list: ResourceList): bool => list.declared !== null);
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i];
    list.isConventional = !hasLists && (!manifest.file || manifest.root !== null);
    if (list.isConventional) list.matches = conventionalFiles(snapshot, list.key, resources.hiddenSkills);
    else addEntries(snapshot, list, resources.hiddenSkills);
    selectFiles(snapshot, list);
  }
  return resources;
}

export function conventionalFiles(snapshot: Snapshot, key: string, hidden: HiddenSkill[] = []): Resource[] {
  const files: Resource[] = [];
  const folder = snapshot.findFolder(key);
  if (folder) new PiScan(snapshot, key, key, files, hidden).search(key, folder);
  return files;
}

function addEntries(snapshot: Snapshot, list: ResourceList, hidden: HiddenSkill[]): void {
  const items = textItems(list.declared);
  const seen = new Set<string>();
  for (let i = 0; i < items.length && spendOnRule(snapshot, items[i].text.length); i++) {
    if (isOneOf(items[i].text.charCodeAt(0), "!+-")) continue;
    const pattern = new Pattern(items[i]);
    list.patterns.push(pattern);
    expandEntry(snapshot, list.key, pattern, hidden);
    for (let j = 0; j < pattern.matches.length; j++) {
      if (!seen.has(pattern.matches[j].path)) list.matches.push(pattern.matches[j]);
      seen.add(pattern.matches[j].path);
    }
  }
}

function expandEntry(snapshot: Snapshot, key: string, pattern: Pattern, hidden: HiddenSkill[]): void {
  const path = resolvePath("", pattern.text);
  if (path === null || pattern.fault === PathFault.Absolute) return;
  pattern.fault = PathFault.None;
  if (!pattern.isGlob) {
    pattern.route = snapshot.lookup(path);
    addFiles(snapshot, key, path, pattern.route!.entry, pattern.matches, hidden);
    return;
  }
  const globs = expandBraces(snapshot, path);
  if (!globs) return;
  pattern.route = snapshot.lookup(pattern.literalPart);
  const written = globs.length;
  for (let i = 0; i < globs.length && spendOnRule(snapshot, path.length); i++) {
    // A final `**` matches the folder that it starts from too.
    if (globs[i] === "**") addFiles(snapshot, key, "", snapshot.root, pattern.matches, hidden);
    else if (globs[i].endsWith("/**")) globs.push(globs[i].slice(0, -3));
    const foldersOnly = i >= written || pattern.text.endsWith("/");
    const matches = expandGlob(snapshot, globs[i], Dialect.Shell);
    for (let j = 0; j < matches.length; j++) {
      const entry = snapshot.follow(matches[j].entry);
      const isHidden = matches[j].path.startsWith(".") || matches[j].path.includes("/.");
      if (!entry || isHidden || (entry.isFile && foldersOnly)) continue;
      addFiles(snapshot, key, matches[j].path, entry, pattern.matches, hidden);
    }
  }
}

function addFiles(
  snapshot: Snapshot,
  key: string,
  path: string,
  entry: Entry | null,
  files: Resource[],
  hidden: HiddenSkill[],
): void {
  if (!entry) return;
  if (entry.isFolder) new PiScan(snapshot, key, path, files, hidden).search(path, entry);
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
