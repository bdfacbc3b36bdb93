// What a credential looks like, and which names announce one.

import { Char, isAlphanumeric, isDigit, isUpper, isWordChar } from "./chars";
import { findChar, isOneOf, lowerAscii } from "./strings";

export const MASK = "[redacted]";
/** No provider issues a shorter token, and `findLongWord` relies on this length. */
export const MIN_TOKEN_LENGTH = 31;
export const MIN_RANDOM_RUN = 12;
const TOKEN_PREFIXES =
  "sk- sk_live_ rk_live_ xoxb- xoxp- xapp- ghp_ gho_ ghs_ ghu_ github_pat_ glpat- AIza lin_api_ ntn_ npm_ hf_ gsk_ xai-".split(
    " ",
  );
const PLACEHOLDER_WORDS = "... xxx your example change replace placeholder todo dummy redacted insert paste here".split(
  " ",
);

/** The endings of keys whose value is a credential, whatever it looks like. */
const SURE_ENDINGS =
  "secret password passwd passphrase _pass _pwd authorization cookie headers apikey api_key api-key access_token access_key secret_key private_key".split(
    " ",
  );
/** These end harmless keys too, as in `stop_token` or `sort_key`. */
const LIKELY_ENDINGS = "token key auth credentials env".split(" ");
const SECRET_ENDINGS = SURE_ENDINGS.concat(LIKELY_ENDINGS);
/** By `slotOf` a key's tail, a bit for each of those endings that the key may have. */
const ENDINGS_BY_SLOT = new StaticArray<u32>(256);
for (let i = 0; i < SECRET_ENDINGS.length; i++) ENDINGS_BY_SLOT[slotOf(tailOf(SECRET_ENDINGS[i]))] |= u32(1) << i;
const URL_TAIL = tailOf("url");
/** A shorter value under a key that is only likely to hold a credential is taken for a name. */
const MIN_LIKELY_LENGTH = 16;
/** The words before the credential in an `Authorization` header. */
export const SCHEMES = "bearer basic token apikey".split(" ");

const IN_TOKEN = new StaticArray<bool>(0x80);
for (let char = 0; char < 0x80; char++) IN_TOKEN[char] = isWordChar(char) || char === Char.Minus;

export const enum Secrecy {
  None,
  Likely,
  Sure,
}

export function isTokenChar(char: i32): bool {
  return <u32>char < 0x80 && unchecked(IN_TOKEN[char]);
}

/** A long run in which letters and digits keep taking turns. Names, versions and `xxxx` have none. */
export function looksRandom(text: string): bool {
  let run = 0;
  let turns = 0;
  for (let i = 0; i < text.length && text.length >= MIN_RANDOM_RUN; i++) {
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
    else if (++run >= 16 && digits > 1) return !isPlaceholder(word);
    if (isDigit(char)) digits++;
  }
  return false;
}

/** Where a token would begin in a word: after the letter of an escape such as `\n`, and after the dash of `${A:-`. */
export function tokenStart(before: i32, word: string): i32 {
  let start = before === Char.Backslash && isOneOf(word.charCodeAt(0), "nrt") ? 1 : 0;
  while (isOneOf(word.charCodeAt(start), "-_")) start++;
  return start;
}

/** Whether text holds a variable or a blank in some template's syntax. A lone `$`, `%` or `*` is part of a password. */
function hasVariable(text: string): bool {
  if (text.includes("${") || text.includes("$(") || text.includes("{{") || text.includes("***")) return true;
  for (let at = 0; at < text.length; at++) {
    const opener = findChar("$<{[%", text.charCodeAt(at));
    if (opener > 4 || isAlphanumeric(text.charCodeAt(at - 1))) continue;
    let end = at + 1;
    while (isWordChar(text.charCodeAt(end)) || (opener > 0 && isOneOf(text.charCodeAt(end), " -."))) end++;
    const name = text.slice(at + 1, end);
    const isClosed =
      opener === 0
        ? end === text.length || isOneOf(text.charCodeAt(end), " :/")
        : text.charCodeAt(end) === " >}]%".charCodeAt(opener);
    if (isClosed && name !== "" && (!hasDigit(name) || isUpperCaseName(name))) return true;
  }
  return text === "*" || text === "%s" || text === "{}";
}

export function hasDigit(text: string): bool {
  for (let i = 0; i < text.length; i++) if (isDigit(text.charCodeAt(i))) return true;
  return false;
}

export function isUpperCaseName(text: string): bool {
  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (!isUpper(char) && char !== Char.Underscore && (i === 0 || !isDigit(char))) return false;
  }
  return true;
}

/** A variable, or something that asks to be filled in. */
export function isPlaceholder(text: string): bool {
  if (hasVariable(text) || text.includes("…")) return true;
  if (looksRandom(text)) return false;
  const lower = lowerAscii(text);
  for (let i = 0; i < PLACEHOLDER_WORDS.length; i++) if (lower.includes(PLACEHOLDER_WORDS[i])) return true;
  return isUpperCaseName(text);
}

/** Hiding a placeholder costs less than a false alarm, so `exchange99` is hidden although it is not reported. */
export function isSafeToShow(text: string): bool {
  return hasDigit(text) ? hasVariable(text) : isPlaceholder(text);
}

/** As in `api_key_env: LLM_KEY`. */
export function namesVariable(key: string, value: string): bool {
  if (tailOf(key) !== tailOf("env") || key.length === 3 || isDigit(value.charCodeAt(0))) return false;
  for (let i = 0; i < value.length; i++) if (!isWordChar(value.charCodeAt(i))) return false;
  return !looksRandom(value);
}

/** The last three letters in one number, whatever their case. It rules out most keys at once. */
function tailOf(key: string, end: i32 = key.length): i32 {
  return (key.charCodeAt(end - 3) << 16) | (key.charCodeAt(end - 2) << 8) | key.charCodeAt(end - 1) | 0x202020;
}

/** False for most words that announce no credential. The word ends at that index. */
export function mayAnnounce(text: string, end: i32): bool {
  return ENDINGS_BY_SLOT[slotOf(tailOf(text, end))] !== 0;
}

function slotOf(tail: i32): i32 {
  return i32(u32(tail * 0x2c1b3c6d) >> 24);
}

/** How much a key's name says that its value is, or holds, a credential. */
export function secrecyOf(key: string): Secrecy {
  for (let endings = ENDINGS_BY_SLOT[slotOf(tailOf(key))]; endings; endings &= endings - 1) {
    const i = <i32>ctz(endings);
    if (!lowerAscii(key).endsWith(SECRET_ENDINGS[i])) continue;
    return i < SURE_ENDINGS.length || key === "token" ? Secrecy.Sure : Secrecy.Likely;
  }
  return Secrecy.None;
}

/** Whether a value may be a credential, given its key. */
export function isSecretValue(key: string, value: string): bool {
  const secrecy = secrecyOf(key);
  if (secrecy !== Secrecy.Likely) return secrecy === Secrecy.Sure;
  if (namesVariable(key, value)) return false;
  return looksRandom(value) || (value.length >= MIN_LIKELY_LENGTH && !lowerAscii(key).endsWith("cache_key"));
}

export function isUrlKey(key: string): bool {
  return tailOf(key) === URL_TAIL;
}
