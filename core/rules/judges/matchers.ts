// What the format demands of a matcher, in a judge's `on` and in a row.

import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { isPlatformField } from "../../model/judges/events";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { findRegexFault } from "../../syntax/regex";
import { findRustOnly } from "../../syntax/regex-dialect";

const PROHIBITED = rule(
  "judge.on.match_field_prohibited",
  ERROR,
  'A matcher tests "environment", "runtime_group" or a "pattern_id".',
  "The format gives these fields to the platform, and bars them from authored matchers.",
);

const BAD_REGEX = rule(
  "judge.on.regex_invalid",
  ERROR,
  "A matcher's /regex/ does not compile, or has a wrong flag.",
  'The format demands Rust\'s regex syntax, and each of the flags "i", "m", "s" and "u" at most once.',
);

const RUST_ONLY = rule(
  "judge.on.regex_rust_only",
  WARNING,
  "A matcher's /regex/ has syntax that only Rust has.",
  "Upstream's checker compiles the regex in Rust, but hosts run it in JavaScript, which refuses this syntax or reads it differently.",
);

export function checkMatchers(matchers: Node[], findings: Findings): void {
  for (let i = 0; i < matchers.length; i++) checkMatch(mappingValues(matchers[i].get("match")), findings);
}

function checkMatch(fields: Node[], findings: Findings): void {
  for (let i = 0; i < fields.length; i++) {
    const path = fields[i].name;
    if (isPlatformField(path)) {
      findings
        .add(PROHIBITED, fields[i].key!, `${quote(path)} belongs to the platform, and cannot be matched on`)
        .help("remove it");
    }
    checkRegexes(fields[i], findings);
  }
}

export function checkRegexes(value: Node, findings: Findings): void {
  const items = listItems(value);
  for (let i = 0; i < items.length; i++) checkRegexes(items[i], findings);
  const text = value.isString ? value.text : "";
  const end = text.startsWith("/") ? text.lastIndexOf("/") : 0;
  if (end === 0) return;
  for (let at = end + 1; at < text.length; at++) {
    const flag = String.fromCodePoint(text.codePointAt(at));
    if (!"imsu".includes(flag)) {
      findings
        .add(BAD_REGEX, value, `this is read as a regex, and ${quote(flag)} is not a flag`)
        .help('the flags are i, m, s and u; to match a path, write it like "/^\\/usr\\/bin$/"');
      return;
    }
    if (text.indexOf(flag, end) < at) {
      findings.add(BAD_REGEX, value, `the flag ${quote(flag)} is given twice`).help("keep one");
      return;
    }
  }
  const fault = findRegexFault(text.slice(1, end), text.slice(end).includes("i"));
  if (fault) findings.add(BAD_REGEX, value, `the regex does not compile: ${fault.message}`).help(fault.help);
  const foreign = !fault ? findRustOnly(text.slice(1, end)) : null;
  if (foreign)
    findings
      .add(RUST_ONLY, value, `${quote(foreign.message)} is Rust's syntax, and JavaScript runs the regex`)
      .help(foreign.help);
}
