// The proof of a migration: what the recipe means, in a form that is the same for both editions.

import { Agent, contentOf, isReplacing } from "../model/agent";
import { effectiveSelections, instructionLayers, modelLayers } from "../model/inheritance";
import { ModelSettings } from "../model/model-settings";
import { Recipe } from "../model/recipe";
import { Edition } from "../request/options";
import { toolsOf } from "../resolution/access";
import { distinct } from "../resolution/answer";
import { pathsOf } from "../resolution/package";
import { compareText } from "../snapshot/paths";
import { Node, trimmedTexts } from "../syntax/node";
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

function names(list: Node | null): string {
  return distinct(trimmedTexts(list)).join("\0");
}

function describeAgent(recipe: Recipe, agent: Agent): string {
  const edition = recipe.edition;
  const traits = agent.effective;
  const level = traits.thinkingLevel;
  const description = traits.description;
  const unordered: string[] = [];
  const groups = new ModelSettings(modelLayers(agent, edition)).groups;
  for (let i = 0; i < groups.length; i++) {
    const values = groups[i].values();
    for (let j = 0; j < values.length; j++) unordered.push(`${values[j].name} ${flowText(values[j])}`);
  }
  const selections = effectiveSelections(agent, edition);
  for (let i = 0; i < selections.length; i++) {
    const policy = selections[i].policy;
    unordered.push(`${selections[i].id} ${names(policy.include.list)}\n${names(policy.exclude.list)}`);
  }
  const parts = unordered.sort(compareText);
  parts.push(description ? description.text : "");
  parts.push(traits.modelName!.trimmed);
  parts.push(level ? level.trimmed : edition === Edition.Early ? "low" : "");
  parts.push(
    toolsOf(agent, recipe)
      .filter((tool: string): bool => tool !== "agent")
      .join("\0"),
  );
  parts.push(names(traits.skills));
  const references = trimmedTexts(traits.subagents);
  const subagents: string[] = [];
  for (let i = 0; i < references.length; i++) {
    const subagent = recipe.agents.find(references[i]);
    if (subagent) subagents.push(subagent.path);
  }
  parts.push(distinct(subagents).join("\0"));
  const layers = instructionLayers(agent, edition);
  for (let i = 0; i < layers.length; i++)
    parts.push((isReplacing(layers[i]) ? "=" : "+") + contentOf(layers[i])!.trimmed);
  return parts.join("\n");
}
