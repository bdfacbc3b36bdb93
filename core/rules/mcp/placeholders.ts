// Variables in a binding's URL and headers. Hosts expand `${NAME}`, `${NAME:-default}`, and `$env:NAME` as a whole value.

import { Char, isDigit, isWordChar } from "../../base/chars";
import { upperAscii } from "../../base/strings";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { ownPrefix, sentTexts } from "../../model/mcp/variables";
import { Source } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { Node } from "../../syntax/node";

const UNEXPANDED = rule(
  "mcp.placeholder_unexpanded",
  WARNING,
  "A binding names a variable in a form that hosts do not expand.",
  'Hosts send "$NAME", "${NAME-default}" and "{{NAME}}" unchanged, and fail to connect at "${env:NAME}".',
);

/** A committed binding may read only its server's own variables, so no other is suggested for it. */
export function checkVariables(entry: Node, isCommitted: bool, findings: Findings): void {
  const id = entry.textAt("id");
  const prefix = isCommitted && id ? ownPrefix(id.text) : "";
  const texts = sentTexts(entry);
  for (let i = 0; i < texts.length; i++) checkValue(texts[i], prefix, findings);
}

function checkValue(value: Node, prefix: string, findings: Findings): void {
  const source = value.source;
  const end = value.textEnd;
  for (let at = value.textStart; at < end && !findings.isFull; at++) {
    at = source.findAny(at, end, Char.Dollar, Char.OpenBrace, Char.OpenBrace);
    const isWholeValue = at === value.textStart && source.has(at, "$env:");
    if (at < end && !isWholeValue) at = checkForm(source, at, prefix, findings);
  }
}

/** How a variable's name may be wrapped, each opening followed by its closing. */
const FORMS = ["${env:", "}", "${{", "}}", "{{", "}}", "$env:", "", "${", "}", "$", ""];

/** Returns the last offset that it has read. */
function checkForm(source: Source, at: i32, prefix: string, findings: Findings): i32 {
  let form = 0;
  while (form < FORMS.length && !source.has(at, FORMS[form])) form += 2;
  if (form === FORMS.length) return at;
  const opening = FORMS[form];
  const closing = FORMS[form + 1];
  const start = closing !== "" ? afterSpaces(source, at + opening.length) : at + opening.length;
  let end = start;
  while (isWordChar(source.at(end))) end++;
  const name = source.slice(start, end);
  if (name === "" || isDigit(name.charCodeAt(0))) return max(at, end - 1);
  // A "$" also stands in passwords, and in queries such as "?$top=5".
  if (opening === "$" && (upperAscii(name) !== name || name.length < 3 || isWordChar(source.at(at - 1))))
    return end - 1;
  const isUsual = opening === "${" && start === at + 2;
  if (isUsual && (source.has(end, "}") || source.has(end, ":-"))) return end;

  const close = closing !== "" ? afterSpaces(source, end) : end;
  const isClosed = source.has(close, closing);
  if (!isClosed && opening === "{{") return end - 1;
  // Only the name is shown, since the rest of a header may be a credential.
  const span = source.span(at, isClosed ? close + closing.length : end);
  const allowed = name.startsWith(prefix) ? name : `${prefix}TOKEN`;
  const meant = `\${${allowed}}`;
  const outcome = opening === "${env:" ? "hosts refuse" : "hosts do not fill in";
  findings
    .add(UNEXPANDED, span, `${outcome} this form of the variable ${quote(name)}`)
    .help(`write ${quote(meant)}, or ${quote(`\${${allowed}:-default}`)}`)
    .fix(`Write ${quote(meant)}`, false, isClosed && allowed === name ? new Edit(span, meant) : null);
  return span.end - 1;
}

function afterSpaces(source: Source, from: i32): i32 {
  let at = from;
  while (source.at(at) === Char.Space) at++;
  return at;
}
