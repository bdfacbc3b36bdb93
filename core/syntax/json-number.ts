import { Char, code, isDigit } from "../base/chars";

function skipDigits(text: string, from: i32): i32 {
  let at = from;
  while (isDigit(text.charCodeAt(at))) at++;
  return at > from ? at : -1;
}

export function isJsonNumber(text: string): bool {
  let at = text.charCodeAt(0) === Char.Minus ? 1 : 0;
  at = text.charCodeAt(at) === Char.Zero ? at + 1 : skipDigits(text, at);
  if (text.charCodeAt(at) === Char.Dot) at = skipDigits(text, at + 1);
  if ((text.charCodeAt(at) | 0x20) === code("e")) {
    const sign = text.charCodeAt(at + 1);
    at = skipDigits(text, at + (sign === Char.Plus || sign === Char.Minus ? 2 : 1));
  }
  return at === text.length;
}
