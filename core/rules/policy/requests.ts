// Settings that can change a request in ways that the policy's lists do not see.

import { lowerAscii } from "../../base/strings";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { unclearSettings } from "../../model/agents/request-settings";
import { modelsIn } from "../../model/policy/models-used";
import { Policy } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { Node } from "../../syntax/node";
import { BODY_OVERRIDE } from "../agents/body-overrides";
import { reportUndecidable } from "./breaches";

export function checkRequestSettings(recipe: Recipe, policy: Policy, findings: Findings): void {
  const agents = recipe.agents.all;
  for (let i = 0; i < agents.length; i++) {
    checkBlock(agents[i].own.modelBlock, findings);
    if (policy.tools.allow) checkBuiltInSearch(agents[i].own.modelBlock, policy, findings);
  }
  for (let i = 0; i < recipe.judges.length; i++) {
    const root = recipe.judges[i].partial;
    if (root) checkBlock(root.get("ai"), findings);
  }
}

function checkBlock(block: Node | null, findings: Findings): void {
  const settings = unclearSettings(block);
  for (let i = 0; i < settings.length && !findings.isFull; i++) {
    const key = settings[i].key!;
    findings.tuning!.superseded.set(key, BODY_OVERRIDE.code);
    reportUndecidable(
      findings,
      key,
      `${quote(settings[i].name)} goes into the request, and may choose a model, a tool or an address`,
    ).help("remove it");
  }
}

/** OpenRouter takes this suffix of a model's id as a request for its own web search. */
function checkBuiltInSearch(block: Node | null, policy: Policy, findings: Findings): void {
  const models = modelsIn(block);
  for (let i = 0; i < models.length && !findings.isFull; i++) {
    const name = models[i].text;
    if (name.startsWith("openrouter/") && lowerAscii(name).includes(":online") && !policy.models.vouchesFor(name))
      reportUndecidable(
        findings,
        models[i].node!,
        `${quote(name)} searches the web, which no list of tools shows`,
      ).help('remove ":online", or have this exact name put in the policy\'s "models.allow"');
  }
}
