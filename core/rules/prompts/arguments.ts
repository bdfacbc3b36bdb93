// The placeholders that Pi fills in with a command's arguments.

import { Char, isDigit } from "../../base/chars";
import { isOneOf } from "../../base/strings";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { Repeats } from "../../diagnostics/repeats";
import { rule } from "../../diagnostics/rule";
import { Source, Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";

const SUSPECT = rule(
  "prompts.argument_suspect",
  WARNING,
  'A prompt has a price or "$0", which Pi replaces, or a "${1}", which it does not.',
  'Pi replaces each "$" and number with the argument of that number, or with nothing, and there is no way to escape it. It accepts braces only with a default, as in "${1:-text}".',
);

const PRICE = "price";

/** Returns whether the text has a placeholder, or what is meant as one. */
export function checkArguments(source: Source, start: i32, findings: Findings): bool {
  const repeats = new Repeats();
  let hasPlaceholder = false;
  for (
    let at = source.find(start, source.length, Char.Dollar);
    at < source.length && !findings.isFull;
    at = source.find(at + 1, source.length, Char.Dollar)
  ) {
    const isBraced = source.at(at + 1) === Char.OpenBrace;
    const name = at + 1 + i32(isBraced);
    const end = afterArgumentName(source, name);
    if (end === name) continue;
    if (isBraced) checkBraces(source.span(at, end + 1), repeats, findings);
    else if (isPrice(source, name, end)) {
      reportPrice(source.span(at, end), repeats, findings);
      // "$0" is what other products call the first argument.
      if (source.slice(name, end) !== "0") continue;
    }
    hasPlaceholder = true;
  }
  return hasPlaceholder;
}

function skipDigits(source: Source, from: i32): i32 {
  let at = from;
  while (isDigit(source.at(at))) at++;
  return at;
}

function afterArgumentName(source: Source, start: i32): i32 {
  if (source.has(start, "ARGUMENTS")) return start + 9;
  return source.at(start) === Char.At ? start + 1 : skipDigits(source, start);
}

/** "$1" to "$9" are what authors mean by arguments. */
function isPrice(source: Source, start: i32, end: i32): bool {
  if (!isDigit(source.at(start))) return false;
  const hasMoreDigits = isOneOf(source.at(end), ".,") && skipDigits(source, end + 1) >= end + 3;
  return end > start + 1 || source.at(start) === Char.Zero || hasMoreDigits;
}

function reportPrice(span: Span, repeats: Repeats, findings: Findings): void {
  if (repeats.absorb(PRICE, span)) return;
  const message = `Pi takes ${quote(span.raw)} for an argument, and most likely replaces it by nothing`;
  repeats
    .note(PRICE, findings.add(SUSPECT, span, message))
    .help('write it without "$" before the digits, as in "100 USD"');
}

/** The span ends with the character after the argument's name. */
function checkBraces(span: Span, repeats: Repeats, findings: Findings): void {
  const source = span.source;
  const name = source.slice(span.start + 2, span.end - 1);
  if (source.at(span.end - 1) !== Char.CloseBrace || name.startsWith("0")) return;
  // With an empty default it is an argument, whatever follows it.
  const meant = isDigit(source.at(span.end)) || name.length === 2 ? `\${${name}:-}` : `$${name}`;
  const edit = new Edit(span, meant);
  if (repeats.absorb(name, span, edit)) return;
  repeats
    .note(name, findings.add(SUSPECT, span, `Pi leaves ${quote(span.raw)} as it is`))
    .help(`for the argument, write ${quote(meant)}`)
    .fix(`Write ${quote(meant)}`, false, edit);
}
