// Under 0.13 an agent chooses among the package's extensions by name.

import { baseName, folderOf, joinPath, stemOf } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Node, textItems } from "../../syntax/node";
import { Agent } from "../agents/agent";

function withoutSuffix(path: string): string {
  return joinPath(folderOf(path), stemOf(path));
}

export function normalizeExtensionSelector(selector: string): string {
  const trimmed = selector.trim();
  return withoutSuffix(trimmed.startsWith("./") ? trimmed.slice(2) : trimmed);
}

/** The selectors that match an extension, the usual one first. */
export function extensionNames(path: string): string[] {
  const names: string[] = [stemOf(path), withoutSuffix(path)];
  if (stemOf(path) === "index") names.unshift(baseName(folderOf(path)));
  return names;
}

function selects(selectors: Node | null, path: string): bool {
  const items = textItems(selectors);
  const names = extensionNames(path);
  for (let i = 0; i < items.length; i++) {
    const name = normalizeExtensionSelector(items[i].text);
    if (name === "*" || names.includes(name)) return true;
  }
  return false;
}

/** Whether an agent's session loads an extension. Under the latest edition it always does. */
export function loadsExtension(agent: Agent, extension: Resource): bool {
  const include = agent.effective.extensionInclude;
  const exclude = agent.effective.extensionExclude;
  return (!include || selects(include, extension.path)) && !(exclude && selects(exclude, extension.path));
}
