import type { Api, Model } from "@earendil-works/pi-ai";
import { canonicalProvider, type ResolvedRecipe } from "recipe-check";

export interface ModelName {
  spec: string;
  provider: string;
  id: string;
}

/** An agent's model, and then its fallbacks. */
export type ModelChain = [Model<Api>, ...Model<Api>[]];

function parseSpec(written: string): ModelName {
  const spec = written.trim();
  const slash = spec.indexOf("/");
  return { spec, provider: canonicalProvider(spec.slice(0, slash)), id: spec.slice(slash + 1) };
}

/** An agent's model and its fallbacks, unless one model replaces them. */
export function modelNamesOf({ modelSpec, modelConfig }: ResolvedRecipe, model: string | undefined): ModelName[] {
  return (model ? [model] : [modelSpec, ...(modelConfig.fallbacks ?? [])]).map(parseSpec);
}
