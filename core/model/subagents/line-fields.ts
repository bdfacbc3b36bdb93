// Front matter as pi-subagents reads it: line by line, with every value a string.

import { Char, isSpace } from "../../base/chars";
import { isTokenChar } from "../../base/credential-looks";
import { Source, Span } from "../../snapshot/source";
import { FrontMatter } from "../../syntax/front-matter";
import { trimmed, unquoted } from "../../syntax/line-front-matter";

const BLOCK_HEADERS = ["", ">", ">-", "|", "|-"];

export class LineValue {
  /** The rest of the key's line, or the indented lines below it. None is blank. */
  readonly lines: Span[] = [];
  /** An item of a list that was meant for this key, and is not indented. */
  lostItem: Span | null = null;

  constructor(readonly key: Span) {}

  get text(): string {
    return this.lines.length > 0 ? unquoted(this.lines[0]).raw : "";
  }

  /** Commas and lines both separate items. Only an item after "-" can have a comment. */
  get items(): Span[] {
    const items: Span[] = [];
    for (let i = 0; i < this.lines.length; i++) {
      const source = this.lines[i].source;
      let line = this.lines[i];
      if (source.has(line.start, "- ")) line = withoutComment(trimmed(source, line.start + 1, line.end));
      for (let start = line.start; start < line.end; ) {
        const comma = source.find(start, line.end, Char.Comma);
        const item = unquoted(trimmed(source, start, min(comma, line.end)));
        if (item.start < item.end) items.push(item);
        start = comma + 1;
      }
    }
    return items;
  }
}

function withoutComment(item: Span): Span {
  for (let at = item.start; at < item.end; at++)
    if (item.source.at(at) === Char.Hash && isSpace(item.source.at(at - 1)))
      return trimmed(item.source, item.start, at);
  return item;
}

/** Of front matter that is closed. */
export function readLineFields(source: Source, frontMatter: FrontMatter): Map<string, LineValue> {
  const fields = new Map<string, LineValue>();
  let block: LineValue | null = null;
  for (let start = source.nextLine(0); start < frontMatter.closing!.start; start = source.nextLine(start)) {
    const line = trimmed(source, start, source.lineEnd(start));
    if (line.start === line.end || source.at(line.start) === Char.Hash) continue;
    if (block && line.start > start) {
      block.lines.push(line);
      continue;
    }
    if (block && block.lines.length === 0 && source.has(start, "- ")) block.lostItem = line;
    block = null;
    let keyEnd = start;
    while (isTokenChar(source.at(keyEnd))) keyEnd++;
    if (keyEnd === start || source.at(keyEnd) !== Char.Colon) continue;
    const field = new LineValue(source.span(start, keyEnd));
    const value = trimmed(source, keyEnd + 1, line.end);
    fields.set(field.key.raw, field);
    if (BLOCK_HEADERS.includes(value.raw)) block = field;
    else field.lines.push(value);
  }
  return fields;
}
