import { Char } from "../base/chars";
import { Source, Span } from "../snapshot/source";
import { Document } from "./document";
import { Node } from "./node";
import { parseYaml } from "./yaml/parser";

const FENCE = "---";

/** The YAML block that begins a Markdown file. Offsets are those of the whole file. */
export class FrontMatter {
  constructor(
    /** The first line, without a byte-order mark or its line break. */
    readonly opening: Span,
    /** The closing line, without its line break. */
    readonly closing: Span | null,
    /** Empty if the block is not closed: Pi then takes the whole file as the body. */
    readonly document: Document,
  ) {}

  get hasBom(): bool {
    return this.opening.start > 0;
  }

  get closed(): bool {
    return this.closing !== null;
  }

  /** Just after the three closing dashes. */
  get bodyStart(): i32 {
    const closing = this.closing;
    return closing ? closing.start + FENCE.length : this.opening.start;
  }

  /** Whether both fences are there, with nothing else in their lines. */
  get exactFences(): bool {
    const closing = this.closing;
    return closing !== null && isExact(this.opening) && isExact(closing) && !this.hasLoneReturn;
  }

  /** Pi takes a carriage return alone for a line break, and a recipe's host does not. */
  get hasLoneReturn(): bool {
    const closing = this.closing;
    return closing !== null && loneReturns(closing.source, closing.end + 1).length > 0;
  }
}

function isExact(fence: Span): bool {
  return fence.end - fence.start === FENCE.length;
}

function breakFrom(source: Source, start: i32): i32 {
  return source.findAny(start, source.length, Char.LineFeed, Char.Return, Char.Return);
}

function loneReturns(source: Source, end: i32): i32[] {
  const offsets: i32[] = [];
  const limit = min(end, source.length);
  for (let at = source.find(0, limit, Char.Return); at < limit; at = source.find(at + 1, limit, Char.Return))
    if (source.at(at + 1) !== Char.LineFeed) offsets.push(at);
  return offsets;
}

/** As Pi finds it: the text begins with `---`, and the block ends at the next line that does. */
export function findFrontMatter(source: Source): FrontMatter | null {
  const start = source.bomLength;
  if (!source.has(start, FENCE)) return null;
  const opening = source.span(start, breakFrom(source, start));
  // Pi skips one character after the dashes, whatever it is.
  const dashesEnd = start + FENCE.length;
  const blockStart = source.has(dashesEnd, "\r\n") ? dashesEnd + 2 : source.nextCodePoint(dashesEnd);
  let last = opening.end;
  while (last < source.length && !source.has(last + 1, FENCE)) last = breakFrom(source, last + 1);
  if (last === source.length) return new FrontMatter(opening, null, new Document(source, blockStart));
  const blockEnd = source.has(last - 1, "\r\n") ? last - 1 : last;
  const closing = source.span(last + 1, breakFrom(source, last + 1));
  return new FrontMatter(opening, closing, parseBlock(source, min(blockStart, blockEnd), blockEnd));
}

/** Lone carriage returns are line feeds for as long as the parser looks, so that its spans are the file's own. */
function parseBlock(source: Source, start: i32, end: i32): Document {
  const returns = loneReturns(source, end);
  if (returns.length === 0) return parseYaml(source, start, end);
  // The table of lines is made on demand, and must be that of the true text.
  source.lineOf(0);
  setBytes(source, returns, Char.LineFeed);
  const document = parseYaml(source, start, end);
  decodeScalars(document.root);
  setBytes(source, returns, Char.Return);
  // Fixes go by lines, which this file does not have.
  if (document.fault) document.fault!.fix = null;
  return document;
}

function setBytes(source: Source, offsets: i32[], byte: i32): void {
  for (let i = 0; i < offsets.length; i++) store<u8>(source.addressOf(offsets[i]), <u8>byte);
}

function decodeScalars(node: Node): void {
  if (node.isString) node.decoded = node.text;
  for (let i = 0; i < node.items.length && !node.isAlias; i++) decodeScalars(node.items[i]);
}
