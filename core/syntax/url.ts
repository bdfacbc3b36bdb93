// The parts of the WHATWG URL standard that decide whether an http or https URL parses, and what its host is.

import { ByteBuffer } from "../base/byte-buffer";
import { Char, isDigit } from "../base/chars";
import { isOneOf, lowerAscii } from "../base/strings";
import { Source, Span } from "../snapshot/source";
import { serializeIpv4, serializeIpv6 } from "./ip-address";
import { readHex } from "./json-string";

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
  const bytes = Source.of("", host);
  const domain = lowerAscii(decodePercents(bytes.span(0, bytes.length)));
  if (domain === "") return null;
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

/** Empty when the escapes spell no text. */
export function decodePercents(span: Span): string {
  const source = span.source;
  const out = new ByteBuffer(span.end - span.start + 8);
  for (let at = span.start; at < span.end; at++) {
    const escaped = source.at(at) === Char.Percent && at + 2 < span.end ? readHex(source, at + 1, 2) : -1;
    out.byte(escaped < 0 ? source.at(at) : escaped);
    if (escaped >= 0) at += 2;
  }
  const decoded = new Source("", out.start, out.length);
  return decoded.isUtf8 ? decoded.text : "";
}
