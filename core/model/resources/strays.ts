// Files that look like resources and lie beside them, but that the host does not load.

import { lowerAscii } from "../../base/strings";
import { quote, words } from "../../base/wording";
import { Entry, NO_ENTRIES } from "../../snapshot/entry";
import { readIfPossible } from "../../snapshot/ignore";
import { baseName, folderOf, stemOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { frontMatterOf } from "../../syntax/parsed";
import { ExtensionCode } from "../extensions/code";
import { DataFile } from "../files/data-file";
import { AGENT_FILE } from "../files/file-kinds";
import { Recipe } from "../recipe";
import { Pattern } from "./pattern";
import { indexModuleOf, isModuleName, isYamlName, ResourceList, SKILL_FILE } from "./resources";

const JUDGE_FOLDER_TYPOS = words("judge judges .judges jugdes juges judgs");

/** Each missing agent is looked for among them. */
const MAX_MARKDOWN_AGENTS = 100;

export class Stray {
  /** For an agent file, the name inside it, if it has the look of an agent. */
  name: string | null = null;
  /** For a module, the index that stands for its whole folder. */
  index: Entry | null = null;

  constructor(
    /** A file, or a link. */
    readonly entry: Entry,
    /** It lies where the manifest's patterns reach, and not just in the folder of its kind's name. */
    readonly isNearby: bool = true,
  ) {}

  /** The name that its folder gives a skill. */
  get skillFolderName(): string {
    return this.entry.isLink ? this.entry.name : baseName(folderOf(this.entry.path));
  }
}

export class Strays {
  agents: Stray[] = [];
  /** Agents in Markdown, as other tools have them. */
  markdownAgents: Entry[] = [];
  /** Named like `SKILL.md`, in any case, and not inside another skill. */
  skills: Stray[] = [];
  /** In a folder that `pi.extensions` matches, and imported by nothing. */
  modules: Stray[] = [];
  /** With a YAML suffix that is not in lower case. */
  judges: Entry[] = NO_ENTRIES;
  /** Folders of YAML files whose name is nearly `judges`. */
  judgeFolders: Entry[] = [];
  /** `pi.prompts` is empty beside a folder of prompts. */
  hasUnusedPrompts: bool = false;
  /** There are modules in `extensions`, and no `pi.extensions`. */
  hasUndeclaredExtensions: bool = false;

  constructor(snapshot: Snapshot, recipe: Recipe) {
    if (recipe.resources.isSought) this.find(snapshot, recipe);
  }

  /** The advice for an agent that is missing, if Markdown stands in its place. A null name is that of any. */
  adviceOnMarkdown(name: string | null): string | null {
    for (let i = 0; i < this.markdownAgents.length; i++) {
      const path = this.markdownAgents[i].path;
      if (name === null || stemOf(path) === name) return `${quote(path)} is not loaded; ${inPlaceOfMarkdown(path)}`;
    }
    return null;
  }

  private find(snapshot: Snapshot, recipe: Recipe): void {
    const resources = recipe.resources;
    this.agents = search(snapshot, resources.agents, findStrayAgents);
    this.markdownAgents = findMarkdownAgents(snapshot, recipe);
    this.skills = search(snapshot, resources.skills, findStraySkills);
    this.modules = strayModules(snapshot, resources.extensions, recipe.extensions);
    this.judges = snapshot.listPath("judges").filter((entry: Entry): bool => hasMiscasedSuffix(entry.name));
    const entries = snapshot.list(snapshot.root);
    for (let i = 0; i < entries.length; i++) {
      const name = entries[i].name;
      if (name === "judges" || !JUDGE_FOLDER_TYPOS.includes(lowerAscii(name))) continue;
      if (snapshot.list(entries[i]).some((entry: Entry): bool => isYamlName(entry.name)))
        this.judgeFolders.push(entries[i]);
    }
    this.hasUnusedPrompts =
      resources.prompts.isDeclaredEmpty &&
      snapshot
        .listPath("prompts")
        .some((entry: Entry): bool => entry.name.endsWith(".md") && entry.name !== "README.md");
    this.hasUndeclaredExtensions = !resources.extensions.declared && hasExtensionModules(snapshot);
  }
}

export function inPlaceOfMarkdown(path: string): string {
  return `a recipe's agent is YAML, so write ${quote(`${path.slice(0, -3)}.yaml`)} with "name", "ai.model", and the text under "system_instructions.content"`;
}

/** Other Markdown may be notes on the agents. A file that is loaded for something else is no stray. */
function findMarkdownAgents(snapshot: Snapshot, recipe: Recipe): Entry[] {
  const found: Entry[] = [];
  const entries = snapshot.listPath("agents");
  for (let i = 0; i < entries.length && found.length < MAX_MARKDOWN_AGENTS; i++) {
    const entry = entries[i];
    if (!entry.isFile || !entry.name.endsWith(".md") || entry.name === "README.md" || entry.needed) continue;
    const source = readIfPossible(snapshot, entry);
    const frontMatter = source ? frontMatterOf(source) : null;
    const hasFields =
      frontMatter !== null && (frontMatter.document.root.has("name") || frontMatter.document.root.has("description"));
    if (hasFields || recipe.resources.agents.files.length === 0) found.push(entry);
  }
  return found;
}

function hasMiscasedSuffix(name: string): bool {
  return !name.endsWith(".yaml") && !name.endsWith(".yml") && isYamlName(name);
}

function hasExtensionModules(snapshot: Snapshot): bool {
  const children = snapshot.listPath("extensions");
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (
      child.isFolder
        ? !child.isSkipped && indexModuleOf(snapshot, child.path, child) !== null
        : isModuleName(child.name)
    )
      return true;
  }
  return false;
}

/** The folders that a list's globs and folder entries reach into. */
function nearbyFolders(snapshot: Snapshot, list: ResourceList): Entry[] {
  const paths = list.patterns.map<string>((pattern: Pattern): string => (pattern.route ? pattern.literalPart : ""));
  if (list.isConventional) paths.push(list.key);
  const folders = new Set<Entry>();
  for (let i = 0; i < paths.length; i++) {
    const folder = paths[i] !== "" && !paths[i].startsWith("node_modules") ? snapshot.findFolder(paths[i]) : null;
    if (folder) folders.add(folder);
  }
  return folders.values();
}

/** Adds the strays of one folder, passing over the entries that were `seen`. */
type Finder = (snapshot: Snapshot, folder: Entry, seen: Set<Entry>, isNearby: bool, strays: Stray[]) => void;

function search(snapshot: Snapshot, list: ResourceList, find: Finder): Stray[] {
  const strays: Stray[] = [];
  const folders = nearbyFolders(snapshot, list);
  const own = snapshot.findFolder(list.key);
  if (folders.length === 0 && !own) return strays;
  const seen = loadedFiles(list);
  for (let i = 0; i < folders.length; i++) find(snapshot, folders[i], seen, true, strays);
  if (own && !folders.includes(own)) find(snapshot, own, seen, false, strays);
  return strays;
}

function loadedFiles(list: ResourceList): Set<Entry> {
  const loaded = new Set<Entry>();
  for (let i = 0; i < list.files.length; i++) loaded.add(list.files[i].entry);
  return loaded;
}

function findStrayAgents(snapshot: Snapshot, folder: Entry, seen: Set<Entry>, isNearby: bool, strays: Stray[]): void {
  const entries = snapshot.descendants(folder);
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (entry.isFolder || seen.has(entry) || !isYamlName(entry.name)) continue;
    seen.add(entry);
    const file = snapshot.follow(entry);
    if (file && file !== entry && seen.has(file)) continue;
    const stray = new Stray(entry, isNearby);
    if (file && file.isFile) stray.name = agentNameIn(DataFile.read(snapshot, file, AGENT_FILE));
    strays.push(stray);
  }
}

function agentNameIn(file: DataFile): string | null {
  const root = file.partial;
  const name = root ? root.textAt("name") : null;
  return name && (root!.has("ai") || root!.has("model") || root!.has("from")) ? name.trimmed : null;
}

function findStraySkills(snapshot: Snapshot, folder: Entry, seen: Set<Entry>, isNearby: bool, strays: Stray[]): void {
  if (seen.has(folder)) return;
  seen.add(folder);
  const own = snapshot.child(folder, SKILL_FILE);
  if (own && own.isFile && !seen.has(own)) strays.push(new Stray(own, isNearby));
  const children = snapshot.list(folder);
  for (let i = 0; i < children.length && !own; i++) {
    const child = children[i];
    if (child.isFolder && !child.isSkipped) findStraySkills(snapshot, child, seen, isNearby, strays);
    else if (child.isFile && lowerAscii(child.name) === "skill.md") strays.push(new Stray(child, isNearby));
    else if (child.isLink) {
      const target = snapshot.follow(child);
      const linked = target ? snapshot.child(target, SKILL_FILE) : null;
      if (linked && !seen.has(linked)) strays.push(new Stray(child, isNearby));
    }
  }
}

/** Tests, declarations and tool settings are not meant to be loaded. */
function isAuxiliary(name: string): bool {
  return stemOf(name).includes(".") || name.startsWith("_") || name.startsWith("types.");
}

function strayModules(snapshot: Snapshot, list: ResourceList, code: ExtensionCode): Stray[] {
  const strays: Stray[] = [];
  if (!code.areImportsKnown || list.files.length === 0) return strays;
  const used = loadedFiles(list);
  for (let i = 0; i < code.reached.length; i++) used.add(code.reached[i].entry);
  for (let i = 0; i < list.matches.length; i++) {
    const folder = list.matches[i].entry;
    const index = indexModuleOf(snapshot, folder.path, folder);
    const children = snapshot.list(folder);
    for (let j = 0; j < children.length; j++) {
      const file = !children[j].isFolder && !isAuxiliary(children[j].name) ? snapshot.follow(children[j]) : null;
      if (!file || used.has(file)) continue;
      const stray = new Stray(children[j]);
      if (index) stray.index = index.entry;
      strays.push(stray);
    }
  }
  return strays;
}
