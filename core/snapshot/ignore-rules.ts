// Rules in the syntax of `.gitignore`, and a list that finds the deciding one without trying them all.

import { Char } from "../base/chars";
import { isOneOf } from "../base/strings";
import { Dialect, Glob } from "./glob";
import { baseName, folderOf } from "./paths";
import { Snapshot } from "./snapshot";
import { Span } from "./source";

/** Counts the compiling of a rule against the limit on matching, so that it bounds memory too. */
export function spendOnRule(snapshot: Snapshot, length: i32): bool {
  return snapshot.spend(1000 + (length << 4));
}

/** What is asked of a path. Git asks the first two; npm asks all but the second. */
export const enum Asking {
  File,
  Folder,
  /** Whether the folder is named with a final slash, or as `folder/**`. */
  Whole,
  /** That, or whether a negated rule could name something in the folder. */
  Passage,
}

function firstWildcard(pattern: string): i32 {
  let at = 0;
  while (at < pattern.length && !isOneOf(pattern.charCodeAt(at), "*?[\\")) at++;
  return at;
}

export class IgnoreRule {
  readonly isNegated: bool;
  private readonly foldersOnly: bool;
  /** With a slash before its end, a pattern is matched from its own folder; without, against names at any depth. */
  readonly isAnchored: bool;
  readonly pattern: string;
  /** Most rules are plain names, which need no matcher. */
  readonly isGlob: bool;
  private glob: Glob | null = null;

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
    this.isGlob = firstWildcard(pattern) < pattern.length;
  }

  matches(snapshot: Snapshot, path: string, name: string, asking: Asking): bool {
    if (!snapshot.spend(1)) return false;
    const isNamed = asking === Asking.Whole ? this.isAnchored || path === name : asking !== Asking.File;
    const mayMatch = !this.foldersOnly || isNamed;
    const subject = this.isAnchored ? path : name;
    const opens = asking === Asking.Passage && this.isNegated && this.isAnchored;
    const pattern = this.pattern;
    if (!this.isGlob) {
      if (subject === pattern) return mayMatch;
      return opens && pattern.charCodeAt(path.length) === Char.Slash && pattern.startsWith(path);
    }
    if (!this.glob && !spendOnRule(snapshot, pattern.length)) return false;
    const glob = this.glob ? this.glob! : new Glob(pattern, Dialect.Shell);
    this.glob = glob;
    let matches = glob.matches(subject) && mayMatch;
    if (!matches && asking >= Asking.Whole && this.isAnchored) {
      glob.feed("/");
      matches = opens ? glob.isOpen : glob.isMatch && pattern.endsWith("**");
    }
    return glob.charge(snapshot) && matches;
  }
}

// Keys of the index. Each kind of text is hashed from a seed of its own.
const PATH_SEED: u64 = 1;
const NAME_SEED: u64 = 2;
/** Added to the key of a path, for the last rule that opens that folder. */
const OPENING: u64 = 1 << 20;

function hashed(key: u64, char: i32): u64 {
  return (key ^ <u64>char) * 0x100000001b3;
}

function bitOf(key: u64): u64 {
  return u64(1) << (key ^ (key >> 15) ^ (key >> 30));
}

/** The last three characters. */
function trigram(before: u64, char: i32): u64 {
  return ((before << 16) | <u64>char) & 0xffffffffffff;
}

/**
 * Each rule is filed under something that every path it matches must have: the whole path or name, the folder that it
 * starts from, or three characters in a row. A path then meets only the rules that are filed under a part of it.
 */
export class IgnoreRules {
  readonly all: IgnoreRule[] = [];
  /** Places in `all`, ascending. */
  private readonly filed: Map<u64, i32[]> = new Map<u64, i32[]>();
  /** A bit for each key of `filed`, which spares most look-ups. */
  private keyBits: u64 = 0;
  private found: i32 = -1;

  constructor(
    private readonly snapshot: Snapshot,
    /** Whether a rule that matches a folder also matches all that is in it. */
    private readonly coversContents: bool = false,
  ) {}

  add(span: Span, line: string): void {
    if (!this.snapshot.spend(200 + (line.length << 3))) return;
    const rule = new IgnoreRule(span, line);
    const pattern = rule.pattern;
    const place = this.all.push(rule) - 1;
    const opens = rule.isNegated && rule.isAnchored;
    const end = firstWildcard(pattern);
    let whole = rule.isAnchored ? PATH_SEED : NAME_SEED;
    let folder = PATH_SEED;
    for (let at = 0; at < end; at++) {
      if (pattern.charCodeAt(at) === Char.Slash) {
        folder = whole;
        if (opens) this.file(folder + OPENING, [place]);
      }
      whole = hashed(whole, pattern.charCodeAt(at));
    }
    const key = !rule.isGlob ? whole : opens ? folder : this.rarestKey(pattern, folder);
    if (this.has(key)) this.filed.get(key).push(place);
    else this.file(key, [place]);
  }

  private file(key: u64, places: i32[]): void {
    this.keyBits |= bitOf(key);
    this.filed.set(key, places);
  }

  private has(key: u64): bool {
    return (this.keyBits & bitOf(key)) !== 0 && this.filed.has(key);
  }

  private load(key: u64): i32 {
    return this.has(key) ? this.filed.get(key).length : 0;
  }

  private rarestKey(pattern: string, folder: u64): u64 {
    let best = folder;
    let key: u64 = 0;
    for (let at = 0, run = 0; at < pattern.length; at++) {
      const char = pattern.charCodeAt(at);
      // What a class holds is not literal, and the last bracket surely ends it.
      if (char === Char.OpenBracket) at = max(at, pattern.lastIndexOf("]"));
      run = isOneOf(char, "*?[\\/") ? 0 : run + 1;
      key = trigram(key, char);
      if (run >= 3 && (best === PATH_SEED || this.load(key) < this.load(best))) best = key;
    }
    return best;
  }

  /** The last rule that matches a path, which is relative to the rules' folder. */
  decide(path: string, asking: Asking): IgnoreRule | null {
    if (this.all.length === 0 || !this.snapshot.spend(path.length)) return null;
    const name = baseName(path);
    let whole = PATH_SEED;
    let last = NAME_SEED;
    let run: u64 = 0;
    this.found = -1;
    this.tryFiled(whole, path, name, asking);
    for (let at = 0; at < path.length; at++) {
      const char = path.charCodeAt(at);
      if (char === Char.Slash) this.tryFiled(whole, path, name, asking);
      whole = hashed(whole, char);
      last = char === Char.Slash ? NAME_SEED : hashed(last, char);
      run = trigram(run, char);
      this.tryFiled(run, path, name, asking);
    }
    this.tryFiled(whole, path, name, asking);
    this.tryFiled(whole + OPENING, path, name, asking);
    this.tryFiled(last, path, name, asking);
    return this.found >= 0 ? this.all[this.found] : null;
  }

  private tryFiled(key: u64, path: string, name: string, asking: Asking): void {
    if (!this.has(key)) return;
    const places = this.filed.get(key);
    for (let i = places.length - 1; i >= 0 && places[i] > this.found; i--) {
      const rule = this.all[places[i]];
      let matches = rule.matches(this.snapshot, path, name, asking);
      for (let above = path; this.coversContents && !matches && above.includes("/"); ) {
        above = folderOf(above);
        matches =
          this.snapshot.spend(above.length) && rule.matches(this.snapshot, above, baseName(above), Asking.Folder);
      }
      if (matches) this.found = places[i];
    }
  }
}
