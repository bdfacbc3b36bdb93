// Comments of the form `recipe-check-ignore CODE, CODE: reason`.

import { Char, isWordChar } from "../base/chars";
import { Source, Span } from "../snapshot/source";
import { Document } from "./document";

const MARKER = "recipe-check-ignore";

/** One code that such a comment names. */
export class IgnoreComment {
  /** A diagnostic of that code stands on its line. */
  isMatched: bool = false;
  /** That diagnostic is an error, or the caller has set its level. */
  isOverruled: bool = false;

  constructor(
    /** The code; the marker, if it names none. */
    readonly span: Span,
    readonly code: string,
    /** Its own line; if it stands alone, the next one without such a comment. */
    public line: i32,
    readonly standsAlone: bool,
  ) {}
}

/** Those among a document's comments. */
export function addYamlIgnores(found: IgnoreComment[], document: Document): void {
  const first = found.length;
  for (let i = 0; i < document.comments.length; i++) {
    const opening = document.comments[i].start;
    const at = document.source.afterInlineSpace(opening + 1);
    if (document.source.has(at, MARKER)) addCodes(found, document.source, opening, at);
  }
  joinStacks(found, first);
}

/** Those in text that has no list of its comments. `opener` begins one, as `//` does. */
export function addTextIgnores(found: IgnoreComment[], source: Source, start: i32, opener: string): void {
  const first = found.length;
  for (let at = source.search(start, MARKER); at < source.length; at = source.search(at + 1, MARKER)) {
    const opening = spacesBefore(source, at) - opener.length;
    if (opening >= 0 && source.has(opening, opener)) addCodes(found, source, opening, at);
  }
  joinStacks(found, first);
}

function spacesBefore(source: Source, end: i32): i32 {
  let at = end;
  while (source.at(at - 1) === Char.Space || source.at(at - 1) === Char.Tab) at--;
  return at;
}

function addCodes(found: IgnoreComment[], source: Source, opening: i32, marker: i32): void {
  const indent = spacesBefore(source, opening);
  const standsAlone = indent <= source.bomLength || source.at(indent - 1) === Char.LineFeed;
  const line = source.lineOf(marker) + (standsAlone ? 1 : 0);
  const first = found.length;
  let at = marker + MARKER.length;
  if (source.at(at) === Char.Colon) at++;
  for (;;) {
    const start = source.afterInlineSpace(at);
    at = start;
    while (isWordChar(source.at(at)) || (source.at(at) === Char.Dot && isWordChar(source.at(at + 1)))) at++;
    const word = source.slice(start, at);
    // Every code has a dot, so another word begins the reason.
    if (!word.includes(".")) break;
    found.push(new IgnoreComment(source.span(start, at), word, line, standsAlone));
    if (source.at(at) === Char.Comma) at++;
  }
  if (found.length === first)
    found.push(new IgnoreComment(source.span(marker, marker + MARKER.length), "", line, standsAlone));
}

/** Comments that stand alone, one above the other, all speak of the line below the last. */
function joinStacks(found: IgnoreComment[], first: i32): void {
  for (let i = found.length - 2; i >= first; i--) {
    const next = found[i + 1];
    if (found[i].standsAlone && next.standsAlone && found[i].line >= next.span.source.lineOf(next.span.start))
      found[i].line = next.line;
  }
}
