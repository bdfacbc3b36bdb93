import { Char } from "../../base/chars";
import { Edit, Fix } from "../edit";
import { continuation } from "./plain-scalar";
import { isInlineSpace, Reader } from "./reader";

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

/** Turns each tab that indents a line into two spaces, from the run of white space at `start` to the end. */
export function replaceTabs(reader: Reader, start: i32): Fix {
  const edits: Edit[] = [];
  for (let at = start; at < reader.end; at = reader.afterBreak(reader.lineEnd(at))) {
    const end = reader.afterInlineSpace(at);
    const run = reader.source.span(at, end);
    if (reader.source.find(at, end, Char.Tab) === end) continue;
    edits.push(new Edit(run, reader.endsLine(end) ? "" : run.raw.split("\t").join("  ")));
  }
  return new Fix("Indent with spaces", false, edits);
}
