// What YAML demands of a mapping's keys.

import { areSameBytes } from "../../base/bytes";
import { Char } from "../../base/chars";
import { quote } from "../../base/wording";
import { KeyIndex } from "../key-index";
import { Kind, Node, Style } from "../node";
import { Reader } from "./reader";

/** In UTF-16 units, from a key's start to its colon. */
const MAX_IMPLICIT_KEY = 1024;
/** Up to this many keys, comparing bytes is cheaper than decoding and hashing. */
const SCAN_LIMIT = 24;

/** Checks a key that has no `?` before it. */
export function checkImplicitKey(reader: Reader, start: i32, colon: i32): void {
  if (reader.failed) return;
  if (reader.source.find(start, colon, Char.LineFeed) < colon) {
    reader.fail(
      start,
      reader.lineEnd(start),
      "a key must be on one line with its colon",
      "look for a missing quote, bracket or comma",
    );
  } else if (colon - start > MAX_IMPLICIT_KEY && reader.source.slice(start, colon).length > MAX_IMPLICIT_KEY) {
    reader.fail(start, colon, "this key is longer than 1024 characters", "if it is text, put it in quotes");
  }
}

/** The host compares scalars only, by type and value. */
function isComparable(key: Node): bool {
  return (
    key.style < Style.Block &&
    !key.isAlias &&
    key.kind !== Kind.Other &&
    !(key.kind === Kind.Number && isNaN(key.number))
  );
}

function isSameKey(a: Node, b: Node): bool {
  if (a.kind !== b.kind) return false;
  if (!a.isString) return a.isNull || a.number === b.number;
  if (a.style !== Style.Verbatim || b.style !== Style.Verbatim) return a.text === b.text;
  const length = a.textEnd - a.textStart;
  if (length !== b.textEnd - b.textStart) return false;
  return areSameBytes(a.source.addressOf(a.textStart), b.source.addressOf(b.textStart), length);
}

function failRepeat(reader: Reader, key: Node, earlier: Node): void {
  const fault = reader.fail(key.start, key.end, `the key ${quote(key.asKey)} is written twice`, "keep one of them");
  fault.related = earlier;
  fault.relatedMessage = "first written here";
}

/** Finds a repeat among any number of keys. */
export class UniqueKeys {
  private readonly index: KeyIndex = new KeyIndex();

  add(reader: Reader, key: Node): void {
    if (reader.failed || !isComparable(key)) return;
    const value = key.isString || key.isNull ? key.asKey : (key.number + 0).toString();
    const earlier = this.index.put(String.fromCharCode(key.kind) + value, key);
    if (earlier) failRepeat(reader, key, earlier);
  }
}

/** Checks the key that is about to join a mapping. Takes and returns the index, which only a large mapping has. */
export function checkUnique(reader: Reader, mapping: Node, key: Node, index: UniqueKeys | null): UniqueKeys | null {
  const items = mapping.items;
  if (items.length < SCAN_LIMIT) {
    if (reader.failed || !isComparable(key)) return null;
    const isWord = key.isString && key.style === Style.Verbatim;
    const length = key.textEnd - key.textStart;
    for (let i = 0, count = items.length; i < count; i++) {
      const earlier = items[i].key!;
      if (isWord && earlier.style === Style.Verbatim && earlier.textEnd - earlier.textStart !== length) continue;
      if (isSameKey(earlier, key) && isComparable(earlier)) failRepeat(reader, key, earlier);
    }
    return null;
  }
  const keys = index ? index : new UniqueKeys();
  if (!index) for (let i = 0; i < items.length; i++) keys.add(reader, items[i].key!);
  keys.add(reader, key);
  return keys;
}
