// Which shape describes which node. Checking, the choice of edition and the editor all go by these.

import { Edition } from "../base/editions";
import { nearest } from "../base/suggest";
import { Kind, Node } from "../syntax/node";
import { Shape, Type } from "./shape";

export function otherEditions(edition: Edition): Edition {
  return Edition.All & ~edition;
}

/** Whether a value is of the right kind, whatever else is wrong with it. */
export function fitsKind(node: Node, shape: Shape): bool {
  switch (shape.type) {
    case Type.String:
    case Type.Text:
    case Type.Choice:
      return node.isString;
    case Type.Boolean:
      return node.kind === Kind.Boolean;
    case Type.Integer:
    case Type.Number:
      return node.kind === Kind.Number;
    case Type.List:
      return node.isList;
    case Type.Mapping:
      return node.isMapping;
    default:
      return true;
  }
}

/** The alternative of a `Variants` shape that a value is written as: the first that fits. */
export function variantFor(node: Node, shape: Shape, editions: Edition): Shape | null {
  for (let i = 0; i < shape.fields.length; i++) {
    const variant = shape.fields[i];
    if (!(variant.editions & editions) || !fitsKind(node, variant)) continue;
    if (variant.tag === "") return variant;
    const tag = node.get(variant.tag);
    const field = variant.field(variant.tag, Edition.All)!;
    if (!(field.editions & editions)) return variant;
    if (tag ? tag.isString && field.choices.includes(tag.text) : !field.requiredIn) return variant;
  }
  return null;
}

/** The shape of a mapping's value, if the mapping takes its key in this edition. */
export function fieldFor(value: Node, mapping: Shape, edition: Edition): Shape | null {
  const field = mapping.field(value.name, edition);
  const free = mapping.item;
  if (field || !free || !(free.editions & edition)) return field;
  // Keys are free here and fixed in other editions. One of those is free only with a value to match.
  const isFixedElsewhere = free.editions !== Edition.All && mapping.field(value.name, Edition.All) !== null;
  return isFixedElsewhere && !resembles(value, free) ? null : free;
}

/** Whether a key that one edition does not take is syntax of these other ones. */
export function isSyntaxOf(other: Edition, value: Node, mapping: Shape): bool {
  const field = mapping.field(value.name, other);
  const free = mapping.item;
  if (field) return field.type !== Type.Refused;
  return free !== null && (free.editions & other) !== 0 && resembles(value, free);
}

function resembles(value: Node, shape: Shape): bool {
  if (!value.isMapping) return false;
  for (let i = 0; i < value.items.length; i++) if (shape.field(value.items[i].name, Edition.All)) return true;
  return false;
}

/** The keys that a mapping offers in an edition. */
export function keysOf(mapping: Shape, edition: Edition): string[] {
  const keys: string[] = [];
  for (let i = 0; i < mapping.fields.length; i++) {
    const field = mapping.fields[i];
    if (field.editions & edition && field.type !== Type.Refused) keys.push(field.key);
  }
  return keys;
}

/** The field that an unknown key was probably meant to be. */
export function intendedKey(written: string, mapping: Shape, edition: Edition): string | null {
  for (let i = 0; i < mapping.fields.length; i++) {
    const field = mapping.fields[i];
    if (field.editions & edition && field.misnomers.includes(written)) return field.key;
  }
  return nearest(written, keysOf(mapping, edition));
}

/** The field, one level down, that has a key which was written too far up. */
export function homeOf(key: string, mapping: Shape, edition: Edition): Shape | null {
  let home: Shape | null = null;
  for (let i = 0; i < mapping.fields.length; i++) {
    const field = mapping.fields[i];
    const inner = field.editions & edition && key !== "" ? field.field(key, edition) : null;
    if (!inner || inner.type === Type.Refused || (home && field.isDated)) continue;
    if (home) return null;
    home = field;
  }
  return home;
}

/** The first value of a mapping whose key was meant to be `wanted`. */
export function findTypoFor(node: Node, wanted: string, mapping: Shape, edition: Edition): Node | null {
  for (let i = 0; i < node.items.length; i++) {
    const value = node.items[i];
    if (!fieldFor(value, mapping, edition) && intendedKey(value.name, mapping, edition) === wanted) return value;
  }
  return null;
}

/** Such a typo has its own diagnostic, so the lack of `wanted` need not be reported too. */
export function hasTypoFor(node: Node, wanted: string, mapping: Shape, edition: Edition): bool {
  return findTypoFor(node, wanted, mapping, edition) !== null;
}

/** Whether a mapping has neither the field, its alternative, nor a typo for either. */
export function isLeftOut(node: Node, field: Shape, mapping: Shape, edition: Edition): bool {
  // By name, since the keys `true` and `false` are not strings to YAML.
  for (let i = 0; i < node.items.length; i++) {
    const key = node.items[i].name;
    if (key === field.key || (key === field.alternative && key !== "")) return false;
  }
  return !hasTypoFor(node, field.key, mapping, edition) && !hasTypoFor(node, field.alternative, mapping, edition);
}
