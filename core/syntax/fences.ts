// Finds Markdown's fenced code blocks and paragraphs by CommonMark's rules, inside lists and quotes too.

import { Char, isDigit } from "../base/chars";
import { MAX_NESTING } from "../base/limits";
import { Source, Span } from "../snapshot/source";

/** In the stack of containers, a list item is the width of its marker. */
const QUOTE = 0;
const CODE_INDENT = 4;
const TAB_STOP = 4;

export class Fence {
  constructor(
    /** The opening line, from its first backtick or tilde. */
    readonly opening: Span,
    /** The first word after the fence. */
    readonly language: string,
  ) {}
}

class Blocks {
  readonly fences: Fence[] = [];
  /** Lines after the first keep their quote marks and indentation. */
  readonly paragraphs: Span[] = [];
}

export function readBlocks(source: Source, start: i32): Blocks {
  const reader = new BlockReader(source);
  for (let at = start; at < source.length; ) {
    const end = source.findAny(at, source.length, Char.LineFeed, Char.Return, Char.Return);
    reader.line(at, end);
    at = end + (source.has(end, "\r\n") ? 2 : 1);
  }
  return reader.blocks;
}

const enum Leaf {
  None,
  Paragraph,
  Fenced,
  Comment,
}

class BlockReader {
  readonly blocks: Blocks = new Blocks();
  private readonly containers: i32[] = [];
  private leaf: Leaf = Leaf.None;
  private fenceChar: i32 = 0;
  private fenceLength: i32 = 0;
  /** The innermost list item has had nothing in it yet, so a blank line ends it. */
  private isItemEmpty: bool = false;
  /** The next byte that is not white space, its column, and the column up to which containers have taken the line. */
  private at: i32 = 0;
  private column: i32 = 0;
  private taken: i32 = 0;
  private end: i32 = 0;

  constructor(private readonly source: Source) {}

  private get indent(): i32 {
    return this.column - this.taken;
  }

  private get isBlank(): bool {
    return this.at >= this.end;
  }

  /** Passes a marker of that many bytes, and the white space after it. */
  private advance(length: i32): void {
    this.at += length;
    this.column += length;
    this.taken = this.column;
    for (; !this.isBlank && this.isGap(this.at); this.at++) {
      this.column += this.source.at(this.at) === Char.Tab ? TAB_STOP - (this.column % TAB_STOP) : 1;
    }
  }

  private isGap(offset: i32): bool {
    return offset >= this.end || this.source.at(offset) === Char.Space || this.source.at(offset) === Char.Tab;
  }

  private runOf(char: i32): i32 {
    let length = 0;
    while (this.at + length < this.end && this.source.at(this.at + length) === char) length++;
    return length;
  }

  /** How often a character stands in the rest of the line, or -1 if anything but white space stands beside it. */
  private countAlone(char: i32, from: i32): i32 {
    let count = 0;
    for (let at = from; at < this.end; at++) {
      if (this.source.at(at) === char) count++;
      else if (!this.isGap(at)) return -1;
    }
    return count;
  }

  line(start: i32, end: i32): void {
    this.at = start;
    this.end = end;
    this.column = 0;
    this.advance(0);
    let matched = 0;
    while (matched < this.containers.length && this.continues(matched)) matched++;
    this.isItemEmpty = false;
    const isInside = matched === this.containers.length;
    if (isInside && this.leaf === Leaf.Fenced) this.closeFence();
    else if (isInside && this.leaf === Leaf.Comment) this.closeComment();
    else this.openBlocks(matched, this.leaf === Leaf.Paragraph);
  }

  private continues(index: i32): bool {
    const width = this.containers[index];
    if (width === QUOTE) return this.takeQuote();
    if (this.isBlank) return !this.isItemEmpty || index < this.containers.length - 1;
    if (this.indent < width) return false;
    this.taken += width;
    return true;
  }

  private takeQuote(): bool {
    if (this.isBlank || this.indent >= CODE_INDENT || this.source.at(this.at) !== Char.Greater) return false;
    this.advance(1);
    if (this.indent > 0) this.taken++;
    return true;
  }

  private closeFence(): void {
    const length = this.indent < CODE_INDENT ? this.runOf(this.fenceChar) : 0;
    if (length >= this.fenceLength && this.countAlone(Char.End, this.at + length) === 0) this.leaf = Leaf.None;
  }

  private closeComment(): void {
    if (this.source.slice(this.at, this.end).includes("-->")) this.leaf = Leaf.None;
  }

  private openBlocks(matched: i32, afterParagraph: bool): void {
    let depth = matched;
    let mayContinue = afterParagraph;
    while (!this.isBlank && this.indent < CODE_INDENT && depth < MAX_NESTING) {
      const interrupts = mayContinue && matched === this.containers.length;
      if (this.isRuleOrHeading(interrupts)) this.leaf = Leaf.None;
      else if (!this.openFence() && !this.openComment()) {
        const width = this.takeQuote() ? QUOTE : this.takeItem(interrupts);
        if (width < 0) break;
        this.containers.length = depth++;
        this.containers.push(width);
        this.isItemEmpty = width !== QUOTE && this.isBlank;
        mayContinue = false;
        continue;
      }
      this.containers.length = depth;
      return;
    }
    // A paragraph runs on even where its containers' markers are left out.
    const paragraphs = this.blocks.paragraphs;
    if (mayContinue && !this.isBlank) {
      paragraphs[paragraphs.length - 1].end = this.end;
      return;
    }
    this.containers.length = depth;
    this.leaf = this.isBlank || this.indent >= CODE_INDENT ? Leaf.None : Leaf.Paragraph;
    if (this.leaf === Leaf.Paragraph) paragraphs.push(this.source.span(this.at, this.end));
  }

  private isRuleOrHeading(underParagraph: bool): bool {
    const char = this.source.at(this.at);
    const run = this.runOf(char);
    if (char === Char.Hash) return run <= 6 && this.isGap(this.at + run);
    const isUnderline = underParagraph && (char === Char.Equals || char === Char.Minus);
    if (isUnderline && this.countAlone(Char.End, this.at + run) === 0) return true;
    return (
      (char === Char.Minus || char === Char.Star || char === Char.Underscore) && this.countAlone(char, this.at) >= 3
    );
  }

  private openFence(): bool {
    const source = this.source;
    const char = source.at(this.at);
    const length = char === Char.Backtick || char === Char.Tilde ? this.runOf(char) : 0;
    if (length < 3 || (char === Char.Backtick && source.find(this.at + length, this.end, char) < this.end))
      return false;
    const opening = source.span(this.at, this.end);
    this.advance(length);
    this.blocks.fences.push(
      new Fence(opening, source.slice(this.at, source.findAny(this.at, this.end, Char.Space, Char.Tab, Char.Tab))),
    );
    this.leaf = Leaf.Fenced;
    this.fenceChar = char;
    this.fenceLength = length;
    return true;
  }

  private openComment(): bool {
    if (!this.source.has(this.at, "<!--")) return false;
    this.leaf = Leaf.Comment;
    this.closeComment();
    return true;
  }

  /** The width of the list item that starts here, or -1. */
  private takeItem(interrupts: bool): i32 {
    const source = this.source;
    let digits = 0;
    while (digits < 9 && isDigit(source.at(this.at + digits))) digits++;
    const char = source.at(this.at + digits);
    const isMarker =
      digits > 0
        ? char === Char.Dot || char === Char.CloseParen
        : char === Char.Minus || char === Char.Plus || char === Char.Star;
    if (!isMarker || !this.isGap(this.at + digits + 1)) return -1;
    const isEmpty = this.countAlone(Char.End, this.at + digits + 1) === 0;
    if (interrupts && (isEmpty || (digits > 0 && parseInt(source.slice(this.at, this.at + digits), 10) !== 1)))
      return -1;
    const outer = this.taken;
    this.advance(digits + 1);
    this.taken += isEmpty || this.indent > CODE_INDENT ? 1 : this.indent;
    return this.taken - outer;
  }
}
