// What a run of judges would do and cost, with no credential and no request.

import { getAllBuiltinModels, getBuiltinProviders } from "@earendil-works/pi-ai/providers/all";
import type { EvalJudge } from "recipe-check";
import { modelNamesOf } from "../model/names.js";
import { type Assignment, readAssignment } from "./batch.js";
import { asAgent, isPriced, UNLISTED_SIZES } from "./models.js";
import { transcriptFor } from "./panel.js";
import { estimateTokens, systemPromptOf } from "./prompt.js";
import { type JudgeSkip, REPORT_VERSION } from "./report.js";
import { sum } from "./statistics.js";

export interface PlannedJudgement {
  custom_id: string;
  judge: string;
  model: string;
  input_tokens: number;
  /** Null if the model's price is not known. */
  cost_usd: number | null;
  cut?: number;
}

export interface JudgeForecast {
  schema_version: typeof REPORT_VERSION;
  dry_run: true;
  planned: PlannedJudgement[];
  skipped: JudgeSkip[];
  errors: { custom_id: string; judge: string; error: string }[];
  input_tokens: number;
  /** Null if any price is not known. */
  cost_usd: number | null;
}

export interface ForecastOptions {
  /** `provider/id`, in place of each judge's model. */
  model?: string;
  /** Of a model that Pi does not list. */
  sizes?: typeof UNLISTED_SIZES;
}

/** A verdict, with some reasoning before it. */
const REPLY_TOKENS = 200;

function listedModels(judge: EvalJudge, { model, sizes = UNLISTED_SIZES }: ForecastOptions) {
  const type = judge.questions ? "classifier" : "chat";
  return modelNamesOf(asAgent(judge), model).map(({ spec, provider, id }) => {
    const known = (model || !judge.local) && getBuiltinProviders().find((each) => each === provider);
    const all = known ? getAllBuiltinModels(known) : [];
    const listed = all.find((each) => each.id === id && (each.type ?? "chat") === type);
    return { ...sizes, ...listed, spec, price: listed && isPriced(listed) ? listed.cost : undefined };
  });
}

export function forecastAssignments(assignments: readonly Assignment[], options: ForecastOptions = {}): JudgeForecast {
  const planned: PlannedJudgement[] = [];
  const skipped: JudgeSkip[] = [];
  const errors: JudgeForecast["errors"] = [];
  for (const [judge, own] of Map.groupBy(assignments, ({ judge }) => judge)) {
    const models = listedModels(judge, options);
    const { spec, price } = models[0] as (typeof models)[number];
    const asked =
      judge.instructions === undefined ? JSON.stringify(judge.questions) : systemPromptOf(judge.instructions);
    for (const assignment of own) {
      const names = { custom_id: assignment.stored.custom_id, judge: judge.name };
      const { conversation, outcome } = readAssignment(assignment);
      if (outcome?.status === "skipped") skipped.push({ ...names, reason: outcome.reason, why: outcome.why });
      else if (outcome) errors.push({ ...names, error: outcome.error });
      else if (conversation) {
        const { text, cut } = transcriptFor(judge, conversation, models);
        const input_tokens = estimateTokens(asked.length + text.length);
        const cost_usd = price ? (input_tokens * price.input + REPLY_TOKENS * price.output) / 1e6 : null;
        planned.push({ ...names, model: spec, input_tokens, cost_usd, ...(cut && { cut }) });
      }
    }
  }
  const costs = planned.map(({ cost_usd }) => cost_usd);
  const input_tokens = sum(planned.map((each) => each.input_tokens));
  const cost_usd = costs.every((cost) => cost !== null) ? sum(costs) : null;
  return { schema_version: REPORT_VERSION, dry_run: true, planned, skipped, errors, input_tokens, cost_usd };
}
