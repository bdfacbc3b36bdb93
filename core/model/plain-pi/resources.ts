// What plain Pi loads, and how a list of a manifest or of settings chooses among the files.

import { hasAt } from "../../base/strings";
import { expandBraces } from "../../snapshot/braces";
import { Asking, IgnoreRules } from "../../snapshot/ignore-rules";
import { baseName, folderOf, withForwardSlashes } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { listItems, Node } from "../../syntax/node";
import { SKILL_MARKDOWN } from "../files/file-kinds";
import { MarkdownFile } from "../files/markdown-file";
import { isModuleName, ResourceList, Resources, SKILL_FILE } from "../resources/resources";
import { HiddenSkill } from "./scan";

/**
 * In these lists `patterns` holds the entries that add files, each with the files that it adds as its `matches`, and
 * without a `route` if it could not be followed. `barren` holds extensions that are not modules.
 */
export class PiResources extends Resources {
  readonly themes: ResourceList = new ResourceList("themes");
  /** The lists that `pi` leaves out, beside a folder of their name that has files. */
  undeclared: ResourceList[] = [];
  readonly hiddenSkills: HiddenSkill[] = [];

  constructor() {
    super();
    this.all = [this.extensions, this.skills, this.prompts, this.themes];
  }
}

export function isLoadable(path: string): bool {
  return isModuleName(path) || path.endsWith(".mts") || path.endsWith(".cts");
}

/** Any other Markdown file than `SKILL.md` is a skill only by having a description. */
export function isSkill(snapshot: Snapshot, file: Resource): bool {
  if (baseName(file.path) === SKILL_FILE) return true;
  const frontMatter = MarkdownFile.of(snapshot, file, SKILL_MARKDOWN).frontMatter;
  return frontMatter !== null && frontMatter.document.root.has("description");
}

/** Globs, as Pi matches them: against a file's path or its name. A skill answers to its folder too. */
export class FileGlobs {
  private readonly rules: IgnoreRules;

  constructor(private readonly snapshot: Snapshot) {
    this.rules = new IgnoreRules(snapshot);
  }

  /** One that cannot be read might match anything. */
  add(item: Node, glob: string): FileGlobs {
    const readable = expandBraces(this.snapshot, glob);
    const globs = readable ? readable : ["**"];
    for (let i = 0; i < globs.length; i++) this.rules.add(item, `/${globs[i]}`);
    return this;
  }

  match(path: string): bool {
    if (this.rules.all.length === 0) return false;
    const folder = holderOf(path);
    const names = [path, baseName(path), folder, baseName(folder)];
    for (let i = 0; i < names.length; i++) if (this.rules.decide(names[i], Asking.File)) return true;
    return false;
  }
}

function holderOf(path: string): string {
  return baseName(path) === SKILL_FILE ? folderOf(path) : path;
}

/** `!glob` removes files, `+path` restores one, and `-path` removes one for good. */
export class Overrides {
  private readonly exclusions: FileGlobs;
  /** Each with its sign. */
  private readonly exact: Set<string> = new Set<string>();

  constructor(snapshot: Snapshot, declared: Node | null) {
    this.exclusions = new FileGlobs(snapshot);
    const items = listItems(declared);
    for (let i = 0; i < items.length; i++) this.add(items[i]);
  }

  private add(item: Node): void {
    const entry = withForwardSlashes(item.text);
    const sign = entry.charAt(0);
    if (sign === "+" || sign === "-") this.exact.add(sign + entry.slice(hasAt(entry, 1, "./") ? 3 : 1));
    if (sign === "!") this.exclusions.add(item, entry.slice(1));
  }

  /** `isIncluded` is false for a file that the list's other globs leave out. */
  keep(path: string, isIncluded: bool = true): bool {
    if (this.names("-", path)) return false;
    return this.names("+", path) || (isIncluded && !this.exclusions.match(path));
  }

  private names(sign: string, path: string): bool {
    return this.exact.size > 0 && (this.exact.has(sign + path) || this.exact.has(sign + holderOf(path)));
  }
}
