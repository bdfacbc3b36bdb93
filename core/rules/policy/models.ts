import { Char, isDigit } from "../../base/chars";
import { SUBSTITUTES } from "../../base/model-facts";
import { wordsIn } from "../../base/name-words";
import { findChar } from "../../base/strings";
import { quote, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { upstreamsOf } from "../../model/agents/request-settings";
import { ModelIdentity } from "../../model/policy/makers";
import { modelsIn, modelsOfJudge } from "../../model/policy/models-used";
import { canonicalModel, LOCAL_PROVIDER, Policy } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { Value } from "../../model/resolved/value";
import { everyChar } from "../../shapes/formats";
import { Node } from "../../syntax/node";
import { RegistrationKind } from "../../syntax/script/facts";
import { checkName, policyRule, reportBreach, reportUndecidable } from "./breaches";

const PROVIDER = policyRule(
  "provider",
  "A model, a fallback, a judge or an extension has a provider that the policy forbids.",
);
const MODEL = policyRule("model", "A model, a fallback or a judge's model is one that the policy forbids.");

export function checkModelPolicy(recipe: Recipe, policy: Policy, findings: Findings): void {
  if (!policy.providers.restricts && !policy.models.restricts) return;
  // Any agent can be launched by its name, so whatever is inherited is in effect where it is written.
  const agents = recipe.agents.all;
  const models = new ModelReview(policy, findings);
  for (let i = 0; i < agents.length; i++) models.check(modelsIn(agents[i].own.modelBlock), agents[i].own.modelBlock);
  for (let i = 0; i < recipe.judges.length; i++) {
    const root = recipe.judges[i].partial;
    if (!root) continue;
    models.check(modelsOfJudge(root), root.get("ai"));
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

class ModelReview {
  /** Whether it matters whose model stands behind a name. */
  private deniesMakers: bool = false;
  /** The denials that name a version, by the first word of the model. A "latest" may lead to any of them. */
  private readonly versions: Map<string, string> = new Map<string, string>();
  /** The denials with a date, by the name without it, which may lead to that very model. */
  private readonly dated: Map<string, string> = new Map<string, string>();
  private readonly passed: Set<string> = new Set<string>();

  constructor(
    private readonly policy: Policy,
    private readonly findings: Findings,
  ) {
    const names = policy.makers.byName.keys();
    const denials = policy.models.denials;
    this.deniesMakers = denials.length > 0;
    for (let i = 0; i < names.length && !this.deniesMakers; i++)
      if (policy.providers.denies(names[i])) this.deniesMakers = true;
    for (let i = 0; i < denials.length; i++) {
      const denied = new ModelIdentity(denials[i].includes("/") ? denials[i] : `/${denials[i]}`, policy.makers);
      if (everyChar(denied.name, (char: i32): bool => !isDigit(char))) continue;
      this.versions.set(familyOf(denied), denials[i]);
      const spellings = denied.spellings;
      const isDated = spellings.length > 1 && denied.name.includes("-20");
      if (isDated) this.dated.set(spellings[spellings.length - 1], denials[i]);
    }
  }

  check(models: Value[], block: Node | null): void {
    const findings = this.findings;
    for (let i = 0; i < models.length && !findings.isFull; i++) {
      const name = canonicalModel(models[i].text);
      // A name without a slash has an error of its own.
      if (!name.includes("/") || this.passed.has(name)) continue;
      if (!this.reportModel(name, models[i].node!, "") && !this.reportSubstitute(name, models[i].node!))
        this.passed.add(name);
    }
    const hosts = upstreamsOf(block);
    for (let i = 0; i < hosts.length && !findings.isFull; i++) {
      const host = hosts[i].trimmed.slice(0, findChar(hosts[i].trimmed, Char.Slash));
      if (this.policy.providers.denies(host))
        reportBreach(findings, PROVIDER, hosts[i], `the provider ${quote(host)}`, this.policy.providers, true);
    }
  }

  private reportSubstitute(name: string, place: Node): bool {
    const start = SUBSTITUTES.indexOf(`\n${name} `);
    if (start < 0) return false;
    const others = words(SUBSTITUTES.slice(start + name.length + 2, SUBSTITUTES.indexOf("\n", start + 1)));
    for (let i = 0; i < others.length; i++)
      if (this.reportModel(others[i], place, `, which Pi lets answer in place of ${quote(name)}`)) return true;
    return false;
  }

  /** False if the model keeps to the policy. `note` ends the message. */
  private reportModel(name: string, place: Node, note: string): bool {
    const findings = this.findings;
    const providers = this.policy.providers;
    const models = this.policy.models;
    const model = new ModelIdentity(name, this.policy.makers);
    if (checkName(findings, PROVIDER, place, "provider", model.provider, providers)) return true;
    if (!models.permits(name)) {
      reportBreach(findings, MODEL, place, `the model ${quote(name)}${note}`, models, models.denies(name));
      return true;
    }
    // A gateway must not be a way to a maker or a model that is denied.
    const owners = [model.provider];
    const path = name.split("/");
    if (path.length > 2) owners.push(canonicalModel(path[1]));
    for (let i = 0; i < model.makers.length; i++)
      for (let j = 0; j < model.makers[i].names.length; j++) owners.push(model.makers[i].names[j]);
    const through = note !== "" ? note : `, through ${quote(model.provider)} too`;
    const spellings = model.spellings;
    for (let i = 0; i < owners.length; i++) {
      if (providers.denies(owners[i])) {
        reportBreach(findings, PROVIDER, place, `the provider ${quote(owners[i])}${through}`, providers, true);
        return true;
      }
      for (let j = 0; j < spellings.length && models.denials.length > 0; j++) {
        const plain = `${owners[i]}/${spellings[j]}`;
        // As the maker, a gateway and Bedrock would write it, each with or without the provider.
        const ids = [spellings[j], plain, `${owners[i]}.${spellings[j]}`, name.slice(model.provider.length + 1)];
        let isDenied: bool = false;
        for (let k = 0; k < ids.length && !isDenied; k++)
          isDenied = models.denies(ids[k]) || models.denies(`${model.provider}/${ids[k]}`);
        if (!isDenied) continue;
        const what = owners[i] === model.provider ? quote(name) + note : quote(plain) + through;
        reportBreach(findings, MODEL, place, `the model ${what}`, models, true);
        return true;
      }
    }
    const doubt = this.doubtOf(model);
    if (doubt === null || models.vouchesFor(name)) return false;
    reportUndecidable(findings, place, `${quote(name)} may be ${doubt}`).help(
      'name a model of a known maker and version, or have this exact name put in the policy\'s "models.allow"',
    );
    return true;
  }

  private doubtOf(model: ModelIdentity): string | null {
    if (!model.isKnown) return this.deniesMakers ? "any maker's model" : null;
    const isAlias = wordsIn(model.name).includes("latest");
    const denials = isAlias ? this.versions : this.dated;
    const key = isAlias ? familyOf(model) : model.name;
    return denials.has(key) ? `another name for ${quote(denials.get(key))}` : null;
  }
}

function familyOf(model: ModelIdentity): string {
  return wordsIn(model.name).slice(0, 1).join("");
}
