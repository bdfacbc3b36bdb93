// Counts, checks and decodes the UTF-8 in a range of addresses. Like the searches of bytes.ts, it may read past the end.

const HIGH_BITS = (u64.MAX_VALUE / 255) * 0x80;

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
  for (; left >= 64 && at + 64 <= end; at += 64)
    left -=
      popcnt(leadBytes(at) | (leadBytes(at + 16) << 16)) + popcnt(leadBytes(at + 32) | (leadBytes(at + 48) << 16));
  for (; left >= 16 && at + 16 <= end; at += 16) left -= popcnt(leadBytes(at));
  for (; at < end; at++) {
    if (load<i8>(at) > -65 && left-- <= 0) break;
  }
  return at;
}

export function decodeUtf8(start: usize, end: usize): string {
  const length = end - start;
  // Most texts are keys and names.
  const isShortAscii = length <= 32 && <usize>ctz(nonAsciiBytes(start) | (nonAsciiBytes(start + 16) << 16)) >= length;
  return isShortAscii ? inline.always(widenBytes(start, end)) : decodeMixed(start, end);
}

function nonAsciiBytes(at: usize): i32 {
  return i8x16.bitmask(v128.load(at));
}

/** Widens ASCII eight bytes at a time, and leaves only the runs of other bytes to the standard library. */
function decodeMixed(start: usize, end: usize): string {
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
  // The last store may reach into the free memory after it.
  const text = __new((end - start) << 1, idof<string>());
  for (let i: usize = 0; i < end - start; i += 8) v128.store(text + (i << 1), v128.load8x8_u(start + i));
  return changetype<string>(text);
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
    const low = v128.or(v128.load(at), v128.load(at, 16));
    if (i8x16.bitmask(v128.or(low, v128.or(v128.load(at, 32), v128.load(at, 48))))) break;
  }
  for (; at < end; at += 16) {
    const hits = nonAsciiBytes(at);
    if (hits) return min(at + <usize>ctz(hits), end);
  }
  return end;
}
