// The providers and environment variables that a host must supply.

import { Char, isWordChar } from "../../base/chars";
import { READS_BINDING_VARIABLES } from "../../base/hosts";
import { JsonWriter } from "../../base/json-writer";
import { credentialsOf } from "../../base/providers";
import { distinct, upperAscii } from "../../base/strings";
import { firstOf } from "../../model/agents/agent";
import { providerOf } from "../../model/agents/model-name";
import { DataFile } from "../../model/files/data-file";
import { variablePrefix } from "../../model/mcp/server-ids";
import { canonicalModel } from "../../model/policy/policy";
import { Recipe } from "../../model/recipe";
import { VARIABLE_NAME } from "../../shapes/formats";
import { compareText } from "../../snapshot/paths";
import { Document } from "../../syntax/document";
import { listItems } from "../../syntax/node";
import { Request } from "../operation";

/** Of each agent's model and its fallbacks, in the order of first use. */
export function providersOf(recipe: Recipe): string[] {
  const providers: string[] = [];
  for (let i = 0; i < recipe.agents.all.length; i++) {
    const agent = recipe.agents.all[i];
    const block = agent.own.modelBlock;
    const fallbacks = listItems(block ? block.get("fallbacks") : null);
    providers.push(providerOf(agent.effective.modelName));
    for (let j = 0; j < fallbacks.length; j++) providers.push(providerOf(fallbacks[j]));
  }
  return distinct(providers).filter((provider: string): bool => provider !== "");
}

export function credentialVariables(providers: string[]): string[] {
  const names: string[] = [];
  for (let i = 0; i < providers.length; i++) {
    const known = credentialsOf(canonicalModel(providers[i]));
    for (let j = 0; j < known.length; j++) names.push(known[j]);
    // Hosts guess this name for a provider that Pi does not know.
    if (known.length === 0) names.push(`${upperAscii(providers[i]).replaceAll("-", "_")}_API_KEY`);
  }
  return distinct(names).sort(compareText);
}

/** Input: `{provider}`. Answer: the variables, of which any one is its credential. */
export function credentials(request: Request, json: JsonWriter): void {
  const provider = request.text("provider");
  if (provider === null) request.refusal = "the provider must be a string";
  else json.strings(credentialVariables([provider]));
}

/** Input: `{provider}`. Answer: Pi's name for it. */
export function canonicalProvider(request: Request, json: JsonWriter): void {
  const provider = request.text("provider");
  if (provider === null) request.refusal = "the provider must be a string";
  else json.string(canonicalModel(provider));
}

/** Hosts of 0.13 go by the binding file, if there is one. */
export function mcpVariables(recipe: Recipe): string[] {
  const mcp = recipe.mcp;
  const binding = firstOf<DataFile | null>(mcp.localBinding, mcp.exampleBinding);
  const document = binding && recipe.hostDoes(READS_BINDING_VARIABLES) ? binding.document : null;
  const names = document ? variablesIn(document) : <string[]>[];
  for (let i = 0; i < mcp.servers.length && !document; i++) {
    const prefix = variablePrefix(mcp.servers[i].idNode.text);
    names.push(`${prefix}_MCP_URL`);
    names.push(`${prefix}_MCP_TOKEN`);
  }
  return distinct(names).sort(compareText);
}

function variablesIn(binding: Document): string[] {
  const source = binding.source;
  const names: string[] = [];
  for (let at = 0; at < source.length; at++) {
    if (!source.has(at, "${")) continue;
    let end = at + 2;
    while (isWordChar(source.at(end))) end++;
    const name = source.slice(at + 2, end);
    if (source.at(end) === Char.CloseBrace && upperAscii(name) === name) names.push(name);
  }
  const servers = listItems(binding.root.get("servers"));
  for (let i = 0; i < servers.length; i++) {
    const name = servers[i].textAt("oauthClientSecretEnv");
    if (name) names.push(name.trimmed);
  }
  return names.filter((name: string): bool => VARIABLE_NAME.test(name));
}
