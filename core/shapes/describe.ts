import { Edition } from "../base/editions";
import { formatNumber } from "../base/json-writer";
import { quote, quotedSeries, series } from "../base/wording";
import { Kind, Node } from "../syntax/node";
import { MAX_SAFE, Role, Shape, Type } from "./shape";

/** What a shape accepts, to complete "must be …". JSON's authors know mappings and lists by other names. */
export function describeShape(shape: Shape, edition: Edition, inJson: bool): string {
  switch (shape.type) {
    case Type.String:
      return `a string${describeSize(shape, "character")}`;
    case Type.Text:
      return `a non-blank string${describeSize(shape, "character")}`;
    case Type.Boolean:
      return "true or false";
    case Type.Integer:
      return `an integer${describeRange(shape)}`;
    case Type.Number:
      return `a number${describeRange(shape)}`;
    case Type.Choice:
      return quotedSeries(shape.choicesIn(edition), "or");
    case Type.List:
      return (inJson ? "an array" : "a list") + describeSize(shape, "item");
    case Type.Mapping:
      return (inJson ? "an object" : "a mapping") + describeSize(shape, "key");
    case Type.Variants:
      return describeVariants(shape, edition, inJson);
    default:
      return shape.type === Type.Any ? "any value" : "left out";
  }
}

function describeVariants(shape: Shape, edition: Edition, inJson: bool): string {
  const kinds: string[] = [];
  for (let i = 0; i < shape.fields.length; i++) {
    const kind = describeShape(shape.fields[i], edition, inJson);
    if (shape.fields[i].editions & edition && !kinds.includes(kind)) kinds.push(kind);
  }
  return series(kinds, "or");
}

function describeRange(shape: Shape): string {
  const min = formatNumber(shape.min);
  if (shape.min === shape.max) return ` that is ${min}`;
  if (shape.max >= MAX_SAFE && shape.isMinExclusive) return ` above ${min}`;
  if (shape.max >= MAX_SAFE) return isFinite(shape.min) ? ` of at least ${min}` : "";
  return (shape.isMinExclusive ? ` above ${min} and at most ` : ` from ${min} to `) + formatNumber(shape.max);
}

function describeSize(shape: Shape, unit: string): string {
  if (shape.max === 0) return ` with no ${unit}s`;
  if (!isFinite(shape.max)) return shape.min > 0 ? ` with at least one ${unit}` : "";
  const most = `${formatNumber(shape.max)} ${unit}${shape.max === 1 ? "" : "s"}`;
  return shape.min > 0 ? ` with ${formatNumber(shape.min)} to ${most}` : ` with at most ${most}`;
}

/** What a value is, to complete "…, not". */
export function describeValue(node: Node, shape: Shape, inJson: bool): string {
  if (node.isList) return inJson ? "an array" : "a list";
  if (node.isMapping) return inJson ? "an object" : "a mapping";
  if (node.isNull) return node.start === node.end ? "empty" : "null";
  if (node.kind === Kind.Boolean) return node.text;
  const isShown = shape.role !== Role.Secret && node.end - node.start <= 24;
  if (node.kind === Kind.Number) return isShown ? `the number ${node.text}` : "a number";
  if (!node.isString) return "a tagged value";
  if (!node.isText) return "a blank string";
  return shape.type === Type.Choice ? quote(node.text) : "a string";
}

/** A value's name in a message. */
export function nameOf(node: Node): string {
  return node.parent ? quote(node.fieldPath) : node.source.path.endsWith(".jsonl") ? "this row" : "the file";
}
