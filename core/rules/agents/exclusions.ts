import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { AllowList } from "../../model/agents/allow-list";
import { textItems } from "../../syntax/node";

const TYPO = rule(
  "agent.exclude_misspelt",
  WARNING,
  'A name in "exclude" looks like a typo for a tool that the agent gets.',
  "Hosts compare names exactly, so the tool stays allowed.",
);

export function checkExclusions(policy: AllowList, known: string[], findings: Findings): void {
  const excluded = textItems(policy.exclude.list);
  for (let i = 0; i < excluded.length; i++) {
    const name = excluded[i].trimmed;
    const meant = nearest(name, known);
    if (meant === null || meant === name || !policy.allows(meant) || known.includes(name)) continue;
    findings
      .add(TYPO, excluded[i], `${quote(name)} names no tool, so ${quote(meant)} stays allowed`)
      .suggest(excluded[i], meant);
  }
}
