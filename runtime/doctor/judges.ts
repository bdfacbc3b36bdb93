// The models of a recipe's judges, opened as `judge` opens them. No agent needs them to start, so none is required.

import { type EvalJudge, loadEvals } from "recipe-check";
import { RecipeCredentialError } from "../errors.js";
import { openModels } from "../judges/models.js";
import type { Plan } from "../session/plan.js";
import type { Advisor, Capability, Finding } from "./types.js";

async function findingFor(judge: EvalJudge, { options, env, secrets }: Plan, advise: Advisor): Promise<Finding> {
  const { credentials, model, modelOverride } = options;
  try {
    // Nothing is sent, so any address will do.
    const models = await openModels(judge, { env, credentials, model, modelOverride, trustJudgeUrls: true }, secrets);
    await models.dispose();
  } catch (error) {
    const lacksKey = error instanceof RecipeCredentialError;
    const mend = lacksKey ? `Set ${error.expectedEnvVars.join(" or ")}.` : "Name another model.";
    return { status: "failed", cause: advise(error).cause, mend };
  }
  if (modelOverride) return { status: "declared", cause: "It uses the agents' server, which is not asked to judge." };
  if (judge.local && !model) return { status: "declared", cause: "Its key is set, and its own server is not asked." };
  return { status: "declared", cause: "Pi knows its model, and its credential is set." };
}

export async function examineJudges(plan: Plan, advise: Advisor): Promise<Capability[]> {
  const { recipeDir, judges } = plan.root;
  const { edition, model } = plan.options;
  const found: Capability[] = [];
  for (const judge of judges.length > 0 ? loadEvals(recipeDir, { edition, suites: false }).judges : []) {
    const name = `${judge.name} (${model ?? judge.modelConfig.name})`;
    const path = model ? undefined : judge.path;
    found.push({ kind: "judge", name, required: false, path, ...(await findingFor(judge, plan, advise)) });
  }
  return found;
}
