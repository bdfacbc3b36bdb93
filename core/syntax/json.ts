import { findJsonSpecial, skipSpaces } from "../base/bytes";
import { Char, code, isDigit, isSpace, isWordChar } from "../base/chars";
import { MAX_NESTING, MAX_VALUES } from "../base/limits";
import { isOneOf } from "../base/strings";
import { quote } from "../base/wording";
import { Source } from "../snapshot/source";
import { Document, FaultKind, SyntaxFault } from "./document";
import { Edit, Fix } from "./edit";
import { isJsonNumber } from "./json-number";
import { readHex, shortEscape } from "./json-string";
import { KeyIndex } from "./key-index";
import { Kind, Node, Style } from "./node";

/** What a reader puts up with beyond JSON. Each but the first includes trailing commas. */
export const enum Comments {
  None,
  Lines,
  LinesAndBlocks,
}

/** Reads strict JSON, as `JSON.parse` does. After a fault it reads on as well as it can. */
export function parseJson(
  source: Source,
  maxValues: i32 = MAX_VALUES,
  skipsBom: bool = false,
  comments: Comments = Comments.None,
): Document {
  return new JsonParser(source, new Document(source), maxValues, comments).parse(skipsBom);
}

/** A document for each line that is not blank. They share one limit of values, and the one that passes it is the last. */
export function parseJsonLines(source: Source): Document[] {
  const documents: Document[] = [];
  let valuesLeft = MAX_VALUES;
  for (let start = source.bomLength; start < source.length && valuesLeft >= 0; start = source.nextLine(start)) {
    const end = source.lineEnd(start);
    if (source.afterInlineSpace(start) >= end) continue;
    // The parser sees the file as far as this line's end.
    const head = new Source(source.path, source.address, end);
    const parser = new JsonParser(head, new Document(source), valuesLeft, Comments.None);
    const document = parser.parse(true, start);
    valuesLeft = parser.valuesLeft;
    placeIn(source, document.root);
    for (let i = 0; i < document.oddities.length; i++) placeFaultIn(source, document.oddities[i]);
    if (document.fault) placeFaultIn(source, document.fault!);
    documents.push(document);
    if (!document.fault || source.afterInlineSpace(source.afterInlineSpace(start) + 1) < end) continue;
    if (!isOneOf(source.at(source.afterInlineSpace(start)), "[{")) continue;
    // The lines after a lone bracket would only echo it.
    const help = "write each row as one object on one line, with no array around them";
    document.fault = new SyntaxFault(source.span(start, end), "this value goes over several lines", help);
    break;
  }
  return documents;
}

function placeIn(source: Source, node: Node): void {
  node.source = source;
  if (node.key) node.key!.source = source;
  for (let i = 0; i < node.items.length; i++) placeIn(source, node.items[i]);
}

function placeFaultIn(source: Source, fault: SyntaxFault): void {
  fault.span.source = source;
  if (fault.related) fault.related!.source = source;
  if (fault.fix) fault.fix!.edits[0].span.source = source;
}

class JsonParser {
  private at: i32 = 0;
  private depth: i32 = 0;

  constructor(
    private readonly source: Source,
    private readonly document: Document,
    public valuesLeft: i32,
    private readonly comments: Comments,
  ) {}

  parse(skipsBom: bool, start: i32 = 0): Document {
    this.at = max(start, this.source.bomLength);
    if (this.at > 0 && !skipsBom) {
      this.fail(
        0,
        this.at,
        "the file starts with a byte-order mark, which JSON does not allow",
        "save it as UTF-8 without one",
      );
      this.offerEdit("Remove the byte-order mark", 0, this.at, "");
    }
    if (this.source.has(this.at, "```"))
      this.fail(this.at, this.at + 3, "this is a Markdown code fence", "remove both fences");
    if (this.peek() === Char.End) this.fail(0, 0, "the file is empty", "it should hold a JSON object");
    this.document.root = this.value();
    if (this.peek() !== Char.End)
      this.failHere(
        "there is more text after the JSON value",
        "remove it, or look for a stray closing bracket before it",
      );
    return this.document;
  }

  /** Keeps the first fault only: later ones are mostly its echoes. */
  private fail(start: i32, end: i32, message: string, help: string): SyntaxFault {
    const fault = new SyntaxFault(this.source.span(start, min(end, this.source.length)), message, help);
    if (!this.document.fault) this.document.fault = fault;
    return fault;
  }

  private failHere(message: string, help: string): SyntaxFault {
    return this.fail(this.at, this.source.nextCodePoint(this.at), message, help);
  }

  /** Gives the fault that starts at or after `start` its fix, unless an earlier fault is the one on show. */
  private offerEdit(title: string, start: i32, end: i32, text: string): void {
    const fault = this.document.fault!;
    if (fault.span.start >= start) fault.fix = new Fix(title, true, [new Edit(this.source.span(start, end), text)]);
  }

  /** The next byte that is not white space. */
  private peek(): i32 {
    const source = this.source;
    let char = source.at(this.at);
    if (<u32>char <= <u32>Char.Space) {
      this.at = i32(skipSpaces(source.addressOf(this.at), source.addressOf(source.length)) - source.address);
      char = source.at(this.at);
    }
    return char === Char.Slash ? this.skipComments() : char;
  }

  private skipComments(): i32 {
    const source = this.source;
    while (source.has(this.at, "//") || source.has(this.at, "/*")) {
      const isBlock = source.has(this.at, "/*");
      const isAllowed = this.comments >= (isBlock ? Comments.LinesAndBlocks : Comments.Lines);
      if (!isAllowed) this.fail(this.at, this.at + 2, "JSON does not allow comments", "remove the comment");
      if (isAllowed && isBlock) this.at = min(source.search(this.at + 2, "*/") + 2, source.length);
      else this.at = source.find(this.at, source.length, Char.LineFeed);
      while (isSpace(source.at(this.at))) this.at++;
    }
    return source.at(this.at);
  }

  private node(kind: Kind, end: i32): Node {
    const node = new Node(this.source, kind, this.at, end);
    this.at = end;
    return node;
  }

  private giveUp(kind: FaultKind): Node {
    this.failHere("", "").kind = kind;
    this.at = this.source.length;
    return this.node(Kind.Null, this.at);
  }

  private value(): Node {
    const char = this.peek();
    if (--this.valuesLeft < 0) return this.giveUp(FaultKind.TooMany);
    if (char === Char.DoubleQuote) return this.string();
    if (char === Char.OpenBrace) return this.collection(Kind.Mapping, Char.CloseBrace);
    if (char === Char.OpenBracket) return this.collection(Kind.List, Char.CloseBracket);
    return this.word();
  }

  private collection(kind: Kind, closer: i32): Node {
    if (this.depth === MAX_NESTING) return this.giveUp(FaultKind.TooDeep);
    this.depth++;
    const node = this.node(kind, this.at + 1);
    node.style = Style.Flow;
    const keys = kind === Kind.Mapping ? new KeyIndex() : null;
    let repeats: bool = false;
    while (!endsCollection(this.peek())) {
      const start = this.at;
      if (keys) repeats = this.entry(node, keys) || repeats;
      else node.append(null, this.value());
      this.separator(node);
      if (this.at === start) this.at = this.source.nextCodePoint(start);
    }
    if (this.peek() === closer) this.at++;
    else {
      const fault = this.failHere(
        `expected "${String.fromCharCode(closer)}" here`,
        "close each bracket that is opened",
      );
      fault.related = this.source.span(node.start, node.start + 1);
      fault.relatedMessage = "opened here";
    }
    if (repeats) node.items = node.items.filter((item: Node): bool => item.parent !== null);
    node.end = this.at;
    node.textEnd = this.at;
    this.depth--;
    return node;
  }

  /** Reads `"key": value`; returns whether it replaces an earlier entry. */
  private entry(mapping: Node, keys: KeyIndex): bool {
    const quoted = this.peek() === Char.DoubleQuote;
    if (!quoted) this.fail(this.at, this.wordEnd(), "expected a key in double quotes", 'write it as "key"');
    const key = quoted ? this.string() : this.word();
    const hasColon = this.peek() === Char.Colon;
    if (hasColon) this.at++;
    else this.fail(key.start, key.end, 'this key has no ":" after it', 'write "key": value');
    const value = hasColon ? this.value() : new Node(this.source, Kind.Null, key.end, key.end);
    mapping.append(key, value);
    const earlier = keys.put(key.text, value);
    if (!earlier) return false;
    earlier.parent = null;
    const oddity = new SyntaxFault(
      key,
      `the key ${quote(key.text)} is written twice, and only the last value counts`,
      "keep one of them",
    );
    oddity.related = earlier.key;
    oddity.relatedMessage = "this value is ignored";
    this.document.oddities.push(oddity);
    return true;
  }

  private separator(collection: Node): void {
    const valueEnd = collection.items[collection.items.length - 1].end;
    const char = this.peek();
    if (char === Char.Comma) {
      const comma = this.at++;
      const next = this.peek();
      if (next === Char.End || !endsCollection(next) || this.comments !== Comments.None) return;
      this.fail(comma, comma + 1, "JSON does not allow a trailing comma", "remove it");
      this.offerEdit("Remove the trailing comma", comma, comma + 1, "");
    } else if (!endsCollection(char) && !this.document.fault) {
      this.failHere("expected a comma before this", 'separate entries with ","; inside a string, write a quote as \\"');
      const onNewLine = this.source.find(valueEnd, this.at, Char.LineFeed) < this.at;
      if (onNewLine && char === Char.DoubleQuote) this.offerEdit("Add the missing comma", valueEnd, valueEnd, ",");
    }
  }

  private string(): Node {
    const source = this.source;
    let style = Style.Verbatim;
    let at = this.at + 1;
    let char: i32;
    while (true) {
      at = <i32>(findJsonSpecial(source.addressOf(at), source.addressOf(source.length)) - source.address);
      char = source.at(at);
      if (char === Char.DoubleQuote || char === Char.End || char === Char.LineFeed || char === Char.Return) break;
      if (char === Char.Backslash) {
        style = Style.Json;
        at = this.escape(at);
      } else
        this.fail(
          at,
          ++at,
          "a tab or control character is not allowed in a JSON string",
          "write it as an escape, such as \\t",
        );
    }
    const closed = char === Char.DoubleQuote;
    if (!closed)
      this.fail(this.at, at, "this string is not closed on its line", 'end it with ", and write a line break as \\n');
    const node = this.node(Kind.String, closed ? at + 1 : at);
    node.style = this.document.fault ? Style.Verbatim : style;
    node.textStart++;
    node.textEnd = at;
    return node;
  }

  private escape(at: i32): i32 {
    const letter = this.source.at(at + 1);
    if (shortEscape(letter) >= 0) return at + 2;
    if (letter === code("u") && readHex(this.source, at + 2, 4) >= 0) return at + 6;
    this.fail(
      at,
      this.source.nextCodePoint(at + 1),
      "JSON has no such escape",
      'write a backslash as \\\\, or use "/" in a path',
    );
    return at + 1;
  }

  private wordEnd(): i32 {
    let end = this.at;
    while (isWordPart(this.source.at(end))) end++;
    return end;
  }

  /** A number, `true`, `false` or `null`; anything else is a fault. */
  private word(): Node {
    const node = this.node(Kind.Null, this.wordEnd());
    const text = node.text;
    if (text === "true" || text === "false") {
      node.kind = Kind.Boolean;
      node.number = text === "true" ? 1 : 0;
    } else if (isJsonNumber(text)) {
      node.kind = Kind.Number;
      node.number = parseFloat(text);
      node.isInteger = !text.includes(".") && !text.includes("e") && !text.includes("E");
    } else if (text === "")
      this.failHere("expected a value here", "write a string, a number, true, false, null, [] or {}");
    else if (text !== "null") {
      node.kind = Kind.String;
      this.fail(node.start, node.end, describeBadWord(text), 'put text in straight double quotes: "text"');
    }
    return node;
  }
}

function endsCollection(char: i32): bool {
  return char === Char.CloseBrace || char === Char.CloseBracket || char === Char.End;
}

function isWordPart(char: i32): bool {
  if (isWordChar(char) || char > Char.Delete) return true;
  return char === Char.Dot || char === Char.Minus || char === Char.Plus || char === Char.SingleQuote;
}

function describeBadWord(text: string): string {
  const first = text.charCodeAt(0);
  if (first === Char.SingleQuote) return "JSON does not allow single quotes";
  if (first === 0x201c || first === 0x201d) return "JSON does not allow curly quotes";
  if (text.trim() !== text) return "JSON does not allow this kind of space";
  return isDigit(first) || first === Char.Minus ? "this is not a JSON number" : "this is not a JSON value";
}
