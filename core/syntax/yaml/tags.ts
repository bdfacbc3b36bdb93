import { ByteBuffer } from "../../base/byte-buffer";
import { Char, isAlphanumeric } from "../../base/chars";
import { isOneOf } from "../../base/strings";
import { readHex } from "../json-string";
import { Kind, Node, Style } from "../node";
import { afterDigits, typeByText } from "./core-schema";
import { UniqueKeys } from "./keys";
import { isSpaceOrEnd, Reader } from "./reader";

const STANDARD_PREFIX = "tag:yaml.org,2002:";
const TAG_PUNCTUATION = "-#;/?:@&=+$_.!~*'()";
const IF_TEXT = 'if this is text that starts with "!", put it in quotes';

export class Tag {
  constructor(
    readonly start: i32,
    readonly end: i32,
    /** With its handle written out. */
    readonly name: string,
  ) {}
}

export function readTag(reader: Reader): Tag {
  const start = reader.at;
  const name = reader.byte(start + 1) === Char.Less ? readVerbatim(reader) : readShorthand(reader);
  if (name === null) reader.fail(start, reader.at, '"!" starts a tag, and this is not a valid one', IF_TEXT);
  return new Tag(start, reader.at, name === null ? "!" : name);
}

/** `!<name>` */
function readVerbatim(reader: Reader): string | null {
  const start = reader.at + 2;
  while (!isSpaceOrEnd(reader.char) && reader.char !== Char.Greater) reader.at++;
  if (reader.char !== Char.Greater) return null;
  const name = reader.source.slice(start, reader.at++);
  return name === "!" || name === "!!" ? null : name;
}

/** `!suffix`, `!!suffix` or `!handle!suffix` */
function readShorthand(reader: Reader): string | null {
  const start = reader.at;
  const suffix = new ByteBuffer();
  let handleEnd = start;
  for (; ; reader.at++) {
    const char = reader.char;
    const escaped = char === Char.Percent && reader.at + 2 < reader.end ? readHex(reader.source, reader.at + 1, 2) : -1;
    if (char === Char.Bang) {
      handleEnd = reader.at + 1;
      suffix.length = 0;
    } else if (escaped >= 0) {
      suffix.byte(escaped);
      reader.at += 2;
    } else if (isAlphanumeric(char) || isOneOf(char, TAG_PUNCTUATION)) suffix.byte(char);
    else break;
  }
  if (suffix.length === 0) return reader.at === start + 1 ? "!" : null;
  const handle = reader.source.slice(start, handleEnd);
  const prefixes = reader.tagPrefixes;
  if (prefixes && prefixes.has(handle)) return prefixes.get(handle) + suffix.toString();
  if (handle === "!!") return STANDARD_PREFIX + suffix.toString();
  return handle === "!" ? handle + suffix.toString() : null;
}

export function applyTag(reader: Reader, node: Node, tag: Tag): void {
  const type = tag.name.startsWith(STANDARD_PREFIX) ? tag.name.slice(STANDARD_PREFIX.length) : "";
  const fits = node.style >= Style.Block ? tagCollection(reader, node, type) : tagScalar(reader, node, type);
  if (fits || tag.name === "!") return;
  reader.warn(tag.start, tag.end, "YAML reads this as a tag, which the host drops", IF_TEXT);
}

/** Returns whether the host knows the type, and the value is of it. If not, the value is a string. */
function tagScalar(reader: Reader, node: Node, type: string): bool {
  node.kind = Kind.String;
  if (type === "binary" || type === "merge" || type === "timestamp") {
    node.kind = Kind.Other;
    if (type === "timestamp" && !isTimestamp(node.text)) {
      reader.fail(node.start, node.end, "this is not a timestamp", "write a date as 2031-12-31");
    }
    return true;
  }
  typeByText(node);
  if (type === coreTypeOf(node)) return true;
  node.kind = Kind.String;
  node.isInteger = false;
  return type === "str";
}

function coreTypeOf(node: Node): string {
  if (node.kind === Kind.Number) return node.isInteger ? "int" : "float";
  return node.isNull ? "null" : node.isString ? "str" : "bool";
}

function tagCollection(reader: Reader, node: Node, type: string): bool {
  if (type === (node.isList ? "seq" : "map")) return true;
  if (node.isList ? type !== "omap" && type !== "pairs" : type !== "set") return false;
  const keys = new UniqueKeys();
  for (let i = 0; i < node.items.length; i++) {
    const item = node.items[i];
    const isPair = item.isMapping && !item.isAlias;
    if (node.isMapping ? !item.isNull : isPair && item.items.length > 1) {
      reader.fail(item.start, item.end, `this does not belong in a !!${type}`, "remove the tag");
    } else if (type === "omap") keys.add(reader, isPair && item.items.length > 0 ? item.items[0].key! : item);
  }
  if (type !== "pairs") node.kind = Kind.Other;
  return true;
}

/** A date, with or without a time and a zone. */
export function isTimestamp(text: string): bool {
  let at = afterDigits(text, 0) === 4 ? afterField(text, afterField(text, 4, "-"), "-") : -1;
  if (at < 0 || at === text.length) return at >= 0;
  const gap = afterBlanks(text, at);
  at = gap > at ? afterField(text, gap - 1, " \t") : afterField(text, at, "tT");
  at = afterField(text, afterField(text, at, ":"), ":");
  if (at < 0) return false;
  if (text.charCodeAt(at) === Char.Dot && afterDigits(text, at + 1) > at + 1) at = afterDigits(text, at + 1);
  if (at === text.length) return true;
  at = afterBlanks(text, at);
  if (text.slice(at) === "Z") return true;
  at = afterField(text, at, "+-");
  return at === text.length || (at + 3 === text.length && afterField(text, at, ":") === text.length);
}

/** Skips one of the separators and one or two digits; -1 if they are not there. */
function afterField(text: string, at: i32, separators: string): i32 {
  if (at < 0 || !separators.includes(text.charAt(at))) return -1;
  const end = afterDigits(text, at + 1);
  return end === at + 2 || end === at + 3 ? end : -1;
}

function afterBlanks(text: string, from: i32): i32 {
  let at = from;
  while (text.charCodeAt(at) === Char.Space || text.charCodeAt(at) === Char.Tab) at++;
  return at;
}
