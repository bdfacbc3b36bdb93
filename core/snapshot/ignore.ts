import { Char } from "../base/chars";
import { findChar, hasAt } from "../base/strings";
import { Entry } from "./entry";
import { Asking, IgnoreRule, IgnoreRules, spendOnRule } from "./ignore-rules";
import { PathSieve } from "./path-sieve";
import { folderOf } from "./paths";
import { Snapshot } from "./snapshot";
import { Source, Span } from "./source";

/** For a file that no host loads, such as an ignore file: if it cannot be read, it must not count as needed. */
export function readIfPossible(snapshot: Snapshot, file: Entry): Source | null {
  return file.unreadable === "" ? snapshot.read(file) : null;
}

/** The lines of an ignore file that hold a rule, without trailing spaces. */
export function ruleLines(snapshot: Snapshot, source: Source, sieve: PathSieve | null = null): Span[] {
  const lines: Span[] = [];
  if (!snapshot.spend(source.length)) return lines;
  for (let start = source.bomLength; start < source.length; ) {
    const feed = source.find(start, source.length, Char.LineFeed);
    let end = feed > start && source.at(feed - 1) === Char.Return ? feed - 1 : feed;
    while (end > start && source.at(end - 1) === Char.Space && source.at(end - 2) !== Char.Backslash) end--;
    if (end > start && source.at(start) !== Char.Hash && spendOnRule(snapshot, end - start)) {
      if (!sieve || sieve.mayMatch(source, start, end)) lines.push(source.span(start, end));
    }
    start = feed + 1;
  }
  return lines;
}

/** A folder's own rules, and what the folders above it say. */
class Scope {
  /** The rule that excludes this folder or one above it. */
  excludedBy: IgnoreRule | null = null;

  constructor(
    readonly path: string,
    readonly parent: Scope | null,
    readonly rules: IgnoreRules,
  ) {}
}

/** The ignore files of a tree, read as git reads them, each when it first matters. */
export class IgnoreFiles {
  private readonly scopes: Map<string, Scope> = new Map<string, Scope>();

  constructor(
    private readonly snapshot: Snapshot,
    /** In each folder all of these apply, later ones winning. */
    private readonly fileNames: string[],
    /** Files above this folder do not count. */
    private readonly top: string = "",
    /** If given, it holds every path that will be asked about. */
    private readonly sieve: PathSieve | null = null,
  ) {}

  ignores(path: string, isFolder: bool): bool {
    return this.excludingRule(path, isFolder) !== null;
  }

  /** Nothing brings back what is below an excluded folder. Otherwise the nearest file's last matching rule decides. */
  excludingRule(path: string, isFolder: bool): IgnoreRule | null {
    const nearest = this.scopeOf(folderOf(path));
    if (nearest.excludedBy) return nearest.excludedBy;
    for (let scope: Scope | null = nearest; scope; scope = (scope as Scope).parent) {
      if (scope.rules.all.length === 0) continue;
      const relativePath = scope.path === "" ? path : path.slice(scope.path.length + 1);
      const rule = scope.rules.decide(relativePath, isFolder ? Asking.Folder : Asking.File);
      if (rule) return rule.isNegated ? null : rule;
    }
    return null;
  }

  private scopeOf(path: string): Scope {
    if (this.scopes.has(path)) return this.scopes.get(path);
    const isTop = path.length <= this.top.length;
    const scope = new Scope(path, isTop ? null : this.scopeOf(folderOf(path)), new IgnoreRules(this.snapshot));
    this.scopes.set(path, scope);
    if (!isTop) scope.excludedBy = this.excludingRule(path, true);
    if (scope.excludedBy) return scope;
    const folder = this.snapshot.findFolder(path);
    for (let i = 0; folder && i < this.fileNames.length; i++) {
      const file = this.snapshot.child(folder, this.fileNames[i]);
      const source = file ? readIfPossible(this.snapshot, file) : null;
      if (!source) continue;
      const lines = ruleLines(this.snapshot, source, this.sieve);
      for (let j = 0; j < lines.length; j++) scope.rules.add(lines[j], shortened(lines[j].raw));
    }
    return scope;
  }
}

/** A name matches at any depth anyway, and without the stars before it mostly needs no matcher. */
function shortened(line: string): string {
  const isName = hasAt(line, 0, "**/") && findChar(line, Char.Slash, 3) >= line.length - 1 && line.length > 4;
  return isName && line.charCodeAt(3) !== Char.Bang ? line.slice(3) : line;
}

export function gitIgnoreFiles(snapshot: Snapshot, sieve: PathSieve | null = null): IgnoreFiles {
  return new IgnoreFiles(snapshot, [".gitignore"], "", sieve);
}
