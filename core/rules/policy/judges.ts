// A judge that a policy requires must be there, and must be able to grade something.

import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { judgeNameNode } from "../../model/judges/calibration";
import { Gates } from "../../model/policy/gates";
import { Policy } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { isMissionJudge } from "../../model/resolved/judges";
import { Node, trimmedTexts } from "../../syntax/node";
import { ToolSupply } from "../agents/tool-supply";
import { NEVER_MATCHES, UNKNOWN_TOOL } from "../judges/silent";
import { policyRule } from "./breaches";

const JUDGE_MISSING = policyRule("judge_missing", "The recipe lacks a judge that the policy requires.");
const JUDGE_SILENT = policyRule(
  "judge_silent",
  'A judge that the policy requires has an "on" that no conversation is known to meet.',
);

export function checkJudgePolicy(recipe: Recipe, policy: Policy, findings: Findings): void {
  const judges = new Map<string, Node>();
  for (let i = 0; i < recipe.judges.length; i++) {
    const root = recipe.judges[i].root;
    // A judge that does not parse may be the required one, and has an error of its own.
    if (!root) return;
    const name = judgeNameNode(root);
    if (!isMissionJudge(root)) judges.set(name ? name.trimmed : "", root);
  }
  const place = recipe.manifest.pi!.key!;
  const help = 'add a file for it to the folder "judges"';
  const gates = new Gates(recipe, new ToolSupply(recipe).names.concat(policy.hostTools ? policy.hostTools!.names : []));
  if (policy.judges!.text === "required") {
    const all = judges.values();
    let silent = 0;
    while (silent < all.length && gates.obstacleIn(all[silent])) silent++;
    if (all.length === 0)
      findings.add(JUDGE_MISSING, place, "the policy requires a judge that grades conversations").help(help);
    else if (silent === all.length) reportSilent(gates.obstacleIn(all[0])!, "a judge", findings);
  }
  const required = trimmedTexts(policy.judges);
  for (let i = 0; i < required.length; i++) {
    const what = `the judge ${quote(required[i])}`;
    if (!judges.has(required[i])) findings.add(JUDGE_MISSING, place, `the policy requires ${what}`).help(help);
    const obstacle = judges.has(required[i]) ? gates.obstacleIn(judges.get(required[i])) : null;
    if (obstacle) reportSilent(obstacle, what, findings);
  }
}

function reportSilent(field: Node, what: string, findings: Findings): void {
  const isTool = field.name === "name";
  const superseded = findings.tuning!.superseded;
  superseded
    .set(field, (isTool && field.isString ? UNKNOWN_TOOL : NEVER_MATCHES).code)
    .set(field.key!, NEVER_MATCHES.code);
  const cause = isTool
    ? "no agent is known to have such a tool"
    : `no event is known to have such a ${quote(field.name)}`;
  findings
    .add(JUDGE_SILENT, field, `the policy requires ${what}, and this one may never apply: ${cause}`)
    .help(
      isTool ? 'name a tool that an agent lists and that the recipe or "hostTools" provides' : "correct or remove it",
    );
}
