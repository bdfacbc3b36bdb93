// What a package manager makes of package.json.

import { hasAnyOf } from "../../base/strings";
import { words } from "../../base/wording";
import { Span } from "../../snapshot/source";
import { mappingValues } from "../../syntax/node";
import { Recipe } from "../recipe";

const HOOKS = words("install prepare pack publish dependencies");
const PNPM_HOOKS = words(".pnpmfile.cjs .pnpmfile.mjs");

/** Package managers run these by themselves. Any other runs only when code asks for it. */
export function isLifecycleScript(name: string): bool {
  const hook = name.startsWith("pre") ? name.slice(3) : name.startsWith("post") ? name.slice(4) : name;
  return HOOKS.includes(name) || HOOKS.includes(hook) || name.startsWith("pnpm:");
}

/** Code that runs when the recipe is installed, and can then read or write any file of it. */
export function installHooksOf(recipe: Recipe): Span[] {
  const places: Span[] = [];
  const scripts = mappingValues(recipe.manifest.get("scripts"));
  for (let i = 0; i < scripts.length; i++) if (isLifecycleScript(scripts[i].name)) places.push(scripts[i].key!);
  for (let i = 0; i < PNPM_HOOKS.length; i++)
    if (recipe.root.child(PNPM_HOOKS[i])) places.push(Span.ofPath(PNPM_HOOKS[i]));
  return places;
}

/** Whether a dependency's range, which has no scheme, is a path or an archive. */
export function isPathRange(range: string): bool {
  return hasAnyOf(range, "/\\") || range.startsWith(".") || range.endsWith(".tgz") || range.includes(".tar");
}
