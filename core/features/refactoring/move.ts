import { Char, isAlphanumeric } from "../../base/chars";
import { hasAnyOf, hasAt, isOneOf, lowerAscii } from "../../base/strings";
import { quote, words } from "../../base/wording";
import { Recipe } from "../../model/recipe";
import { Pattern } from "../../model/resources/pattern";
import { gitIgnoreFiles } from "../../snapshot/ignore";
import { baseName, folderOf, joinPath, withForwardSlashes } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { Source, Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { replaceScalar } from "../../syntax/editing";
import { Node } from "../../syntax/node";

/** Hosts find these by their names. */
const CONVENTIONAL_FOLDERS = words("agents skills prompts judges");
const IGNORE_FILES = words(".gitignore .npmignore");

/** The path beside this one that macOS and Windows take for the same, other than `except`; or "". */
export function caseTwinOf(snapshot: Snapshot, path: string, except: string = ""): string {
  const name = lowerAscii(baseName(path));
  const entries = snapshot.listPath(folderOf(path));
  for (let i = 0; i < entries.length; i++) {
    if (lowerAscii(entries[i].name) !== name) continue;
    const twin = joinPath(folderOf(path), entries[i].name);
    if (twin !== path && twin !== except) return twin;
  }
  return "";
}

/** Gives a file or folder another last segment, and fixes the paths that lead to it. */
export class Move {
  readonly edits: Edit[] = [];
  /** Why it has to stay; empty if it can move. */
  obstacle: string = "";

  constructor(
    recipe: Recipe,
    snapshot: Snapshot,
    readonly from: string,
    readonly to: string,
  ) {
    if (CONVENTIONAL_FOLDERS.includes(from)) this.obstacle = "hosts look for that folder";
    const ignored = gitIgnoreFiles(snapshot);
    const isFolder = snapshot.findFolder(from) !== null;
    if (ignored.ignores(to, isFolder) !== ignored.ignores(from, isFolder))
      this.obstacle = "git ignores only one of the two paths";
    for (let folder = from; folder !== ""; ) {
      folder = folderOf(folder);
      for (let i = 0; i < IGNORE_FILES.length; i++) {
        const rules = snapshot.readPath(joinPath(folder, IGNORE_FILES[i]));
        if (rules && findWord(rules.span(0, rules.length), baseName(from)) >= 0) this.stopAt(rules.path);
      }
    }
    const lists = recipe.resources.all;
    for (let i = 0; i < lists.length; i++) {
      this.checkPatterns(lists[i].patterns);
      this.checkLinks(lists[i].files);
    }
    this.checkPatterns(recipe.mcp.manifestPatterns);
    if (recipe.manifest.root) this.fixManifest(recipe.manifest.root!);
    const skills = recipe.skills.all;
    for (let i = 0; i < skills.length; i++) {
      const links = skills[i].links;
      for (let j = 0; j < links.length; j++) this.fixRelative(links[j].span, links[j].path);
    }
    const modules = recipe.extensions.modules.all;
    for (let i = 0; i < modules.length; i++) {
      const targets = modules[i].targets;
      for (let j = 0; j < targets.length; j++)
        if (targets[j].file) this.fixRelative(modules[i].facts.imports[j].span, targets[j].file!.path);
    }
    const reached = recipe.extensions.reached;
    for (let i = 0; i < reached.length; i++) this.fixRelative(reached[i].span, reached[i].entry.path);
  }

  /** Whether the path that begins at an index is the moved one, or lies in it. */
  private holds(path: string, start: i32 = 0): bool {
    const end = start + this.from.length;
    return hasAt(path, start, this.from) && (end === path.length || path.charCodeAt(end) === Char.Slash);
  }

  private stopAt(path: string): void {
    this.obstacle = `${quote(path)} depends on its path`;
  }

  private checkLinks(files: Resource[]): void {
    for (let i = 0; i < files.length; i++)
      if (this.holds(files[i].entry.path) && !this.holds(files[i].path)) this.stopAt(files[i].path);
  }

  /** A glob keeps its matches if the name plays no part in it: each wildcard is a whole segment, but for a suffix. */
  private checkPatterns(patterns: Pattern[]): void {
    for (let i = 0; i < patterns.length; i++) {
      const pattern = patterns[i];
      const segments = pattern.text.split("/");
      const isBlind =
        !segments.includes(baseName(this.from)) &&
        segments.every(
          (part: string): bool =>
            part === "*" || part === "**" || !hasAnyOf(part.slice(part.startsWith("*.") ? 2 : 0), "*?"),
        );
      for (let j = 0; j < pattern.matches.length && !isBlind && !this.holds(pattern.text); j++)
        if (this.holds(pattern.matches[j].path)) this.stopAt(pattern.text);
    }
  }

  /** Any string of the manifest that is such a path: in `pi`, `files`, `bin` and the like. */
  private fixManifest(node: Node): void {
    for (let i = 0; i < node.items.length; i++) this.fixManifest(node.items[i]);
    if (!node.isString) return;
    const text = withForwardSlashes(node.text);
    let start = 0;
    while (isOneOf(text.charCodeAt(start), "!./") && !this.holds(text, start)) start++;
    if (!this.holds(text, start) || text.slice(0, start).includes("..")) return;
    // A bare word is a path only in a list of paths.
    const list = node.parent!;
    if (!text.includes("/") && list.name !== "files" && !(list.isList && list.parent!.name === "pi")) return;
    this.edits.push(replaceScalar(node, text.slice(0, start) + this.to + text.slice(start + this.from.length))!);
  }

  /** A path from another file. One that stays within the moved folder needs nothing. */
  private fixRelative(span: Span, target: string): void {
    if (!this.holds(target)) return;
    const source = span.source;
    const name = baseName(this.from);
    const isInside = this.holds(source.path);
    if (isInside && !span.raw.includes(`../${name}`) && !span.raw.includes(this.from)) return;
    const at = findWord(span, name);
    const end = at + String.UTF8.byteLength(name);
    if (at < 0 || findWord(source.span(end, span.end), name) >= 0) this.stopAt(source.path);
    else this.edits.push(new Edit(source.span(at, end), baseName(this.to)));
  }
}

function isNamePart(char: i32): bool {
  return isAlphanumeric(char) || char === Char.Minus;
}

/** Where a name first stands in a span as a word of its own, or -1. */
export function findWord(span: Span, name: string): i32 {
  const source = span.source;
  const word = Source.of("", name);
  for (let at = span.start; at + word.length <= span.end; at++) {
    at = source.find(at, span.end, word.at(0));
    const end = at + word.length;
    if (end > span.end || isNamePart(source.at(at - 1)) || isNamePart(source.at(end))) continue;
    if (memory.compare(source.addressOf(at), word.addressOf(0), word.length) === 0) return at;
  }
  return -1;
}
