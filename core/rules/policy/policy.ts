import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { firstOf } from "../../model/agents/agent";
import { providerSettings } from "../../model/manifest/provider-settings";
import { Policy } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { isMissionJudge } from "../../model/resolved/judges";
import { Span } from "../../snapshot/source";
import { Node, textItems, trimmedTexts } from "../../syntax/node";
import { policyRule, reportUndecidable } from "./breaches";
import { checkDependencyPolicy } from "./dependencies";
import { checkMcpPolicy } from "./mcp";
import { checkModelPolicy } from "./models";
import { checkToolPolicy } from "./tools";

const EXTENSION = policyRule("extension", "The recipe brings code of its own, and the policy forbids extensions.");
const JUDGE_MISSING = policyRule("judge_missing", "The recipe lacks a judge that the policy requires.");

/** Holds a recipe to the caller's policy. Each breach is reported once, where it is written, and not again where it is inherited. */
export function checkPolicy(recipe: Recipe, policy: Policy, findings: Findings): void {
  if (policy.restrictsAgents) checkAgentsAreKnown(recipe, findings);
  checkModelPolicy(recipe, policy, findings);
  checkToolPolicy(recipe, policy, findings);
  checkMcpPolicy(recipe, policy, findings);
  checkDependencyPolicy(recipe.manifest, policy.dependencies, findings);
  if (policy.forbidsExtensions) checkNoExtensions(recipe, findings);
  if (policy.judges && recipe.manifest.isSound) checkJudgesAreThere(recipe, policy.judges!, findings);
}

/** Any other reason for an agent to be missing is an error by itself. */
function checkAgentsAreKnown(recipe: Recipe, findings: Findings): void {
  const patterns = recipe.resources.agents.patterns;
  for (let i = 0; i < patterns.length; i++) {
    if (patterns[i].uninstalledDependency !== null)
      reportUndecidable(findings, patterns[i].node, "these agents lie in a dependency that is not installed").help(
        "install it before the check, or copy the agents into the recipe",
      );
  }
  if (recipe.editionChoice.ambiguity !== null)
    reportUndecidable(findings, recipe.manifest.pi!.key!, "the recipe means different things in two editions").help(
      "choose one",
    );
}

function checkNoExtensions(recipe: Recipe, findings: Findings): void {
  const list = recipe.resources.extensions;
  const places = textItems(list.declared).map<Span>((item: Node): Span => item);
  // A plain Pi package needs no list.
  for (let i = 0; i < list.files.length && !list.declared; i++) places.push(Span.ofPath(list.files[i].path));
  for (let i = 0; i < places.length; i++)
    findings.add(EXTENSION, places[i], "the policy forbids extensions").help("remove it");
  const packages = providerSettings(recipe.manifest, "package");
  for (let i = 0; i < packages.length; i++)
    findings
      .add(EXTENSION, packages[i], "the policy forbids extensions, and a provider's own package is one")
      .help("use a provider that comes with the host");
}

function checkJudgesAreThere(recipe: Recipe, wanted: Node, findings: Findings): void {
  const names = new Set<string>();
  for (let i = 0; i < recipe.judges.length; i++) {
    const root = recipe.judges[i].root;
    // It may be the one, and has an error of its own.
    if (!root) return;
    const name = firstOf(root.textAt("name"), root.textAt("judge"));
    if (!isMissionJudge(root)) names.add(name ? name.trimmed : "");
  }
  const place = recipe.manifest.pi!.key!;
  const help = 'add a file for it to the folder "judges"';
  if (wanted.text === "required" && names.size === 0)
    findings.add(JUDGE_MISSING, place, "the policy requires a judge that grades conversations").help(help);
  const required = trimmedTexts(wanted);
  for (let i = 0; i < required.length; i++)
    if (!names.has(required[i]))
      findings.add(JUDGE_MISSING, place, `the policy requires the judge ${quote(required[i])}`).help(help);
}
