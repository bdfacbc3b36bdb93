import { hashBytes, Window } from "../../base/bytes";
import { Char, isDigit, isLetter, isWordChar } from "../../base/chars";
import { isOneOf } from "../../base/strings";
import { Source } from "../../snapshot/source";
import { SyntaxFault } from "../document";
import { kindOfWord, Token } from "./kinds";
import { isLineSeparator, SEPARATOR_LEAD, wideSpace } from "./spaces";
import { TOP, Tokens } from "./tokens";

const WINDOW_BYTES = 64;

/** The punctuation that is a token whatever follows it. */
const IS_PLAIN = new StaticArray<bool>(256);
for (let char = 0; char < 0x80; char++) IS_PLAIN[char] = isOneOf(char, ",;:*>%^~@\x7f");

/** By the kind of an opening bracket. */
const CLOSERS = new StaticArray<u8>(256).fill(<u8>Char.CloseBrace);
CLOSERS[Char.OpenParen] = <u8>Char.CloseParen;
CLOSERS[Char.OpenBracket] = <u8>Char.CloseBracket;

const IN_WORD = new StaticArray<bool>(256);
for (let char = 0; char < 0x80; char++) {
  IN_WORD[char] = isWordChar(char) || char === Char.Dollar || char === Char.Backslash;
}

/**
 * Splits TypeScript or JavaScript into tokens and pairs its brackets, without a grammar. Where only a parser could
 * tell a division from a regular expression it guesses, and from then on it blames no fault on the file.
 */
export class Lexer {
  /** Why the host's parser is sure to refuse the file. */
  fault: SyntaxFault | null = null;
  private stopped: bool = false;
  guessed: bool = false;
  private startsLine: bool = false;
  private lastKind: i32 = Token.None;
  private open: i32 = TOP;
  private readonly source: Source;
  private readonly window: Window = new Window();

  constructor(
    private readonly tokens: Tokens,
    private readonly mayHoldJsx: bool,
  ) {
    this.source = tokens.source;
  }

  /** Whether the tokens are complete and every bracket has its partner. */
  run(): bool {
    const source = this.source;
    let at = source.bomLength;
    if (source.has(at, "#!")) at = this.lineEnd(at);
    while (at < source.length) at = this.readWindow(at);
    if (!this.stopped && this.open !== TOP) this.unclosedBracket();
    return !this.stopped;
  }

  /** Reads the tokens that begin in the next 64 bytes, and returns where to go on. */
  private readWindow(from: i32): i32 {
    const address = this.source.address + <usize>from;
    const size = min(WINDOW_BYTES, this.source.length - from);
    this.tokens.reserve(WINDOW_BYTES + 1);
    this.window.read(address, Char.Dollar);
    const inside = u64.MAX_VALUE >> (WINDOW_BYTES - size);
    const words = this.window.words & inside;
    // These two lose their bits as the tokens are read.
    let marks = ~this.window.blanks & inside;
    let breaks = this.window.breaks;
    while (true) {
      const breaksBefore = breaks & (marks ^ (marks - 1));
      // Not `||`, whose branch the processor could not predict.
      this.startsLine = bool(i32(this.startsLine) | i32(breaksBefore !== 0));
      if (marks === 0) return from + size;
      const bit = ctz(marks);
      const at = from + <i32>bit;
      const letters = <i32>ctz(~(words >> bit));
      // The word may go on, and the next window then holds more of it.
      if (bit > 0 && <i32>bit + letters === WINDOW_BYTES) return at;
      const char = <i32>load<u8>(address + <usize>bit);
      let end = at + 1;
      if (letters > 0) end = inline.always(this.word(at, at + letters));
      else if (unchecked(IS_PLAIN[char])) this.emit(char, at, end);
      else end = inline.always(this.punctuation(at, char));
      if (end - from >= size) return end;
      marks &= u64.MAX_VALUE << (end - from);
      breaks &= u64.MAX_VALUE << (end - from);
    }
  }

  @inline
  private emit(kind: i32, start: i32, end: i32, link: i32 = 0): i32 {
    this.tokens.push(kind, start, end, link, this.open, this.startsLine);
    this.startsLine = false;
    this.lastKind = kind;
    return end;
  }

  private stop(): i32 {
    this.stopped = true;
    return this.source.length;
  }

  private fail(start: i32, end: i32, message: string, help: string): i32 {
    if (!this.guessed) this.fault = new SyntaxFault(this.source.span(start, end), message, help);
    return this.stop();
  }

  private unclosed(start: i32, end: i32, what: string, closer: string): i32 {
    return this.fail(start, end, `this ${what} is never closed`, `end it with ${closer}`);
  }

  /** What the innermost open bracket waits for. */
  private get closer(): i32 {
    return CLOSERS[this.tokens.kind(this.open)];
  }

  private unclosedBracket(): void {
    const end = this.tokens.end(this.open);
    this.unclosed(end - 1, end, "bracket", String.fromCharCode(this.closer));
  }

  /** A name, a keyword or a number, which is known to reach as far as `known`. */
  private word(start: i32, known: i32): i32 {
    const source = this.source;
    const address = source.address + <usize>start;
    const isNumber = isDigit(load<u8>(address));
    const next = source.at(known);
    const end = isNumber || <u32>next >= 0x80 || unchecked(IN_WORD[next]) ? this.wordEnd(known, isNumber) : known;
    if (isNumber) return this.emit(Token.Literal, start, end);
    const hash = inline.always(hashBytes(address, address + <usize>(end - start)));
    const isProperty = this.lastKind === Char.Dot;
    const kind = inline.always(kindOfWord(address, end - start, hash));
    this.emit(kind < Token.Name && isProperty ? Token.Name : kind, start, end, hash);
    if (kind >= Token.Name && !isProperty) this.tokens.listName(hash);
    return end;
  }

  private wordEnd(from: i32, isNumber: bool): i32 {
    const source = this.source;
    let at = from;
    for (; at < source.length; at++) {
      const char = source.at(at);
      if (!IN_WORD[char] && (char < 0x80 ? !isNumber || char !== Char.Dot : wideSpace(source, at) > 0)) break;
    }
    return at;
  }

  /** White space, or a word that begins with an escape or a letter beyond ASCII. */
  private unusual(at: i32): i32 {
    const space = wideSpace(this.source, at);
    if (isLineSeparator(this.source, at)) this.startsLine = true;
    return space > 0 ? at + space : this.word(at, at + 1);
  }

  private punctuation(at: i32, char: i32): i32 {
    const source = this.source;
    const next = source.at(at + 1);
    switch (char) {
      case Char.OpenParen:
      case Char.OpenBracket:
      case Char.OpenBrace:
        return this.opening(char, at, at + 1);
      case Char.CloseParen:
      case Char.CloseBracket:
      case Char.CloseBrace:
        return this.closing(at, char);
      case Char.DoubleQuote:
      case Char.SingleQuote:
        return this.string(at, char);
      case Char.Backtick:
        return this.template(at);
      case Char.Slash:
        return next === Char.Slash ? this.lineEnd(at) : next === Char.Star ? this.blockComment(at) : this.slash(at);
      case Char.Hash:
        return this.emit(Token.Name, at, this.lettersEnd(at));
      case Char.Dot:
        return next === Char.Dot ? this.emit(Token.Spread, at, at + 3) : this.emit(char, at, at + 1);
      case Char.Equals:
        if (next === Char.Greater) return this.emit(Token.Arrow, at, at + 2);
        return next === Char.Equals ? this.comparison(at) : this.emit(char, at, at + 1);
      case Char.Bang:
        if (next === Char.Equals) return this.comparison(at);
        return this.emit(this.followsValue ? Token.Postfix : Token.Operator, at, at + 1);
      case Char.Plus:
      case Char.Minus:
        if (next !== char) return this.emit(Token.Operator, at, at + 1);
        if (source.at(at + 2) === Char.Greater || source.at(at - 1) === Char.Bang) this.guessed = true; // <!-- and -->
        return this.emit(this.followsValue ? Token.Postfix : Token.Operator, at, at + 2);
      case Char.Question:
      case Char.Ampersand:
      case Char.Pipe:
        if (char === Char.Question && next === Char.Dot && !isDigit(source.at(at + 2))) {
          return this.emit(Char.Dot, at, at + 2);
        }
        return next === char ? this.emit(Token.Operator, at, at + 2) : this.emit(char, at, at + 1);
      case Char.Less:
        if (next === char) return this.emit(char, at, this.emit(char, at, at + 1) + 1);
        if (this.mayHoldJsx && !this.followsValue && (isLetter(next) || next === Char.Greater)) return this.stop();
        return this.emit(char, at, at + 1);
      default:
        return this.unusual(at);
    }
  }

  private get followsValue(): bool {
    return !this.startsLine && this.tokens.endsValue(this.tokens.count - 1);
  }

  /** The end of a private name or of a regular expression's flags. */
  private lettersEnd(mark: i32): i32 {
    let at = mark + 1;
    while (isWordChar(this.source.at(at))) at++;
    return at;
  }

  private comparison(at: i32): i32 {
    return this.emit(Token.Operator, at, at + 2 + i32(this.source.at(at + 2) === Char.Equals));
  }

  @inline
  private opening(kind: i32, start: i32, end: i32): i32 {
    this.emit(kind, start, end);
    this.open = this.tokens.count - 1;
    return end;
  }

  @inline
  private close(kind: i32, start: i32, end: i32): i32 {
    const opener = this.open;
    this.tokens.setPartner(opener, this.tokens.count);
    this.open = this.tokens.parent(opener);
    return this.emit(kind, start, end, opener);
  }

  @inline
  private closing(at: i32, char: i32): i32 {
    const tokens = this.tokens;
    const open = this.open;
    if (open === TOP) return this.fail(at, at + 1, "this bracket closes nothing", "remove it, or add its opening one");
    const opener = tokens.kind(open);
    if (char !== <i32>unchecked(CLOSERS[opener])) return this.mismatch(at);
    if (opener === Token.TemplateHead) return this.template(at);
    const before = tokens.kind(open - 1);
    const keyword = before === Token.Await ? tokens.kind(open - 2) : before;
    const endsCondition = i32(char === Char.CloseParen) & i32(keyword === Token.Condition);
    return this.close(select<i32>(Token.ConditionEnd, char, endsCondition), at, at + 1);
  }

  private mismatch(at: i32): i32 {
    const message = `expected ${String.fromCharCode(this.closer)} before this ${this.source.slice(at, at + 1)}`;
    const end = this.fail(at, at + 1, message, "close each bracket with its own kind");
    const fault = this.fault;
    if (fault) {
      fault.related = this.source.span(this.tokens.end(this.open) - 1, this.tokens.end(this.open));
      fault.relatedMessage = "this bracket is still open";
    }
    return end;
  }

  private string(start: i32, quote: i32): i32 {
    const source = this.source;
    let at = source.findAny(start + 1, source.length, quote, Char.Backslash, Char.LineFeed);
    while (source.at(at) === Char.Backslash) {
      at += source.has(at + 1, "\r\n") ? 3 : 2;
      at = source.findAny(at, source.length, quote, Char.Backslash, Char.LineFeed);
    }
    if (source.at(at) === quote) return this.emit(Token.Text, start, at + 1);
    return this.unclosed(start, start + 1, "string", `${String.fromCharCode(quote)} on the same line`);
  }

  /** The text that follows a backtick or the `}` of a substitution. */
  private template(start: i32): i32 {
    const source = this.source;
    const isFirst = source.at(start) === Char.Backtick;
    for (let at = start + 1; at < source.length; ) {
      at = source.findAny(at, source.length, Char.Backtick, Char.Backslash, Char.Dollar);
      const char = source.at(at++);
      if (char === Char.Backtick) {
        return isFirst ? this.emit(Token.Text, start, at) : this.close(Token.TemplateTail, start, at);
      }
      if (char === Char.Backslash) at++;
      else if (source.at(at) === Char.OpenBrace) {
        return isFirst
          ? this.opening(Token.TemplateHead, start, at + 1)
          : this.emit(Token.TemplateMiddle, start, at + 1);
      }
    }
    const backtick = isFirst ? start : this.tokens.start(this.open);
    return this.unclosed(backtick, backtick + 1, "template", "`");
  }

  private lineEnd(start: i32): i32 {
    const source = this.source;
    let at = start;
    do at = source.findAny(at + 1, source.length, Char.LineFeed, Char.Return, SEPARATOR_LEAD);
    while (source.at(at) === SEPARATOR_LEAD && !isLineSeparator(source, at));
    return at;
  }

  private blockComment(start: i32): i32 {
    const source = this.source;
    let at = start + 2;
    do at = source.find(at + 1, source.length, Char.Slash);
    while (at < source.length && source.at(at - 1) !== Char.Star);
    if (at === source.length) return this.unclosed(start, start + 2, "comment", "*/");
    if (source.find(start, at, Char.LineFeed) < at) this.startsLine = true;
    return at + 1;
  }

  /** A division or a regular expression. */
  private slash(start: i32): i32 {
    const tokens = this.tokens;
    const last = tokens.count - 1;
    const before = tokens.kind(last);
    const isLoopOf = tokens.is(last, "of") && (tokens.endsValue(last - 1) || tokens.kind(last - 1) === Char.CloseBrace);
    if (tokens.endsValue(last) && !isLoopOf) {
      if (this.startsLine) this.guessed = true;
      return this.emit(Token.Operator, start, start + 1);
    }
    if (before === Char.CloseBrace || before === Char.Greater || before === Char.Less || isLoopOf) this.guessed = true;
    const end = this.regexEnd(start);
    return end < 0 ? this.unclosed(start, start + 1, "regular expression", "/") : this.emit(Token.Literal, start, end);
  }

  private regexEnd(start: i32): i32 {
    const source = this.source;
    let inClass = false;
    for (let at = start + 1; at < source.length && source.at(at) !== Char.LineFeed; at++) {
      const char = source.at(at);
      if (char === Char.Backslash) at++;
      else if (char === Char.OpenBracket || char === Char.CloseBracket) inClass = char === Char.OpenBracket;
      else if (char === Char.Slash && !inClass) return this.lettersEnd(at);
    }
    return -1;
  }
}
