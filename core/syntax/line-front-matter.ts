// Front matter as brl-subagent reads it: line by line, and not as YAML.

import { Char, isSpace, isWordChar } from "../base/chars";
import { valueIn } from "../base/maps";
import { Source, Span } from "../snapshot/source";

export class LineField {
  /** The items of a list, which an empty value opens; quotes stay on them. */
  readonly items: Span[] = [];
  /** The first item that was meant for this list and is lost: it is not indented, or a line before it closed the list. */
  lostItem: Span | null = null;
  /** An earlier field of the same key, which this one overwrites. */
  overwritten: LineField | null = null;

  constructor(
    readonly key: Span,
    readonly value: Span,
  ) {}

  get isList(): bool {
    return this.value.start === this.value.end;
  }

  /** The value with one quote stripped from each end. */
  get text(): string {
    return unquoted(this.value).raw;
  }
}

export function isQuote(char: i32): bool {
  return char === Char.DoubleQuote || char === Char.SingleQuote;
}

/** Either quote may be missing, as in the items of a list that is quoted as a whole. */
export function unquoted(span: Span): Span {
  const start = span.start + i32(isQuote(span.source.at(span.start)));
  return span.source.span(start, max(start, span.end - i32(isQuote(span.source.at(span.end - 1)))));
}

export class LineFrontMatter {
  readonly fields: Map<string, LineField> = new Map<string, LineField>();
  bodyStart: i32 = 0;

  get(key: string): LineField | null {
    return valueIn(this.fields, key);
  }
}

export function trimmed(source: Source, from: i32, to: i32): Span {
  const span = source.span(from, to);
  while (span.start < span.end && isSpace(source.at(span.start))) span.start++;
  while (span.start < span.end && isSpace(source.at(span.end - 1))) span.end--;
  return span;
}

/** Null unless both fences are exactly `---` and a line feed. */
export function readLineFrontMatter(source: Source): LineFrontMatter | null {
  if (!source.has(0, "---\n")) return null;
  const read = new LineFrontMatter();
  let list: LineField | null = null;
  let isOpen = false;
  for (let start = 4; start < source.length; start = source.nextLine(start)) {
    if (source.has(start, "---\n")) {
      read.bodyStart = start + 4;
      return read;
    }
    const line = trimmed(source, start, source.lineEnd(start));
    let keyEnd = start;
    while (isWordChar(source.at(keyEnd))) keyEnd++;
    if (keyEnd > start && source.at(keyEnd) === Char.Colon) {
      const field = new LineField(source.span(start, keyEnd), trimmed(source, keyEnd + 1, line.end));
      field.overwritten = read.get(field.key.raw);
      read.fields.set(field.key.raw, field);
      list = field.isList ? field : null;
      isOpen = true;
    } else if (list && source.has(line.start, "- ")) {
      isOpen = isOpen && line.start > start;
      if (isOpen) list.items.push(trimmed(source, line.start + 2, line.end));
      else if (!list.lostItem) list.lostItem = line;
    } else isOpen = false;
  }
  return null;
}
