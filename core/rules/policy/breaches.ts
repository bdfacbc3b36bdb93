// What the rules of a policy share.

import { quote, quotedSeries } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { Rule, rule } from "../../diagnostics/rule";
import { NameLists } from "../../model/policy/name-lists";
import { Span } from "../../snapshot/source";

const BASIS = "The caller's policy says so, and nothing in a recipe overrides it.";

export function policyRule(name: string, summary: string): Rule {
  return rule(`policy.${name}`, ERROR, summary, BASIS);
}

const UNDECIDABLE = policyRule(
  "undecidable",
  "The check cannot tell from the files whether the recipe follows the policy.",
);

const MAX_SUGGESTED = 8;

export function reportUndecidable(findings: Findings, span: Span, why: string): Diagnostic {
  return findings.add(UNDECIDABLE, span, `the policy cannot be applied, since ${why}`);
}

/** `what` is the subject with its name, as in `the tool "bash"`. */
export function reportBreach(
  findings: Findings,
  rule: Rule,
  span: Span,
  what: string,
  lists: NameLists,
  isDenied: bool,
): Diagnostic {
  const diagnostic = findings.add(rule, span, `the policy ${isDenied ? "denies" : "does not allow"} ${what}`);
  const allow = lists.allow;
  if (!allow || isDenied || allow.all.length === 0 || allow.all.length > MAX_SUGGESTED)
    return diagnostic.help("remove or replace it, or ask for the policy to be changed");
  return diagnostic.help(`it allows only ${quotedSeries(allow.all, "and")}`);
}

/** Reports a name that its lists do not permit, or nearly deny. `noun` says what it names. */
export function checkName(
  findings: Findings,
  rule: Rule,
  span: Span,
  noun: string,
  name: string,
  lists: NameLists,
): Diagnostic | null {
  if (!lists.permits(name))
    return reportBreach(findings, rule, span, `the ${noun} ${quote(name)}`, lists, lists.denies(name));
  const denial = lists.denialLike(name);
  return denial === null ? null : reportNearMiss(findings, span, denial, name);
}

export function reportNearMiss(findings: Findings, span: Span, denial: string, name: string): Diagnostic {
  return reportUndecidable(
    findings,
    span,
    `its denial ${quote(denial)} may be a typo that is meant for ${quote(name)}`,
  ).help(`have the denial corrected or, if it is right, ${quote(name)} put in "allow", beside "*"`);
}
