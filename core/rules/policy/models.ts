import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { modelsIn, modelsOfJudge } from "../../model/policy/models-used";
import { canonicalModel, Policy } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { Value } from "../../model/resolved/value";
import { RegistrationKind } from "../../syntax/script/facts";
import { checkName, policyRule, reportBreach, reportUndecidable } from "./breaches";

const PROVIDER = policyRule(
  "provider",
  "A model, a fallback, a judge or an extension has a provider that the policy forbids.",
);
const MODEL = policyRule("model", "A model, a fallback or a judge's model is one that the policy forbids.");

/** What a policy calls a judge's own endpoint. */
const LOCAL_PROVIDER = "local";

export function checkModelPolicy(recipe: Recipe, policy: Policy, findings: Findings): void {
  if (!policy.providers.restricts && !policy.models.restricts) return;
  // Any agent can be launched by its name, so whatever is inherited is in effect where it is written.
  const agents = recipe.agents.all;
  for (let i = 0; i < agents.length; i++) checkModels(modelsIn(agents[i].own.modelBlock), policy, findings);
  for (let i = 0; i < recipe.judges.length; i++) {
    const root = recipe.judges[i].partial;
    if (!root) continue;
    checkModels(modelsOfJudge(root), policy, findings);
    const endpoint = root.dig(["llm", "local", "base_url"]);
    if (endpoint && !(policy.providers.lists(LOCAL_PROVIDER) && policy.providers.permits(LOCAL_PROVIDER)))
      reportUndecidable(findings, endpoint, "any model may be behind this address").help(
        `remove "local", or have the policy allow the provider "${LOCAL_PROVIDER}"`,
      );
  }
  const modules = recipe.extensions.modules.all;
  for (let i = 0; i < modules.length; i++) {
    const found = modules[i].facts.registrations;
    for (let j = 0; j < found.length; j++)
      if (found[j].kind === RegistrationKind.Provider)
        checkName(findings, PROVIDER, found[j].span, "provider", canonicalModel(found[j].name), policy.providers);
  }
}

function checkModels(models: Value[], policy: Policy, findings: Findings): void {
  for (let i = 0; i < models.length && !findings.isFull; i++) {
    const name = canonicalModel(models[i].text);
    const place = models[i].node!;
    const slash = name.indexOf("/");
    // Without one, its form has an error of its own.
    if (slash < 0 || checkName(findings, PROVIDER, place, "provider", name.slice(0, slash), policy.providers)) continue;
    if (checkName(findings, MODEL, place, "model", name, policy.models)) continue;
    // A gateway's models are named by their makers, and it must not be a way to one that is denied.
    const inner = canonicalModel(name.slice(slash + 1));
    const maker = inner.slice(0, max(0, inner.indexOf("/")));
    if (maker === "") continue;
    const through = `through ${quote(name.slice(0, slash))} too`;
    if (policy.providers.denies(maker))
      reportBreach(findings, PROVIDER, place, `the provider ${quote(maker)}, ${through}`, policy.providers, true);
    else if (policy.models.denies(inner))
      reportBreach(findings, MODEL, place, `the model ${quote(inner)}, ${through}`, policy.models, true);
  }
}
