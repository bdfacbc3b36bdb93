// Finds what JavaScript refuses, or reads otherwise, in a pattern that Rust's `regex` crate compiles.

import { Char, code, isAlphanumeric, isUpper } from "../base/chars";
import { findChar, hasAt, isOneOf } from "../base/strings";
import { words } from "../base/wording";
import { RegexFault, RegexReader } from "./regex-reader";

const SYNTAX = "^$\\.*+?()[]{}|/";
const CLASS_PUNCTUATION = "&-!#%,:;<=>@`~";
const PROPERTY_KEYS = words("gc General_Category sc Script scx Script_Extensions");
/** The most used. JavaScript takes a script only after `Script=`. */
const SCRIPTS = words("Latin Greek Cyrillic Arabic Hebrew Han Hiragana Katakana Hangul Thai Devanagari");

/** The fault's message is the piece of the pattern. */
export function findRustOnly(body: string): RegexFault | null {
  const reader = new RegexReader(body);
  let canRepeat = false;
  while (reader.char !== Char.End) {
    const start = reader.at;
    const char = reader.next();
    if (isOneOf(char, "*+?{")) {
      if (char === Char.OpenBrace && upTo(reader, Char.CloseBrace).includes(" "))
        fail(reader, start, "remove the spaces");
      if (!canRepeat) fail(reader, start, "put what it repeats in (?:…)");
      reader.take("?");
    } else if (char === Char.Backslash) escaped(reader, start, false);
    else if (char === Char.OpenBracket) bracketed(reader, start);
    else if (char === Char.OpenParen && reader.take("?")) group(reader, start);
    else if (isOneOf(char, "]}")) fail(reader, start, "put a backslash before it");
    canRepeat = !isOneOf(char, "*+?{^$") && !hasAt(body, start, "\\b") && !hasAt(body, start, "\\B");
  }
  return reader.fault;
}

function fail(reader: RegexReader, start: i32, help: string): void {
  reader.fail(reader.text.slice(start, reader.at), help);
}

/** Reads past the next such character, and gives the text before it. */
function upTo(reader: RegexReader, end: i32): string {
  const start = reader.at;
  while (reader.char !== Char.End && reader.char !== end) reader.next();
  const text = reader.text.slice(start, reader.at);
  reader.next();
  return text;
}

function group(reader: RegexReader, start: i32): void {
  if (reader.take(":")) return;
  if (reader.take("P<")) fail(reader, start, "write (?<name>…)");
  else if (!reader.take("<")) {
    while (reader.char !== Char.End && !isOneOf(reader.next(), ":)"));
    fail(reader, start, "put the flags after the closing slash");
  } else {
    const name = upTo(reader, code(">"));
    if (name.includes(".") || name.includes("[") || name.includes("]"))
      fail(reader, start, "use only letters, digits and _ in a name");
  }
}

function escaped(reader: RegexReader, start: i32, isInClass: bool): void {
  const char = reader.next();
  const isBraced = reader.char === Char.OpenBrace;
  if (isOneOf(char, "pP")) property(reader, start);
  else if (char === code("u") && isBraced) upTo(reader, Char.CloseBrace);
  else if (isOneOf(char, "aU") || (char === code("x") && isBraced))
    fail(reader, start, "write its code like \\u{20AC}");
  else if (isOneOf(char, "Az")) fail(reader, start, "write ^ for the start and $ for the end");
  else if (isOneOf(char, "<>") || hasAt(reader.text, start, "\\b{")) fail(reader, start, "write \\b for a boundary");
  else if (!isAlphanumeric(char) && !isOneOf(char, SYNTAX) && !(isInClass && isOneOf(char, CLASS_PUNCTUATION)))
    fail(reader, start, "remove the backslash");
}

function property(reader: RegexReader, start: i32): void {
  const isBraced = reader.take("{");
  const name = isBraced ? upTo(reader, Char.CloseBrace) : String.fromCodePoint(max(reader.next(), 0));
  const equals = findChar(name, code("="));
  const value = equals < name.length ? name.slice(equals + 1) : name;
  const isKnown = equals < name.length ? PROPERTY_KEYS.includes(name.slice(0, equals)) : !SCRIPTS.includes(name);
  if (!isBraced || !isKnown || !isUpper(value.charCodeAt(0)) || value.includes(" ") || value.includes(":"))
    fail(reader, start, "write it like \\p{Lu} or \\p{Script=Greek}, in just that case");
}

function bracketed(reader: RegexReader, start: i32): void {
  reader.take("^");
  if (reader.take("]")) fail(reader, start, "write \\] inside a class");
  // JavaScript takes one character or class on each side of an operator, and one kind of operator.
  let operands = 0;
  let operators = 0;
  let operator: i32 = Char.End;
  let isMixed = false;
  while (reader.char !== Char.End && !reader.take("]")) {
    const at = reader.at;
    const char = reader.next();
    if (isOneOf(char, "&-~") && reader.char === char && at > start + 1) {
      reader.next();
      isMixed = isMixed || char === code("~") || (operators++ > 0 && operator !== char);
      operator = char;
      continue;
    }
    operands++;
    if (char === Char.Backslash) escaped(reader, at, true);
    else if (char === Char.OpenBracket && reader.take(":")) {
      upTo(reader, Char.CloseBracket);
      fail(reader, at, "write a range, such as a-z, or a class, such as \\d");
    } else if (char === Char.OpenBracket) bracketed(reader, at);
  }
  if (isMixed || (operators > 0 && operands !== operators + 1))
    fail(reader, start, "use && or --, and put each side in brackets of its own");
}
