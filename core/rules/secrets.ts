// Finds the text that may be a credential, so that no output shows it.

import { Findings } from "../report/findings";
import { Source, Span } from "../snapshot/source";
import { Document } from "../syntax/document";
import { Node } from "../syntax/node";
import { findLongWord } from "../text/bytes";
import { Char, isSpace } from "../text/chars";
import { isToken, isTokenChar } from "../text/tokens";
import { words } from "../text/wording";

const SECRET_ENDINGS = words("key token secret password passwd authorization cookie credentials headers env");
const MAX_TOKEN_BYTES = 1024;

/** Whether a key's name says that its value is, or holds, a credential. */
export function isSecretKey(key: string): bool {
  const last = key.charCodeAt(key.length - 1) | 0x20;
  for (let i = 0; i < SECRET_ENDINGS.length; i++) {
    const ending = SECRET_ENDINGS[i];
    let matched = ending.charCodeAt(ending.length - 1) === last ? 1 : ending.length + 1;
    while (
      matched < ending.length &&
      (key.charCodeAt(key.length - 1 - matched) | 0x20) === ending.charCodeAt(ending.length - 1 - matched)
    )
      matched++;
    if (matched === ending.length) return true;
  }
  return false;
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
  for (
    let at = source.find(0, source.length, Char.At);
    at < source.length;
    at = source.find(at + 1, source.length, Char.At)
  ) {
    let start = at;
    while (at - start < MAX_TOKEN_BYTES && source.at(start - 1) > Char.Space && source.at(start - 1) !== Char.Slash)
      start--;
    if (start >= 3 && start < at && source.has(start - 3, "://") && !source.has(start, "git@"))
      found.push(source.span(start, at));
  }
  return found;
}

export function redactDocument(findings: Findings, document: Document): void {
  const source = document.source;
  const urls = findUrlCredentials(source);
  for (let i = 0; i < urls.length; i++) findings.redact(urls[i]);
  redactValues(findings, document.root);
  // Where there is no tree to go by, go by the text.
  if (document.fault) redactLines(findings, source.span(0, source.length));
  else for (let i = 0; i < document.comments.length; i++) redactLines(findings, document.comments[i]);
}

function redactValues(findings: Findings, node: Node): void {
  for (let i = 0; i < node.items.length && !findings.isFull; i++) {
    const value = node.items[i];
    const name = value.name;
    if (isSecretKey(name)) redactContent(findings, value);
    // Packages and scripts have such names too, and no secrets.
    else if (value.items.length > 0) {
      if (!value.isAlias && !name.endsWith("ependencies") && name !== "scripts") redactValues(findings, value);
    } else if (value.isString && name.endsWith("url")) {
      findings.redact(
        value.source.span(value.source.find(value.textStart, value.textEnd, Char.Question) + 1, value.textEnd),
      );
    }
  }
}

/** Leaves keys and quotes in sight. Through an alias, it reaches the anchor's text. */
export function redactContent(findings: Findings, node: Node): void {
  if (!node.isList && !node.isMapping) findings.redact(node.source.span(node.textStart, node.textEnd));
  for (let i = 0; i < node.items.length; i++) redactContent(findings, node.items[i]);
}

/** After each secret key and its colon: the rest of the line, and the lines indented below it. */
function redactLines(findings: Findings, span: Span): void {
  const source = span.source;
  for (
    let colon = source.find(span.start, span.end, Char.Colon);
    colon < span.end;
    colon = source.find(colon + 1, span.end, Char.Colon)
  ) {
    const keyEnd =
      source.at(colon - 1) === Char.DoubleQuote || source.at(colon - 1) === Char.SingleQuote ? colon - 1 : colon;
    if (!isTokenChar(source.at(keyEnd - 1)) || !isSecretKey(source.slice(max(span.start, keyEnd - 16), keyEnd)))
      continue;
    const indent = indentOf(source, source.lineStart(colon));
    let end = source.lineEnd(colon);
    while (source.nextLine(end) < span.end && indentOf(source, source.nextLine(end)) > indent)
      end = source.lineEnd(source.nextLine(end));
    findings.redact(source.span(isSpace(source.at(colon + 1)) ? colon + 2 : colon + 1, end));
    colon = max(colon, end - 1);
  }
}

function indentOf(source: Source, lineStart: i32): i32 {
  let at = lineStart;
  while (source.at(at) === Char.Space || source.at(at) === Char.Tab) at++;
  return at - lineStart;
}
