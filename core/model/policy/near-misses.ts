// No list has the names of MCP servers, their tools, packages or a host's tools. So a typo in a denial shows only beside
// a recipe's name that it nearly matches.

import { Char, isAlphanumeric, isLower, isUpper } from "../../base/chars";
import { lowerAscii, sharedLength } from "../../base/strings";
import { wordsIn } from "./makers";
import { matchesPattern, Patterns } from "./patterns";

const MAX_NAME_LENGTH = 256;
const MIN_WORD_LENGTH = 4;

export class NearMisses {
  /** Each denial as it is written, by its two spellings. */
  private readonly denials: Map<string, string> = new Map<string, string>();
  private patterns: Patterns = new Patterns([]);
  /** The denials' words, by their first letter. */
  private readonly words: Map<i32, Set<string>> = new Map<i32, Set<string>>();
  private readonly typos: Map<string, string[]> = new Map<string, string[]>();

  constructor(denials: string[]) {
    for (let i = 0; i < denials.length; i++) {
      const spelling = snakeCase(denials[i]);
      this.denials.set(spelling, denials[i]).set(runTogether(spelling), denials[i]);
      const words = wordsIn(spelling);
      for (let j = 0; j < words.length; j++) {
        const letter = words[j].charCodeAt(0);
        if (!this.words.has(letter)) this.words.set(letter, new Set<string>());
        this.words.get(letter).add(words[j]);
      }
    }
    this.patterns = new Patterns(this.denials.keys());
  }

  /** A denial that would match the name but for one typo, or for the way in which its words are joined. */
  denialLike(name: string): string | null {
    if (this.denials.size === 0 || name.length > MAX_NAME_LENGTH) return null;
    const spelling = snakeCase(name);
    const others = [spelling, runTogether(spelling)];
    for (let at = 0; at < spelling.length; at++) {
      const start = at;
      while (isLower(spelling.charCodeAt(at))) at++;
      const typos = this.typosOf(spelling.slice(start, at));
      for (let i = 0; i < typos.length; i++) others.push(spelling.slice(0, start) + typos[i] + spelling.slice(at));
    }
    for (let i = 0; i < others.length; i++) {
      const all = this.patterns.matches(others[i]) ? this.patterns.all : <string[]>[];
      for (let j = 0; j < all.length; j++) {
        const denial = this.denials.get(all[j]);
        if (matchesPattern(all[j], others[i]) && denial !== name) return denial;
      }
    }
    return null;
  }

  /** "set" is no typo of "get": one is rarely made in a word's first letter. */
  private typosOf(word: string): string[] {
    if (this.typos.has(word)) return this.typos.get(word);
    const letter = word.charCodeAt(0);
    const words = this.words.has(letter) ? this.words.get(letter).values() : <string[]>[];
    const typos: string[] = [];
    for (let i = 0; i < words.length; i++) if (isOneEditApart(word, words[i])) typos.push(words[i]);
    this.typos.set(word, typos);
    return typos;
  }
}

function isOneEditApart(a: string, b: string): bool {
  if (a === b || abs(a.length - b.length) > 1 || max(a.length, b.length) < MIN_WORD_LENGTH) return false;
  const at = sharedLength(a, b);
  const restOfA = a.slice(a.length < b.length ? at : at + 1);
  if (restOfA === b.slice(b.length < a.length ? at : at + 1)) return true;
  return a.slice(at) === b.charAt(at + 1) + b.charAt(at) + b.slice(at + 2);
}

function snakeCase(name: string): string {
  const chars: i32[] = [];
  for (let i = 0; i < name.length; i++) {
    if (isUpper(name.charCodeAt(i)) && isLower(name.charCodeAt(i - 1))) chars.push(Char.Underscore);
    chars.push(name.charCodeAt(i));
  }
  return lowerAscii(String.fromCharCodes(chars)).replaceAll("-", "_");
}

/** Beside a `*` the underscore stays, or "get_*" would take in "getaway". */
function runTogether(name: string): string {
  const chars: i32[] = [];
  for (let i = 0; i < name.length; i++) {
    const isInner = isAlphanumeric(name.charCodeAt(i - 1)) && isAlphanumeric(name.charCodeAt(i + 1));
    if (!isInner || name.charCodeAt(i) !== Char.Underscore) chars.push(name.charCodeAt(i));
  }
  return String.fromCharCodes(chars);
}
