// The compiler gives each string its own data segment. Their thousands of headers do not compress, and cost about a
// tenth of the gzipped component, so they are joined into one. Binaryen has no pass for that.

const HEADER_LENGTH = 8;
const DATA_SECTION = 11;
const DATA_COUNT_SECTION = 12;
/** How an active segment begins: flag 0, then `i32.const`. Its offset and an `end` follow. */
const SEGMENT_START = [0x00, 0x41];
const END = 0x0b;

class Cursor {
  at = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  take(length: number): Uint8Array {
    this.at += length;
    return this.#bytes.subarray(this.at - length, this.at);
  }

  /** An LEB128 number that is not negative. */
  number(): number {
    const byte = this.take(1)[0] ?? 0;
    return byte < 0x80 ? byte : (byte & 0x7f) + 0x80 * this.number();
  }
}

function encoded(value: number): number[] {
  return value < 0x80 ? [value] : [(value % 0x80) | 0x80, ...encoded(Math.floor(value / 0x80))];
}

function joinSegments(section: Uint8Array): Buffer {
  const cursor = new Cursor(section);
  const segments = Array.from({ length: cursor.number() }, () => {
    if (!Buffer.from(SEGMENT_START).equals(cursor.take(2)))
      throw new Error("the core has a data segment of another kind");
    const offset = cursor.number();
    cursor.take(1);
    return { offset, bytes: cursor.take(cursor.number()) };
  });
  const memory = new Uint8Array(Math.max(...segments.map(({ offset, bytes }) => offset + bytes.length)));
  for (const { offset, bytes } of segments) memory.set(bytes, offset);
  return Buffer.concat([Buffer.from([1, ...SEGMENT_START, 0, END, ...encoded(memory.length)]), memory]);
}

export function joinData(module: Uint8Array): Uint8Array<ArrayBuffer> {
  const cursor = new Cursor(module);
  const parts = [cursor.take(HEADER_LENGTH)];
  while (cursor.at < module.length) {
    const id = cursor.number();
    const section = cursor.take(cursor.number());
    const body = id === DATA_SECTION ? joinSegments(section) : id === DATA_COUNT_SECTION ? Buffer.from([1]) : section;
    parts.push(Buffer.from([id, ...encoded(body.length)]), body);
  }
  return Buffer.concat(parts);
}
