import { ByteBuffer } from "./byte-buffer";
import { Char, code } from "./chars";
import { findChar } from "./strings";

/** Writes compact JSON, byte for byte as `JSON.stringify` would. Commas are its own business. */
export class JsonWriter {
  readonly out: ByteBuffer;
  /** Characters below this are escaped too, unless they are printable ASCII. */
  escapesBelow: i32 = 0x80;
  private needsComma: bool = false;

  constructor(capacity: i32 = 1024) {
    this.out = new ByteBuffer(capacity);
  }

  private beginValue(): void {
    const out = this.out;
    if (this.needsComma) inline.always(out.byte(Char.Comma));
    this.needsComma = true;
  }

  private open(bracket: i32): JsonWriter {
    this.beginValue();
    this.out.byte(bracket);
    this.needsComma = false;
    return this;
  }

  private close(bracket: i32): JsonWriter {
    this.out.byte(bracket);
    this.needsComma = true;
    return this;
  }

  object(): JsonWriter {
    return this.open(Char.OpenBrace);
  }

  endObject(): JsonWriter {
    return this.close(Char.CloseBrace);
  }

  array(): JsonWriter {
    return this.open(Char.OpenBracket);
  }

  endArray(): JsonWriter {
    return this.close(Char.CloseBracket);
  }

  key(name: string): JsonWriter {
    this.string(name).out.byte(Char.Colon);
    this.needsComma = false;
    return this;
  }

  /** Text that is JSON already. */
  raw(json: string): JsonWriter {
    this.beginValue();
    this.out.text(json);
    return this;
  }

  string(value: string): JsonWriter {
    this.beginValue();
    const out = this.out;
    inline.always(out.byte(Char.DoubleQuote));
    let at = out.plainRun(value, 0);
    while (at < value.length) {
      const point = value.codePointAt(at);
      if (point < this.escapesBelow) writeEscape(out, point);
      else out.codePoint(point);
      at = out.plainRun(value, at + (point > 0xffff ? 2 : 1));
    }
    inline.always(out.byte(Char.DoubleQuote));
    return this;
  }

  strings(values: string[]): JsonWriter {
    this.array();
    for (let i = 0; i < values.length; i++) this.string(values[i]);
    return this.endArray();
  }

  /** One that is not negative. */
  integer(value: i32): JsonWriter {
    this.beginValue();
    this.out.digits(value);
    return this;
  }

  /** Infinities and NaN become null. */
  number(value: f64): JsonWriter {
    return this.raw(isFinite(value) ? formatNumber(value) : "null");
  }

  boolean(value: bool): JsonWriter {
    return this.raw(value ? "true" : "false");
  }

  /** A key with a string, or nothing when there is no string. */
  field(name: string, value: string | null): JsonWriter {
    return value === null ? this : this.key(name).string(value);
  }

  toString(): string {
    return this.out.toString();
  }
}

/** A number as JavaScript prints it. */
export function formatNumber(value: f64): string {
  const text = value.toString();
  return text.endsWith(".0") ? text.slice(0, -2) : text;
}

function writeEscape(out: ByteBuffer, char: i32): void {
  const short = findChar('\n"\\\t\r\b\f', char);
  out.byte(Char.Backslash);
  if (short < 7) out.byte('n"\\trbf'.charCodeAt(short));
  else {
    out.byte(code("u"));
    for (let shift = 12; shift >= 0; shift -= 4) out.byte("0123456789abcdef".charCodeAt((char >> shift) & 15));
  }
}

/** A JSON string literal, which is a valid YAML scalar too. */
export function jsonString(value: string): string {
  return new JsonWriter(value.length + 16).string(value).toString();
}
