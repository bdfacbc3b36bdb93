import { ByteBuffer } from "../base/byte-buffer";
import { Char, code, hexValue } from "../base/chars";
import { Source } from "../snapshot/source";
import { Node } from "./node";

/** The value of `count` hexadecimal digits, or -1 if they are not all there. */
export function readHex(source: Source, start: i32, count: i32): i32 {
  let value = 0;
  for (let at = start; at < start + count; at++) {
    const digit = hexValue(source.at(at));
    if (digit < 0) return -1;
    value = (value << 4) | digit;
  }
  return value;
}

/** What a backslash and this letter stand for, or -1. */
export function shortEscape(letter: i32): i32 {
  if (letter === code("n")) return Char.LineFeed;
  if (letter === Char.DoubleQuote || letter === Char.Backslash || letter === Char.Slash) return letter;
  if (letter === code("t")) return Char.Tab;
  if (letter === code("r")) return Char.Return;
  return letter === code("b") ? 0x08 : letter === code("f") ? 0x0c : -1;
}

/** Appends the `\uXXXX` escape at `at`, joined with the next one if they form a pair; returns the offset after. */
export function appendUnicodeEscape(out: ByteBuffer, source: Source, at: i32): i32 {
  const unit = readHex(source, at + 2, 4);
  const low = source.has(at + 6, "\\u") ? readHex(source, at + 8, 4) : -1;
  const isPair = (unit & ~0x3ff) === 0xd800 && (low & ~0x3ff) === 0xdc00;
  out.codePoint(isPair ? 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff) : max(unit, 0));
  return at + (isPair ? 12 : 6);
}

/** The bytes of a JSON string that the parser has accepted. */
export function decodeJsonString(node: Node): ByteBuffer {
  const source = node.source;
  const out = new ByteBuffer(node.textEnd - node.textStart + 1);
  let at = node.textStart;
  while (at < node.textEnd) {
    const backslash = source.find(at, node.textEnd, Char.Backslash);
    out.bytes(source.addressOf(at), source.addressOf(backslash));
    if (backslash === node.textEnd) break;
    const short = shortEscape(source.at(backslash + 1));
    if (short >= 0) out.byte(short);
    at = short >= 0 ? backslash + 2 : appendUnicodeEscape(out, source, backslash);
  }
  return out;
}
