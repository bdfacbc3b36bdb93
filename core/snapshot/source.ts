import { ByteBuffer } from "../base/byte-buffer";
import { addLineStarts, findAny, findByte, findBytes, spells } from "../base/bytes";
import { Char } from "../base/chars";
import { countCodePoints, decodeUtf8, isUtf8, skipCodePoints } from "../base/utf8";
import { compareText } from "./paths";

export const REPLACEMENT_BYTES = "\xef\xbf\xbd";

/** One file's UTF-8 text. Offsets count bytes; only LF ends a line. */
export class Source {
  /** What a parser made of this text, and which parser. See syntax/parsed.ts. */
  parsed: Object | null = null;
  parser: i32 = 0;
  /** An operation has changed this text, or made it, so all of it may be shown in a patch. */
  isRewritten: bool = false;
  // -1 until it is looked for.
  private firstDamage: i32 = -1;
  private lineStarts: i32[] | null = null;
  // The last column asked for: many diagnostics on one long line then cost one pass over it.
  private knownOffset: i32 = 0;
  private knownColumn: i32 = 1;

  constructor(
    readonly path: string,
    readonly address: usize,
    readonly length: i32,
  ) {}

  static of(path: string, text: string): Source {
    const buffer = new ByteBuffer(text.length + 8);
    buffer.text(text);
    return new Source(path, buffer.start, buffer.length);
  }

  /** The byte at an offset, or `Char.End` outside the file. */
  at(offset: i32): i32 {
    return <u32>offset < <u32>this.length ? <i32>load<u8>(this.address + <usize>offset) : Char.End;
  }

  /** An offset outside the file gives the address of its nearer end, so no scan can leave it. */
  addressOf(offset: i32): usize {
    return this.address + <usize>max(0, min(offset, this.length));
  }

  slice(start: i32, end: i32): string {
    return end <= start ? "" : decodeUtf8(this.addressOf(start), this.addressOf(end));
  }

  get text(): string {
    return this.slice(0, this.length);
  }

  /** Whether an ASCII word stands at an offset. */
  has(offset: i32, word: string): bool {
    return spells(this.addressOf(offset), this.addressOf(this.length), word);
  }

  /** The offset of the first of three bytes in a range, or its end. */
  findAny(start: i32, end: i32, a: i32, b: i32, c: i32): i32 {
    const first = this.addressOf(start);
    const last = this.addressOf(end);
    return <i32>inline.always(findAny(first, last, a, b, c)) - <i32>this.address;
  }

  find(start: i32, end: i32, byte: i32): i32 {
    return <i32>(findByte(this.addressOf(start), this.addressOf(end), byte) - this.address);
  }

  /** The offset of a word's next occurrence, or the length. Each of the word's characters stands for a byte. */
  search(from: i32, word: string): i32 {
    return <i32>(findBytes(this.addressOf(from), this.addressOf(this.length), word) - this.address);
  }

  get isUtf8(): bool {
    return isUtf8(this.address, this.addressOf(this.length));
  }

  /** The offset of the next U+FFFD, which is what decoding makes of bytes that are not UTF-8; or the length. */
  findDamage(start: i32): i32 {
    return this.search(start, REPLACEMENT_BYTES);
  }

  /** Writing this text back would not give the bytes that it was read from. */
  get isDamaged(): bool {
    if (this.firstDamage < 0) this.firstDamage = this.findDamage(0);
    return this.firstDamage < this.length;
  }

  /** UTF-16 that was decoded as UTF-8 has a zero in every other byte, after the two U+FFFD of any byte-order mark. */
  get looksLikeUtf16(): bool {
    if (this.at(0) === 0 || this.at(1) === 0) return true;
    const hasMark = this.has(0, REPLACEMENT_BYTES) && this.has(3, REPLACEMENT_BYTES);
    return hasMark && this.find(0, this.length, 0) < this.length;
  }

  /** 3 after a byte-order mark, else 0. */
  get bomLength(): i32 {
    return this.at(0) === 0xef && this.at(1) === 0xbb && this.at(2) === 0xbf ? 3 : 0;
  }

  /** The line break that an edit to this file should use. */
  get newline(): string {
    return this.at(this.find(0, this.length, Char.LineFeed) - 1) === Char.Return ? "\r\n" : "\n";
  }

  lineStart(offset: i32): i32 {
    return this.lines()[this.lineOf(offset) - 1];
  }

  /** Where the line's text ends, before its CR or LF. */
  lineEnd(offset: i32): i32 {
    const feed = this.nextLine(offset) - 1;
    if (this.at(feed) !== Char.LineFeed || feed < offset) return this.length;
    return feed > offset && this.at(feed - 1) === Char.Return ? feed - 1 : feed;
  }

  /** The start of the following line, or the end of the file. */
  nextLine(offset: i32): i32 {
    const line = this.lineOf(offset);
    return line < this.lines().length ? this.lines()[line] : this.length;
  }

  /** The offset after the spaces and tabs at `offset`. */
  afterInlineSpace(offset: i32): i32 {
    let at = offset;
    while (this.at(at) === Char.Space || this.at(at) === Char.Tab) at++;
    return at;
  }

  /** The offset after the code point at `offset`. */
  nextCodePoint(offset: i32): i32 {
    return <i32>(skipCodePoints(this.addressOf(offset), this.addressOf(this.length), 1) - this.address);
  }

  /** 1-based. */
  lineOf(offset: i32): i32 {
    const starts = this.lines();
    let low = 1;
    let high = starts.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** 1-based, in code points. */
  columnOf(offset: i32): i32 {
    const start = this.lineStart(offset);
    const known = this.knownOffset;
    if (known < start || known - offset > offset - start || this.lineStart(known) !== start) {
      this.knownColumn = 1 + countCodePoints(this.addressOf(start), this.addressOf(offset));
    } else {
      const between = countCodePoints(this.addressOf(min(known, offset)), this.addressOf(max(known, offset)));
      this.knownColumn += known < offset ? between : -between;
    }
    this.knownOffset = offset;
    return this.knownColumn;
  }

  /** The reverse of `lineOf` and `columnOf`; a position past the end of its line means that end. */
  offsetOf(line: i32, column: i32): i32 {
    if (line > this.lines().length) return this.length;
    const start = this.lines()[max(line, 1) - 1];
    return <i32>(skipCodePoints(this.addressOf(start), this.addressOf(this.lineEnd(start)), column - 1) - this.address);
  }

  span(start: i32, end: i32): Span {
    return new Span(this, start, end);
  }

  private lines(): i32[] {
    const known = this.lineStarts;
    if (known) return known;
    const starts: i32[] = [0];
    addLineStarts(starts, this.address, this.addressOf(this.length));
    this.lineStarts = starts;
    return starts;
  }
}

/** A stretch of a file, end exclusive. */
export class Span {
  constructor(
    public source: Source,
    public start: i32,
    public end: i32,
  ) {}

  /** A file or folder as a whole, which need not exist. */
  static ofPath(path: string): Span {
    return new Span(new Source(path, 0, 0), -1, -1);
  }

  get hasPosition(): bool {
    return this.start >= 0;
  }

  /** The text as written. */
  get raw(): string {
    return this.source.slice(this.start, this.end);
  }

  /** Either end counts, as it does for a caret. */
  touches(offset: i32): bool {
    return this.start <= offset && offset <= this.end;
  }

  overlaps(other: Span): bool {
    return this.source === other.source && this.start < other.end && other.start < this.end;
  }
}

export function compareSpans(a: Span, b: Span): i32 {
  const byPath = a.source === b.source ? 0 : compareText(a.source.path, b.source.path);
  return byPath !== 0 ? byPath : a.start - b.start;
}
