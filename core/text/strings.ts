import { isLower, isUpper } from "./chars";

export function isOneOf(char: i32, chars: string): bool {
  for (let i = 0; i < chars.length; i++) if (chars.charCodeAt(i) === char) return true;
  return false;
}

export function hasAnyOf(text: string, chars: string): bool {
  for (let at = 0; at < text.length; at++) if (isOneOf(text.charCodeAt(at), chars)) return true;
  return false;
}

/** `toLowerCase` would bring Unicode's case tables into the component. */
export function lowerAscii(text: string): string {
  let at = 0;
  while (at < text.length && !isUpper(text.charCodeAt(at))) at++;
  if (at === text.length) return text;
  const chars = new Array<i32>(text.length);
  for (let i = 0; i < text.length; i++) chars[i] = text.charCodeAt(i) | (isUpper(text.charCodeAt(i)) ? 0x20 : 0);
  return String.fromCharCodes(chars);
}

export function upperAscii(text: string): string {
  const units = new Array<i32>(text.length);
  for (let i = 0; i < text.length; i++)
    units[i] = isLower(text.charCodeAt(i)) ? text.charCodeAt(i) & ~0x20 : text.charCodeAt(i);
  return String.fromCharCodes(units);
}
