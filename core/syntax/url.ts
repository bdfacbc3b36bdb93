// The parts of the WHATWG URL standard that decide whether an http or https URL parses, and what its host is.

import { ByteBuffer } from "../base/byte-buffer";
import { Char, hexValue, isDigit } from "../base/chars";
import { isOneOf, lowerAscii } from "../base/strings";
import { serializeIpv4, serializeIpv6 } from "./ip-address";

const MAX_PORT = 65535;

export class HttpUrl {
  isHttps: bool = false;
  /** As `URL.hostname`, except that a name beyond ASCII stays as written instead of becoming Punycode. */
  host: string = "";
  hasCredentials: bool = false;
  /** True for a bare `?` too. */
  hasQuery: bool = false;
  /** True for a bare `#` too. */
  hasFragment: bool = false;
}

/** Null when `URL` refuses the text, or its scheme is another. */
export function parseHttpUrl(written: string): HttpUrl | null {
  const text = withoutIgnored(written);
  const url = new HttpUrl();
  const scheme = lowerAscii(text.slice(0, 6));
  url.isHttps = scheme === "https:";
  if (!url.isHttps && !scheme.startsWith("http:")) return null;
  let start = url.isHttps ? 6 : 5;
  while (isOneOf(text.charCodeAt(start), "/\\")) start++;
  let end = start;
  while (end < text.length && !isOneOf(text.charCodeAt(end), "/\\?#")) end++;

  const authority = text.slice(start, end);
  const at = authority.lastIndexOf("@");
  url.hasCredentials = at > 1 || (at === 1 && authority.charCodeAt(0) !== Char.Colon);
  const host = hostOf(authority.slice(at + 1));
  if (host === null) return null;
  url.host = host;

  const hash = text.indexOf("#", end);
  const question = text.indexOf("?", end);
  url.hasFragment = hash >= 0;
  url.hasQuery = question >= 0 && (hash < 0 || question < hash);
  return url;
}

/** Drops controls and spaces at the ends, and tabs and line breaks anywhere. */
function withoutIgnored(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= Char.Space) start++;
  while (end > start && text.charCodeAt(end - 1) <= Char.Space) end--;
  return text.slice(start, end).replaceAll("\t", "").replaceAll("\n", "").replaceAll("\r", "");
}

function hostOf(hostAndPort: string): string | null {
  const isIpv6 = hostAndPort.startsWith("[");
  const colon = hostAndPort.indexOf(":", isIpv6 ? hostAndPort.indexOf("]") : 0);
  const host = colon < 0 ? hostAndPort : hostAndPort.slice(0, colon);
  if (host === "" || !isPort(hostAndPort.slice(host.length + 1))) return null;
  if (isIpv6) return host.endsWith("]") ? serializeIpv6(host.slice(1, -1)) : null;
  const domain = lowerAscii(percentDecoded(host));
  for (let i = 0; i < domain.length; i++) {
    const char = domain.charCodeAt(i);
    if (char <= Char.Space || isOneOf(char, "#%/:<>?@[\\]^|\x7f\ufffd")) return null;
  }
  return serializeIpv4(domain);
}

function isPort(digits: string): bool {
  let port = 0;
  for (let i = 0; i < digits.length && port <= MAX_PORT; i++) {
    if (!isDigit(digits.charCodeAt(i))) return false;
    port = port * 10 + digits.charCodeAt(i) - Char.Zero;
  }
  return port <= MAX_PORT;
}

function percentDecoded(text: string): string {
  if (!text.includes("%")) return text;
  const bytes = new ByteBuffer();
  const parts = text.split("%");
  bytes.text(parts[0]);
  for (let i = 1; i < parts.length; i++) {
    const byte = (hexValue(parts[i].charCodeAt(0)) << 4) | hexValue(parts[i].charCodeAt(1));
    bytes.byte(byte < 0 ? Char.Percent : byte);
    bytes.text(parts[i].slice(2));
  }
  const decoded = bytes.toString();
  // Bytes that are not UTF-8 keep their `%`, which no host may have.
  return String.UTF8.byteLength(decoded) === bytes.length ? decoded : text;
}
