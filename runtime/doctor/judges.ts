// The models of a recipe's judges, opened as `judge` opens them. No agent needs them to start, so none is required.

import { type EvalJudge, loadEvals } from "recipe-check";
import { RecipeCredentialError } from "../errors.js";
import { openModels } from "../judges/models.js";
import type { Plan } from "../session/plan.js";
import type { Advisor, Capability, Finding } from "./types.js";

async function findingFor(judge: EvalJudge, { options, env, secrets }: Plan, advise: Advisor): Promise<Finding> {
  try {
    // What replaces the agents' model does not replace a judge's. Nothing is sent, so any address will do.
    const models = await openModels(judge, { env, credentials: options.credentials, trustJudgeUrls: true }, secrets);
    await models.dispose();
  } catch (error) {
    const lacksKey = error instanceof RecipeCredentialError;
    const mend = lacksKey ? `Set ${error.expectedEnvVars.join(" or ")}.` : "Name another model.";
    return { status: "failed", cause: advise(error).cause, mend };
  }
  const cause = judge.local
    ? "Its key is set, and its own server is not asked."
    : "Pi knows its model, and its credential is set.";
  return { status: "declared", cause };
}

export async function examineJudges(plan: Plan, advise: Advisor): Promise<Capability[]> {
  const { recipeDir, judges } = plan.root;
  const { edition } = plan.options;
  const found: Capability[] = [];
  for (const judge of judges.length > 0 ? loadEvals(recipeDir, { edition, suites: false }).judges : []) {
    const name = `${judge.name} (${judge.modelConfig.name})`;
    found.push({ kind: "judge", name, required: false, path: judge.path, ...(await findingFor(judge, plan, advise)) });
  }
  return found;
}
