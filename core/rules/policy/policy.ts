import { Findings } from "../../diagnostics/findings";
import { installHooksOf } from "../../model/manifest/installing";
import { providerSettings } from "../../model/manifest/provider-settings";
import { Policy } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { Span } from "../../snapshot/source";
import { Node, textItems } from "../../syntax/node";
import { policyRule, reportUndecidable } from "./breaches";
import { checkDependencyPolicy } from "./dependencies";
import { checkJudgePolicy } from "./judges";
import { checkMcpPolicy } from "./mcp";
import { checkModelPolicy } from "./models";
import { checkRequestSettings } from "./requests";
import { checkToolPolicy } from "./tools";

const EXTENSION = policyRule("extension", "The recipe brings code of its own, and the policy forbids extensions.");

/** Each breach is reported once, where it is written, and not again where it is inherited. */
export function checkPolicy(recipe: Recipe, policy: Policy, findings: Findings): void {
  if (policy.restrictsAgents) checkAgentsAreKnown(recipe, findings);
  if (policy.restrictsRequests) checkRequestSettings(recipe, policy, findings);
  checkModelPolicy(recipe, policy, findings);
  checkToolPolicy(recipe, policy, findings);
  checkMcpPolicy(recipe, policy, findings);
  checkDependencyPolicy(recipe.manifest, policy.dependencies, findings);
  if (policy.forbidsExtensions) checkNoExtensions(recipe, findings);
  else if (policy.restrictsRequests && !policy.allowsExtensions) checkCodeIsTrusted(recipe, findings);
  if (policy.judges && recipe.manifest.isSound) checkJudgePolicy(recipe, policy, findings);
}

/** Any other reason for an agent to be missing is an error by itself. */
function checkAgentsAreKnown(recipe: Recipe, findings: Findings): void {
  const patterns = recipe.resources.agents.patterns;
  for (let i = 0; i < patterns.length; i++) {
    if (patterns[i].uninstalledDependency !== null)
      reportUndecidable(findings, patterns[i].node, "these agents are in a dependency that is not installed").help(
        "install it before the check, or copy the agents into the recipe",
      );
  }
  if (recipe.editionChoice.ambiguity !== null)
    reportUndecidable(findings, recipe.manifest.pi!.key!, "the recipe means different things in two editions").help(
      "choose one",
    );
}

function extensionsOf(recipe: Recipe): Span[] {
  const list = recipe.resources.extensions;
  const places = textItems(list.declared).map<Span>((item: Node): Span => item);
  // A plain Pi package needs no list.
  for (let i = 0; i < list.files.length && !list.declared; i++) places.push(Span.ofPath(list.files[i].path));
  return places;
}

function checkNoExtensions(recipe: Recipe, findings: Findings): void {
  const places = extensionsOf(recipe);
  for (let i = 0; i < places.length; i++)
    findings.add(EXTENSION, places[i], "the policy forbids extensions").help("remove it");
  const packages = providerSettings(recipe.manifest, "package");
  for (let i = 0; i < packages.length; i++)
    findings
      .add(EXTENSION, packages[i], "the policy forbids extensions, and a provider's own package is one")
      .help("use a provider that comes with the host");
  const hooks = installHooksOf(recipe);
  for (let i = 0; i < hooks.length; i++)
    findings
      .add(EXTENSION, hooks[i], "the policy forbids a recipe's own code, and an install runs this")
      .help("remove it");
}

/** Code can be a shell under any name, or rewrite each request, so the policy has to say that it trusts it. */
function checkCodeIsTrusted(recipe: Recipe, findings: Findings): void {
  const packages = providerSettings(recipe.manifest, "package");
  const places = extensionsOf(recipe).concat(packages.map<Span>((item: Node): Span => item));
  if (places.length > 0)
    reportUndecidable(findings, places[0], "an extension's code can run any command and reach any model").help(
      'remove the extensions, or review them and have "extensions: allowed" put in the policy',
    );
  const hooks = installHooksOf(recipe);
  if (hooks.length > 0 && places.length === 0)
    reportUndecidable(findings, hooks[0], "an install runs this code, which can rewrite the recipe").help(
      'remove it, or review it and have "extensions: allowed" put in the policy',
    );
}
