// Values as source text, for a place other than where they were written.

import { Char } from "../../base/chars";
import { indentAt, yamlString } from "../../syntax/editing";
import { Node, Style } from "../../syntax/node";
import { Chomping } from "../../syntax/yaml/scalar-text";

/** A value on one line, with its aliases written out. */
export function flowText(node: Node): string {
  if (node.isString) return yamlString(node.text);
  if (node.style < Style.Block) return node.isNull ? "null" : node.text;
  const items = node.items.map<string>((item: Node): string => flowEntry(item)).join(", ");
  return node.isList ? `[${items}]` : `{${items}}`;
}

function flowEntry(item: Node): string {
  return item.key ? `${yamlString(item.name)}: ${flowText(item)}` : flowText(item);
}

/** Where the last line of a value starts. A block scalar may own lines that are blank. */
export function lastLine(node: Node): i32 {
  if (node.style === Style.Block && !node.isAlias) return lastLine(node.items[node.items.length - 1]);
  return node.source.lineStart(max(node.end, node.textEnd) - 1);
}

/** Whether a value's text means the same anywhere: it has no anchor or alias, and does not keep blank lines after it. */
function isPortable(node: Node): bool {
  const isBlockScalar = node.style === Style.Literal || node.style === Style.Folded;
  if (node.isAlias || node.isAnchored || (isBlockScalar && (node.layout & 3) === Chomping.Keep)) return false;
  return !node.items.some((item: Node): bool => !isPortable(item));
}

/** Deeper than any author indents; each copied line would grow by this much. */
const MAX_INDENT = 32;

/** An entry of a mapping as text for another mapping: as it was written where that is possible, else on one line. */
export function entryFor(target: Node, value: Node): string {
  const indent = indentAt(target, target.start);
  const isBlock = target.style === Style.Block && value.parent!.style === Style.Block;
  if (!isBlock || indent.length > MAX_INDENT || !isPortable(value)) return flowEntry(value);
  const source = value.source;
  const start = value.key!.start;
  const margin = indentAt(value, start).length;
  const lines: string[] = [source.slice(start, source.lineEnd(start))];
  const last = lastLine(value);
  for (let line = source.lineStart(start); line < last; ) {
    line = source.nextLine(line);
    let at = line;
    while (at < line + margin && source.at(at) === Char.Space) at++;
    const text = source.slice(at, source.lineEnd(line));
    lines.push(text === "" ? "" : indent + text);
  }
  return lines.join(target.source.newline);
}
