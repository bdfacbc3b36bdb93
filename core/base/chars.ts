export const enum Char {
  /** What `Source.at` gives outside the file. */
  End = -1,
  Tab = 0x09,
  LineFeed = 0x0a,
  Return = 0x0d,
  Space = 0x20,
  Bang = 0x21,
  DoubleQuote = 0x22,
  Hash = 0x23,
  Dollar = 0x24,
  Percent = 0x25,
  Ampersand = 0x26,
  SingleQuote = 0x27,
  OpenParen = 0x28,
  CloseParen = 0x29,
  Star = 0x2a,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Dot = 0x2e,
  Slash = 0x2f,
  Zero = 0x30,
  Nine = 0x39,
  Colon = 0x3a,
  Semicolon = 0x3b,
  Less = 0x3c,
  Equals = 0x3d,
  Greater = 0x3e,
  Question = 0x3f,
  At = 0x40,
  OpenBracket = 0x5b,
  Backslash = 0x5c,
  CloseBracket = 0x5d,
  Caret = 0x5e,
  Underscore = 0x5f,
  Backtick = 0x60,
  OpenBrace = 0x7b,
  Pipe = 0x7c,
  CloseBrace = 0x7d,
  Tilde = 0x7e,
  Delete = 0x7f,
}

/** The code of a one-letter literal; the optimiser folds it to a constant. */
export function code(letter: string): i32 {
  return <i32>load<u16>(changetype<usize>(letter));
}

export function isDigit(char: i32): bool {
  return <u32>(char - Char.Zero) < 10;
}

export function isLower(char: i32): bool {
  return <u32>(char - 0x61) < 26;
}

export function isUpper(char: i32): bool {
  return <u32>(char - 0x41) < 26;
}

export function isLetter(char: i32): bool {
  return isLower(char | 0x20);
}

export function isAlphanumeric(char: i32): bool {
  return isLetter(char) || isDigit(char);
}

export function isWordChar(char: i32): bool {
  return isAlphanumeric(char) || char === Char.Underscore;
}

/** ASCII that leaves a mark. */
export function isVisible(char: i32): bool {
  return char > Char.Space && char < Char.Delete;
}

/** Space, tab or a line break. */
export function isSpace(char: i32): bool {
  return char === Char.Space || char === Char.LineFeed || char === Char.Return || char === Char.Tab;
}

/** The value of a hexadecimal digit, or -1. */
export function hexValue(char: i32): i32 {
  if (isDigit(char)) return char - Char.Zero;
  const letter = (char | 0x20) - 0x61;
  return <u32>letter < 6 ? letter + 10 : -1;
}
