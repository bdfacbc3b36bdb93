import { findAny } from "../../base/bytes";
import { Char, isSpace } from "../../base/chars";
import { MAX_NESTING, MAX_VALUES } from "../../base/limits";
import { Source } from "../../snapshot/source";
import { Document, FaultKind, SyntaxFault } from "../document";
import { Kind, Node } from "../node";
import { Anchors } from "./anchors";

/** The `indent` at the end of the text and at a `---` or `...` line: it ends every collection. */
export const DOCUMENT_EDGE = -1;

export function isInlineSpace(char: i32): bool {
  return char === Char.Space || char === Char.Tab;
}

export function isSpaceOrEnd(char: i32): bool {
  return char <= Char.Space && (isSpace(char) || char === Char.End);
}

export function isOpener(char: i32): bool {
  return char === Char.OpenBracket || char === Char.OpenBrace;
}

export function isCloser(char: i32): bool {
  return char === Char.CloseBracket || char === Char.CloseBrace;
}

export function isFlowMark(char: i32): bool {
  return char === Char.Comma || isOpener(char) || isCloser(char);
}

/** The parser's place in the text, and all that it has gathered. It rests on a token or just after one. */
export class Reader {
  lineStart: i32 = 0;
  /** The spaces that begin this line. */
  indent: i32 = 0;
  /** Where the first token of this line is. */
  firstToken: i32 = 0;
  /** The indentation that a line needs to continue a scalar or a flow collection. */
  margin: i32 = 0;
  /** Open brackets and braces. */
  flowDepth: i32 = 0;
  depth: i32 = 0;
  valuesLeft: i32 = MAX_VALUES;
  anchors: Anchors | null = null;
  /** The prefixes that `%TAG` declared, by handle. */
  tagPrefixes: Map<string, string> | null = null;
  /** After `%YAML 1.1`. */
  isOlderVersion: bool = false;
  /** Stands in for every fault after the first. */
  private ignored: SyntaxFault | null = null;
  private readonly address: usize;

  constructor(
    readonly source: Source,
    readonly document: Document,
    public at: i32,
    readonly end: i32,
  ) {
    this.address = source.address;
  }

  @inline
  byte(offset: i32): i32 {
    return <u32>offset < <u32>this.end ? <i32>load<u8>(this.address + <usize>offset) : Char.End;
  }

  @inline
  get char(): i32 {
    return this.byte(this.at);
  }

  @inline
  get atLineStart(): bool {
    return this.at === this.firstToken;
  }

  /** The tab that follows this line's indentation, or -1. */
  @inline
  get leadingTab(): i32 {
    const afterSpaces = this.lineStart + this.indent;
    return this.indent >= 0 && this.firstToken > afterSpaces ? afterSpaces : -1;
  }

  @inline
  get failed(): bool {
    return this.document.fault !== null;
  }

  /** Whether `-`, `?` or `:` stands here as a mark, and not as the start of a word. */
  @inline
  atMark(mark: i32): bool {
    return this.char === mark && this.endsMark();
  }

  private endsMark(): bool {
    const next = this.byte(this.at + 1);
    return isSpaceOrEnd(next) || (this.flowDepth > 0 && isFlowMark(next));
  }

  /** A carriage return alone is not a line break. */
  @inline
  isBreak(offset: i32): bool {
    const char = this.byte(offset);
    return char === Char.LineFeed || (char === Char.Return && this.byte(offset + 1) === Char.LineFeed);
  }

  endsLine(offset: i32): bool {
    return offset >= this.end || this.isBreak(offset);
  }

  /** Whether `---` or `...` stands at the start of this line. */
  isDocumentMarker(line: i32): bool {
    const char = this.byte(line);
    if (char !== Char.Minus && char !== Char.Dot) return false;
    return this.byte(line + 1) === char && this.byte(line + 2) === char && isSpaceOrEnd(this.byte(line + 3));
  }

  /** The offset of the first of three bytes, or the end. */
  @inline
  find(offset: i32, a: i32, b: i32, c: i32): i32 {
    return <i32>(findAny(this.address + <usize>offset, this.address + <usize>this.end, a, b, c) - this.address);
  }

  afterSpaces(offset: i32): i32 {
    let at = offset;
    while (this.byte(at) === Char.Space) at++;
    return at;
  }

  afterInlineSpace(offset: i32): i32 {
    let at = offset;
    for (let char = this.byte(at); char === Char.Space || char === Char.Tab; ) char = this.byte(++at);
    return at;
  }

  /** Steps back over spaces and tabs, but not past `start`. */
  trimEnd(start: i32, end: i32): i32 {
    let at = end;
    while (at > start && isInlineSpace(this.byte(at - 1))) at--;
    return at;
  }

  /** Where the line's text ends, before its CR or LF. */
  lineEnd(offset: i32): i32 {
    const feed = this.find(offset, Char.LineFeed, Char.LineFeed, Char.LineFeed);
    return feed > offset && this.isBreak(feed - 1) ? feed - 1 : feed;
  }

  /** The start of the line after a line's end. */
  afterBreak(offset: i32): i32 {
    return min(this.end, offset + (this.byte(offset) === Char.Return ? 2 : 1));
  }

  /** Whether a scalar may go on in this line, which is empty or indented enough. */
  continuesScalar(line: i32): bool {
    if (this.margin === 0) return !this.isDocumentMarker(line);
    const text = this.afterSpaces(line);
    return text - line >= this.margin || this.isBreak(text);
  }

  /** Moves to the first token at or after the start of a line. */
  enterLine(start: i32): void {
    let line = start;
    while (true) {
      const text = this.afterSpaces(line);
      this.lineStart = line;
      this.indent = text - line;
      // The host lets even a comment lower the margin, unless a space follows its "#".
      if (this.indent < this.margin && this.flowDepth === 0 && !isSpaceOrEnd(this.byte(text + 1))) {
        this.margin = this.indent;
      }
      this.at = text;
      if (this.char > Char.Hash) break;
      this.at = this.afterInlineSpace(text);
      if (this.char === Char.Hash) this.comment();
      if (!this.isBreak(this.at)) break;
      line = this.afterBreak(this.at);
    }
    this.firstToken = this.at;
    if (this.at === this.end || this.isDocumentMarker(line)) this.indent = DOCUMENT_EDGE;
  }

  /** Moves over white space and comments to the next token. */
  skip(): void {
    if (this.atLineStart) return;
    let char = this.char;
    if (char === Char.Space) char = this.byte(++this.at);
    if (char > Char.Hash) return;
    if (char === Char.LineFeed) this.enterLine(this.at + 1);
    else {
      this.skipInLine();
      if (this.endsLine(this.at)) this.enterLine(this.afterBreak(this.at));
    }
  }

  skipInLine(): void {
    this.at = this.afterInlineSpace(this.at);
    if (this.char !== Char.Hash) return;
    if (!isInlineSpace(this.byte(this.at - 1))) {
      this.fail(this.at, this.at + 1, 'a comment needs a space before its "#"', "add the space");
    }
    this.comment();
  }

  /** Gives up on the rest of this line. */
  dropLine(): void {
    this.enterLine(this.afterBreak(this.lineEnd(this.at)));
  }

  private comment(): void {
    const start = this.at;
    this.at = this.lineEnd(start);
    this.document.comments.push(this.source.span(start, this.at));
    this.count(start);
  }

  @inline
  node(kind: Kind, start: i32, end: i32): Node {
    return new Node(this.source, kind, start, end);
  }

  /** Adds an item or an entry, and stretches the collection over it. */
  append(collection: Node, key: Node | null, value: Node): void {
    collection.append(key, value);
    collection.end = value.end;
    collection.textEnd = value.end;
    this.count(value.start);
  }

  /** Charges something that takes memory to the limit on values. */
  @inline
  count(offset: i32): void {
    if (--this.valuesLeft <= 0) this.giveUp(FaultKind.TooMany, offset);
  }

  /** Starts a collection; whoever ends it lowers `depth` again. */
  open(kind: Kind, start: i32): Node {
    if (++this.depth > MAX_NESTING) this.giveUp(FaultKind.TooDeep, start);
    return this.node(kind, start, start);
  }

  /** Stops at a limit. The rest of the text is not read. */
  giveUp(kind: FaultKind, offset: i32): void {
    this.failAt(offset, "", "").kind = kind;
    this.enterLine(this.end);
  }

  /** Keeps the first fault only: later ones are mostly its echoes. */
  fail(start: i32, end: i32, message: string, help: string): SyntaxFault {
    const ignored = this.ignored;
    if (ignored && this.failed) return ignored;
    const fault = new SyntaxFault(this.source.span(min(start, this.end), min(end, this.end)), message, help);
    if (this.failed) this.ignored = fault;
    else this.document.fault = fault;
    return fault;
  }

  failAt(offset: i32, message: string, help: string): SyntaxFault {
    return this.fail(offset, this.source.nextCodePoint(offset), message, help);
  }

  warn(start: i32, end: i32, message: string, help: string): void {
    this.document.oddities.push(new SyntaxFault(this.source.span(start, end), message, help));
  }
}
