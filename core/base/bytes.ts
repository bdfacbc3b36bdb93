// Searches and comparisons of raw bytes. Each takes a range of addresses.
// A vector load may run up to 63 bytes past the range; the arena keeps that much slack.

import { Char } from "./chars";

/** The address of the first byte that equals one of the three, or `end`. */
export function findAny(start: usize, end: usize, a: i32, b: i32, c: i32): usize {
  const first = i8x16.splat(<i8>a);
  const second = i8x16.splat(<i8>b);
  const third = i8x16.splat(<i8>c);
  for (let at = start; at < end; at += 16) {
    const chunk = v128.load(at);
    const hits = i8x16.bitmask(
      v128.or(v128.or(i8x16.eq(chunk, first), i8x16.eq(chunk, second)), i8x16.eq(chunk, third)),
    );
    if (hits) return min(at + <usize>ctz(hits), end);
  }
  return end;
}

/** The address of the first such byte, or `end`. */
export function findByte(start: usize, end: usize, byte: i32): usize {
  const sought = i8x16.splat(<i8>byte);
  for (let at = start; at < end; at += 32) {
    const low = i8x16.eq(v128.load(at), sought);
    const high = i8x16.eq(v128.load(at, 16), sought);
    if (v128.any_true(v128.or(low, high))) return min(at + firstOf(low, high), end);
  }
  return end;
}

/** The index of the first mark among 32. */
function firstOf(low: v128, high: v128): usize {
  return <usize>ctz(i8x16.bitmask(low) | (i8x16.bitmask(high) << 16));
}

/** The address of a word's first occurrence, or `end`. It looks closer only where both its ends fit. */
export function findBytes(start: usize, end: usize, word: string): usize {
  const gap = <usize>(word.length - 1);
  const first = i8x16.splat(<i8>word.charCodeAt(0));
  const last = i8x16.splat(<i8>word.charCodeAt(word.length - 1));
  for (let at = start; at + gap < end; at += 32) {
    const low = v128.and(i8x16.eq(v128.load(at), first), i8x16.eq(v128.load(at + gap), last));
    const high = v128.and(i8x16.eq(v128.load(at, 16), first), i8x16.eq(v128.load(at + gap, 16), last));
    if (!v128.any_true(v128.or(low, high))) continue;
    for (let hits = i8x16.bitmask(low) | (i8x16.bitmask(high) << 16); hits; hits &= hits - 1) {
      if (spells(at + <usize>ctz(hits), end, word)) return at + <usize>ctz(hits);
    }
  }
  return end;
}

/** The address of the first quote, backslash or control character, or `end`. */
export function findJsonSpecial(start: usize, end: usize): usize {
  for (let at = start; at < end; at += 16) {
    const chunk = v128.load(at);
    const marks = v128.or(i8x16.eq(chunk, i8x16.splat(0x22)), i8x16.eq(chunk, i8x16.splat(0x5c)));
    const hits = i8x16.bitmask(v128.or(marks, i8x16.lt_u(chunk, i8x16.splat(<i8>Char.Space))));
    if (hits) return min(at + <usize>ctz(hits), end);
  }
  return end;
}

/** The address of the first byte that is no space, tab, CR or LF, or `end`. */
export function skipSpaces(start: usize, end: usize): usize {
  for (let at = start; at < end; at += 16) {
    const chunk = v128.load(at);
    const inLine = v128.or(i8x16.eq(chunk, i8x16.splat(0x20)), i8x16.eq(chunk, i8x16.splat(0x09)));
    const breaks = v128.or(i8x16.eq(chunk, i8x16.splat(0x0a)), i8x16.eq(chunk, i8x16.splat(0x0d)));
    const others = i8x16.bitmask(v128.or(inLine, breaks)) ^ 0xffff;
    if (others) return min(at + <usize>ctz(others), end);
  }
  return end;
}

/** Adds the offset after each LF. */
export function addLineStarts(offsets: i32[], start: usize, end: usize): void {
  for (let at = start; at < end; at += 16) {
    for (let hits = i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(0x0a))); hits; hits &= hits - 1) {
      if (at + <usize>ctz(hits) < end) offsets.push(i32(at - start) + ctz(hits) + 1);
    }
  }
}

function inRange(chunk: v128, first: i8, count: i8): v128 {
  return i8x16.lt_u(i8x16.sub(chunk, i8x16.splat(first)), i8x16.splat(count));
}

/** Marks the letters, the digits and `_`. */
function wordChars(chunk: v128): v128 {
  const alphanumeric = v128.or(inRange(v128.or(chunk, i8x16.splat(0x20)), 0x61, 26), inRange(chunk, 0x30, 10));
  return v128.or(alphanumeric, i8x16.eq(chunk, i8x16.splat(0x5f)));
}

/** The first 16-byte step of only letters, digits, `_` and `-`, or `end`. Any such word of 31 bytes contains one. */
export function findLongWord(start: usize, end: usize): usize {
  for (let at = start; at + 16 <= end; at += 16) {
    const chunk = v128.load(at);
    // Spaces, brackets, quotes and commas rule out nearly every step.
    if (i8x16.bitmask(i8x16.lt_s(chunk, i8x16.splat(0x2d)))) continue;
    if (i8x16.all_true(v128.or(wordChars(chunk), i8x16.eq(chunk, i8x16.splat(0x2d))))) return at;
  }
  return end;
}

/** Sorts 64 bytes into classes, with a bit for each byte, so that a scanner finds a run's end without a loop. */
export class Window {
  /** Letters, digits, `_` and the one character that `read` is given. */
  words: u64 = 0;
  /** Spaces and control characters. */
  blanks: u64 = 0;
  /** CR and LF. */
  breaks: u64 = 0;

  read(start: usize, extraWordChar: i32): void {
    let words: u64 = 0;
    let blanks: u64 = 0;
    let breaks: u64 = 0;
    for (let at: usize = 0; at < 64; at += 16) {
      const chunk = v128.load(start + at);
      const feeds = v128.or(i8x16.eq(chunk, i8x16.splat(0x0a)), i8x16.eq(chunk, i8x16.splat(0x0d)));
      words |= (<u64>i8x16.bitmask(v128.or(wordChars(chunk), i8x16.eq(chunk, i8x16.splat(<i8>extraWordChar))))) << at;
      blanks |= (<u64>i8x16.bitmask(i8x16.le_u(chunk, i8x16.splat(<i8>Char.Space)))) << at;
      breaks |= (<u64>i8x16.bitmask(feeds)) << at;
    }
    this.words = words;
    this.blanks = blanks;
    this.breaks = breaks;
  }
}

/** Odd, with its bits well mixed: the golden ratio. */
const HASH_FACTOR = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

function mixed(hash: u64, bytes: u64): u64 {
  const product = (hash ^ bytes) * HASH_FACTOR;
  return product ^ (product >> 32);
}

/** Takes 16 bytes at a time, so that most words need no loop. */
export function hashBytes(start: usize, end: usize): i32 {
  let hash: u64 = 0;
  let at = start;
  for (; at + 16 < end; at += 16) hash = mixed(mixed(hash, load<u64>(at)), load<u64>(at, 8));
  const inside = i8x16.lt_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(<i8>(end - at)));
  const last = v128.and(v128.load(at), inside);
  return <i32>mixed(mixed(hash, i64x2.extract_lane(last, 0)), i64x2.extract_lane(last, 1));
}

export function areSameBytes(a: usize, b: usize, length: usize): bool {
  for (let at: usize = 0; at < length; at += 16) {
    const differences = i8x16.bitmask(i8x16.ne(v128.load(a + at), v128.load(b + at)));
    if (differences) return at + <usize>ctz(differences) >= length;
  }
  return true;
}

/** Whether the bytes at `start` spell an ASCII word. */
export function spells(start: usize, end: usize, word: string): bool {
  const length = <usize>word.length;
  if (start + length > end) return false;
  for (let i: usize = 0; i < length; i++) {
    if (<u16>load<u8>(start + i) !== load<u16>(changetype<usize>(word) + (i << 1))) return false;
  }
  return true;
}
