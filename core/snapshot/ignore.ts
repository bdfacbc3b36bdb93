import { Char } from "../base/chars";
import { hasAnyOf } from "../base/strings";
import { Entry } from "./entry";
import { Dialect, Glob } from "./glob";
import { baseName, folderOf } from "./paths";
import { Snapshot } from "./snapshot";
import { Source, Span } from "./source";

/** Counts the compiling of a rule against the limit on matching, so that it bounds memory too. */
export function spendOnRule(snapshot: Snapshot, length: i32): bool {
  return snapshot.spend(1000 + (length << 4));
}

/** One line in the syntax of `.gitignore`. */
export class IgnoreRule {
  readonly isNegated: bool;
  private readonly foldersOnly: bool;
  /** With a slash before its end, a pattern is matched from its own folder; without, against names at any depth. */
  private readonly isAnchored: bool;
  private readonly pattern: string;
  /** Most rules are plain names, which need no matcher. */
  private readonly glob: Glob | null;

  constructor(
    readonly span: Span,
    line: string,
  ) {
    const written = line.slice(line.startsWith("!") ? 1 : 0, line.length - (line.endsWith("/") ? 1 : 0));
    const pattern = written.startsWith("/") ? written.slice(1) : written;
    this.isNegated = line.startsWith("!");
    this.foldersOnly = line.endsWith("/");
    this.isAnchored = written.includes("/");
    this.pattern = pattern;
    this.glob = hasAnyOf(pattern, "*?[\\") ? new Glob(pattern, Dialect.Shell) : null;
  }

  matches(snapshot: Snapshot, relativePath: string, name: string, isFolder: bool): bool {
    if (!snapshot.spend(1) || (this.foldersOnly && !isFolder)) return false;
    const subject = this.isAnchored ? relativePath : name;
    const glob = this.glob;
    if (!glob) return subject === this.pattern;
    const matches = glob.matches(subject);
    return glob.charge(snapshot) && matches;
  }

  /** Whether the rule names all that is in a folder or, if negated, could name something there. */
  reachesInto(snapshot: Snapshot, relativePath: string): bool {
    if (!this.isAnchored) return false;
    const glob = this.glob;
    if (!glob) {
      const slash = this.pattern.charCodeAt(relativePath.length);
      return this.isNegated && slash === Char.Slash && this.pattern.startsWith(relativePath);
    }
    glob.matches(relativePath);
    glob.feed("/");
    return glob.charge(snapshot) && (this.isNegated ? glob.isOpen : glob.isMatch && this.pattern.endsWith("**"));
  }
}

/** An ignore file that cannot be read is no fault of the recipe, so it must not count as needed. */
export function readIgnoreFile(snapshot: Snapshot, file: Entry): Source | null {
  return file.unreadable === "" ? snapshot.read(file) : null;
}

/** The lines of an ignore file that hold a rule, without trailing spaces. */
export function ruleLines(snapshot: Snapshot, source: Source): Span[] {
  const lines: Span[] = [];
  if (!snapshot.spend(source.length)) return lines;
  for (let start = source.bomLength; start < source.length; ) {
    const feed = source.find(start, source.length, Char.LineFeed);
    let end = feed > start && source.at(feed - 1) === Char.Return ? feed - 1 : feed;
    while (end > start && source.at(end - 1) === Char.Space && source.at(end - 2) !== Char.Backslash) end--;
    if (end > start && source.at(start) !== Char.Hash && spendOnRule(snapshot, end - start)) {
      lines.push(source.span(start, end));
    }
    start = feed + 1;
  }
  return lines;
}

/** A folder's own rules, and what the folders above it say. */
class Scope {
  readonly rules: IgnoreRule[] = [];
  /** The rule that excludes this folder or one above it. */
  excludedBy: IgnoreRule | null = null;

  constructor(
    readonly path: string,
    readonly parent: Scope | null,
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
  ) {}

  ignores(path: string, isFolder: bool): bool {
    return this.excludingRule(path, isFolder) !== null;
  }

  /** Nothing brings back what is below an excluded folder. Otherwise the nearest file's last matching rule decides. */
  excludingRule(path: string, isFolder: bool): IgnoreRule | null {
    const nearest = this.scopeOf(folderOf(path));
    if (nearest.excludedBy) return nearest.excludedBy;
    const name = baseName(path);
    for (let scope: Scope | null = nearest; scope; scope = (scope as Scope).parent) {
      const rules = scope.rules;
      if (rules.length === 0) continue;
      const relativePath = scope.path === "" ? path : path.slice(scope.path.length + 1);
      if (!this.snapshot.spend(relativePath.length)) break;
      for (let i = rules.length - 1; i >= 0; i--) {
        if (rules[i].matches(this.snapshot, relativePath, name, isFolder)) return rules[i].isNegated ? null : rules[i];
      }
    }
    return null;
  }

  private scopeOf(path: string): Scope {
    if (this.scopes.has(path)) return this.scopes.get(path);
    const isTop = path.length <= this.top.length;
    const scope = new Scope(path, isTop ? null : this.scopeOf(folderOf(path)));
    this.scopes.set(path, scope);
    if (!isTop) scope.excludedBy = this.excludingRule(path, true);
    if (scope.excludedBy) return scope;
    const folder = this.snapshot.findFolder(path);
    for (let i = 0; folder && i < this.fileNames.length; i++) {
      const file = this.snapshot.child(folder, this.fileNames[i]);
      const source = file ? readIgnoreFile(this.snapshot, file) : null;
      if (!source) continue;
      const lines = ruleLines(this.snapshot, source);
      for (let j = 0; j < lines.length; j++) scope.rules.push(new IgnoreRule(lines[j], lines[j].raw));
    }
    return scope;
  }
}

export function gitIgnoreFiles(snapshot: Snapshot): IgnoreFiles {
  return new IgnoreFiles(snapshot, [".gitignore"]);
}
