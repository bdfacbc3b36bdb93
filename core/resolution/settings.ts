// Model and session settings, under the names that the host's API gives them.

import { Agent } from "../model/agent";
import { chainOf, modelLayers } from "../model/inheritance";
import { ModelSettings } from "../model/model-settings";
import { SNAKE } from "../shapes/formats";
import { Node } from "../syntax/node";
import { upperAscii } from "../text/strings";
import { Answer } from "./answer";

/** Keys that are not in snake_case, such as a model's name, stay as they are. */
function camelCase(key: string): string {
  if (!SNAKE.test(key)) return key;
  return key
    .split("_")
    .map<string>((word: string, index: i32): string =>
      index === 0 ? word : upperAscii(word.charAt(0)) + word.slice(1),
    )
    .join("");
}

/** Writes `name` and `thinkingLevel` into an open object. */
export function writeModel(answer: Answer, agent: Agent): void {
  const name = agent.effective.modelName;
  const level = agent.effective.thinkingLevel;
  if (name) answer.json.field("name", answer.name(name.trimmed));
  if (level) answer.json.field("thinkingLevel", level.trimmed);
}

export function writeModelConfig(answer: Answer, agent: Agent): void {
  const settings = new ModelSettings(modelLayers(agent, answer.report.recipe.edition));
  answer.json.key("modelConfig").object();
  writeModel(answer, agent);
  answer.trace("modelConfig.name", agent.effective.modelName);
  answer.trace("modelConfig.thinkingLevel", agent.effective.thinkingLevel);
  answer.writeList("fallbacks", settings.fallbacks);
  answer.trace("modelConfig.fallbacks", settings.fallbacks);
  writeGroup(answer, "streamOptions", settings.options.values(), true);
  // Routing goes to the provider as written.
  writeGroup(answer, "openrouter", settings.openrouter.values(), false);
  writeGroup(answer, "anthropic", settings.anthropic.values(), true);
  writeGroup(answer, "vercelAiGateway", settings.vercelAiGateway.values(), false);
  answer.json.endObject();
}

function writeGroup(answer: Answer, group: string, values: Node[], isRenamed: bool): void {
  if (values.length === 0) return;
  answer.json.key(group).object();
  for (let i = 0; i < values.length; i++) {
    const key = answer.name(isRenamed ? camelCase(values[i].name) : values[i].name);
    if (group === "anthropic" && key === "betas") answer.writeList(key, values[i]);
    else answer.writeField(key, values[i]);
    answer.trace(`modelConfig.${group}.${key}`, values[i]);
  }
  answer.json.endObject();
}

export function writeSessionConfig(answer: Answer, agent: Agent): void {
  if (!agent.effective.session) return;
  const chain = chainOf(agent);
  const layers: Node[] = [];
  for (let i = 0; i < chain.length; i++) {
    const session = chain[i].own.session;
    if (session) layers.push(session);
  }
  writeMerged(answer, "sessionConfig", "sessionConfig", layers);
}

function setsAnything(node: Node): bool {
  return !node.isMapping || node.items.some((item: Node): bool => setsAnything(item));
}

/** Mappings merge at every depth, and of other values the last wins. */
function writeMerged(answer: Answer, key: string, field: string, layers: Node[]): void {
  const last = layers[layers.length - 1];
  if (!last.isMapping) {
    answer.writeField(key, last);
    answer.trace(field, last);
    return;
  }
  if (!layers.some((layer: Node): bool => setsAnything(layer))) return;
  const byKey = new Map<string, Node[]>();
  for (let i = 0; i < layers.length; i++) {
    for (let j = 0; j < layers[i].items.length; j++) {
      const value = layers[i].items[j];
      if (byKey.has(value.name)) byKey.get(value.name).push(value);
      else byKey.set(value.name, [value]);
    }
  }
  const keys = byKey.keys();
  answer.json.key(key).object();
  for (let i = 0; i < keys.length; i++) {
    const name = answer.name(camelCase(keys[i]));
    writeMerged(answer, name, `${field}.${name}`, byKey.get(keys[i]));
  }
  answer.json.endObject();
}
