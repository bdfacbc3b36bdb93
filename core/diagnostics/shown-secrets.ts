// The credentials in files that are about to be shown. No other file is searched so closely, which keeps a check quick.

import { MASK } from "../base/credential-looks";
import { quote } from "../base/wording";
import { compareSpans, Span } from "../snapshot/source";
import { addCredentialsIn } from "../syntax/secrets";
import { Diagnostic } from "./diagnostic";
import { headline } from "./findings";

/** All of each file that a diagnostic points into or would edit, and more warily the lines themselves. */
export function secretsAround(diagnostics: Diagnostic[]): Span[] {
  const places: Span[] = [];
  for (let i = 0; i < diagnostics.length; i++) {
    const others = diagnostics[i].others;
    const fix = diagnostics[i].mend;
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

/** A message that quotes a value cannot tell from the value alone that its key makes it a credential. */
export function withoutQuoted(secrets: Span[], text: string): string {
  let masked = text;
  for (let i = 0; i < secrets.length; i++) {
    if (secrets[i].end - secrets[i].start < text.length) masked = masked.split(quote(secrets[i].raw)).join(`"${MASK}"`);
  }
  return masked;
}
