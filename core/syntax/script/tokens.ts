import { ByteBuffer } from "../../base/byte-buffer";
import { areSameBytes } from "../../base/bytes";
import { Char, code } from "../../base/chars";
import { Source, Span } from "../../snapshot/source";
import { appendUnicodeEscape, readHex, shortEscape } from "../json-string";
import { Token } from "./kinds";

/** The parent of a token that no bracket encloses. */
export const TOP = -1;
/** No token. */
export const NOWHERE = -2;
/** How many tokens a search for the end of a type passes before it gives up, which keeps all work linear. */
export const MAX_LOOKAHEAD = 64;

/** A power of two. Names are sorted into these by their hashes. */
export const BUCKETS = 1024;

const enum Field {
  Kind,
  Start,
  End,
  /** A bracket's partner, or a word's hash. */
  Link,
  Parent,
  /** For a name that follows no dot: the one before it in its bucket. */
  Previous,
  Count,
}

const GROWTH = 1024 * Field.Count;

/** Bits beside a token's kind. */
const enum Mark {
  StartsLine = 0x100,
  InImport = 0x200,
}

/** One module's tokens, addressed by index. The storage serves one module after another. */
export class Tokens {
  source: Source = new Source("", 0, 0);
  count: i32 = 0;
  private fields: StaticArray<i32> = new StaticArray<i32>(0);
  private readonly buckets: StaticArray<i32> = new StaticArray<i32>(BUCKETS);

  reset(source: Source): void {
    this.source = source;
    this.count = 0;
    memory.fill(changetype<usize>(this.buckets), 0xff, BUCKETS << 2);
  }

  /** Makes room for that many more. */
  reserve(more: i32): void {
    const length = (this.count + more) * Field.Count;
    if (length <= this.fields.length) return;
    // Nothing else is allocated while a module is split, so this mostly grows in place.
    this.fields = changetype<StaticArray<i32>>(__renew(changetype<usize>(this.fields), usize(length + GROWTH) << 2));
  }

  private addressOf(index: i32): usize {
    return changetype<usize>(this.fields) + ((<usize>(index * Field.Count)) << 2);
  }

  /** There must be room for it. */
  @inline
  push(kind: Token, start: i32, end: i32, link: i32, parent: i32, startsLine: bool): void {
    const token = this.addressOf(this.count++);
    store<i32>(token, kind | (i32(startsLine) * Mark.StartsLine), Field.Kind << 2);
    store<i32>(token, start, Field.Start << 2);
    store<i32>(token, end, Field.End << 2);
    store<i32>(token, link, Field.Link << 2);
    store<i32>(token, parent, Field.Parent << 2);
  }

  /** Enters the last token in the bucket of its hash. */
  @inline
  listName(hash: i32): void {
    const last = changetype<usize>(this.buckets) + (usize(hash & (BUCKETS - 1)) << 2);
    store<i32>(this.addressOf(this.count - 1), load<i32>(last), Field.Previous << 2);
    store<i32>(last, this.count - 1);
  }

  /** The last name in a bucket; negative if there is none. */
  lastIn(bucket: i32): i32 {
    return this.buckets[bucket];
  }

  previousInBucket(name: i32): i32 {
    return this.field(name, Field.Previous);
  }

  setPartner(opener: i32, closer: i32): void {
    store<i32>(this.addressOf(opener), closer, Field.Link << 2);
  }

  /** Says that these tokens are an import declaration, where names are not uses. */
  markImport(first: i32, last: i32): void {
    for (let at = first; at <= last; at++) this.fields[at * Field.Count + Field.Kind] |= Mark.InImport;
  }

  isInImport(index: i32): bool {
    return (this.field(index, Field.Kind) & Mark.InImport) !== 0;
  }

  private field(index: i32, field: Field): i32 {
    return <u32>index < <u32>this.count ? load<i32>(this.addressOf(index) + ((<usize>field) << 2)) : 0;
  }

  kind(index: i32): i32 {
    return this.field(index, Field.Kind) & 0xff;
  }

  startsLine(index: i32): bool {
    return (this.field(index, Field.Kind) & Mark.StartsLine) !== 0;
  }

  start(index: i32): i32 {
    return this.field(index, Field.Start);
  }

  end(index: i32): i32 {
    return this.field(index, Field.End);
  }

  partner(bracket: i32): i32 {
    return this.field(bracket, Field.Link);
  }

  hash(word: i32): i32 {
    return this.field(word, Field.Link);
  }

  /** The opening bracket around a token, or `TOP`. */
  parent(index: i32): i32 {
    return this.field(index, Field.Parent);
  }

  /** The first token from this one on whose kind is in a set, or `count`. */
  next(from: i32, kinds: StaticArray<bool>): i32 {
    let at = from;
    for (let token = this.addressOf(at); at < this.count && !unchecked(kinds[load<u8>(token)]); at++)
      token += Field.Count << 2;
    return at;
  }

  /** The next token at the same depth. */
  after(index: i32): i32 {
    const kind = this.kind(index);
    const opens =
      kind === Char.OpenParen || kind === Char.OpenBrace || kind === Char.OpenBracket || kind === Token.TemplateHead;
    return (opens ? this.partner(index) : index) + 1;
  }

  isName(index: i32): bool {
    return this.kind(index) >= Token.Name;
  }

  isMember(index: i32): bool {
    return this.kind(index - 1) === Char.Dot;
  }

  /** `?.` */
  isOptionalDot(index: i32): bool {
    return this.kind(index) === Char.Dot && this.end(index) - this.start(index) === 2;
  }

  /** Where the next item of a list in brackets begins, or `NOWHERE`. */
  nextItem(item: i32): i32 {
    // In an empty list, the closing bracket stands where the first item would.
    const close = this.after(item - 1) === item + 1 ? item : this.partner(this.parent(item));
    let at = item;
    while (at < close && this.kind(at) !== Char.Comma) at = this.after(at);
    return at + 1 < close ? at + 1 : NOWHERE;
  }

  /** Whether a token is this word, bare or in quotes. */
  is(index: i32, word: string): bool {
    const quotes = i32(this.kind(index) === Token.Text);
    const start = this.start(index) + quotes;
    return this.end(index) - quotes - start === word.length && this.source.has(start, word);
  }

  isSameWord(a: i32, b: i32): bool {
    const length = this.end(a) - this.start(a);
    if (length !== this.end(b) - this.start(b)) return false;
    return areSameBytes(this.source.addressOf(this.start(a)), this.source.addressOf(this.start(b)), length);
  }

  /** Whether an expression can end with this token. */
  endsValue(index: i32): bool {
    const kind = this.kind(index);
    if (kind >= Token.Constant || kind === Char.CloseParen || kind === Char.CloseBracket) return true;
    return kind === Token.Text || kind === Token.Literal || kind === Token.TemplateTail || kind === Token.Postfix;
  }

  /** For a word: whether a statement begins with it that is no branch of an `if` or body of a loop. */
  startsStatement(index: i32): bool {
    const before = this.kind(index - 1);
    if (index === 0 || before === Char.Semicolon || before === Char.OpenBrace || before === Char.CloseBrace)
      return true;
    return this.startsLine(index) && this.endsValue(index - 1);
  }

  /** Whether the expression before this token is complete, so that nothing but a cast can follow. */
  endsExpression(index: i32): bool {
    const kind = this.kind(index);
    if (kind === Token.None || kind === Token.Cast || kind === Char.Comma || kind === Char.Semicolon) return true;
    return kind === Char.CloseParen || kind === Char.CloseBrace || kind === Char.CloseBracket
      ? true
      : kind > Token.Prefix && this.startsLine(index);
  }

  /** The `(` of a call to the name at `index`, past any type arguments; or `NOWHERE`. */
  callOf(index: i32): i32 {
    let at = index + 1;
    if (this.kind(at) === Char.Dot) at++;
    for (let depth = 0, steps = 0; depth > 0 || this.kind(at) === Char.Less; at = this.after(at)) {
      if (++steps > MAX_LOOKAHEAD) return NOWHERE;
      depth += i32(this.kind(at) === Char.Less) - i32(this.kind(at) === Char.Greater);
    }
    return this.kind(at) === Char.OpenParen ? at : NOWHERE;
  }

  /** The last name of `a.b.c`, from its first. */
  lastMember(index: i32): i32 {
    let at = index;
    while (this.kind(at + 1) === Char.Dot && this.isName(at + 2)) at += 2;
    return at;
  }

  /** The first name of `a.b.c`, from its last. */
  firstMember(index: i32): i32 {
    let at = index;
    for (let steps = 0; steps < MAX_LOOKAHEAD && this.isMember(at) && this.isName(at - 2); steps++) at -= 2;
    return at;
  }

  span(first: i32, last: i32 = first): Span {
    return this.source.span(this.start(first), this.end(last));
  }

  /** A word as written, or what stands between a string's quotes with its escapes applied. */
  text(index: i32): string {
    const source = this.source;
    if (this.kind(index) >= Token.Prefix) return source.slice(this.start(index), this.end(index));
    const end = this.end(index) - 1;
    let at = this.start(index) + 1;
    if (source.find(at, end, Char.Backslash) === end) return source.slice(at, end);
    const out = new ByteBuffer(end - at);
    while (at < end) {
      if (source.at(at) === Char.Backslash) at = appendEscape(out, source, at, end);
      else out.byte(source.at(at++));
    }
    return out.toString();
  }
}

/** Appends the escape at `at`, and returns the offset after it. */
function appendEscape(out: ByteBuffer, source: Source, at: i32, end: i32): i32 {
  const letter = source.at(at + 1);
  if (letter === code("x")) {
    out.codePoint(max(0, readHex(source, at + 2, 2)));
    return at + 4;
  }
  if (letter === code("u")) {
    if (source.at(at + 2) !== Char.OpenBrace) return appendUnicodeEscape(out, source, at);
    const close = source.find(at, end, Char.CloseBrace);
    out.codePoint(max(0, readHex(source, at + 3, close - at - 3)));
    return close + 1;
  }
  if (letter === Char.Return) return at + 2 + i32(source.at(at + 2) === Char.LineFeed);
  if (letter !== Char.LineFeed) out.byte(shortEscape(letter) < 0 ? letter : shortEscape(letter));
  return at + 2;
}
