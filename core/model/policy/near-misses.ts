// No list has the names of MCP servers, their tools, packages or a host's tools. So a typo in a denial shows only beside
// a recipe's name that it nearly matches.

import { Char, isAlphanumeric, isLower } from "../../base/chars";
import { snakeCase, wordsIn } from "../../base/name-words";
import { matchesPattern, Patterns } from "./patterns";

const MAX_NAME_LENGTH = 256;
/** How many combinations of typos in several words are tried for one name. */
const MAX_COMBINATIONS = 32;
/** These are spelt right, so it means nothing that "remove" is two letters from "resolve". */
const COMMON_WORDS =
  " add approve archive branch cancel change charge close comment commit contact content create delete deploy edit event " +
  "execute export import insert invite issue issues list merge message order post publish read refund reject release " +
  "remove reply report reset resolve restore revoke search send share start status stop ticket update upload write ";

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

  /** A denial that would match the name but for typos, or for the way in which its words are joined. */
  denialLike(name: string): string | null {
    if (this.denials.size === 0 || name.length > MAX_NAME_LENGTH) return null;
    const spelling = snakeCase(name);
    const others = [spelling];
    for (let at = 0; at < spelling.length; at++) {
      const start = at;
      while (isLower(spelling.charCodeAt(at))) at++;
      const typos = this.typosOf(spelling.slice(start, at));
      // Earlier words may have changed their length, so this one is found from the end.
      for (let i = 0, count = others.length; i < count && (i === 0 || others.length < MAX_COMBINATIONS); i++)
        for (let j = 0; j < typos.length; j++)
          others.push(others[i].slice(0, start - spelling.length) + typos[j] + spelling.slice(at));
    }
    others.push(runTogether(spelling));
    for (let i = 0; i < others.length; i++) {
      const all = this.patterns.matches(others[i]) ? this.patterns.all : <string[]>[];
      for (let j = 0; j < all.length; j++) {
        const denial = this.denials.get(all[j]);
        if (matchesPattern(all[j], others[i]) && denial !== name) return denial;
      }
    }
    return null;
  }

  /** The denials' words that may be typos of this one. Few are made in a first letter: "set" is no typo of "get". */
  private typosOf(word: string): string[] {
    if (this.typos.has(word)) return this.typos.get(word);
    const letter = word.charCodeAt(0);
    const words = this.words.has(letter) ? this.words.get(letter).values() : <string[]>[];
    const typos: string[] = [];
    for (let i = 0; i < words.length; i++) if (isTypoOf(words[i], word)) typos.push(words[i]);
    this.typos.set(word, typos);
    return typos;
  }
}

/**
 * One edit in a word of four letters or more, or two in a word of six. Two that add letters or change the last one mostly
 * make another word, as "payment" is to "parent".
 */
function isTypoOf(written: string, meant: string): bool {
  if (written === meant || max(written.length, meant.length) < 4) return false;
  if (isWithinEdits(written, meant, 1)) return true;
  const endsAlike = written.charCodeAt(written.length - 1) === meant.charCodeAt(meant.length - 1);
  if (meant.length < max(written.length, 6) || !endsAlike) return false;
  return isWithinEdits(written, meant, 2) && !COMMON_WORDS.includes(` ${written} `);
}

/**
 * Whether the words agree from `i` and `j` on, but for so many added, dropped, changed or swapped letters. `nearest` will
 * not do, as it gives up when its budget is spent.
 */
function isWithinEdits(a: string, b: string, edits: i32, i: i32 = 0, j: i32 = 0): bool {
  if (abs(a.length - i - (b.length - j)) > edits) return false;
  for (; i < a.length && a.charCodeAt(i) === b.charCodeAt(j); i++) j++;
  if (i >= a.length || j >= b.length) return true;
  if (edits === 0) return false;
  const isSwap = a.charCodeAt(i) === b.charCodeAt(j + 1) && a.charCodeAt(i + 1) === b.charCodeAt(j);
  return (
    isWithinEdits(a, b, edits - 1, i + 1, j + 1) ||
    isWithinEdits(a, b, edits - 1, i + 1, j) ||
    isWithinEdits(a, b, edits - 1, i, j + 1) ||
    (isSwap && isWithinEdits(a, b, edits - 1, i + 2, j + 2))
  );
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
