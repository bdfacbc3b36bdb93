// The faults whose cause takes a second look to name. Only the first is kept, so later ones cost nothing.

import { Char, isLetter, isUpper, isWordChar } from "../../base/chars";
import { hasAnyOf, isOneOf } from "../../base/strings";
import { SyntaxFault } from "../document";
import { Fix } from "../edit";
import { KNOWN_KEYS } from "../known-keys";
import { Node, Style } from "../node";
import { insertion, quoteRestOfLine, quoteText, replaceTabs } from "./fixes";
import { continuation, plainStop } from "./plain-scalar";
import { isInlineSpace, isSpaceOrEnd, Reader } from "./reader";

const QUOTE_IT = "put the whole value in quotes";
const COLON_IN_VALUE = 'a value without quotes cannot hold ": " or end with ":"';

function relate(fault: SyntaxFault, node: Node, message: string): void {
  fault.related = node.source.span(node.start, node.source.nextCodePoint(node.start));
  fault.relatedMessage = message;
}

/** Points at the text from here to the end of the line. */
function failRestOfLine(reader: Reader, message: string, help: string): SyntaxFault {
  return reader.fail(reader.at, reader.trimEnd(reader.at, reader.lineEnd(reader.at)), message, help);
}

export function failTab(reader: Reader, tab: i32): void {
  if (reader.failed) return;
  const start = reader.trimEnd(0, tab);
  const end = reader.afterInlineSpace(tab);
  const fault = reader.fail(start, end, "YAML does not allow a tab in indentation", "indent with spaces");
  fault.fix = replaceTabs(reader, start);
}

/** Quotes a plain scalar of which the first line has been read. */
function quotePlain(reader: Reader, node: Node, safe: bool): Fix | null {
  const isKey = reader.byte(reader.afterInlineSpace(node.end)) === Char.Colon;
  if (isKey || reader.flowDepth > 0) return quoteText(reader, node.start, node.end, safe && !isKey);
  return quoteRestOfLine(reader, node.start, safe);
}

export function failReservedStart(reader: Reader, node: Node): void {
  if (reader.failed) return;
  const char = reader.byte(node.start);
  const message = `text without quotes cannot start with "${String.fromCharCode(char)}"`;
  const isText = char === Char.At || char === Char.Backtick || char === Char.Percent;
  const fault = reader.failAt(node.start, message, isText ? QUOTE_IT : `remove it, or ${QUOTE_IT}`);
  // Backticks around all of it may be Markdown around a name.
  const isCode = char === Char.Backtick && reader.byte(node.end - 1) === Char.Backtick;
  if (isText) fault.fix = quotePlain(reader, node, !isCode);
}

export function failUnknownAlias(reader: Reader, text: Node, nameEnd: i32): void {
  if (reader.failed) return;
  const isName = isWordChar(reader.byte(text.start + 1));
  const fault = reader.fail(
    text.start,
    nameEnd,
    isName ? "no anchor above has the name of this alias" : 'text without quotes cannot start with "*"',
    isName ? 'mark an earlier value with "&" and this name; if this is text, put it in quotes' : QUOTE_IT,
  );
  // A lone star before words may be a Markdown bullet.
  const isBullet = nameEnd === text.start + 1 && text.end > nameEnd;
  fault.fix = quotePlain(reader, text, !isName && !isBullet);
}

/** `description: Use when: writing`, with the reader at the second colon. */
export function failColonInValue(reader: Reader, value: Node): void {
  const earlier = reader.document.fault;
  if (earlier) {
    // Quoting up to the colon would not be enough.
    if (earlier.span.start === value.start && earlier.fix) earlier.fix = quoteRestOfLine(reader, value.start, false);
    return;
  }
  const fault = reader.failAt(reader.at, COLON_IN_VALUE, `${QUOTE_IT}, or start a nested key on a line of its own`);
  fault.fix = quoteRestOfLine(reader, value.start, readsAsProse(reader, value) && !mayHoldEntry(reader, value.start));
}

/** Whether some `word:` in the rest of the line may be a key that has lost its line break. */
function mayHoldEntry(reader: Reader, start: i32): bool {
  const source = reader.source;
  const end = reader.trimEnd(start, reader.lineEnd(start));
  let word = start;
  for (let at = start; at < end; at++) {
    if (isInlineSpace(reader.byte(at))) word = at + 1;
    if (reader.byte(at) !== Char.Colon || !isSpaceOrEnd(reader.byte(at + 1))) continue;
    const key = source.slice(word, at);
    const value = reader.afterInlineSpace(at + 1);
    if (value >= end || isOneOf(reader.byte(value), "[{|>") || hasAnyOf(key, "_-.")) return true;
    // The space may be lost with the break.
    for (let i = 0; i < KNOWN_KEYS.length; i++) if (endsInKey(key, KNOWN_KEYS[i])) return true;
  }
  return false;
}

/** Many words end in the letters of a short key. */
function endsInKey(word: string, key: string): bool {
  return key.length > 4 ? word.endsWith(key) : word === key;
}

/** Several words that begin a sentence, or more than two, are neither a nested key nor two entries run together. */
export function readsAsProse(reader: Reader, text: Node): bool {
  let words = 1;
  for (let at = text.start; at < text.end; at++) if (reader.byte(at) === Char.Space) words++;
  const first = reader.byte(text.start);
  return text.style === Style.Plain && !text.isAlias && words > (isUpper(first) ? 1 : 2);
}

export function failTextAfterValue(reader: Reader, value: Node): void {
  if (reader.failed) return;
  const isOneLine = reader.lineEnd(value.start) >= reader.at;
  const fault = failRestOfLine(
    reader,
    `there is more text after the ${value.isAlias ? "alias" : value.isQuoted ? "closing quote" : "closing bracket"}`,
    isOneLine ? `${QUOTE_IT}; inside single quotes, write ' twice` : "look for a missing closing quote or bracket",
  );
  // In 'it's so' the outer quotes are no part of the text.
  const hasInnerQuote = reader.byte(fault.span.end - 1) === reader.byte(value.start);
  if (!isOneLine) relate(fault, value, "opened here");
  else if (!hasInnerQuote) fault.fix = quoteRestOfLine(reader, value.start, false);
}

export function failTextAfterHeader(reader: Reader, scalar: Node): void {
  if (reader.failed) return;
  const fault = failRestOfLine(
    reader,
    `text cannot follow "${String.fromCharCode(reader.byte(scalar.start))}" in the same line`,
    `start the text on the next line, indented, or ${QUOTE_IT}`,
  );
  fault.fix = quoteRestOfLine(reader, scalar.start, false);
}

/** After a comment like `#this` lowered the margin, the host runs a plain scalar on into the next key. */
export function checkLoweredMargin(reader: Reader, value: Node): void {
  const next = reader.failed ? -1 : continuation(reader, value.end);
  if (next < 0 || plainStop(reader, next) === next) return;
  const comments = reader.document.comments;
  let last = comments.length - 1;
  while (last > 0 && isSpaceOrEnd(reader.byte(comments[last].start + 1))) last--;
  const hash = last < 0 ? value.start : comments[last].start;
  reader.failAt(hash, "the host misreads the value below this comment", 'indent the comment, or put a space after "#"');
}

/** `key: - item` */
export function failMarkInLine(reader: Reader): void {
  reader.failAt(
    reader.at,
    `${reader.char === Char.Minus ? "a list" : 'a "?" key'} cannot start in the middle of this line`,
    `move it to a line of its own, or ${QUOTE_IT}`,
  );
}

/** Points at where a quote or a bracket should be closed, or at the wrong bracket that ends it. */
export function failUnclosed(reader: Reader, node: Node, wrongCloser: bool): void {
  if (reader.failed) return;
  const opener = reader.byte(node.start);
  const closer = String.fromCharCode(node.isQuoted ? opener : opener + 2);
  const fault = reader.fail(
    wrongCloser ? node.end - 1 : node.end,
    node.end,
    `the ${node.isQuoted ? "quote" : `"${String.fromCharCode(opener)}"`} is not closed`,
    `close it with ${closer}, and indent any further line of it more than its key`,
  );
  relate(fault, node, "opened here");
}

/** Returns whether `-item` stands here. */
function failTightDash(reader: Reader, at: i32): bool {
  if (reader.byte(at) !== Char.Minus || !isLetter(reader.byte(at + 1))) return false;
  const fault = reader.failAt(at, "a list item's dash needs a space after it", 'write "- item"');
  fault.fix = new Fix("Add the space", false, [insertion(reader, at + 1, " ")]);
  return true;
}

export function failNoDash(reader: Reader, list: Node): void {
  if (reader.failed || failTightDash(reader, reader.at)) return;
  const fault = failRestOfLine(
    reader,
    'this line is among the items of a list, but has no "- "',
    "add the dash, or change the indentation",
  );
  relate(fault, list, "the list starts here");
}

export function holdsSpace(reader: Reader, start: i32, end: i32): bool {
  return reader.source.find(start, end, Char.Space) < end;
}

export function failNoColon(reader: Reader, key: Node): void {
  if (reader.failed) return;
  const colon = reader.source.find(key.start, key.end, Char.Colon);
  const next = reader.byte(colon + 1);
  if (colon < key.end && colon > key.start && next !== Char.Slash && !key.isQuoted && key.style === Style.Verbatim) {
    const fault = reader.failAt(colon, "a key's colon needs a space after it", 'write "key: value"');
    fault.fix = new Fix("Add the space", false, [insertion(reader, colon + 1, " ")]);
  } else if (!failTightDash(reader, key.start)) {
    reader.fail(
      key.start,
      key.end,
      'expected "key: value" here',
      "add the colon, or indent the line if it continues the text above",
    );
  }
}

/** The line that the reader has entered fits no open collection; `value` is the innermost that it could belong to. */
export function failIndentation(reader: Reader, value: Node): void {
  if (reader.failed) return;
  const stop = plainStop(reader, reader.at);
  let above = value;
  while (above.style === Style.Block && !above.isAlias && above.items.length > 0) {
    above = above.items[above.items.length - 1];
  }
  const followsText = above.isString && !above.isQuoted && above.style <= Style.Plain && reader.indent >= reader.margin;
  if (
    followsText &&
    reader.byte(stop) === Char.Colon &&
    (holdsSpace(reader, reader.at, stop) || isUpper(reader.char))
  ) {
    reader.failAt(stop, COLON_IN_VALUE, `${QUOTE_IT}, or write it below ">-"`);
  } else if (value.isMapping && reader.atMark(Char.Minus)) {
    reader.failAt(
      reader.at,
      "this list item has no list to belong to",
      "line it up with the other items, below a key that has no other value",
    );
  } else {
    const fault = reader.fail(
      reader.at,
      max(reader.trimEnd(reader.at, stop), reader.at + 1),
      "the indentation of this line does not fit the lines above",
      "line it up with its siblings; only a key without a value can have lines nested below it",
    );
    if (value.style === Style.Block)
      relate(fault, value, value.isList ? "the list starts here" : "the keys start here");
  }
}
