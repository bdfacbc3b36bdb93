// Which texts YAML 1.2's core schema reads as null, a boolean or a number.

import { Char, code, hexValue, isDigit } from "../../base/chars";
import { Kind, Node } from "../node";

const NULLS = ["", "~", "null", "Null", "NULL"];
const BOOLEANS = ["true", "True", "TRUE", "false", "False", "FALSE"];
// The first two letters of null, true and false.
const NU = 0x6e75;
const TR = 0x7472;
const FA = 0x6661;
const INFINITIES = [".inf", ".Inf", ".INF"];
const NANS = [".nan", ".NaN", ".NAN"];

/** Types a plain scalar on one line. Most are told from their first bytes, without being decoded. */
export function typePlain(node: Node): void {
  const first = node.source.at(node.start);
  if (first > Char.Nine && first !== Char.Tilde) {
    const length = node.end - node.start;
    if (length !== 4 && length !== 5) return;
    const letters = (first << 8) | node.source.at(node.start + 1) | 0x2020;
    if (letters !== NU && letters !== TR && letters !== FA) return;
  }
  typeByText(node);
}

export function typeByText(node: Node): void {
  const text = node.text;
  if (readNumber(node, text)) node.kind = Kind.Number;
  else if (NULLS.includes(text)) node.kind = Kind.Null;
  else if (BOOLEANS.includes(text)) {
    node.kind = Kind.Boolean;
    node.number = text.length === 4 ? 1 : 0;
  }
}

export function afterDigits(text: string, from: i32): i32 {
  let at = from;
  while (isDigit(text.charCodeAt(at))) at++;
  return at;
}

function afterSign(text: string, at: i32): i32 {
  const char = text.charCodeAt(at);
  return char === Char.Plus || char === Char.Minus ? at + 1 : at;
}

function readNumber(node: Node, text: string): bool {
  if (text.length > 2 && text.charCodeAt(0) === Char.Zero) {
    if (text.charCodeAt(1) === code("x")) return readInRadix(node, text, 16);
    if (text.charCodeAt(1) === code("o")) return readInRadix(node, text, 8);
  }
  const start = afterSign(text, 0);
  const whole = afterDigits(text, start);
  const hasPoint = text.charCodeAt(whole) === Char.Dot;
  let end = hasPoint ? afterDigits(text, whole + 1) : whole;
  if (end - start === (hasPoint ? 1 : 0)) return hasPoint && readNonFinite(node, text, start);
  if ((text.charCodeAt(end) | 0x20) === code("e")) {
    const exponent = afterSign(text, end + 1);
    end = afterDigits(text, exponent);
    if (end === exponent) return false;
  }
  if (end < text.length) return false;
  node.number = parseFloat(text);
  node.isInteger = end === whole;
  return true;
}

function readNonFinite(node: Node, text: string, start: i32): bool {
  if (NANS.includes(text)) node.number = f64.NaN;
  else if (!INFINITIES.includes(text.slice(start))) return false;
  else node.number = text.charCodeAt(0) === Char.Minus ? f64.NEGATIVE_INFINITY : f64.POSITIVE_INFINITY;
  return true;
}

function readInRadix(node: Node, text: string, radix: i32): bool {
  let value: f64 = 0;
  for (let at = 2; at < text.length; at++) {
    const digit = hexValue(text.charCodeAt(at));
    if (<u32>digit >= <u32>radix) return false;
    value = value * radix + digit;
  }
  node.number = value;
  node.isInteger = true;
  return true;
}
