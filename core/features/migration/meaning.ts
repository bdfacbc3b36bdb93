// The proof of a migration: what the recipe means, in a form that is the same for both editions.

import { Agent } from "../../model/agents/agent";
import { Recipe } from "../../model/recipe";
import { subagentsOf } from "../../model/resolved/agent";
import { canonical, meaningOf } from "../../model/resolved/differences";
import { Value } from "../../model/resolved/value";
import { Node } from "../../syntax/node";
import { pathsOf } from "../resolution/package";
import { loadedIn } from "./manifest";
import { Migration } from "./migration";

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

/** A migration may rename agents, so subagents go by their files. */
function describeAgent(recipe: Recipe, agent: Agent): string {
  const paths = subagentsOf(recipe, agent).map<Value>((subagent: Agent): Value => Value.named(subagent.path));
  return canonical(meaningOf(recipe, agent).set("subagents", Value.list(paths)));
}
