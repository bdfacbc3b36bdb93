// Asks the Pi of the current folder for its catalogue of models. Run through `askHost`.

import { writeFileSync } from "node:fs";
import { load } from "../setup/in-host.js";

export interface ListedModel {
  provider: string;
  id: string;
  /** The models that Pi names in each request for this one, for the provider to answer with instead. */
  substitutes: string[];
}

interface PiModel {
  provider: string;
  id: string;
  compat?: { allowedFallbackModels?: { provider: string; model: string }[] };
}

const catalogue = await load("@earendil-works/pi-ai/dist/providers/all.js");
const models: PiModel[] = catalogue.getBuiltinProviders().flatMap((name: string) => catalogue.getBuiltinModels(name));
const listed: ListedModel[] = models.map(({ provider, id, compat }) => ({
  provider,
  id,
  substitutes: (compat?.allowedFallbackModels ?? []).map((other) => `${other.provider}/${other.model}`),
}));
writeFileSync(3, JSON.stringify(listed));
