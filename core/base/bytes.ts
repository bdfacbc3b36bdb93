// The scanning primitives: the only code that reads raw memory. Each takes a range of addresses.
// A vector load may run up to 15 bytes past the range; the arena keeps that much slack.

import { Char } from "./chars";

const HIGH_BITS = (u64.MAX_VALUE / 255) * 0x80;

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

function inRange(chunk: v128, first: i8, count: i8): v128 {
  return i8x16.lt_u(i8x16.sub(chunk, i8x16.splat(first)), i8x16.splat(count));
}

/** The first 16-byte step of only letters, digits, `_` and `-`, or `end`. Any such word of 31 bytes contains one. */
export function findLongWord(start: usize, end: usize): usize {
  for (let at = start; at + 16 <= end; at += 16) {
    const chunk = v128.load(at);
    if (v128.any_true(i8x16.le_u(chunk, i8x16.splat(<i8>Char.Space)))) continue;
    const alphanumeric = v128.or(inRange(v128.or(chunk, i8x16.splat(0x20)), 0x61, 26), inRange(chunk, 0x30, 10));
    const joiners = v128.or(i8x16.eq(chunk, i8x16.splat(0x5f)), i8x16.eq(chunk, i8x16.splat(0x2d)));
    if (i8x16.all_true(v128.or(alphanumeric, joiners))) return at;
  }
  return end;
}

/** One bit for each of 16 bytes that begins a code point. */
function leadBytes(at: usize): i32 {
  return i8x16.bitmask(i8x16.gt_s(v128.load(at), i8x16.splat(-65)));
}

export function countCodePoints(start: usize, end: usize): i32 {
  let count = 0;
  let at = start;
  for (; at + 16 <= end; at += 16) count += popcnt(leadBytes(at));
  const rest = <i32>(end - at);
  return rest > 0 ? count + popcnt(leadBytes(at) & ((1 << rest) - 1)) : count;
}

/** The address after `count` code points, or `end`. */
export function skipCodePoints(start: usize, end: usize, count: i32): usize {
  let at = start;
  let left = count;
  for (; left >= 16 && at + 16 <= end; at += 16) left -= popcnt(leadBytes(at));
  for (; at < end; at++) {
    if (load<i8>(at) > -65 && left-- <= 0) break;
  }
  return at;
}

/** Widens ASCII eight bytes at a time, and leaves only the runs of other bytes to the standard library. */
export function decodeUtf8(start: usize, end: usize): string {
  const text = __new(((end - start) << 1) + 16, idof<string>());
  let written: usize = 0;
  for (let at = start; at < end; ) {
    v128.store(text + written, v128.load8x8_u(at));
    const high = load<u64>(at) & HIGH_BITS;
    // A fixed step lets the processor start the next load early.
    if (high === 0 && at + 8 <= end) {
      at += 8;
      written += 16;
      continue;
    }
    const ascii = min(<usize>(ctz(high) >> 3), end - at);
    at += ascii;
    written += ascii << 1;
    if (at === end) break;
    const runStart = at;
    while (at < end && load<i8>(at) < 0) at++;
    const run = String.UTF8.decodeUnsafe(runStart, at - runStart);
    memory.copy(text + written, changetype<usize>(run), (<usize>run.length) << 1);
    written += (<usize>run.length) << 1;
  }
  return changetype<string>(__renew(text, written));
}

/** A character for each byte, so that the string's indices are offsets. */
export function widenBytes(start: usize, end: usize): string {
  const text = __new((end - start) << 1, idof<string>());
  for (let i: usize = 0; i < end - start; i++) store<u16>(text + (i << 1), load<u8>(start + i));
  return changetype<string>(text);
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

/** The length of the well-formed sequence that a byte above ASCII begins, or 0. */
function sequenceLength(at: usize, end: usize): usize {
  const lead = <i32>load<u8>(at);
  const length: usize = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (length === 0 || at + length > end) return 0;
  // The second byte rules out overlong forms, surrogates and what lies beyond Unicode.
  const second = <i32>load<u8>(at + 1);
  if (second < (lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80)) return 0;
  if (second > (lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf)) return 0;
  for (let i: usize = 2; i < length; i++) if (load<i8>(at + i) > -65) return 0;
  return length;
}

export function isUtf8(start: usize, end: usize): bool {
  for (let at = findNonAscii(start, end); at < end; ) {
    const length = sequenceLength(at, end);
    if (length === 0) return false;
    at += length;
    if (load<i8>(at) >= 0) at = findNonAscii(at, end);
  }
  return true;
}

function findNonAscii(start: usize, end: usize): usize {
  let at = start;
  for (; at + 64 <= end; at += 64) {
    const low = i8x16.bitmask(v128.load(at)) | (i8x16.bitmask(v128.load(at, 16)) << 16);
    const high = i8x16.bitmask(v128.load(at, 32)) | (i8x16.bitmask(v128.load(at, 48)) << 16);
    if (low | high) return at + <usize>(low ? ctz<i32>(low) : ctz<i32>(high) + 32);
  }
  for (; at < end; at += 16) {
    const hits = i8x16.bitmask(v128.load(at));
    if (hits) return min(at + <usize>ctz(hits), end);
  }
  return end;
}
