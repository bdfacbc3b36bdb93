// Finds the text that may be a credential, so that no output shows it.

import { findLongWord } from "../base/bytes";
import { Char, isDigit, isSpace } from "../base/chars";
import { isPlaceholder, isToken, isTokenChar, looksRandom } from "../base/credential-looks";
import { lowerAscii } from "../base/strings";
import { words } from "../base/wording";
import { Source, Span } from "../snapshot/source";
import { Document } from "./document";
import { Node } from "./node";

/** The endings of keys whose value is a credential, whatever it looks like. */
const SURE_ENDINGS = words("secret password passwd authorization cookie headers apikey api_key api-key access_token");
/** These end harmless keys too, as in `stop_token` or `sort_key`. */
const LIKELY_ENDINGS = words("token key auth credentials env");
const SECRET_ENDINGS = SURE_ENDINGS.concat(LIKELY_ENDINGS);
const SECRET_TAILS = SECRET_ENDINGS.map<i32>((ending: string): i32 => tailOf(ending));
/** A shorter value under a key that is only likely to hold a credential is taken for a name. */
const MIN_LIKELY_LENGTH = 16;
const MAX_TOKEN_BYTES = 1024;

export const enum Secrecy {
  None,
  Likely,
  Sure,
}

/** The last three letters in one number, whatever their case. It rules out most keys at once. */
function tailOf(key: string): i32 {
  const end = key.length;
  return (key.charCodeAt(end - 3) << 16) | (key.charCodeAt(end - 2) << 8) | key.charCodeAt(end - 1) | 0x202020;
}

/** How much a key's name says that its value is, or holds, a credential. */
export function secrecyOf(key: string): Secrecy {
  const tail = tailOf(key);
  for (let i = 0; i < SECRET_TAILS.length; i++) {
    if (unchecked(SECRET_TAILS[i]) !== tail || !lowerAscii(key).endsWith(SECRET_ENDINGS[i])) continue;
    return i < SURE_ENDINGS.length || key === "token" ? Secrecy.Sure : Secrecy.Likely;
  }
  return Secrecy.None;
}

/** Whether a value may be a credential, given its key. */
export function isSecretValue(key: string, value: string): bool {
  const secrecy = secrecyOf(key);
  if (secrecy !== Secrecy.Likely) return secrecy === Secrecy.Sure;
  return looksRandom(value) || (value.length >= MIN_LIKELY_LENGTH && !lowerAscii(key).endsWith("cache_key"));
}

export function isUrlKey(key: string): bool {
  return tailOf(key) === tailOf("url");
}

/** The tokens of well-known providers, wherever in a file they stand. */
export function findTokens(source: Source): Span[] {
  const tokens: Span[] = [];
  for (let at = 0; at < source.length; ) {
    let start = <i32>(findLongWord(source.addressOf(at), source.addressOf(source.length)) - source.address);
    if (start === source.length) break;
    at = start;
    while (isTokenChar(source.at(start - 1))) start--;
    while (isTokenChar(source.at(at))) at++;
    if (at - start <= MAX_TOKEN_BYTES && isToken(source.slice(start, at))) tokens.push(source.span(start, at));
  }
  return tokens;
}

/** The `user:password` of each URL that has one. */
export function findUrlCredentials(source: Source): Span[] {
  const found: Span[] = [];
  let at = source.find(0, source.length, Char.At);
  while (at < source.length) {
    let start = at;
    while (isInAuthority(source.at(start - 1))) start--;
    // A password may hold an "@" too, so the last one counts.
    let end = at;
    for (; isInAuthority(source.at(at)); at++) if (source.at(at) === Char.At) end = at;
    const isUrl = start >= 3 && source.has(start - 3, "://");
    if (isUrl && isCredential(source.slice(start, end))) found.push(source.span(start, end));
    at = source.find(at, source.length, Char.At);
  }
  return found;
}

/** A user's name alone is none, and neither is `USER:PASSWORD`. */
function isCredential(user: string): bool {
  const colon = user.indexOf(":");
  return colon < 0 ? looksRandom(user) : !isPlaceholder(user.slice(colon + 1));
}

function isInAuthority(char: i32): bool {
  return char > Char.Space && char !== Char.Slash && char !== Char.DoubleQuote;
}

function addSecret(secrets: Span[], span: Span): void {
  if (span.end > span.start) secrets.push(span);
}

export function addSecretsOf(secrets: Span[], document: Document, end: i32 = document.source.length): void {
  const source = document.source;
  addSecretValues(secrets, document.root);
  // Where there is no tree to go by, go by the text.
  if (document.fault) addSecretLines(secrets, source.span(0, end));
  else for (let i = 0; i < document.comments.length; i++) addSecretLines(secrets, document.comments[i]);
}

function addSecretValues(secrets: Span[], node: Node): void {
  for (let i = 0; i < node.items.length; i++) {
    const value = node.items[i];
    const name = value.name;
    const secrecy = secrecyOf(name);
    const isScalar = secrecy === Secrecy.Likely && value.items.length === 0;
    if (secrecy === Secrecy.Sure || (isScalar && isSecretValue(name, value.text))) addContent(secrets, value);
    // Packages and scripts have such names too, and no secrets.
    else if (value.items.length > 0) {
      if (!value.isAlias && !name.endsWith("ependencies") && name !== "scripts") addSecretValues(secrets, value);
    } else if (value.isString && isUrlKey(name)) {
      addSecret(
        secrets,
        value.source.span(value.source.find(value.textStart, value.textEnd, Char.Question) + 1, value.textEnd),
      );
    }
  }
}

/** Leaves keys and quotes in sight. Through an alias, it reaches the anchor's text. */
export function addContent(secrets: Span[], node: Node): void {
  if (!node.isList && !node.isMapping) addSecret(secrets, node.source.span(node.textStart, node.textEnd));
  for (let i = 0; i < node.items.length; i++) addContent(secrets, node.items[i]);
}

/** After each secret key and its colon: the rest of the line, and the lines indented below it. */
function addSecretLines(secrets: Span[], span: Span): void {
  const source = span.source;
  for (
    let colon = source.find(span.start, span.end, Char.Colon);
    colon < span.end;
    colon = source.find(colon + 1, span.end, Char.Colon)
  ) {
    const keyEnd =
      source.at(colon - 1) === Char.DoubleQuote || source.at(colon - 1) === Char.SingleQuote ? colon - 1 : colon;
    if (!isTokenChar(source.at(keyEnd - 1)) || !secrecyOf(source.slice(max(span.start, keyEnd - 16), keyEnd))) continue;
    const indent = indentOf(source, source.lineStart(colon));
    let end = source.lineEnd(colon);
    while (source.nextLine(end) < span.end && indentOf(source, source.nextLine(end)) > indent)
      end = source.lineEnd(source.nextLine(end));
    addSecret(secrets, source.span(isSpace(source.at(colon + 1)) ? colon + 2 : colon + 1, end));
    colon = max(colon, end - 1);
  }
}

export function addRandomWords(secrets: Span[], line: Span): void {
  const source = line.source;
  for (let start = line.start; start < line.end; start++) {
    let end = start;
    let hasDigit: bool = false;
    for (; isTokenChar(source.at(end)); end++) hasDigit = hasDigit || isDigit(source.at(end));
    if (hasDigit && looksRandom(source.slice(start, end))) addSecret(secrets, source.span(start, end));
    start = end;
  }
}

function indentOf(source: Source, lineStart: i32): i32 {
  let at = lineStart;
  while (source.at(at) === Char.Space || source.at(at) === Char.Tab) at++;
  return at - lineStart;
}
