// The small parts of Rust's regex syntax: the position, the flags that change how text is read, and escapes.

import { Char, code, hexValue, isAlphanumeric, isDigit, isLetter, isSpace, isUpper } from "../base/chars";
import { findChar, hasAt, isOneOf } from "../base/strings";
import { words } from "../base/wording";

export class RegexFault {
  constructor(
    readonly message: string,
    readonly help: string,
  ) {}
}

/** What an escape stands for when it is not one character. */
export const enum Escaped {
  Assertion = -2,
  Class = -3,
}

/** The general categories, and the scripts and properties whose names are as short. */
const SHORT_NAMES = words(
  "c cc cf cn co l lc ll lm lo lt lu m mc me mn n nd nl no p pc pd pe pf pi po ps s sc sk sm so z zl zp zs ci di ri sd vs yi",
);
const VALUED_PROPERTIES = words(
  "age gc generalcategory gcb graphemeclusterbreak sc script scx scriptextensions sb sentencebreak wb wordbreak",
);
const BOUNDARIES = words("start end start-half end-half");

/** After a fault the reader is at the end, so every loop stops without further checks. */
export class RegexReader {
  at: i32 = 0;
  fault: RegexFault | null = null;
  /** The `x` flag. */
  verbose: bool = false;
  /** The `u` flag. */
  unicode: bool = true;
  /** The `i` flag. */
  ignoresCase: bool = false;
  /** The last `Escaped.Class`: `\w`, `\d`, `\s` or a property's loose name; empty when Unicode is off. */
  className: string = "";
  isComplement: bool = false;

  constructor(readonly text: string) {}

  get char(): i32 {
    return this.text.codePointAt(this.at);
  }

  fail(message: string, help: string): void {
    if (!this.fault) this.fault = new RegexFault(message, help);
    this.at = this.text.length;
  }

  needUnicode(): void {
    if (!this.unicode) this.fail("this needs Unicode matching, which is turned off", "turn on the u flag");
  }

  next(): i32 {
    const char = this.char;
    if (char !== Char.End) this.at += char > 0xffff ? 2 : 1;
    return char;
  }

  take(expected: string): bool {
    const found = hasAt(this.text, this.at, expected);
    if (found) this.at += expected.length;
    return found;
  }

  /** Skips the white space and comments that the `x` flag allows, and returns the character after them. */
  peek(): i32 {
    while (this.verbose && (isWhiteSpace(this.char) || this.char === Char.Hash)) {
      if (this.next() === Char.Hash) while (this.char !== Char.End && this.next() !== Char.LineFeed);
    }
    return this.char;
  }

  /** A character, escaped or not, or else an `Escaped`. */
  item(): i32 {
    const start = this.at;
    const first = this.next();
    if (first !== Char.Backslash) return first;
    const char = this.next();
    if (isOneOf(char, "aftnrv")) return "\x07\f\t\n\r\v".charCodeAt(findChar("aftnrv", char));
    if (isOneOf(char, "xuU")) return this.hex(char === code("x") ? 2 : char === code("u") ? 4 : 8);
    if (char === code("b")) this.boundaryName();
    if (isOneOf(char, "AzbB<>")) return Escaped.Assertion;
    if (isOneOf(char, "pPDSW")) this.needUnicode();
    if (isOneOf(char, "pPdDsSwW")) {
      this.isComplement = isUpper(char);
      this.className = this.unicode ? `\\${String.fromCharCode(char | 0x20)}` : "";
      if (isOneOf(char, "pP")) this.className = this.propertyName();
      return Escaped.Class;
    }
    if (char === Char.End) this.fail("nothing follows the backslash", "write \\\\ for a backslash");
    else if (isDigit(char) || char === code("k")) this.noBackreference();
    else if (isAlphanumeric(char) || char > Char.Delete) {
      const help = char === code("Z") ? "write \\z for the end of the text" : "remove the backslash, or double it";
      this.fail(`${this.text.slice(start, this.at)} is not an escape`, help);
    }
    return char;
  }

  noBackreference(): void {
    this.fail("backreferences and octal escapes are not supported", "write out what must match");
  }

  /** The text up to a closing brace, from the opening one. */
  private braced(): string {
    const chars: i32[] = [];
    for (this.next(); this.peek() !== Char.CloseBrace && this.char !== Char.End; ) {
      chars.push(min(this.next(), 0x80));
    }
    if (!this.take("}")) this.fail("this escape has no closing }", "add the }");
    return String.fromCharCodes(chars);
  }

  private hex(width: i32): i32 {
    const isBraced = this.peek() === Char.OpenBrace;
    let digits = isBraced ? this.braced() : "";
    while (!isBraced && digits.length < width) {
      this.peek();
      digits += String.fromCharCode(min(this.next(), 0x80));
    }
    let value = digits === "" ? -1 : 0;
    for (let i = 0; i < digits.length && <u32>value <= 0x10ffff; i++) {
      value = (value << 4) | hexValue(digits.charCodeAt(i));
    }
    if (<u32>value > 0x10ffff || (value & ~0x7ff) === 0xd800) {
      this.fail("this escape is not the code of a character", "write it like \\x41, \\u20AC or \\x{1F600}");
    }
    return value;
  }

  /** `\b{2}` is a repetition; `\b{start}` is a kind of boundary. */
  private boundaryName(): void {
    const brace = this.at;
    if (!this.take("{")) return;
    const isNamed = isLetter(this.peek()) || this.char === Char.Minus;
    this.at = brace;
    if (isNamed && !BOUNDARIES.includes(this.braced())) {
      this.fail("unknown kind of word boundary", "use \\b, \\b{start} or \\b{end}");
    }
  }

  /** Long names of scripts and properties pass unchecked: Unicode adds more every year. */
  private propertyName(): string {
    const written = this.peek() === Char.OpenBrace ? this.braced() : String.fromCharCode(min(this.next(), 0x80));
    const parts = written.replace("!=", "=").replace(":", "=").split("=");
    const name = parts.length > 0 ? looseName(parts[0]) : "";
    const isKnown =
      parts.length === 2
        ? VALUED_PROPERTIES.includes(name) && looseName(parts[1]) !== ""
        : parts.length === 1 && (name.length > 2 || SHORT_NAMES.includes(name));
    if (!isKnown) this.fail("unknown Unicode property", "name a category or a script, like \\p{L} or \\p{Greek}");
    return parts.length === 1 ? name : "";
  }
}

/** Property names ignore case, separators and a leading "is"; empty when no name could be spelt so. */
function looseName(written: string): string {
  const kept: i32[] = [];
  const hasPrefix = (written.charCodeAt(0) | 0x20) === code("i") && (written.charCodeAt(1) | 0x20) === code("s");
  for (let at = hasPrefix ? 2 : 0; at < written.length; at++) {
    const char = written.charCodeAt(at);
    if (isAlphanumeric(char) || char === Char.Dot) kept.push(char | 0x20);
    else if (char !== Char.Space && char !== Char.Underscore && char !== Char.Minus && char < 0x80) return "";
  }
  return String.fromCharCodes(kept);
}

export function isWhiteSpace(char: i32): bool {
  if (char < 0x80) return isSpace(char) || char === 0x0b || char === 0x0c;
  return <u32>(char - 0x2000) <= 10 || isOneOf(char, "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000");
}
