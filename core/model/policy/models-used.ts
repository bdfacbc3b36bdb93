// Every model that a request may go to, each as provider/model-id with the place that names it.

import { Edition } from "../../base/editions";
import { words } from "../../base/wording";
import { JUDGE } from "../../shapes/tables/judge";
import { Node, textItems } from "../../syntax/node";
import { Value } from "../resolved/value";

const GATEWAY_MODELS = words("providers vercel_ai_gateway routing models");

/** Of an `ai` or `model` block: its model, its fallbacks, and those that a gateway falls back on. */
export function modelsIn(block: Node | null): Value[] {
  const models: Value[] = [];
  if (!block) return models;
  const own = block.textAt(block.name === "ai" ? "model" : "name");
  if (own) models.push(Value.named(own.trimmed, own));
  const fallbacks = textItems(block.get("fallbacks"));
  for (let i = 0; i < fallbacks.length; i++) models.push(Value.named(fallbacks[i].trimmed, fallbacks[i]));
  const routed = textItems(block.dig(GATEWAY_MODELS));
  for (let i = 0; i < routed.length; i++) models.push(Value.named(`vercel-ai-gateway/${routed[i].trimmed}`, routed[i]));
  return models;
}

/** A mission's judge has none: the host chooses it. */
export function modelsOfJudge(root: Node): Value[] {
  const models = modelsIn(root.get("ai"));
  const llm = root.get("llm");
  const model = llm ? llm.textAt("model") : null;
  if (!model) return models;
  const provider = llm!.textAt("provider");
  const name = provider ? provider.trimmed : DEFAULT_PROVIDER;
  models.push(Value.named(`${name}/${model.trimmed}`, model));
  return models;
}

const DEFAULT_PROVIDER = JUDGE.fields[0]
  .field("llm", Edition.All)!
  .field("provider", Edition.All)!
  .fallback.slice(1, -1);
