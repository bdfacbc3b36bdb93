// An agent's model and fallbacks, and their credentials. They are looked up as for a session, and never called.

import type { ResolvedRecipe } from "recipe-check";
import { RecipeCredentialError, RecipeExtensionError } from "../errors.js";
import { AgentExtensions } from "../extensions/agent-extensions.js";
import { ModelCatalogue } from "../model/catalogue.js";
import { modelNamesOf } from "../model/names.js";
import type { Plan } from "../session/plan.js";
import { loadResources } from "../session/resources.js";
import type { Advisor, Capability, Finding } from "./types.js";

const UNTRIED: Finding = { status: "declared", cause: "It is set; only a call of the model would prove it." };
const BEHIND_EXTENSION: Finding = { status: "unknown", cause: "An extension that failed may be meant to register it." };

export async function examineModels(recipe: ResolvedRecipe, plan: Plan, advise: Advisor): Promise<Capability[]> {
  const { model: replacement, modelOverride } = plan.options;
  const names = modelNamesOf(recipe, replacement);
  const path = replacement ? undefined : (recipe.provenance["modelConfig.name"]?.path ?? recipe.agent.path);
  const found = new Map<string, Capability>();
  const record = (kind: "model" | "credential", name: string, finding: Finding): void =>
    void found.set(`${kind} ${name}`, { kind, name, required: true, path, ...finding });

  // Extensions may add providers. Their own faults are found with the session.
  const extensions = new AgentExtensions(recipe, plan.env, "root").ofRecipe();
  const { loader, failures } = await loadResources(recipe, plan.cwd, {}, extensions);
  const catalogue = await ModelCatalogue.open(plan, loader.getExtensions().runtime).catch((error) => {
    if (!(error instanceof RecipeExtensionError)) throw error;
    for (const { spec } of names) record("model", spec, BEHIND_EXTENSION);
  });
  if (!catalogue) return [...found.values()];

  for (const { spec, provider, id } of names) {
    const alone = { ...recipe, modelSpec: spec, modelConfig: { ...recipe.modelConfig, fallbacks: [] } };
    const error = await catalogue.modelsFor(alone).then(
      () => undefined,
      (thrown: unknown) => thrown,
    );
    const lacksKey = error instanceof RecipeCredentialError;
    const isKnown = !error || (lacksKey && catalogue.runtime.getModel(provider, id));
    const unlisted = {
      cause: `${catalogue.whyUnlisted(provider, id)}.`,
      mend: "Name another, or register it in an extension.",
    };
    if (isKnown && modelOverride) record("model", spec, { status: "declared", cause: "Its server lists it." });
    else if (isKnown) record("model", spec, { status: "verified" });
    else if (failures.length > 0) record("model", spec, BEHIND_EXTENSION);
    else record("model", spec, { status: "failed", ...(lacksKey ? unlisted : advise(error)) });
    if (modelOverride || !catalogue.runtime.getProvider(provider)) continue;
    record("credential", provider, lacksKey ? { status: "failed", ...advise(error) } : UNTRIED);
  }
  await catalogue.runtime.dispose();
  return [...found.values()];
}
