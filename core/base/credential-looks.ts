// Recognises credentials by their look, wherever they stand.

import { Char, isAlphanumeric, isDigit, isUpper, isWordChar } from "./chars";
import { findChar, hasAnyOf, lowerAscii } from "./strings";

export const MASK = "[redacted]";
/** No provider issues a shorter token, and `findLongWord` relies on this length. */
const MIN_TOKEN_LENGTH = 31;
const MIN_RANDOM_RUN = 12;
const TOKEN_PREFIXES =
  "sk- sk_live_ rk_live_ xoxb- xoxp- xapp- ghp_ gho_ ghs_ ghu_ github_pat_ glpat- AIza lin_api_ ntn_ npm_ hf_ gsk_ xai-".split(
    " ",
  );
const PLACEHOLDER_WORDS = "... xxx your example change replace placeholder todo dummy redacted insert paste here".split(
  " ",
);

export function isTokenChar(char: i32): bool {
  return isWordChar(char) || char === Char.Minus;
}

/** A long run in which letters and digits keep taking turns. Names, versions and `xxxx` have none. */
export function looksRandom(text: string): bool {
  let run = 0;
  let turns = 0;
  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    run = isAlphanumeric(char) ? run + 1 : 0;
    if (run <= 1) turns = 0;
    else if (isDigit(char) !== isDigit(text.charCodeAt(i - 1))) turns++;
    if (run >= MIN_RANDOM_RUN && turns >= 3) return true;
  }
  return false;
}

/** Whether a word is a token of a well-known provider. With the prefix, a long part and two digits are enough. */
export function isToken(word: string): bool {
  if (word.length < MIN_TOKEN_LENGTH) return false;
  let hasPrefix: bool = false;
  for (let i = 0; i < TOKEN_PREFIXES.length; i++) hasPrefix = hasPrefix || word.startsWith(TOKEN_PREFIXES[i]);
  let run = 0;
  let digits = 0;
  for (let i = 0; i < word.length && hasPrefix; i++) {
    const char = word.charCodeAt(i);
    if (!isAlphanumeric(char)) run = 0;
    else if (++run >= 16 && digits > 1) return true;
    if (isDigit(char)) digits++;
  }
  return false;
}

/** A variable, or something that asks to be filled in. */
export function isPlaceholder(text: string): bool {
  if (hasAnyOf(text, "$<{[%…*")) return true;
  if (looksRandom(text)) return false;
  const lower = lowerAscii(text);
  for (let i = 0; i < PLACEHOLDER_WORDS.length; i++) if (lower.includes(PLACEHOLDER_WORDS[i])) return true;
  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (!isUpper(char) && char !== Char.Underscore && (i === 0 || !isDigit(char))) return false;
  }
  return true;
}

function maskUrlCredentials(text: string): string {
  const start = text.indexOf("://") + 3;
  const end = text.lastIndexOf("@");
  return start >= 3 && end > start ? text.slice(0, start) + MASK + text.slice(end) : text;
}

/** For short text that a message is about to quote. */
export function maskCredentials(text: string): string {
  if (text.length < MIN_RANDOM_RUN) return text;
  let masked = findChar(text, Char.At) < text.length ? maskUrlCredentials(text) : text;
  for (let start = 0; start + MIN_RANDOM_RUN <= masked.length; start++) {
    let end = start;
    let hasDigit: bool = false;
    for (; isTokenChar(masked.charCodeAt(end)); end++) hasDigit = hasDigit || isDigit(masked.charCodeAt(end));
    const word = hasDigit ? masked.slice(start, end) : "";
    const isSecret = looksRandom(word) || isToken(word);
    if (isSecret) masked = masked.slice(0, start) + MASK + masked.slice(end);
    else start = end;
  }
  return masked;
}
