import { Edition } from "../../base/editions";
import { variantFor } from "../../shapes/match";
import { Shape, Type } from "../../shapes/shape";
import { JUDGE } from "../../shapes/tables/judge";
import { Node } from "../../syntax/node";
import { Recipe } from "../recipe";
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
