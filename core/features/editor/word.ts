import { Char, isSpace } from "../../base/chars";
import { isOneOf } from "../../base/strings";
import { Source, Span } from "../../snapshot/source";

function isWordPart(char: i32): bool {
  return char > Char.Space && !isOneOf(char, "\"'#,:[]{}");
}

/** What is being typed at an offset, with its quotes. Only its line is read, since the file may not parse. */
export function wordAt(source: Source, offset: i32): Span {
  const lineStart = max(source.lineStart(offset), min(offset, source.bomLength));
  let start = lineStart;
  let quote = Char.End;
  for (let at = lineStart; at < offset; at++) {
    const char = source.at(at);
    if (quote !== Char.End) {
      if (char === Char.Backslash && quote === Char.DoubleQuote) at++;
      else if (char === quote) quote = Char.End;
    } else if (at === start && (char === Char.DoubleQuote || char === Char.SingleQuote)) quote = char;
    else if (!isWordPart(char)) start = at + 1;
  }
  let end = offset;
  while (isWordPart(source.at(end))) end++;
  if (quote === Char.End) return source.span(start, end);
  // The next quote may as well open the next string.
  const closing = source.find(offset, source.lineEnd(offset), quote);
  const after = source.at(closing + 1);
  const isClosed = source.at(closing) === quote && (after === Char.End || isSpace(after) || isOneOf(after, ",:]}"));
  return source.span(start, isClosed ? closing + 1 : end);
}
