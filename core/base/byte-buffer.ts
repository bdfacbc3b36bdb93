import { unitsAt } from "./strings";
import { decodeUtf8 } from "./utf8";

const REPLACEMENT_CHARACTER = 0xfffd;

/** UTF-8 text under construction. */
export class ByteBuffer {
  start: usize;
  length: i32 = 0;

  constructor(private capacity: i32 = 64) {
    this.start = heap.alloc(<usize>capacity);
  }

  private reserve(extra: i32): void {
    if (this.length + extra > this.capacity) this.grow(extra);
  }

  private grow(extra: i32): void {
    this.capacity = max(this.length + extra, this.capacity << 1);
    this.start = heap.realloc(this.start, <usize>this.capacity);
  }

  byte(value: i32): void {
    if (this.length === this.capacity) this.grow(1);
    store<u8>(this.start + <usize>this.length, <u8>value);
    this.length++;
  }

  /** Appends the bytes between two addresses. */
  bytes(start: usize, end: usize): void {
    const count = <i32>(end - start);
    this.reserve(count);
    memory.copy(this.start + <usize>this.length, start, <usize>count);
    this.length += count;
  }

  /** A surrogate, which UTF-8 cannot hold, becomes U+FFFD. */
  codePoint(value: i32): void {
    if (value < 0x80) {
      this.byte(value);
      return;
    }
    const point = (value & ~0x7ff) === 0xd800 || value > 0x10ffff ? REPLACEMENT_CHARACTER : value;
    const following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    this.byte((0xff80 >> following) | (point >> (6 * following)));
    for (let shift = 6 * (following - 1); shift >= 0; shift -= 6) this.byte(0x80 | ((point >> shift) & 0x3f));
  }

  digits(value: u32): void {
    if (value >= 10) this.digits(value / 10);
    this.byte(0x30 + (value % 10));
  }

  text(value: string): void {
    let at = 0;
    while (at < value.length) {
      at = this.plainRun(value, at);
      if (at === value.length) break;
      const point = value.codePointAt(at);
      this.codePoint(point);
      at += point > 0xffff ? 2 : 1;
    }
  }

  /** Appends printable ASCII other than `"` and `\`, and returns the index of the first character that is not. */
  plainRun(value: string, from: i32): i32 {
    const length = value.length;
    this.reserve(length - from + 8);
    const target = this.start + <usize>(this.length - from);
    let at = from;
    for (; at < length; at += 8) {
      const units = unitsAt(value, at);
      const marks = v128.or(i16x8.eq(units, i16x8.splat(0x22)), i16x8.eq(units, i16x8.splat(0x5c)));
      const unprintable = i16x8.gt_u(i16x8.sub(units, i16x8.splat(0x20)), i16x8.splat(0x5f));
      const stops = i16x8.bitmask(v128.or(marks, unprintable));
      v128.store64_lane(target + <usize>at, i8x16.narrow_i16x8_u(units, units), 0);
      if (stops) {
        at += ctz(stops);
        break;
      }
    }
    at = min(at, length);
    this.length += at - from;
    return at;
  }

  toString(): string {
    return decodeUtf8(this.start, this.start + <usize>this.length);
  }
}
