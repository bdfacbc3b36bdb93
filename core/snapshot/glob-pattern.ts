// Reads a glob into tokens. A token is a UTF-16 unit that stands for itself, or a `Wildcard`.

import { Char } from "../base/chars";

export const enum Dialect {
  /** A recipe's resource patterns: only `*`, `?` and `**` are special, and `**` crosses folders wherever it stands. */
  Recipe,
  /** What gitignore, npm and minimatch share: classes, escapes, and `**` only as a whole segment. */
  Shell,
}

export const enum Wildcard {
  /** One character of a name. */
  One = -1,
  /** Any run within a name. */
  Star = -2,
  /** Any run, slashes included. */
  Any = -3,
  /** The `Any` and the slash that follow may be skipped together. */
  Folders = -4,
  /** This token and those below it number the pattern's classes. */
  FirstClass = -5,
}

const POSIX_CLASSES = "alpha digit alnum upper lower space".split(" ");
const POSIX_RANGES = ["azAZ", "09", "azAZ09", "AZ", "az", "\t\r  "];

/** A bracketed set of characters. */
class CharClass {
  /** Pairs of a first and a last character. */
  readonly ranges: i32[] = [];
  negated: bool = false;

  has(char: i32): bool {
    const ranges = this.ranges;
    for (let i = 0; i < ranges.length; i += 2) if (ranges[i] <= char && char <= ranges[i + 1]) return !this.negated;
    return this.negated;
  }

  add(first: i32, last: i32): void {
    this.ranges.push(first);
    this.ranges.push(last);
  }
}

export class GlobPattern {
  readonly tokens: i32[] = [];
  readonly classes: CharClass[] = [];
  /** After one `[` that never closes, looking again from each later one would take quadratic time. */
  private classesCanClose: bool = true;

  constructor(
    private readonly text: string,
    private readonly isShell: bool,
  ) {
    for (let at = 0; at < text.length; ) at = this.readToken(at);
  }

  private readToken(at: i32): i32 {
    const char = this.text.charCodeAt(at);
    if (char === Char.Star) return this.readStars(at);
    if (this.isShell && char === Char.OpenBracket && this.classesCanClose) return this.readClass(at);
    const isEscape = this.isShell && char === Char.Backslash && at + 1 < this.text.length;
    this.tokens.push(isEscape ? this.text.charCodeAt(at + 1) : char === Char.Question ? Wildcard.One : char);
    return isEscape ? at + 2 : at + 1;
  }

  private readStars(start: i32): i32 {
    const text = this.text;
    const tokens = this.tokens;
    let end = start + 1;
    while (text.charCodeAt(end) === Char.Star && (this.isShell || end < start + 2)) end++;
    const beforeSlash = text.charCodeAt(end) === Char.Slash;
    const isSegment =
      (start === 0 || text.charCodeAt(start - 1) === Char.Slash) && (beforeSlash || end === text.length);
    if (end === start + 1 || (this.isShell && !isSegment)) tokens.push(Wildcard.Star);
    else if (!beforeSlash) tokens.push(Wildcard.Any);
    else {
      if (tokens.length < 3 || tokens[tokens.length - 3] !== Wildcard.Folders) {
        tokens.push(Wildcard.Folders);
        tokens.push(Wildcard.Any);
        tokens.push(Char.Slash);
      }
      end++;
    }
    return end;
  }

  private readClass(open: i32): i32 {
    const text = this.text;
    const set = new CharClass();
    let at = open + 1;
    set.negated = text.charCodeAt(at) === Char.Bang || text.charCodeAt(at) === Char.Caret;
    if (set.negated) at++;
    for (const start = at; at < text.length; at++) {
      if (text.charCodeAt(at) === Char.CloseBracket && at > start) {
        this.tokens.push(Wildcard.FirstClass - this.classes.length);
        this.classes.push(set);
        return at + 1;
      }
      if (text.charCodeAt(at) === Char.OpenBracket && addPosixClass(set, text.slice(at, at + 9))) {
        at += 8;
        continue;
      }
      if (text.charCodeAt(at) === Char.Backslash) at++;
      const first = text.charCodeAt(at);
      if (text.charCodeAt(at + 1) === Char.Minus && text.charCodeAt(at + 2) !== Char.CloseBracket) {
        at += text.charCodeAt(at + 2) === Char.Backslash ? 3 : 2;
      }
      set.add(first, max(first, text.charCodeAt(at)));
    }
    this.classesCanClose = false;
    return open;
  }
}

function addPosixClass(set: CharClass, written: string): bool {
  const index = written.startsWith("[:") && written.endsWith(":]") ? POSIX_CLASSES.indexOf(written.slice(2, 7)) : -1;
  if (index < 0) return false;
  for (let i = 0; i < POSIX_RANGES[index].length; i++) set.ranges.push(POSIX_RANGES[index].charCodeAt(i));
  return true;
}
