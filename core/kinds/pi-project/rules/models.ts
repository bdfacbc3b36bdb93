// models.json.

import { MODEL_APIS, PI_PROVIDERS } from "../../../base/host-facts";
import { nearest } from "../../../base/suggest";
import { quote, quotedSeries, words } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { Walker } from "../../../shapes/walker";
import { listItems, mappingValues, Node } from "../../../syntax/node";
import { Home } from "../model/home";
import { Project } from "../model/project";
import { MODELS_INVALID } from "../tables";
import { checkNamesNoVariable, KeyCheck, objectIn, ReportedKeys } from "./files";

const UNKNOWN_API = rule(
  "pi_project.api_unknown",
  WARNING,
  'An "api" in models.json is not one that Pi or an extension in sight has.',
  "Pi loads the model, and fails at its first request.",
);

/** A provider needs one of these. */
const CONTENT_KEYS = words(
  "models baseUrl headers compat modelOverrides imageModelOverrides classifierModelOverrides apiKey oauth authHeader",
);
const MODEL_NEEDS = words("api baseUrl");

export function checkModels(project: Project, home: Home, keys: KeyCheck, findings: Findings): void {
  const root = objectIn(home.models, findings);
  if (!root) return;
  const table = home.models!.kind.table!;
  new Walker(findings).check(root, table);
  keys.run(root, table, ReportedKeys.All);
  const providers = mappingValues(root.get("providers"));
  const hasPackages = project.packageCount > 0;
  for (let i = 0; i < providers.length && !findings.isFull; i++) {
    const provider = providers[i];
    if (!provider.isMapping) continue;
    checkComplete(provider, project, findings);
    const holders = [provider].concat(listItems(provider.get("models")));
    checkNamesNoVariable(provider.get("apiKey"), findings);
    for (let j = 0; j < holders.length && !findings.isFull; j++) {
      const headers = mappingValues(holders[j].get("headers"));
      for (let k = 0; k < headers.length; k++) checkNamesNoVariable(headers[k], findings);
      if (isForChat(holders[j])) checkApi(holders[j].textAt("api"), hasPackages, keys, findings);
    }
  }
}

function isForChat(model: Node): bool {
  const type = model.textAt("type");
  return !type || type.text === "chat";
}

function checkApi(api: Node | null, hasPackages: bool, keys: KeyCheck, findings: Findings): void {
  if (!api || MODEL_APIS.has(api.text)) return;
  const meant = nearest(api.text, MODEL_APIS.list());
  if ((meant === null && hasPackages && !PI_PROVIDERS.has(api.text)) || keys.isInCode(`"${api.text}"`)) return;
  findings
    .add(UNKNOWN_API, api, `Pi has no API ${quote(api.text)}`)
    .help(`its own are ${quotedSeries(MODEL_APIS.list(), "and")}`)
    .suggest(api, meant);
}

function drop(provider: Node, place: Node, why: string, help: string, findings: Findings): void {
  findings.add(MODELS_INVALID, place, `Pi drops the provider ${quote(provider.name)}: ${why}`).help(help);
}

function checkComplete(provider: Node, project: Project, findings: Findings): void {
  if (!provider.items.some((value: Node): bool => CONTENT_KEYS.includes(value.name) && !isEmpty(value)))
    drop(provider, provider.key!, "it sets nothing that Pi uses", 'add "models" or "baseUrl", or remove it', findings);
  else if (provider.has("oauth") && !provider.has("baseUrl"))
    drop(provider, provider.key!, '"oauth" needs a "baseUrl"', "add one", findings);
  else if (!PI_PROVIDERS.has(provider.name) && !project.extensions.providers.has(provider.name))
    checkOwnModels(provider, findings);
}

function isEmpty(value: Node): bool {
  return value.items.length === 0 && (value.isList || (value.isMapping && value.name.endsWith("Overrides")));
}

/** Later chat models take what they lack from the first. Other models never have the provider's `api`. */
function checkOwnModels(provider: Node, findings: Findings): void {
  const models = listItems(provider.get("models"));
  let hasChatModel: bool = false;
  for (let i = 0; i < models.length; i++) {
    const model = models[i];
    const isChat = isForChat(model);
    if (!model.isMapping || (isChat && hasChatModel)) continue;
    hasChatModel = hasChatModel || isChat;
    for (let j = 0; j < MODEL_NEEDS.length; j++) {
      const key = MODEL_NEEDS[j];
      const isShared = isChat || key !== "api";
      if (model.has(key) || (isShared && provider.has(key))) continue;
      drop(
        provider,
        model,
        `this model has no "${key}"`,
        isShared ? "add it here or to the provider" : "add it",
        findings,
      );
      return;
    }
  }
}
