import { Edition } from "../../base/editions";
import { DROPS_JUDGE_TRANSPORT } from "../../base/hosts";
import { variantFor } from "../../shapes/match";
import { Shape, Type } from "../../shapes/shape";
import { JUDGE } from "../../shapes/tables/judge";
import { Node } from "../../syntax/node";
import { Recipe } from "../recipe";
import { camelCase, Layer, Merger } from "./merge";
import { Value } from "./value";

/** A group of `name`, `path`, `type` and `definition` for each judge of a valid recipe. */
export function resolveJudges(recipe: Recipe): Value {
  const judges = Value.list([]);
  for (let i = 0; i < recipe.judges.length; i++) {
    const root = recipe.judges[i].root!;
    const definition = judgeDefinition(root, recipe.edition);
    const name = definition.get("name")!.node!;
    const judge = Value.group(root).set("name", Value.named(name.text, name));
    judge.set("path", Value.named(recipe.judges[i].entry.path));
    judge.set("type", Value.named(isMissionJudge(root) ? "mission" : "online", root.get("type")));
    judges.add(judge.set("definition", definition));
  }
  return judges;
}

export function isMissionJudge(root: Node): bool {
  const type = root.get("type");
  return type !== null && type.text === "mission";
}

/** A sound judge under the keys that it is written with, and with its table's defaults filled in. */
export function judgeDefinition(root: Node, edition: Edition): Value {
  return completed(root, JUDGE, edition);
}

function completed(node: Node, shape: Shape, edition: Edition): Value {
  if (shape.type === Type.Variants) return completed(node, variantFor(node, shape, edition)!, edition);
  if (shape.type !== Type.Mapping) return Value.written(node);
  const item = shape.item;
  if (!item) return completedFields(node, shape, edition);
  const group = Value.group(node);
  for (let i = 0; i < node.items.length; i++) group.set(node.items[i].name, completed(node.items[i], item, edition));
  return group;
}

/** An optional block that stands for its fields' defaults when it is left out. */
function isImplied(field: Shape): bool {
  return !field.requiredIn && field.fields.some((inner: Shape): bool => inner.fallback !== "");
}

function completedFields(node: Node | null, shape: Shape, edition: Edition): Value {
  const group = Value.group(node);
  for (let i = 0; i < shape.fields.length; i++) {
    const field = shape.fields[i];
    if (!(field.editions & edition) || field.key === shape.tag) continue;
    const value = node ? node.get(field.key) : null;
    // An old key is given under its present name.
    const key = field.isDated ? field.alternative : field.key;
    if (value && !value.isNull) group.set(key, completed(value, field, edition));
    else if (field.fallback !== "") group.set(key, Value.byDefault(field.fallback));
    else if (isImplied(field)) group.set(key, completedFields(null, field, edition));
  }
  return group;
}

/** The `provider/model` of a judge's definition; empty for one that leaves the model to its host. */
export function modelSpecOf(definition: Value): string {
  const llm = definition.get("llm");
  if (llm) return `${llm.get("provider")!.toString()}/${llm.get("model")!.toString().trim()}`;
  const ai = definition.get("ai");
  const model = ai ? ai.get("model") : null;
  return model ? model.toString().trim() : "";
}

/** A sound judge's `ai` or `llm`, in the form of an agent's `modelConfig`. */
export function judgeModelConfig(root: Node, definition: Value, recipe: Recipe): Value {
  const ai = root.get("ai");
  if (ai) {
    const field = variantFor(root, JUDGE, recipe.edition)!.field("ai", recipe.edition)!;
    return new Merger(recipe.edition).merge([new Layer(ai, field)]).get("modelConfig")!;
  }
  const request = definition.get("llm")!.get("request")!;
  const transport = definition.get("llm")!.get("transport")!;
  const options = Value.group();
  const config = Value.group()
    .set("name", Value.named(modelSpecOf(definition)))
    .set("streamOptions", options);
  const effort = request.get("reasoning_effort");
  if (effort) config.set("thinkingLevel", Value.named(effort.toString() === "none" ? "off" : effort.toString()));
  const isDropped = recipe.hostDoes(DROPS_JUDGE_TRANSPORT);
  const temperature = request.get("temperature")!;
  if (!isDropped || (temperature.node && temperature.node!.number !== 0)) options.set("temperature", temperature);
  const maxTokens = request.get("max_tokens");
  if (maxTokens) options.set("maxTokens", maxTokens);
  for (let i = 0; i < transport.items.length && !isDropped; i++)
    options.set(camelCase(transport.items[i].key), transport.items[i]);
  return config;
}
