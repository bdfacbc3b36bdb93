// The words that a name is made of.

import { Char, isLower, isUpper } from "./chars";
import { lowerAscii } from "./strings";

/** The runs of small letters in a text. */
export function wordsIn(text: string): string[] {
  const found: string[] = [];
  for (let at = 0; at < text.length; at++) {
    const start = at;
    while (isLower(text.charCodeAt(at))) at++;
    if (at > start) found.push(text.slice(start, at));
  }
  return found;
}

/** "deleteTicket" and "delete-ticket" become "delete_ticket". */
export function snakeCase(name: string): string {
  const chars: i32[] = [];
  for (let i = 0; i < name.length; i++) {
    if (isUpper(name.charCodeAt(i)) && isLower(name.charCodeAt(i - 1))) chars.push(Char.Underscore);
    chars.push(name.charCodeAt(i));
  }
  return lowerAscii(String.fromCharCodes(chars)).replaceAll("-", "_");
}
