import { Edition } from "../base/editions";
import { nearest } from "../base/suggest";
import { Node } from "../syntax/node";
import { fieldFor, fitsKind, isSyntaxOf, keysOf, variantFor } from "./match";
import { Shape, Type } from "./shape";

/** The first value in a tree that is syntax of the `sought` editions and not of the `other` ones. */
export function findSyntaxOf(sought: Edition, other: Edition, node: Node, shape: Shape): Node | null {
  if (shape.type === Type.Variants) {
    const variant = variantFor(node, shape, other);
    if (variant) return findSyntaxOf(sought, other, node, variant);
    return variantFor(node, shape, sought) ? node : null;
  }
  if (!fitsKind(node, shape)) return null;
  if (
    sought === Edition.Early
      ? shape.isDated
      : (shape.laterChoicesIn & sought) !== 0 && shape.laterChoices.includes(node.text)
  )
    return node;
  const item = shape.item;
  const isList = shape.type === Type.List;
  if (isList ? item!.fields.length === 0 : shape.type !== Type.Mapping) return null;
  for (let i = 0; i < node.items.length; i++) {
    const value = node.items[i];
    const field = isList ? item : fieldFor(value, shape, other);
    if ((!field || field.type === Type.Refused) && isMeantAsSyntaxOf(sought, other, value, shape)) return value;
    const found = field && field.type !== Type.Refused ? findSyntaxOf(sought, other, value, field) : null;
    if (found) return found;
  }
  return null;
}

/** For a key that the other editions lack. A typo counts as what was meant, so that a typo does not flip the edition. */
function isMeantAsSyntaxOf(sought: Edition, other: Edition, value: Node, mapping: Shape): bool {
  if (isSyntaxOf(sought, value, mapping)) return true;
  const meant = nearest(value.name, keysOf(mapping, Edition.All));
  const field = meant !== null ? mapping.field(meant, sought) : null;
  if (!field || !fitsKind(value, field)) return false;
  return !mapping.field(field.key, other) || (sought === Edition.Early && field.isDated);
}
