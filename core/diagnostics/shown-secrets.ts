// The credentials in files that are about to be shown. No other file is searched so closely, which keeps a check quick.

import { ByteBuffer } from "../base/byte-buffer";
import { Char, isAlphanumeric } from "../base/chars";
import { MASK } from "../base/credential-looks";
import { compareSpans, Span } from "../snapshot/source";
import { addCredentialsIn, bytesOf } from "../syntax/secrets";
import { Diagnostic } from "./diagnostic";
import { headline } from "./findings";

/** A quotation may be cut short, so a secret is known by its first letters and digits. */
const OPENING_LENGTH = 8;
const MIN_OPENING_LENGTH = 4;

/** Searches each file that a diagnostic points into or would edit, and those very lines more strictly. */
export function secretsAround(diagnostics: Diagnostic[]): Span[] {
  const places: Span[] = [];
  for (let i = 0; i < diagnostics.length; i++) {
    const others = diagnostics[i].others;
    const fix = diagnostics[i].mainFix;
    places.push(headline(diagnostics[i].span));
    for (let j = 0; others && j < others.length; j++) places.push(headline(others[j].span));
    for (let j = 0; fix && j < fix.edits.length; j++) places.push(fix.edits[j].span);
  }
  const secrets: Span[] = [];
  const sorted = places.filter((span: Span): bool => span.hasPosition).sort(compareSpans);
  let searched = 0;
  for (let i = 0; i < sorted.length; i++) {
    const source = sorted[i].source;
    if (i === 0 || source !== sorted[i - 1].source) {
      addCredentialsIn(secrets, source.span(0, source.length), false);
      searched = 0;
    }
    const start = max(searched, source.lineStart(sorted[i].start));
    searched = max(start, source.lineEnd(sorted[i].end));
    addCredentialsIn(secrets, source.span(start, searched), true);
  }
  return secrets;
}

/**
 * Masks each quotation that has one of these secrets in it. `quote` cannot tell from a value that its key makes it a
 * credential, and does not recognise one that a suggestion has respelt.
 */
export function withoutQuoted(secrets: Span[], text: string): string {
  let masked = text;
  for (let i = 0; i < secrets.length; i++) {
    const secret = secrets[i];
    const opening = squeezed(
      bytesOf(secret.source.span(secret.start, min(secret.end, secret.start + 4 * OPENING_LENGTH))),
    );
    if (opening.length >= MIN_OPENING_LENGTH) masked = maskQuotationsWith(opening.slice(0, OPENING_LENGTH), masked);
  }
  return masked;
}

function maskQuotationsWith(opening: string, text: string): string {
  let masked = "";
  let copied = 0;
  for (let start = text.indexOf('"'); start >= 0; ) {
    let end = start + 1;
    while (end < text.length && text.charCodeAt(end) !== Char.DoubleQuote)
      end += text.charCodeAt(end) === Char.Backslash ? 2 : 1;
    if (squeezed(text.slice(start, end)).includes(opening)) {
      masked += text.slice(copied, start + 1) + MASK;
      copied = end;
    }
    start = text.indexOf('"', end + 1);
  }
  return masked + text.slice(copied);
}

/** Only the letters and digits, in lower case. */
function squeezed(text: string): string {
  const out = new ByteBuffer(text.length + 1);
  for (let i = 0; i < text.length; i++) if (isAlphanumeric(text.charCodeAt(i))) out.byte(text.charCodeAt(i) | 0x20);
  return out.toString();
}
