// The proof of a migration: what the recipe means, in a form that is the same for both editions.

import { jsonString } from "../../base/json-writer";
import { distinct } from "../../base/strings";
import { words } from "../../base/wording";
import { Agent } from "../../model/agents/agent";
import { Recipe } from "../../model/recipe";
import { resolveAgent, subagentsOf } from "../../model/resolved/agent";
import { Form, Value } from "../../model/resolved/value";
import { compareText } from "../../snapshot/paths";
import { Node } from "../../syntax/node";
import { pathsOf } from "../resolution/package";
import { loadedIn } from "./manifest";
import { Migration } from "./migration";
import { flowText } from "./yaml-text";

/** Blocks the migration wherever its edits changed a meaning, as they can in rare forms of YAML. */
export function compareMeaning(migration: Migration, after: Recipe): void {
  const before = migration.recipe;
  const agents = before.agents.all;
  if (describeResources(before) !== describeResources(after)) reportChange(migration, before.manifest.pi!);
  for (let i = 0; i < agents.length && !migration.isBlocked; i++) {
    if (describeAgent(before, agents[i]) !== describeAgent(after, after.agents.all[i]))
      reportChange(migration, agents[i].root!);
  }
}

function reportChange(migration: Migration, place: Node): void {
  migration.block(place, "this cannot be rewritten without changing its meaning", "write it more plainly");
}

function describeResources(recipe: Recipe): string {
  const lists = recipe.resources.all;
  const parts: string[] = [];
  for (let i = 0; i < lists.length; i++) {
    parts.push(pathsOf(loadedIn(lists[i]), recipe).join("\0"));
  }
  return parts.join("\n");
}

/** A migration may rename agents and write a base out. Extensions are compared with the resources. */
const FREE_TO_CHANGE = words("name from extensions subagents tools");

function describeAgent(recipe: Recipe, agent: Agent): string {
  const resolved = resolveAgent(recipe, agent);
  const tools = resolved.get("tools")!.texts.filter((tool: string): bool => tool !== "agent");
  const subagents = subagentsOf(recipe, agent).map<string>((subagent: Agent): string => subagent.path);
  resolved.keep((field: Value): bool => !FREE_TO_CHANGE.includes(field.key) && !isIdleMcp(field));
  return [describe(resolved), tools.join("\0"), subagents.join("\0")].join("\n");
}

function isIdleMcp(field: Value): bool {
  return field.key === "mcp" && field.itemsOf("servers").length === 0;
}

/** The order of keys, repeats in a list, and whether a default is written out make no difference. */
function describe(value: Value): string {
  if (value.form === Form.Written) return flowText(value.node!);
  if (value.form === Form.List) return `[${distinct(value.texts).join("\0")}]`;
  if (value.form !== Form.Group) return jsonString(value.toString());
  const fields = value.items.map<string>((field: Value): string => `${jsonString(field.key)}: ${describe(field)}`);
  return `{${fields.sort(compareText).join(", ")}}`;
}
