// The one search for credentials in text of any kind, which everything that is shown goes through.

import { Char, code, isDigit } from "./chars";
import {
  hasDigit,
  isSafeToShow,
  isSecretValue,
  isToken,
  isTokenChar,
  isUpperCaseName,
  looksRandom,
  MASK,
  MIN_RANDOM_RUN,
  mayAnnounce,
  SCHEMES,
  Secrecy,
  secrecyOf,
  tokenStart,
} from "./credential-looks";
import { hasAnyOf, hasAt, isOneOf, lowerAscii, unitsAt, upperAscii } from "./strings";

/** What code and schemas put after a key such as `password`. */
const PLAIN_VALUES = "string true false null undefined none required".split(" ");
/** Labels inside a harmless value are searched too. Past this many the value is hidden, which keeps the work linear. */
const MAX_NESTED_LABELS = 4;

/** What may stand between a label and its sign, in code and in Markdown. */
const LABEL_CLOSERS = "\\\"'`]*";

function equals(chars: v128, char: i32): v128 {
  return i8x16.eq(chars, i8x16.splat(<i8>char));
}

/** Sixteen characters. One that does not fit a byte becomes 0 or 255, which are no clues. */
function bytesAt(text: string, index: i32): v128 {
  return i8x16.narrow_i16x8_u(unitsAt(text, index), unitsAt(text, index + 8));
}

/** The index of the next digit, `:`, `=`, `--`, `J` as in a JWT, or word with the outline of "bearer"; or the length. */
function findClue(text: string, from: i32): i32 {
  const lowerCase = i8x16.splat(0x20);
  for (let at = from; at < text.length; at += 16) {
    const chars = bytesAt(text, at);
    const digitOrColon = i8x16.le_u(i8x16.sub(chars, i8x16.splat(<i8>Char.Zero)), i8x16.splat(10));
    const marks = v128.or(digitOrColon, v128.or(equals(chars, Char.Equals), equals(chars, code("J"))));
    const dashes = v128.and(equals(chars, Char.Minus), equals(bytesAt(text, at + 1), Char.Minus));
    const bearer = v128.and(
      equals(v128.or(chars, lowerCase), code("b")),
      equals(v128.or(bytesAt(text, at + 5), lowerCase), code("r")),
    );
    const hits = i8x16.bitmask(v128.or(marks, v128.or(dashes, bearer)));
    if (hits) return min(at + ctz(hits), text.length);
  }
  return text.length;
}

/** Finds tokens, private keys, the passwords of URLs, and values after a label such as `password:` or `Bearer`. */
class Search {
  /** What the last word gave to hide; empty if nothing. */
  private hiddenStart: i32 = 0;
  private hiddenEnd: i32 = 0;
  private harmlessEnd: i32 = 0;
  private nestedLabels: i32 = 0;

  constructor(
    private readonly text: string,
    private readonly isWary: bool,
  ) {}

  run(): i32[] {
    const found: i32[] = [];
    for (let at = this.skipProse(0); at < this.text.length; at = this.skipProse(at)) {
      let end = at;
      while (isTokenChar(this.at(end))) end++;
      // Judging a word takes many times its size in strings, which must not add up over a large file.
      const memoryUsed = arenaSize();
      this.hide(0, 0);
      at = end - at > 1 ? this.word(at, end) : at + 1;
      rewindArena(memoryUsed);
      if (this.hiddenEnd === this.hiddenStart) continue;
      found.push(this.hiddenStart);
      found.push(this.hiddenEnd);
    }
    return found;
  }

  /** To the next word that has a clue in it, or a sign after it. `word` makes nothing of any other. */
  private skipProse(from: i32): i32 {
    const length = this.text.length;
    for (let floor = from; floor < length; ) {
      const clue = findClue(this.text, floor);
      if (clue === length) break;
      let start = clue;
      if (!isTokenChar(this.at(clue))) {
        while (start > floor && (this.at(start - 1) === Char.Space || this.at(start - 1) === Char.Tab)) start--;
        while (start > floor && !isTokenChar(this.at(start - 1)) && isOneOf(this.at(start - 1), LABEL_CLOSERS)) start--;
      }
      const isPlainKey =
        this.at(clue) === Char.Colon && this.at(clue + 1) !== Char.Slash && !mayAnnounce(this.text, start);
      while (!isPlainKey && start > floor && isTokenChar(this.at(start - 1))) start--;
      if (isTokenChar(this.at(start))) return start;
      floor = clue + 1;
    }
    return length;
  }

  private at(index: i32): i32 {
    return this.text.charCodeAt(index);
  }

  private skip(from: i32, chars: string): i32 {
    while (isOneOf(this.at(from), chars)) from++;
    return from;
  }

  private skipWord(from: i32, more: string): i32 {
    while (isTokenChar(this.at(from)) || isOneOf(this.at(from), more)) from++;
    return from;
  }

  private hide(start: i32, end: i32): i32 {
    this.hiddenStart = start;
    this.hiddenEnd = end;
    return end;
  }

  /** Returns where to go on. */
  private word(start: i32, end: i32): i32 {
    const text = this.text;
    if (hasAt(text, end, "://")) {
      const last = urlCredentialsEnd(text, end + 3);
      return last < 0 ? end : this.hide(end + 3, last);
    }
    if (hasAt(text, start, "KEY-----") && hasAt(text, start - 8, "PRIVATE ")) return this.privateKey(start + 8);
    const word = text.slice(start, end);
    if (word.length >= MIN_RANDOM_RUN) {
      const token = start + tokenStart(this.at(start - 1), word);
      if (isToken(text.slice(token, end))) return this.hide(token, end);
      if (hasAt(text, token, "eyJ") && this.at(end) === Char.Dot) return this.hide(token, this.skipWord(end, "."));
    }
    // A lockfile's hash.
    if (hasAt(word, 0, "sha512-")) return this.skipWord(end, "+/");
    // Commits and UUIDs look random too, but have one case.
    if (looksRandom(word) && (this.isWary || (word !== lowerAscii(word) && word !== upperAscii(word))))
      return this.hide(start, this.skipWord(end, "+/"));
    return this.label(word, end);
  }

  private privateKey(start: i32): i32 {
    const close = this.text.indexOf("-----END", start);
    if (close < 0) return this.hide(start, this.text.length);
    // Past the closing line's "PRIVATE KEY", which opens nothing.
    return this.skipWord(this.hide(start, close), " ");
  }

  /** Hides the value after a word, if that word announces a credential. */
  private label(word: string, wordEnd: i32): i32 {
    const secrecy = secrecyOf(word);
    if (!secrecy && word.length !== 6 && this.at(wordEnd) !== Char.Equals) return wordEnd;
    const sign = this.skip(this.skip(wordEnd, LABEL_CLOSERS), " \t");
    const isAssigned = this.at(sign) === Char.Equals && this.at(sign + 1) !== Char.Equals;
    const hasSign = isAssigned || this.at(sign) === Char.Colon;
    const isBearer = !hasSign && word.length === 6 && lowerAscii(word) === "bearer";
    if (!hasSign && (this.at(wordEnd) !== Char.Space || !(isBearer || word.startsWith("--")))) return wordEnd;
    let start = hasSign ? this.skip(sign + 1, "=>") : sign;
    start = this.skip(hasAt(this.text, start, "** ") ? start + 2 : start, " \t");
    if (hasAt(this.text, start, "string = ")) start += 9;
    const isTight = isAssigned && start === wordEnd + 1;
    const isShellVariable = isTight && isUpperCaseName(word);
    if (!secrecy && !isShellVariable && !isBearer) return wordEnd;

    if (this.at(start) === Char.Backslash && this.at(start + 1) === Char.DoubleQuote) start++;
    const quote = isOneOf(this.at(start), "\"'`") ? this.at(start++) : 0;
    const schemeEnd = this.skipWord(start, "");
    const hasScheme =
      this.at(schemeEnd) === Char.Space && SCHEMES.includes(lowerAscii(this.text.slice(start, schemeEnd)));
    if (hasScheme) start = this.skip(schemeEnd, " ");
    const end = this.valueEnd(start, quote, lowerAscii(word) === "cookie");
    if (end === start) return wordEnd;

    const value = this.text.slice(start, end);
    let isSecret: bool;
    if (isBearer) isSecret = value.length >= 8 && (hasDigit(value) || value.length >= 20);
    else if (!secrecy) isSecret = looksRandom(value);
    else if (secrecy === Secrecy.Likely && !isShellVariable && !hasScheme)
      isSecret = isSecretValue(word, value) && (isTight || hasDigit(value)) && !value.includes(" ");
    else isSecret = quote !== 0 || isTight || hasScheme || this.isBareSecret(value, end, hasSign);
    if (isSecret && !isSafeToShow(value) && !isVersion(value)) return this.hide(start, end);
    this.nestedLabels = start < this.harmlessEnd ? this.nestedLabels + 1 : 0;
    this.harmlessEnd = max(this.harmlessEnd, end);
    return this.nestedLabels > MAX_NESTED_LABELS ? this.hide(start, end) : wordEnd;
  }

  private valueEnd(start: i32, quote: i32, hasSpaces: bool): i32 {
    let end = start;
    for (; this.at(end) > Char.Space || (this.at(end) === Char.Space && (quote !== 0 || hasSpaces)); end++) {
      if (this.at(end) === (quote !== 0 ? quote : Char.DoubleQuote) && this.at(end - 1) !== Char.Backslash) break;
    }
    // The marks that close what the label stands in.
    while (quote === 0 && end > start && isOneOf(this.at(end - 1), "'`,;")) end--;
    return end;
  }

  /** Whether an unquoted word is a value, and neither code nor the start of a sentence. */
  private isBareSecret(value: string, end: i32, hasSign: bool): bool {
    if (isOneOf(value.charCodeAt(0), "{[|>") && value.length < 3) return false;
    if (value.endsWith(")") || value.endsWith("(") || PLAIN_VALUES.includes(lowerAscii(value))) return false;
    if (hasDigit(value) || hasAnyOf(value, "!#$%&*+/@^~")) return true;
    return !hasSign ? !value.startsWith("-") : this.at(this.skip(end, " \t")) < Char.Space;
  }
}

/** As in `"cookie": "^1.0.2"`. */
function isVersion(value: string): bool {
  for (let i = 0; i < value.length; i++) if (!isOneOf(value.charCodeAt(i), "0123456789.^~>=x")) return false;
  return value.includes(".");
}

/** The `@` after a URL's `user:password`, which begins at `start`; or -1. A user's name alone is no credential. */
export function urlCredentialsEnd(text: string, start: i32): i32 {
  let last = -1;
  let slash = -1;
  for (let at = start; text.charCodeAt(at) > Char.Space && !hasAt(text, at, "://"); at++) {
    const char = text.charCodeAt(at);
    // A password may hold an "@", and a "/" too, although the URL is then malformed.
    if (char === Char.DoubleQuote || (char === Char.Slash && last >= 0)) break;
    if (char === Char.At) last = at;
    else if (char === Char.Slash && slash < 0) slash = at;
  }
  if (last < 0) return -1;
  let colon = start;
  while (colon < last && text.charCodeAt(colon) !== Char.Colon) colon++;
  let portEnd = colon + 1;
  while (isDigit(text.charCodeAt(portEnd))) portEnd++;
  const isPort = portEnd > colon + 1 && isOneOf(text.charCodeAt(portEnd), "/?#");
  if (isPort || (slash >= 0 && (slash < colon || text.charCodeAt(start) === Char.OpenBracket))) return -1;
  return looksRandom(text.slice(start, colon)) || (colon < last && !isSafeToShow(text.slice(colon + 1, last)))
    ? last
    : -1;
}

/** The start and the end of each. A wary search, for text that a fault is shown in, takes every random word too. */
export function findCredentials(text: string, isWary: bool): i32[] {
  return new Search(text, isWary).run();
}

/** For short text that a message is about to quote. */
export function maskCredentials(text: string): string {
  const found = findCredentials(text, true);
  let masked = text;
  for (let i = found.length - 2; i >= 0; i -= 2) masked = masked.slice(0, found[i]) + MASK + masked.slice(found[i + 1]);
  return masked;
}
