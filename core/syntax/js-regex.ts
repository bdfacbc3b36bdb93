// Decides whether JavaScript compiles a pattern that has no flags. Nothing is ever matched.

import { Char, code, hexValue, isDigit, isWordChar } from "../base/chars";
import { hasAt, isOneOf } from "../base/strings";

class Reader {
  at: i32 = 0;

  constructor(private readonly text: string) {}

  get char(): i32 {
    return this.text.charCodeAt(this.at);
  }

  take(word: string): bool {
    const isThere = hasAt(this.text, this.at, word);
    if (isThere) this.at += word.length;
    return isThere;
  }

  private number(): f64 {
    let value: f64 = isDigit(this.char) ? 0 : NaN;
    for (; isDigit(this.char); this.at++) value = min(value * 10 + <f64>(this.char - code("0")), 0x7fffffff);
    return value;
  }

  /** Reads a repetition: 1 for a sound one, -1 for counts in the wrong order, and 0 if there is none. */
  repetition(): i32 {
    const start = this.at;
    if (this.take("*") || this.take("+") || this.take("?")) return 1;
    if (!this.take("{")) return 0;
    const least = this.number();
    const most = this.take(",") ? this.number() : least;
    if (!isNaN(least) && this.take("}")) return most < least ? -1 : 1;
    this.at = start;
    return 0;
  }

  /** A member of a class: its character, or -1 if it is a set or an escape that is not worked out. */
  private member(): i32 {
    const isEscape = this.take("\\");
    const char = this.char;
    this.at++;
    if (!isEscape || !isWordChar(char)) return char;
    const digits = char === code("x") ? 2 : char === code("u") ? 4 : 0;
    let value = 0;
    for (let i = 0; i < digits && value >= 0; i++) {
      const digit = hexValue(this.text.charCodeAt(this.at + i));
      value = digit < 0 ? -1 : value * 16 + digit;
    }
    if (digits > 0 && value >= 0) {
      this.at += digits;
      return value;
    }
    if (char === code("c") && isWordChar(this.char)) this.at++;
    while (isDigit(char) && isDigit(this.char)) this.at++;
    return -1;
  }

  faultOfClass(): string | null {
    this.take("^");
    while (!this.take("]")) {
      if (this.at >= this.text.length) return "a [ is never closed";
      const low = this.member();
      if (hasAt(this.text, this.at, "-]") || !this.take("-")) continue;
      const high = this.member();
      if (high >= 0 && high < low) return "a range runs backwards";
    }
    return null;
  }

  /** What follows "(?", but for looking behind. */
  takeGroupKind(): bool {
    if (this.take(":") || this.take("=") || this.take("!")) return true;
    const isNamed = this.take("<") && !isDigit(this.char);
    const start = this.at;
    if (isNamed) while (isWordChar(this.char) || isOneOf(this.char, "$\\{}") || this.char > 0x7f) this.at++;
    // Modifiers, which newer engines have.
    else while (isOneOf(this.char, "ims-")) this.at++;
    return this.at > start && this.take(isNamed ? ">" : ":");
  }
}

/** Where it is in doubt, as about the names of groups, it finds no fault. */
export function findJsRegexFault(pattern: string): string | null {
  const reader = new Reader(pattern);
  /** For each open group, whether it may be repeated. */
  const groups: bool[] = [];
  let hasOperand: bool = false;
  while (reader.at < pattern.length) {
    const repetition = reader.repetition();
    if (repetition < 0) return "the counts of a repetition are in the wrong order";
    if (repetition > 0) {
      if (!hasOperand) return "a repetition has nothing to repeat";
      reader.take("?");
      hasOperand = false;
      continue;
    }
    const char = reader.char;
    reader.at++;
    hasOperand = !isOneOf(char, "^$|(");
    if (char === Char.Backslash) {
      if (reader.at === pattern.length) return "it ends with a backslash";
      hasOperand = !isOneOf(reader.char, "bB");
      reader.at++;
    } else if (char === Char.OpenBracket) {
      const fault = reader.faultOfClass();
      if (fault !== null) return fault;
    } else if (char === Char.OpenParen) {
      const looksBehind = reader.take("?<=") || reader.take("?<!");
      if (!looksBehind && reader.take("?") && !reader.takeGroupKind()) return "JavaScript has no such kind of group";
      groups.push(!looksBehind);
    } else if (char === Char.CloseParen) {
      if (groups.length === 0) return "a ) closes nothing";
      hasOperand = groups.pop();
    }
  }
  return groups.length > 0 ? "a ( is never closed" : null;
}
