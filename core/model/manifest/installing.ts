// What a package manager makes of package.json.

import { hasAnyOf } from "../../base/strings";
import { words } from "../../base/wording";
import { mappingValues, Node } from "../../syntax/node";
import { Manifest } from "./manifest";

const HOOKS = words("install prepare pack publish dependencies");

/** Package managers run these by themselves. Any other runs only when code asks for it. */
export function isLifecycleScript(name: string): bool {
  const hook = name.startsWith("pre") ? name.slice(3) : name.startsWith("post") ? name.slice(4) : name;
  return HOOKS.includes(name) || HOOKS.includes(hook) || name.startsWith("pnpm:");
}

export function lifecycleScriptsOf(manifest: Manifest): Node[] {
  return mappingValues(manifest.get("scripts")).filter((script: Node): bool => isLifecycleScript(script.name));
}

/** Of a dependency's range that has no scheme. */
export function isPathRange(range: string): bool {
  return hasAnyOf(range, "/\\") || range.startsWith(".") || range.endsWith(".tgz") || range.includes(".tar");
}
