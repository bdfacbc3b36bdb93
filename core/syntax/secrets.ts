// Finds the text that may be a credential, so that no output shows it.

import { findLongWord } from "../base/bytes";
import { Char, isSpace } from "../base/chars";
import {
  isSecretValue,
  isToken,
  isTokenChar,
  isUpperCaseName,
  isUrlKey,
  looksRandom,
  MIN_TOKEN_LENGTH,
  namesVariable,
  SCHEMES,
  Secrecy,
  secrecyOf,
  tokenStart,
} from "../base/credential-looks";
import { findCredentials, urlCredentialsEnd } from "../base/credential-search";
import { lowerAscii } from "../base/strings";
import { widenBytes } from "../base/utf8";
import { Source, Span } from "../snapshot/source";
import { Document } from "./document";
import { Node } from "./node";

const MAX_TOKEN_BYTES = 1024;

/** What the search of `base/credential-search.ts` finds in a stretch of a file. It reads every byte. */
export function addCredentialsIn(secrets: Span[], span: Span, isWary: bool): void {
  const found = findCredentials(bytesOf(span), isWary);
  for (let i = 0; i < found.length; i += 2)
    secrets.push(span.source.span(span.start + found[i], span.start + found[i + 1]));
}

/** A character for each byte. */
export function bytesOf(span: Span): string {
  return widenBytes(span.source.addressOf(span.start), span.source.addressOf(span.end));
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
    if (at - start < MIN_TOKEN_LENGTH || at - start > MAX_TOKEN_BYTES) continue;
    const word = source.slice(start, at);
    const lead = tokenStart(source.at(start - 1), word);
    if (isToken(lead > 0 ? word.slice(lead) : word)) tokens.push(source.span(start + lead, at));
  }
  return tokens;
}

/** The `user:password` of each URL that has one. */
export function findUrlCredentials(source: Source): Span[] {
  const found: Span[] = [];
  let at = source.find(0, source.length, Char.At);
  while (at < source.length) {
    let start = at;
    let scheme = -1;
    for (; source.at(start - 1) > Char.Space; start--)
      if (source.at(start - 1) === Char.Colon && source.has(start, "//")) scheme = start - 1;
    while (source.at(at) > Char.Space) at++;
    const word = scheme < 0 ? "" : bytesOf(source.span(scheme, at));
    for (let index = word.indexOf("://"); index >= 0; index = word.indexOf("://", index + 3)) {
      const end = urlCredentialsEnd(word, index + 3);
      if (end >= 0) found.push(source.span(scheme + index + 3, scheme + end));
    }
    at = source.find(at, source.length, Char.At);
  }
  return found;
}

function addSecret(secrets: Span[], span: Span): void {
  if (span.end > span.start) secrets.push(span);
}

export function addSecretsOf(secrets: Span[], document: Document, end: i32): void {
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
  if (!node.isString || !namesVariable(node.name, node.text)) addScalars(secrets, node);
}

/** As `${TOKEN}` or `Bearer ${TOKEN}`, which say where a credential is and hold no part of it. */
function isOnlyVariable(text: string): bool {
  const start = text.indexOf("${");
  if (start < 0 || !text.endsWith("}") || !isUpperCaseName(text.slice(start + 2, -1))) return false;
  return !looksRandom(text) && (start === 0 || SCHEMES.includes(lowerAscii(text.slice(0, start).trim())));
}

function addScalars(secrets: Span[], node: Node): void {
  if (!node.isList && !node.isMapping && !isOnlyVariable(node.text))
    addSecret(secrets, node.source.span(node.textStart, node.textEnd));
  for (let i = 0; i < node.items.length; i++) addScalars(secrets, node.items[i]);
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

function indentOf(source: Source, lineStart: i32): i32 {
  return source.afterInlineSpace(lineStart) - lineStart;
}
