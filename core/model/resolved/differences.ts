// What resolved values mean apart from their form, and where two of them differ.

import { jsonString } from "../../base/json-writer";
import { distinct } from "../../base/strings";
import { words } from "../../base/wording";
import { compareText } from "../../snapshot/paths";
import { Node } from "../../syntax/node";
import { Agent } from "../agents/agent";
import { Recipe } from "../recipe";
import { resolveAgent } from "./agent";
import { Form, Value } from "./value";

/** The lists in which order counts. */
const ORDERED = words("fallbacks phases");
/** These say how an agent came by its values, not what they are. */
const FORMAL = words("name from extensions toolPolicy");

/** A value that one side lacks is null there. */
export class Difference {
  constructor(
    /** Dotted, as in a provenance. */
    readonly path: string,
    readonly before: Value | null,
    readonly after: Value | null,
  ) {}
}

/** A resolved agent in a form that is the same in every edition. Its extensions are the recipe's to compare. */
export function meaningOf(recipe: Recipe, agent: Agent): Value {
  const resolved = resolveAgent(recipe, agent);
  const tools = resolved.get("tools")!;
  resolved.set(
    "tools",
    Value.list(
      tools.items.filter((tool: Value): bool => tool.text !== "agent"),
      tools.node,
    ),
  );
  const references = resolved.get("subagents")!;
  const subagents = Value.list([], references.node);
  for (let i = 0; i < references.items.length; i++) {
    const subagent = recipe.agents.find(references.items[i].text);
    if (subagent) subagents.add(Value.named(subagent.name, references.items[i].node));
  }
  resolved.set("subagents", subagents);
  resolved.keep((field: Value): bool => !FORMAL.includes(field.key) && !isIdleMcp(field));
  return resolved;
}

function isIdleMcp(field: Value): bool {
  return field.key === "mcp" && field.itemsOf("servers").length === 0;
}

/** The smallest values that differ. The order of keys, repeats, and whether a default is written out do not count. */
export function differencesBetween(before: Value | null, after: Value | null): Difference[] {
  const found: Difference[] = [];
  compare("", before, after, found);
  return found;
}

function isGroup(value: Value | null): bool {
  return value === null || value.form === Form.Group;
}

function compare(path: string, before: Value | null, after: Value | null, found: Difference[]): void {
  if (!isGroup(before) || !isGroup(after)) {
    if (!before || !after || !meansTheSame(before, after)) found.push(new Difference(path, before, after));
    return;
  }
  const prefix = path === "" ? "" : `${path}.`;
  const count = found.length;
  for (let i = 0; before && i < before.items.length; i++) {
    const field = before.items[i];
    compare(prefix + field.key, field, after ? after.get(field.key) : null, found);
  }
  for (let i = 0; after && i < after.items.length; i++) {
    const field = after.items[i];
    if (!before || !before.get(field.key)) compare(prefix + field.key, null, field, found);
  }
  // An empty group may say something by being there, as a server's does.
  if (found.length === count && (!before || !after)) found.push(new Difference(path, before, after));
}

function meansTheSame(a: Value, b: Value): bool {
  return isSameWriting(a, b) || canonical(a) === canonical(b);
}

/** Two readings of one file mostly give the very same nodes, and then long prose need not be decoded. */
function isSameWriting(a: Value, b: Value): bool {
  if (a.form !== b.form || a.form === Form.Group || a.key !== b.key || a.items.length !== b.items.length) return false;
  for (let i = 0; i < a.items.length; i++) if (!isSameWriting(a.items[i], b.items[i])) return false;
  return a.node === b.node && a.text === b.text;
}

/** Equal for values that mean the same. */
export function canonical(value: Value): string {
  if (value.form === Form.Written) return canonicalNode(value.node!);
  if (value.form === Form.Default) return value.text;
  if (value.form === Form.Name || value.form === Form.Prose) return jsonString(value.toString());
  if (value.form === Form.Group)
    return braced(value.items.map<string>((field: Value): string => `${jsonString(field.key)}:${canonical(field)}`));
  const items = distinct(value.items.map<string>((item: Value): string => canonical(item)));
  return `[${(ORDERED.includes(value.key) ? items : items.sort(compareText)).join(",")}]`;
}

function canonicalNode(node: Node): string {
  if (node.isMapping)
    return braced(node.items.map<string>((value: Node): string => `${jsonString(value.name)}:${canonicalNode(value)}`));
  if (node.isList) return `[${node.items.map<string>((item: Node): string => canonicalNode(item)).join(",")}]`;
  return node.isNull ? "null" : node.isString ? jsonString(node.text) : node.asKey;
}

function braced(entries: string[]): string {
  return `{${entries.sort(compareText).join(",")}}`;
}
