import { Policy } from "../model/policy";
import { Findings } from "../report/findings";
import { rule, WARNING } from "../report/rule";
import { textItems } from "../syntax/node";
import { nearest } from "../text/suggest";
import { quote } from "../text/wording";

const SLIP = rule(
  "agent.exclude_misspelt",
  WARNING,
  'A name in "exclude" is nearly, but not quite, that of a tool which the agent gets.',
  "Hosts compare names exactly, so the tool stays allowed.",
);

export function checkExclusions(policy: Policy, known: string[], findings: Findings): void {
  const excluded = textItems(policy.exclude.list);
  for (let i = 0; i < excluded.length; i++) {
    const name = excluded[i].trimmed;
    const meant = nearest(name, known);
    if (meant === null || meant === name || !policy.allows(meant) || known.includes(name)) continue;
    findings
      .add(SLIP, excluded[i], `${quote(name)} names no tool, so ${quote(meant)} stays allowed`)
      .suggest(excluded[i], meant);
  }
}
