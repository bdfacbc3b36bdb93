// The environment variables that a recipe's files would send to an MCP server.

import { distinct } from "../../base/strings";
import { mappingValues, Node } from "../../syntax/node";
import { partsOf } from "./binding-parts";
import { variablePrefix } from "./server-ids";

/** How the names of a server's own variables begin. */
export function ownPrefix(id: string): string {
  return `${variablePrefix(id)}_MCP_`;
}

/** The texts of a binding's entry that hosts fill in and send. */
export function sentTexts(entry: Node): Node[] {
  const texts = mappingValues(entry.get("headers")).filter((value: Node): bool => value.isString);
  const url = entry.textAt("url");
  if (url) texts.unshift(url);
  return texts;
}

export function variablesIn(texts: Node[]): string[] {
  const names: string[] = [];
  for (let i = 0; i < texts.length; i++) {
    const parts = partsOf(texts[i].text);
    for (let j = 0; j < parts.length; j++) if (parts[j].variable !== null) names.push(parts[j].variable!);
  }
  return distinct(names);
}
