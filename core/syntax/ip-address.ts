// IP addresses as the WHATWG URL standard reads and writes them.

import { hexValue, isDigit } from "../base/chars";

/** Larger than any part of an address. */
const TOO_LARGE: i64 = 1 << 32;

/** The value of some digits, at most `TOO_LARGE`; -1 if one is not a digit of that radix. */
function digitsValue(digits: string, radix: i32): i64 {
  let value: i64 = 0;
  for (let i = 0; i < digits.length; i++) {
    const digit = hexValue(digits.charCodeAt(i));
    if (<u32>digit >= <u32>radix) return -1;
    value = min(value * radix + digit, TOO_LARGE);
  }
  return value;
}

function ipv4Number(part: string): i64 {
  if (part.startsWith("0x")) return digitsValue(part.slice(2), 16);
  return part === "" ? -1 : digitsValue(part, part.startsWith("0") ? 8 : 10);
}

/** A lower-case domain that ends in a number must be an IPv4 address; any other is returned as it is. */
export function serializeIpv4(domain: string): string | null {
  const name = domain.endsWith(".") ? domain.slice(0, -1) : domain;
  const last = name.slice(name.lastIndexOf(".") + 1);
  if (!isDigit(last.charCodeAt(0)) || (ipv4Number(last) < 0 && digitsValue(last, 10) < 0)) return domain;
  const parts = name.split(".", 5);
  if (parts.length > 4) return null;
  let address: i64 = 0;
  for (let i = 0; i < parts.length; i++) {
    // The last part fills all the bytes that are left.
    const bits = i === parts.length - 1 ? 32 - 8 * i : 8;
    const value = ipv4Number(parts[i]);
    if (value >> bits !== 0) return null;
    address = (address << bits) | value;
  }
  const bytes = <u32>address;
  return `${bytes >> 24}.${(bytes >> 16) & 0xff}.${(bytes >> 8) & 0xff}.${bytes & 0xff}`;
}

/** The 16-bit pieces on one side of a `::`; only the address's end may be written as IPv4. */
function ipv6Pieces(text: string, isEnd: bool): i32[] | null {
  const pieces: i32[] = [];
  if (text === "") return pieces;
  const parts = text.split(":", 9);
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    const value = <i32>digitsValue(part, 16);
    if (part !== "" && part.length <= 4 && value >= 0) pieces.push(value);
    else {
      const bytes = part.split(".", 5);
      // Only the spelling that an IPv4 address is serialised in counts here.
      if (!isEnd || i < parts.length - 1 || bytes.length !== 4 || digitsValue(bytes[3], 10) < 0) return null;
      if (bytes[3] === "" || serializeIpv4(part) !== part) return null;
      for (let j = 0; j < 4; j += 2) pieces.push(<i32>(ipv4Number(bytes[j]) * 256 + ipv4Number(bytes[j + 1])));
    }
  }
  return pieces;
}

/** From the text between the brackets to the shortest form, in brackets. */
export function serializeIpv6(text: string): string | null {
  const gap = text.indexOf("::");
  const head = ipv6Pieces(gap < 0 ? text : text.slice(0, gap), gap < 0);
  const tail = ipv6Pieces(gap < 0 ? "" : text.slice(gap + 2), true);
  if (!head || !tail || (gap < 0 ? head.length !== 8 : head.length + tail.length > 7)) return null;
  while (head.length + tail.length < 8) head.push(0);
  const pieces = head.concat(tail);

  let longest = 1;
  let longestEnd = 0;
  for (let i = 0, run = 0; i < 8; i++) {
    run = pieces[i] === 0 ? run + 1 : 0;
    if (run <= longest) continue;
    longest = run;
    longestEnd = i + 1;
  }
  const digits = pieces.map<string>((piece: i32): string => piece.toString(16));
  if (longest === 1) return `[${digits.join(":")}]`;
  return `[${digits.slice(0, longestEnd - longest).join(":")}::${digits.slice(longestEnd).join(":")}]`;
}
