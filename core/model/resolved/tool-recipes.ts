import { distinct } from "../../base/strings";
import { Kind, Node } from "../../syntax/node";
import { Recipe } from "../recipe";
import { Skill } from "../resources/skills";
import { Value } from "./value";

/** A group for each of the agent's skills that is a tool recipe, in the order selected. */
export function resolveToolRecipes(recipe: Recipe, agent: Value): Value {
  const names = distinct(agent.get("skills")!.texts);
  const found: Value[] = [];
  for (let i = 0; i < names.length; i++) {
    const named = recipe.skills.named(names[i]);
    for (let j = 0; j < named.length; j++) {
      const fields = named[j].file.fields;
      if (fields && fields.mapping("recipe") && fields.textAt("description")) found.push(describe(named[j], fields));
    }
  }
  return Value.list(found);
}

/** A dependency's skills are not checked, so any field may be of another kind. */
function describe(skill: Skill, fields: Node): Value {
  const tools = fields.get("requires_tools");
  const isHidden = fields.isTrueAt("quarantined") || fields.isTrueAt("disable-model-invocation");
  const group = Value.group();
  group.set("name", Value.named(skill.writtenName));
  group.set("path", Value.named(skill.file.path));
  group.set("description", Value.prose(fields.get("description")!));
  group.set("requiresTools", Value.names(tools && tools.isList ? tools : null));
  group.set("uses", countOf(fields, "uses"));
  group.set("wins", countOf(fields, "wins"));
  group.set("hidden", Value.byDefault(isHidden ? "true" : "false"));
  return group;
}

function countOf(fields: Node, key: string): Value {
  const count = fields.dig(["telemetry", key]);
  return count && count.kind === Kind.Number && isFinite(count.number) ? Value.written(count) : Value.byDefault("0");
}
