// Recognises credentials by their look, wherever they stand.

import { Char, isDigit, isWordChar } from "./chars";
import { findChar } from "./strings";

export const MASK = "[redacted]";
/** No provider issues a shorter token, and `findLongWord` relies on this length. */
const MIN_TOKEN_LENGTH = 31;
const TOKEN_PREFIXES =
  "sk- sk_live_ rk_live_ xoxb- xoxp- xapp- ghp_ gho_ ghs_ ghu_ github_pat_ glpat- AIza lin_api_ ntn_ npm_ hf_ gsk_ xai-".split(
    " ",
  );

export class Stretch {
  constructor(
    readonly start: i32,
    readonly end: i32,
  ) {}
}

export function isTokenChar(char: i32): bool {
  return isWordChar(char) || char === Char.Minus;
}

/** Issued tokens are random, so they have a long part with digits in it; names and `xxxx` placeholders have none. */
function looksRandom(word: string): bool {
  let run = 0;
  let digits = 0;
  for (let i = 0; i < word.length; i++) {
    const char = word.charCodeAt(i);
    if (char === Char.Minus || char === Char.Underscore) run = 0;
    else if (++run >= 16 && digits > 1) return true;
    if (isDigit(char)) digits++;
  }
  return false;
}

/** Whether a word is a token of a well-known provider. */
export function isToken(word: string): bool {
  if (word.length < MIN_TOKEN_LENGTH) return false;
  for (let i = 0; i < TOKEN_PREFIXES.length; i++) if (word.startsWith(TOKEN_PREFIXES[i])) return looksRandom(word);
  return false;
}

function findToken(text: string, from: i32): Stretch | null {
  for (let start = from; start + MIN_TOKEN_LENGTH <= text.length; start++) {
    let end = start;
    while (isTokenChar(text.charCodeAt(end))) end++;
    if (end - start >= MIN_TOKEN_LENGTH && isToken(text.slice(start, end))) return new Stretch(start, end);
    start = end;
  }
  return null;
}

/** The `user:password` of the first URL at or after `from` that has either. */
export function findUrlCredentials(text: string, from: i32): Stretch | null {
  for (let scheme = text.indexOf("://", from); scheme >= 0; scheme = text.indexOf("://", scheme + 3)) {
    let lastAt = -1;
    for (let at = scheme + 3; at < text.length; at++) {
      const char = text.charCodeAt(at);
      if (char === Char.Slash || char <= Char.Space || char === Char.DoubleQuote) break;
      if (char === Char.At) lastAt = at;
    }
    if (lastAt > scheme + 3) return new Stretch(scheme + 3, lastAt);
  }
  return null;
}

function maskAll(text: string, find: (text: string, from: i32) => Stretch | null): string {
  let masked = text;
  let found = find(masked, 0);
  while (found) {
    masked = masked.slice(0, found.start) + MASK + masked.slice(found.end);
    found = find(masked, found.start + MASK.length);
  }
  return masked;
}

/** For short text that a message is about to quote. */
export function maskCredentials(text: string): string {
  const masked = maskAll(text, findToken);
  return findChar(masked, Char.At) < masked.length ? maskAll(masked, findUrlCredentials) : masked;
}
