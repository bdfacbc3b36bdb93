import { setOf } from "../../base/strings";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Recipe } from "../../model/recipe";
import { toolsOf } from "../../model/resolved/agent";
import { Span } from "../../snapshot/source";
import { pathsOf } from "../resolution/package";
import { Change, Effect } from "./change";
import { Comparison } from "./comparison";
import { addExtensions, compareGrants, Grants, gainOf } from "./grants";

/** A tool or provider that code now registers is a new name. The order of extensions is that of their hooks. */
export function compareExtensions(comparison: Comparison, changes: Change[], isPlain: bool): void {
  const before = comparison.before.recipe;
  const after = comparison.after.recipe;
  if (isPlain)
    compareGrants(
      comparison,
      changes,
      addExtensions(new Grants(), before, null),
      addExtensions(new Grants(), after, null),
    );
  const listed = !isPlain ? listedTools(before) : null;
  const gained = registeredBy(after, listed).beyond([registeredBy(before, listed)]);
  for (let i = 0; i < gained.length; i++) changes.push(gainOf(comparison, gained[i]));
  const oldOrder = orderOf(before, after);
  const newOrder = orderOf(after, before);
  if (oldOrder === newOrder || isPlain) return;
  const place = Span.ofPath(MANIFEST_PATH);
  const change = new Change("setting", "order of extensions", place, place).having(Effect.Code);
  changes.push(change.from(comparison.before.mask.name(oldOrder), comparison.after.mask.name(newOrder)));
}

function listedTools(recipe: Recipe): Set<string> {
  const names = new Set<string>();
  for (let i = 0; i < recipe.agents.all.length; i++) {
    const tools = toolsOf(recipe, recipe.agents.all[i].own.tools).texts;
    for (let j = 0; j < tools.length; j++) names.add(tools[j]);
  }
  return names;
}

/** Providers, and the tools among `listed`. A tool that an agent begins to list is reported for that agent. */
function registeredBy(recipe: Recipe, listed: Set<string> | null): Grants {
  const grants = new Grants();
  const tools = recipe.extensions.tools;
  for (let i = 0; i < tools.length; i++)
    if (!listed || listed.has(tools[i].name)) grants.add("tool", tools[i].name, tools[i].span);
  const providers = recipe.extensions.providers.values();
  for (let i = 0; i < providers.length; i++) grants.add("provider", providers[i], Span.ofPath("."));
  return grants;
}

/** The order of the extensions that both versions have. */
function orderOf(recipe: Recipe, other: Recipe): string {
  const shared = setOf(pathsOf(other.resources.extensions.files, other));
  const own = pathsOf(recipe.resources.extensions.files, recipe);
  const paths: string[] = [];
  for (let i = 0; i < own.length; i++) if (shared.has(own[i])) paths.push(own[i]);
  return paths.join(", ");
}
