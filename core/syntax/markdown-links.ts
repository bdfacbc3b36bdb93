// The places in Markdown prose that may name a file: the targets of links and images, and code spans.

import { Char, isSpace, isWordChar } from "../base/chars";
import { isOneOf } from "../base/strings";
import { Source, Span } from "../snapshot/source";
import { readBlocks } from "./fences";

/** A link's text is not sought further back, so that a run of "]" is not quadratic. */
const MAX_LABEL_BYTES = 300;
const MAX_TARGET_BYTES = 300;

export class Mentions {
  /** Without angle brackets or a title. */
  readonly links: Span[] = [];
  /** Without their backticks. */
  readonly codeSpans: Span[] = [];

  constructor(source: Source, start: i32) {
    const paragraphs = readBlocks(source, start).paragraphs;
    for (let i = 0; i < paragraphs.length; i++) this.scan(paragraphs[i]);
  }

  private scan(paragraph: Span): void {
    const source = paragraph.source;
    const end = paragraph.end;
    for (let at = paragraph.start; at < end; ) {
      at = source.findAny(at, end, Char.Backtick, Char.CloseBracket, Char.Less);
      if (at === end || source.at(at - 1) === Char.Backslash) at++;
      else if (source.at(at) === Char.Backtick) at = this.readCode(source, at, end);
      else if (source.at(at) === Char.CloseBracket) this.readLink(paragraph, at++);
      else if (!source.has(at++, "<!--")) continue;
      else while (at < end && !source.has(at, "-->")) at++;
    }
  }

  /** Returns where prose goes on. After a backtick that is never closed, what is code is anyone's guess. */
  private readCode(source: Source, opening: i32, end: i32): i32 {
    const start = afterBackticks(source, opening);
    for (let at = source.find(start, end, Char.Backtick); at < end; ) {
      const after = afterBackticks(source, at);
      if (after - at === start - opening) {
        this.codeSpans.push(source.span(start, at));
        return after;
      }
      at = source.find(after, end, Char.Backtick);
    }
    return end;
  }

  /** `[text](target)`, or `[label]: target` as a line of its own. */
  private readLink(paragraph: Span, bracket: i32): void {
    const source = paragraph.source;
    const isInline = source.at(bracket + 1) === Char.OpenParen;
    if (!isInline && source.at(bracket + 1) !== Char.Colon) return;
    const first = max(paragraph.start, bracket - MAX_LABEL_BYTES);
    let label = bracket;
    while (label >= first && source.at(label) !== Char.OpenBracket) label--;
    const before = source.at(label - 1);
    // `handlers[name](event.data)` is code without its backticks, and `[^1]:` is a footnote.
    if (label < first || isWordChar(before) || before === Char.Backslash || source.at(label + 1) === Char.Caret) return;
    if (!isInline && label > paragraph.start && before !== Char.LineFeed && before !== Char.Return) return;

    const limit = min(paragraph.end, bracket + MAX_TARGET_BYTES);
    let start = bracket + 2;
    while (start < limit && isSpace(source.at(start))) start++;
    const isAngled = source.at(start) === Char.Less;
    const end = isAngled ? source.find(min(++start, limit), limit, Char.Greater) : targetEnd(source, start, limit);
    let next = end + i32(isAngled);
    while (next < limit && source.at(next) === Char.Space) next++;
    const isClosed = isInline
      ? source.at(next) === Char.CloseParen
      : next >= source.length || isOneOf(source.at(next), "\r\n");
    if (end > start && (isClosed || isOneOf(source.at(next), "\"'"))) this.links.push(source.span(start, end));
  }
}

function afterBackticks(source: Source, from: i32): i32 {
  let at = from;
  while (source.at(at) === Char.Backtick) at++;
  return at;
}

/** At white space, or at a parenthesis that closes none of the target's own. */
function targetEnd(source: Source, start: i32, limit: i32): i32 {
  let at = start;
  for (let depth = 0; at < limit && !isSpace(source.at(at)); at++) {
    if (source.at(at) === Char.OpenParen) depth++;
    else if (source.at(at) === Char.CloseParen && depth-- === 0) break;
  }
  return at;
}
