// Settings that can change a request in ways that the policy's lists do not see.

import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { unclearSettings } from "../../model/agents/request-settings";
import { Recipe } from "../../model/recipe";
import { Node } from "../../syntax/node";
import { BODY_OVERRIDE } from "../agents/body-overrides";
import { reportUndecidable } from "./breaches";

export function checkRequestSettings(recipe: Recipe, findings: Findings): void {
  const agents = recipe.agents.all;
  for (let i = 0; i < agents.length; i++) checkBlock(agents[i].own.modelBlock, findings);
  for (let i = 0; i < recipe.judges.length; i++) {
    const root = recipe.judges[i].partial;
    if (root) checkBlock(root.get("ai"), findings);
  }
}

function checkBlock(block: Node | null, findings: Findings): void {
  const settings = unclearSettings(block);
  for (let i = 0; i < settings.length && !findings.isFull; i++) {
    const key = settings[i].key!;
    findings.overrides!.superseded.set(key, BODY_OVERRIDE.code);
    reportUndecidable(
      findings,
      key,
      `${quote(settings[i].name)} goes into the request, and may choose a model, a tool or an address`,
    ).help("remove it");
  }
}
