// Files that look like resources and lie beside them, but that the host does not load.

import { Entry } from "../snapshot/entry";
import { Snapshot } from "../snapshot/snapshot";
import { lowerAscii } from "../text/strings";
import { DataFile } from "./data-file";
import { Pattern } from "./pattern";
import { isYamlName, ResourceList, SKILL_FILE } from "./resources";

/** The folders that a list's globs and folder entries reach into. With `alsoConventional`, the kind's own folder too. */
function foldersOf(snapshot: Snapshot, list: ResourceList, alsoConventional: bool): Entry[] {
  const paths = list.patterns.map<string>((pattern: Pattern): string => (pattern.route ? pattern.literalPart : ""));
  if (list.isConventional || alsoConventional) paths.push(list.key);
  const folders = new Set<Entry>();
  for (let i = 0; i < paths.length; i++) {
    const folder = paths[i] !== "" && !paths[i].startsWith("node_modules") ? snapshot.findFolder(paths[i]) : null;
    if (folder) folders.add(folder);
  }
  return folders.values();
}

function loadedFiles(list: ResourceList): Set<Entry> {
  const loaded = new Set<Entry>();
  for (let i = 0; i < list.files.length; i++) loaded.add(list.files[i].entry);
  return loaded;
}

export class StrayAgent {
  constructor(
    /** A file, or a link. */
    readonly entry: Entry,
    /** The name inside it, if it has the look of an agent. */
    readonly name: string | null,
  ) {}
}

export function strayAgents(snapshot: Snapshot, list: ResourceList, alsoConventional: bool): StrayAgent[] {
  const strays: StrayAgent[] = [];
  const folders = foldersOf(snapshot, list, alsoConventional);
  const seen = loadedFiles(list);
  for (let i = 0; i < folders.length; i++) {
    const entries = snapshot.descendants(folders[i]);
    for (let j = 0; j < entries.length; j++) {
      const entry = entries[j];
      if (entry.isFolder || seen.has(entry) || !isYamlName(entry.name)) continue;
      seen.add(entry);
      const file = snapshot.follow(entry);
      if (file && file !== entry && seen.has(file)) continue;
      strays.push(new StrayAgent(entry, file && file.isFile ? agentNameIn(DataFile.yaml(snapshot, file)) : null));
    }
  }
  return strays;
}

function agentNameIn(file: DataFile): string | null {
  const root = file.partial;
  const name = root ? root.textAt("name") : null;
  return name && (root!.has("ai") || root!.has("model") || root!.has("from")) ? name.trimmed : null;
}

/** Files named like `SKILL.md`, in any case, that are not loaded and not inside another skill. */
export function straySkills(snapshot: Snapshot, list: ResourceList, alsoConventional: bool): Entry[] {
  const strays: Entry[] = [];
  const folders = foldersOf(snapshot, list, alsoConventional);
  const seen = loadedFiles(list);
  for (let i = 0; i < folders.length; i++) findStraySkills(snapshot, folders[i], seen, strays);
  return strays;
}

function findStraySkills(snapshot: Snapshot, folder: Entry, seen: Set<Entry>, strays: Entry[]): void {
  if (seen.has(folder)) return;
  seen.add(folder);
  const own = snapshot.child(folder, SKILL_FILE);
  if (own && own.isFile && !seen.has(own)) strays.push(own);
  const children = snapshot.list(folder);
  for (let i = 0; i < children.length && !own; i++) {
    const child = children[i];
    if (child.isFolder && !child.isSkipped) findStraySkills(snapshot, child, seen, strays);
    else if (child.isFile && lowerAscii(child.name) === "skill.md") strays.push(child);
    else if (child.isLink) {
      const target = snapshot.follow(child);
      const linked = target ? snapshot.child(target, SKILL_FILE) : null;
      if (linked && !seen.has(linked)) strays.push(child);
    }
  }
}
