import { ByteBuffer } from "../../base/byte-buffer";
import { Char, code } from "../../base/chars";
import { findChar } from "../../base/strings";
import { Source } from "../../snapshot/source";
import { appendUnicodeEscape, readHex } from "../json-string";
import { Node, Style } from "../node";
import { isInlineSpace } from "./reader";

/** What becomes of the line breaks at the end of a block scalar. */
export const enum Chomping {
  Clip,
  Strip,
  Keep,
}

const ESCAPE_LETTERS = 'n"\\t/rbf0aevN_LP \t';
const ESCAPED = '\n"\\\t/\r\b\f\0\x07\x1b\v\x85\xa0\u2028\u2029 \t';

/** What a backslash and this letter stand for, or -1. */
export function escapedCharacter(letter: i32): i32 {
  return ESCAPED.charCodeAt(findChar(ESCAPE_LETTERS, letter));
}

/** How many hexadecimal digits follow a backslash and this letter. */
export function hexEscapeLength(letter: i32): i32 {
  return letter === code("x") ? 2 : letter === code("u") ? 4 : letter === code("U") ? 8 : 0;
}

/** A block scalar's `Node.layout`. */
export function blockLayout(indent: i32, chomping: Chomping): i32 {
  return (indent << 2) | chomping;
}

/** The value of a scalar that has escapes, folded lines or a block header. */
export function decodeYamlScalar(node: Node): string {
  const out = new ByteBuffer(node.textEnd - node.textStart + 1);
  if (node.style === Style.Literal || node.style === Style.Folded) decodeBlock(out, node);
  else decodeFlow(out, node);
  return out.toString();
}

function copy(out: ByteBuffer, source: Source, start: i32, end: i32): void {
  out.bytes(source.addressOf(start), source.addressOf(end));
}

function lineFeeds(out: ByteBuffer, count: i32): void {
  for (let i = 0; i < count; i++) out.byte(Char.LineFeed);
}

function decodeFlow(out: ByteBuffer, node: Node): void {
  const source = node.source;
  const end = node.textEnd;
  const style = node.style;
  const mark =
    style === Style.DoubleQuoted ? Char.Backslash : style === Style.SingleQuoted ? Char.SingleQuote : Char.LineFeed;
  let at = node.textStart;
  while (at < end) {
    const stop = source.findAny(at, end, mark, Char.LineFeed, Char.LineFeed);
    const folds = stop < end && source.at(stop) === Char.LineFeed;
    let kept = stop;
    if (folds) {
      if (kept > at && source.at(kept - 1) === Char.Return) kept--;
      while (kept > at && isInlineSpace(source.at(kept - 1))) kept--;
    }
    copy(out, source, at, kept);
    if (stop === end) break;
    if (folds) at = fold(out, source, stop);
    else if (mark === Char.Backslash) at = appendEscape(out, source, stop);
    else {
      out.byte(Char.SingleQuote);
      at = stop + 2;
    }
  }
}

/** One line break becomes a space, and each further one is kept. Returns where the text goes on. */
function fold(out: ByteBuffer, source: Source, feed: i32): i32 {
  let emptyLines = 0;
  let at = feed + 1;
  for (; isInlineSpace(source.at(at)) || source.at(at) === Char.LineFeed || source.has(at, "\r\n"); at++) {
    if (source.at(at) === Char.LineFeed) emptyLines++;
  }
  if (emptyLines === 0) out.byte(Char.Space);
  lineFeeds(out, emptyLines);
  return at;
}

function appendEscape(out: ByteBuffer, source: Source, backslash: i32): i32 {
  const letter = source.at(backslash + 1);
  if (letter === code("u")) return appendUnicodeEscape(out, source, backslash);
  if (letter === Char.LineFeed || letter === Char.Return) {
    let at = backslash + (letter === Char.Return ? 3 : 2);
    while (isInlineSpace(source.at(at))) at++;
    return at;
  }
  const digits = hexEscapeLength(letter);
  const point = digits > 0 ? readHex(source, backslash + 2, digits) : escapedCharacter(letter);
  // An unknown escape is a fault already; it stays as written.
  out.codePoint(point < 0 ? Char.Backslash : point);
  return backslash + (point < 0 ? 1 : 2 + digits);
}

function decodeBlock(out: ByteBuffer, node: Node): void {
  const source = node.source;
  const indent = node.layout >> 2;
  const chomping = node.layout & 3;
  let breaks = 0;
  let feeds = 0;
  let hasText = false;
  let previousFolds = false;
  for (let line = node.textStart; line < node.textEnd; ) {
    const feed = source.find(line, node.textEnd, Char.LineFeed);
    const end = feed < node.textEnd && source.at(feed - 1) === Char.Return ? feed - 1 : feed;
    const text = line + indent;
    if (text < end) {
      const folds = node.style === Style.Folded && !isInlineSpace(source.at(text));
      if (folds && previousFolds && --breaks === 0) out.byte(Char.Space);
      lineFeeds(out, breaks);
      copy(out, source, text, end);
      breaks = 0;
      previousFolds = folds;
      for (let at = text; at < end && !hasText; at++) hasText = source.at(at) !== Char.Space;
    }
    if (feed < node.textEnd) {
      breaks++;
      feeds++;
    }
    line = feed + 1;
  }
  // To the host, lines of spaces are empty unless there is some text too.
  if (!hasText) {
    out.length = 0;
    breaks = feeds;
  }
  if (chomping === Chomping.Keep && node.textEnd > node.textStart) lineFeeds(out, max(breaks, 1));
  else if (chomping === Chomping.Clip && hasText) out.byte(Char.LineFeed);
}
