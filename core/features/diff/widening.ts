// Whether a change of a value widens, as its field's table entry says.

import { Edition } from "../../base/editions";
import { setOf } from "../../base/strings";
import { isTuning } from "../../model/agents/request-settings";
import { canonical } from "../../model/resolved/differences";
import { Form, Value } from "../../model/resolved/value";
import { variantFor } from "../../shapes/match";
import { Shape, Type, Widens } from "../../shapes/shape";
import { listItems, Node } from "../../syntax/node";

/** What is written, with each mapping as a group, so that it is compared key by key. */
export function treeOf(node: Node | null): Value | null {
  if (!node) return null;
  if (!node.isMapping) return Value.written(node);
  const group = Value.group(node);
  for (let i = 0; i < node.items.length; i++) group.set(node.items[i].name, treeOf(node.items[i])!);
  return group;
}

/** Gives each value of a tree its field. A mapping whose field has one rule for all of it becomes one value. */
export function withShapes(value: Value | null, given: Shape | null, edition: Edition): Value | null {
  if (!value || !given) return value;
  const node = value.node;
  const variant = given.type === Type.Variants && node ? variantFor(node, given, edition) : null;
  const shape = variant ? variant : given;
  const rule = shape.widening;
  const isWhole = rule === Widens.AsResolved || rule === Widens.WhenGainingOrLeftOut || rule === Widens.UnlessTuning;
  const shaped = isWhole && node ? Value.written(node) : value;
  shaped.shape = shape;
  if (shaped.form === Form.Group) shapeFields(shaped, shape, edition);
  return shaped;
}

export function shapeFields(group: Value, shape: Shape, edition: Edition): Value {
  for (let i = 0; i < group.items.length; i++) {
    const key = group.items[i].key;
    const field = shape.field(key, edition);
    group.set(key, withShapes(group.items[i], field ? field : shape.item, edition)!);
  }
  return group;
}

function wideningOf(value: Value | null): Widens {
  return value && value.shape ? value.shape!.widening : Widens.Always;
}

/** A value that no table knows always widens. */
export function ruleFor(before: Value | null, after: Value | null): Widens {
  return wideningOf(after && after.form !== Form.Default ? after : before);
}

/** Whether two values that differ have one effect. An empty list is like none only where its field says so. */
export function isNoChange(before: Value | null, after: Value | null): bool {
  if (wideningOf(before) === Widens.AsResolved || wideningOf(after) === Widens.AsResolved) return true;
  const rule = ruleFor(before, after);
  if (rule === Widens.WhenGainingOrLeftOut) return false;
  const hasDefault =
    (before !== null && before.form === Form.Default) || (after !== null && after.form === Form.Default);
  const isEmptyNone = hasDefault || (rule !== Widens.Always && rule !== Widens.UnlessTuning);
  return saysNothing(before, isEmptyNone) && saysNothing(after, isEmptyNone);
}

function saysNothing(value: Value | null, isEmptyNone: bool): bool {
  if (!value || value.form === Form.Default) return true;
  if (value.form === Form.Written) return isEmptyNone && value.node!.isList && value.node!.items.length === 0;
  return value.form !== Form.Name && value.items.length === 0;
}

export function widens(rule: Widens, before: Value | null, after: Value | null): bool {
  switch (rule) {
    case Widens.Never:
      return false;
    case Widens.WhenGaining:
      return hasMore(after, before);
    case Widens.WhenLosing:
      return hasMore(before, after);
    case Widens.WhenGainingOrLeftOut:
      return !after || (before !== null && hasMore(after, before));
    case Widens.WhenLowered:
      return after !== null && (!before || parseFloat(canonical(after)) < parseFloat(canonical(before)));
    case Widens.UnlessTuning:
      return !onlyTunes(before) || !onlyTunes(after);
    default:
      return true;
  }
}

function onlyTunes(option: Value | null): bool {
  return !option || (option.node !== null && isTuning(option.node!));
}

function itemsOf(list: Value | null): string[] {
  if (!list) return [];
  if (list.form !== Form.Written) return list.items.map<string>((item: Value): string => canonical(item));
  return listItems(list.node).map<string>((item: Node): string => canonical(Value.written(item)));
}

function hasMore(list: Value | null, other: Value | null): bool {
  const known = setOf(itemsOf(other));
  const items = itemsOf(list);
  for (let i = 0; i < items.length; i++) if (!known.has(items[i])) return true;
  return false;
}
