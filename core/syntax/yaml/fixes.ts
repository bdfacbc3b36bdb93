import { Char } from "../../base/chars";
import { isOneOf } from "../../base/strings";
import { Edit, Fix } from "../edit";
import { continuation } from "./plain-scalar";
import { isInlineSpace, isSpaceOrEnd, Reader } from "./reader";

export function insertion(reader: Reader, at: i32, text: string): Edit {
  return new Edit(reader.source.span(at, at), text);
}

/** Puts text in quotes. It only inserts, so that the fix does not repeat what may be a secret. */
export function quoteText(reader: Reader, start: i32, end: i32, safe: bool): Fix {
  const source = reader.source;
  const mark = source.findAny(start, end, Char.DoubleQuote, Char.Backslash, Char.Backslash) < end ? "'" : '"';
  const edits = [insertion(reader, start, mark)];
  for (let at = start; at < end && mark === "'"; at++) {
    if (source.at(at) === Char.SingleQuote) edits.push(new Edit(source.span(at, at + 1), "''"));
  }
  edits.push(insertion(reader, end, mark));
  return new Fix("Put the text in quotes", safe, edits);
}

/** Quotes from `start` to the line's end or comment, unless the value goes on below. */
export function quoteRestOfLine(reader: Reader, start: i32, safe: bool): Fix | null {
  const lineEnd = reader.lineEnd(start);
  const next = continuation(reader, lineEnd);
  if (next >= 0 && next < reader.end && reader.byte(next) !== Char.Hash) return null;
  let end = start + 1;
  while (end < lineEnd && !(reader.byte(end) === Char.Hash && isInlineSpace(reader.byte(end - 1)))) end++;
  // What looks like a comment may be meant as part of the text.
  return quoteText(reader, start, reader.trimEnd(start, end), safe && end === lineEnd);
}

/**
 * Turns each tab that indents a line into two spaces, from the run of white space at `start` to the end. In a block
 * scalar only the margin is indentation; there is no fix if a tab may be part of its text.
 */
export function replaceTabs(reader: Reader, start: i32): Fix | null {
  const source = reader.source;
  const edits: Edit[] = [];
  // The indentation of the line that opened a block scalar, and that scalar's margin, while in one.
  let opener = -1;
  let margin: string | null = null;
  for (let line = 0; line < reader.end; line = reader.afterBreak(reader.lineEnd(line))) {
    const from = start > line && start < reader.lineEnd(line) ? start : line;
    let end = reader.afterInlineSpace(from);
    const indent = source.slice(line, reader.afterInlineSpace(line));
    const isBlank = reader.endsLine(line + indent.length);
    if (opener >= 0 && margin === null && !isBlank && withSpaces(indent).length > opener) {
      const spaces = reader.afterSpaces(line) - line;
      margin = spaces > opener ? indent.slice(0, spaces) : indent;
    }
    if (margin !== null && indent.startsWith(margin)) end = line + margin.length;
    else if (!isBlank) {
      if (margin !== null && indent.includes("\t") && !startsEntry(reader, line + indent.length)) return null;
      margin = null;
      opener = opensBlockScalar(source.slice(line, reader.lineEnd(line))) ? withSpaces(indent).length : -1;
    }
    if (from < start || source.find(from, end, Char.Tab) >= end) continue;
    const run = source.span(from, end);
    edits.push(new Edit(run, reader.endsLine(end) ? "" : withSpaces(run.raw)));
  }
  return edits.length > 0 ? new Fix("Indent with spaces", false, edits) : null;
}

function withSpaces(indent: string): string {
  return indent.split("\t").join("  ");
}

/** A key of one word, or a list's dash. */
function startsEntry(reader: Reader, at: i32): bool {
  let end = at;
  while (!isSpaceOrEnd(reader.byte(end))) end++;
  return reader.byte(end - 1) === Char.Colon || (end === at + 1 && reader.byte(at) === Char.Minus);
}

function opensBlockScalar(line: string): bool {
  const comment = line.indexOf(" #");
  const code = (comment < 0 ? line : line.slice(0, comment)).trim();
  let at = code.length - 1;
  while (at > 0 && isOneOf(code.charCodeAt(at), "+-123456789")) at--;
  return at >= 0 && isOneOf(code.charCodeAt(at), "|>") && (at === 0 || isInlineSpace(code.charCodeAt(at - 1)));
}
