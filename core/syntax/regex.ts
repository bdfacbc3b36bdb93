// Decides whether Rust's `regex` crate compiles a pattern. Nothing is ever matched.

import { Char, code, isDigit, isLetter } from "../base/chars";
import { hasAt, isOneOf } from "../base/strings";
import { words } from "../base/wording";
import { Escaped, isWhiteSpace, RegexFault, RegexReader } from "./regex-reader";
import { BranchSizes, BYTE_SIZE, ClassSize, charSize, classSize, DOT_SIZE, MAX_SIZE, OPTION_SIZE } from "./regex-size";

/** The crate's own limit. It counts more than groups and classes, so it refuses whatever we do. */
const MAX_DEPTH = 250;
const TOO_LARGE_HELP = "lower its repetition counts, or write [A-Za-z0-9_] for \\w, which has all of Unicode in it";
const POSIX_CLASSES = words("alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit");

export function findRegexFault(body: string, ignoresCase: bool = false): RegexFault | null {
  const reader = new RegexReader(body);
  reader.ignoresCase = ignoresCase;
  const size = new RegexParser(reader).alternatives(0);
  if (reader.char === Char.CloseParen) reader.fail("this ) closes nothing", literalHelp(")"));
  if (size > MAX_SIZE) reader.fail("the pattern is too large once compiled", TOO_LARGE_HELP);
  return reader.fault;
}

function literalHelp(char: string): string {
  return `write \\${char} to match the character itself`;
}

/** What a repetition cannot follow has this size. */
const NO_OPERAND: f64 = -1;

/** Each part returns the least size that it compiles to. */
class RegexParser {
  private readonly names: Set<string> = new Set<string>();
  /** The size of each character and class so far. */
  private readonly atoms: f64[] = [];

  constructor(private readonly reader: RegexReader) {}

  /** Reads up to a `)` or the end. */
  alternatives(depth: i32): f64 {
    const branches = new BranchSizes();
    do {
      const first = this.atoms.length;
      const size = this.branch(depth);
      branches.add(size, first < this.atoms.length ? this.atoms[first] : 0);
    } while (this.reader.take("|"));
    return branches.total;
  }

  private branch(depth: i32): f64 {
    const reader = this.reader;
    let size: f64 = 0;
    let operand = NO_OPERAND;
    while (reader.peek() !== Char.End && !isOneOf(reader.char, ")|")) {
      if (isOneOf(reader.char, "*+?{")) operand = min(this.repeated(operand), 2 * MAX_SIZE);
      else {
        size += max(operand, 0);
        operand = reader.char === Char.OpenParen ? this.group(depth + 1) : this.atom(depth);
      }
    }
    return size + max(operand, 0);
  }

  private atom(depth: i32): f64 {
    const reader = this.reader;
    const start = reader.at;
    let size: f64 = 0;
    if (reader.char === Char.OpenBracket) size = this.bracketed(depth + 1);
    else if (reader.take(".")) {
      reader.needUnicode();
      size = DOT_SIZE;
    } else if (!reader.take("^") && !reader.take("$")) {
      const item = reader.item();
      if (this.isRawByte(start, item)) reader.needUnicode();
      if (item === Escaped.Class) size = classSize(reader.className, reader.isComplement, reader.ignoresCase);
      else if (item >= 0) size = charSize(item, reader.ignoresCase);
    }
    this.atoms.push(size);
    return size;
  }

  /** Without Unicode, `\x80` to `\xFF` are bytes, which text cannot hold alone. */
  private isRawByte(start: i32, item: i32): bool {
    const text = this.reader.text;
    return item > Char.Delete && hasAt(text, start, "\\x") && text.charCodeAt(this.reader.at - 1) !== Char.CloseBrace;
  }

  /** A repetition compiles a copy of its operand for each count. */
  private repeated(operand: f64): f64 {
    const reader = this.reader;
    const mark = reader.next();
    let least: f64 = 0;
    let most: f64 = 1;
    if (operand === NO_OPERAND) {
      const written = String.fromCharCode(mark);
      reader.fail(`this ${written} has nothing before it to repeat`, literalHelp(written));
    } else if (mark === Char.OpenBrace) {
      least = this.count();
      most = least;
      if (reader.take(",")) most = reader.peek() === Char.CloseBrace ? max(least, 1) : this.count();
      if (min(least, most) < 0 || !reader.take("}")) {
        reader.fail("this { does not start a count like {2}, {2,} or {2,5}", literalHelp("{"));
      } else if (most < least) reader.fail("this count's minimum is above its maximum", "swap the two numbers");
      reader.peek();
    }
    reader.take("?");
    return operand > 0 && most > 0 ? most * operand + max(most - least, 0) * OPTION_SIZE : 0;
  }

  /** -1 unless a 32-bit number stands here. */
  private count(): f64 {
    const reader = this.reader;
    let value: f64 = -1;
    while (isWhiteSpace(reader.peek())) reader.next();
    while (isDigit(reader.peek())) value = max(value, 0) * 10 + <f64>(reader.next() - Char.Zero);
    while (isWhiteSpace(reader.peek())) reader.next();
    return value > <f64>u32.MAX_VALUE ? -1 : value;
  }

  private open(depth: i32): void {
    const reader = this.reader;
    reader.at++;
    if (depth > MAX_DEPTH) reader.fail("the pattern is nested too deeply", "remove some of its groups");
    reader.peek();
  }

  private group(depth: i32): f64 {
    const reader = this.reader;
    const verbose = reader.verbose;
    const unicode = reader.unicode;
    const ignoresCase = reader.ignoresCase;
    this.open(depth);
    if (reader.take("?=") || reader.take("?!") || reader.take("?<=") || reader.take("?<!")) {
      reader.fail("look-ahead and look-behind are not supported", "match the surrounding text instead");
    } else if (reader.take("?P=")) reader.noBackreference();
    else if (reader.take("?P<") || reader.take("?<")) this.groupName();
    else if (reader.take("?") && !reader.take(":")) {
      this.flags();
      if (reader.next() === Char.CloseParen) return NO_OPERAND;
    }
    const size = this.alternatives(depth);
    if (!reader.take(")")) reader.fail("this ( is never closed", `add the ), or ${literalHelp("(")}`);
    reader.verbose = verbose;
    reader.unicode = unicode;
    reader.ignoresCase = ignoresCase;
    return size;
  }

  private groupName(): void {
    const reader = this.reader;
    const start = reader.at;
    for (let char = reader.char; ; char = reader.char) {
      const mayStart = isLetter(char) || char === Char.Underscore || (char > Char.Delete && !isWhiteSpace(char));
      if (!mayStart && !(reader.at > start && isOneOf(char, "0123456789.[]"))) break;
      reader.next();
    }
    const name = reader.text.slice(start, reader.at);
    if (name === "" || !reader.take(">")) {
      reader.fail("this group's name is not valid", "use a letter, then letters, digits or _, then >");
    } else if (this.names.has(name)) reader.fail("two groups have this name", "rename one of them");
    this.names.add(name);
  }

  /** Reads up to a `:` or a `)`. */
  private flags(): void {
    const reader = this.reader;
    let seen = "";
    do {
      const flag = reader.char;
      if (!isOneOf(flag, "imsxuRU-") || isOneOf(flag, seen)) break;
      if (flag === code("x")) reader.verbose = !seen.includes("-");
      if (flag === code("u")) reader.unicode = !seen.includes("-");
      if (flag === code("i")) reader.ignoresCase = !seen.includes("-");
      seen += String.fromCharCode(reader.next());
    } while (reader.char !== Char.End);
    if (seen === "" || seen.endsWith("-") || !isOneOf(reader.char, ":)")) {
      reader.fail("unknown or repeated flag after (?", "write (?:…), (?<name>…) or flags from imsxuRU");
    }
  }

  private bracketed(depth: i32): f64 {
    const reader = this.reader;
    this.open(depth);
    const negated = reader.take("^");
    // A `]` that comes first, and every `-` that does, stands for itself.
    if (reader.peek() === Char.CloseBracket) reader.next();
    else while (reader.peek() === Char.Minus) reader.next();
    const size = new ClassSize();
    let hasBytes = false;
    // Other classes and set operations may cancel what a byte brings in.
    let isPlain = true;
    while (reader.peek() !== Char.End && reader.char !== Char.CloseBracket) {
      if (reader.take("&&") || reader.take("--") || reader.take("~~")) isPlain = false;
      else if (reader.char === Char.OpenBracket) {
        if (!this.posixClass()) this.bracketed(depth + 1);
        isPlain = false;
      } else if (this.range(size) > Char.Delete) hasBytes = true;
    }
    if (!reader.take("]")) reader.fail("this [ is never closed", `add the ], or ${literalHelp("[")}`);
    if (negated ? !hasBytes : hasBytes && isPlain) reader.needUnicode();
    return isPlain && reader.unicode ? size.total(negated) : BYTE_SIZE;
  }

  private posixClass(): bool {
    const reader = this.reader;
    const start = reader.at;
    if (!reader.take("[:")) return false;
    const negated = reader.take("^");
    const nameStart = reader.at;
    while (isLetter(reader.char)) reader.next();
    const isClass = POSIX_CLASSES.includes(reader.text.slice(nameStart, reader.at)) && reader.take(":]");
    if (!isClass) reader.at = start;
    else if (negated) reader.needUnicode();
    return isClass;
  }

  /** One member of a class, or a range; returns its last item. */
  private range(size: ClassSize): i32 {
    const reader = this.reader;
    const first = this.member();
    if (first === Escaped.Class) size.addClass(reader.className, reader.isComplement, reader.ignoresCase);
    else size.addRange(first, first);
    if (reader.peek() !== Char.Minus) return first;
    const dash = reader.at++;
    if (isOneOf(reader.peek(), "]-") || reader.char === Char.End) {
      reader.at = dash;
      return first;
    }
    const last = this.member();
    if (min(first, last) < 0) reader.fail("a range cannot start or end with a class", literalHelp("-"));
    else if (last < first) reader.fail("this range runs backwards", `swap its ends, or ${literalHelp("-")}`);
    size.addRange(first, last);
    return last;
  }

  private member(): i32 {
    const reader = this.reader;
    const start = reader.at;
    const item = reader.item();
    if (item === Escaped.Assertion) reader.fail("a class cannot hold a boundary", "move it out of the brackets");
    if (item > Char.Delete && !this.isRawByte(start, item)) reader.needUnicode();
    return item;
  }
}
