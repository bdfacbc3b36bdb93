// The models of a recipe's judges. No agent needs them to start, so none is required.

import type { JudgeSummary } from "recipe-check";
import type { Plan } from "../session/plan.js";
import { examineModels } from "./models.js";
import type { Advisor, Capability } from "./types.js";

async function examineJudge(judge: JudgeSummary, plan: Plan, advise: Advisor): Promise<Capability[]> {
  const { name, path, provider, model, credential_env: variables } = judge;
  if (provider === undefined) return [];
  const modelSpec = `${provider}/${model}`;
  const base = { kind: "judge", name: `${name} (${modelSpec})`, required: false, path } as const;
  const llm = plan.root.judges.find((each) => each.path === path)?.definition.llm as { local?: unknown } | undefined;
  if (llm?.local)
    return variables.some((variable) => plan.env[variable])
      ? [{ ...base, status: "declared", cause: "Its key is set, and its own server is not asked." }]
      : [{ ...base, status: "failed", cause: "It has no credential.", mend: `Set ${variables.join(" or ")}.` }];
  // What replaces the agents' model does not replace a judge's.
  const { model: _model, modelOverride: _override, ...options } = plan.options;
  const root = { ...plan.root, modelSpec, modelConfig: { name: modelSpec }, extensionPaths: [] };
  const found = await examineModels(root, { ...plan, options, root }, advise);
  const { cause } = found.find(({ status }) => status === "failed") ?? {};
  if (!cause) return [{ ...base, status: "declared", cause: "Pi knows its model, and its credential is set." }];
  const isUnknown = found.some(({ kind, status }) => kind === "model" && status === "failed");
  return [
    { ...base, status: "failed", cause, mend: isUnknown ? "Name another model." : `Set ${variables.join(" or ")}.` },
  ];
}

export async function examineJudges(judges: JudgeSummary[], plan: Plan, advise: Advisor): Promise<Capability[]> {
  const found: Capability[] = [];
  for (const judge of judges) found.push(...(await examineJudge(judge, plan, advise)));
  return found;
}
