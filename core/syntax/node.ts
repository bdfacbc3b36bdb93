import { Char, isSpace, isVisible } from "../base/chars";
import { formatNumber } from "../base/json-writer";
import { isSameText } from "../base/strings";
import { Source, Span } from "../snapshot/source";
import { decodeJsonString } from "./json-string";
import { decodeYamlScalar } from "./yaml/scalar-text";

export const enum Kind {
  Null,
  Boolean,
  Number,
  String,
  List,
  Mapping,
  /** A value that JSON has no kind for, such as a YAML `!!binary`, `!!set` or `!!timestamp`. */
  Other,
}

export const enum Style {
  /** A scalar whose text is its bytes: one line, nothing to unescape. It may still have quotes. */
  Verbatim,
  /** A plain YAML scalar over several lines. */
  Plain,
  SingleQuoted,
  DoubleQuoted,
  Literal,
  Folded,
  /** A JSON string with escapes. */
  Json,
  /** A collection laid out by indentation. */
  Block,
  /** A collection in brackets or braces. */
  Flow,
}

const NO_ITEMS: Node[] = [];

/**
 * A value of a YAML or JSON document. Its span covers quotes, brackets and a block scalar's header, but no anchor,
 * tag or trailing white space. A value that was left out (`key:`) is a Null with an empty span after the colon.
 */
export class Node extends Span {
  style: Style = Style.Verbatim;
  parent: Node | null = null;
  /** Set on the values of a mapping. A key's own `parent` is that mapping too. */
  key: Node | null = null;
  /** The key as a JavaScript object would have it; empty outside a mapping. */
  name: string = "";
  /** A list's items or a mapping's values, in source order. Add with `append`. */
  items: Node[] = NO_ITEMS;
  /** A scalar's bytes without quotes or header. */
  textStart: i32;
  textEnd: i32;
  /** What `decodeYamlScalar` needs besides the bytes, such as a block scalar's indentation. */
  layout: i32 = 0;
  /** A Number's value; 1 or 0 for a Boolean. */
  number: f64 = 0;
  /** A Number written with neither a fraction nor an exponent. */
  isInteger: bool = false;
  /** Written as `*name`: the span is the alias, the content is shared with its anchor. */
  isAlias: bool = false;
  /** Carries `&name`, so an edit here may change other places too. */
  isAnchored: bool = false;
  /** Scalars are decoded on demand: most prose is never read. */
  decoded: string | null = null;

  constructor(
    source: Source,
    public kind: Kind,
    start: i32,
    end: i32,
  ) {
    super(source, start, end);
    this.textStart = start;
    this.textEnd = end;
  }

  /** Adds an item to a list (no key) or an entry to a mapping. */
  append(key: Node | null, value: Node): void {
    // Unlike `[]`, this has room for the first items.
    if (this.items === NO_ITEMS) this.items = new Array<Node>(0);
    if (key) {
      key.parent = this;
      value.name = key.asKey;
    }
    value.key = key;
    value.parent = this;
    this.items.push(value);
  }

  get isNull(): bool {
    return this.kind === Kind.Null;
  }

  get isString(): bool {
    return this.kind === Kind.String;
  }

  get isList(): bool {
    return this.kind === Kind.List;
  }

  get isMapping(): bool {
    return this.kind === Kind.Mapping;
  }

  get isTrue(): bool {
    return this.kind === Kind.Boolean && this.number === 1;
  }

  get isFalse(): bool {
    return this.kind === Kind.Boolean && this.number === 0;
  }

  get isQuoted(): bool {
    const first = this.source.at(this.start);
    return first === Char.DoubleQuote || first === Char.SingleQuote;
  }

  /** A string's value; for anything else, the text as written. */
  get text(): string {
    const known = this.decoded;
    if (known !== null) return known;
    const text = this.decode();
    this.decoded = text;
    return text;
  }

  private decode(): string {
    if (this.style === Style.Verbatim || this.style >= Style.Block)
      return this.source.slice(this.textStart, this.textEnd);
    return this.style === Style.Json ? decodeJsonString(this).toString() : decodeYamlScalar(this);
  }

  /** The form in which hosts use names and paths. */
  get trimmed(): string {
    const text = this.text;
    return isVisible(text.charCodeAt(0)) && isVisible(text.charCodeAt(text.length - 1)) ? text : text.trim();
  }

  /** A string with more than white space in it. */
  get isText(): bool {
    if (!this.isString) return false;
    let at = this.textStart;
    while (at < this.textEnd && isSpace(this.source.at(at))) at++;
    const first = this.source.at(at);
    if (at < this.textEnd && isVisible(first) && first !== Char.Backslash) return true;
    return this.trimmed !== "";
  }

  get asKey(): string {
    if (this.isString) return this.text;
    if (this.kind === Kind.Number) return formatNumber(this.number);
    if (this.kind === Kind.Boolean) return this.isTrue ? "true" : "false";
    return this.isNull ? "" : this.text;
  }

  /** A mapping's value for a key. */
  get(name: string): Node | null {
    const items = this.items;
    for (let i = this.isMapping ? items.length - 1 : -1; i >= 0; i--) {
      const item = unchecked(items[i]);
      if (item.name.length === name.length && isSameText(item.name, name)) return item;
    }
    return null;
  }

  has(name: string): bool {
    return this.get(name) !== null;
  }

  /** The value for a key if it is a mapping. */
  mapping(name: string): Node | null {
    const value = this.get(name);
    return value && value.isMapping ? value : null;
  }

  /** The value for a key if it is a string that is not blank. */
  textAt(name: string): Node | null {
    const value = this.get(name);
    return value && value.isText ? value : null;
  }

  /** Whether the value for a key is `true`. */
  isTrueAt(name: string): bool {
    const value = this.get(name);
    return value !== null && value.isTrue;
  }

  /** The value at the end of a chain of keys. */
  dig(names: string[]): Node | null {
    let at: Node | null = this;
    for (let i = 0; i < names.length && at; i++) at = at.get(names[i]);
    return at;
  }

  /** The item or value whose text holds an offset. */
  itemAt(offset: i32): Node | null {
    const index = indexFrom(this.items, offset + 1) - 1;
    return index >= 0 && this.items[index].touches(offset) ? this.items[index] : null;
  }

  /** Its index among its parent's items. */
  get position(): i32 {
    return indexFrom(this.parent!.items, this.start);
  }

  /** The dotted path from the document's root, as a message names a field. */
  get fieldPath(): string {
    const parent = this.parent;
    if (!parent) return "";
    const above = parent.fieldPath;
    if (parent.isList) return `${above}[${this.position}]`;
    return above === "" ? this.name : `${above}.${this.name}`;
  }
}

/** The first item that starts at or after an offset. By halves, so that asking for each item is not quadratic. */
function indexFrom(items: Node[], offset: i32): i32 {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A list's items; nothing for any other value. */
export function listItems(node: Node | null): Node[] {
  return node && node.isList ? node.items : NO_ITEMS;
}

/** A mapping's values; nothing for any other value. */
export function mappingValues(node: Node | null): Node[] {
  return node && node.isMapping ? node.items : NO_ITEMS;
}

/** The items of a list that are text. */
export function textItems(node: Node | null): Node[] {
  const items = listItems(node);
  for (let i = 0; i < items.length; i++) {
    if (!items[i].isText) return items.filter((item: Node): bool => item.isText);
  }
  return items;
}

export function trimmedTexts(node: Node | null): string[] {
  return textItems(node).map<string>((item: Node): string => item.trimmed);
}

/** Whether a list has an item with that trimmed text. */
export function listHas(node: Node | null, text: string): bool {
  const items = listItems(node);
  for (let i = 0; i < items.length; i++) if (items[i].isString && items[i].trimmed === text) return true;
  return false;
}
