// Most lines are `word: text` or `- text`. These read them in a few steps, and leave any other to the full grammar.

import { Char } from "../../base/chars";
import { Kind, Node } from "../node";
import { typePlain } from "./core-schema";
import { plainStop } from "./plain-scalar";
import { Reader } from "./reader";

const MAX_WORD_LENGTH = 64;

/** Reads a key of lower-case letters and underscores, and its colon. */
export function readWordKey(reader: Reader): Node | null {
  const start = reader.at;
  let end = start;
  let char = reader.byte(end);
  while (char === Char.Underscore || <u32>(char - 0x61) < 26) char = reader.byte(++end);
  if (char !== Char.Colon || end === start || end - start > MAX_WORD_LENGTH) return null;
  const next = reader.byte(end + 1);
  if (next !== Char.Space && next !== Char.LineFeed) return null;
  reader.at = end + 1;
  const key = reader.node(Kind.String, start, end);
  typePlain(key);
  return key;
}

/** Reads a plain scalar that starts with a letter, ends its line, and has a sibling or a parent's sibling below it. */
export function readOneLineText(reader: Reader, parentIndent: i32): Node | null {
  const start = reader.at + 1;
  if (reader.char !== Char.Space || <u32>((reader.byte(start) | 0x20) - 0x61) >= 26) return null;
  if (reader.isOlderVersion) return null;
  const end = plainStop(reader, start);
  if (reader.byte(end) !== Char.LineFeed || reader.byte(end - 1) <= Char.Space) return null;
  const next = reader.afterSpaces(end + 1);
  if (next - (end + 1) > parentIndent || reader.byte(next) <= Char.Space) return null;
  const value = reader.node(Kind.String, start, end);
  typePlain(value);
  reader.enterLine(end + 1);
  return value;
}
