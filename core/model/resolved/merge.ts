// Inheritance, as the agent's table defines it.

import { ByteBuffer } from "../../base/byte-buffer";
import { Char, isLower } from "../../base/chars";
import { Edition } from "../../base/editions";
import { does, Hosts } from "../../base/hosts";
import { distinct, findChar } from "../../base/strings";
import { SNAKE } from "../../shapes/formats";
import { fieldFor } from "../../shapes/match";
import { Merge, Role, Shape, Type } from "../../shapes/shape";
import { AGENT } from "../../shapes/tables/agent";
import { mappingValues, Node } from "../../syntax/node";
import { Agent } from "../agents/agent";
import { normalizeServerId } from "../mcp/server-ids";
import { Form, Value } from "./value";

/** One file's value for a top-level setting. */
export class Layer {
  /** It has the key with which a mapping inherits nothing, for the hosts that its field names. */
  readonly restarts: bool;

  constructor(
    readonly node: Node,
    readonly field: Shape,
  ) {
    const value = field.restartKey !== "" ? node.get(field.restartKey) : null;
    this.restarts = value !== null && (field.restartValue === "" || value.text === field.restartValue);
  }
}

/** Keys that are not in snake_case, such as a model's name, stay as they are. */
export function camelCase(key: string): string {
  if (findChar(key, Char.Underscore) === key.length || !SNAKE.test(key)) return key;
  const out = new ByteBuffer(key.length);
  for (let i = 0; i < key.length; i++) {
    const startsWord = key.charCodeAt(i) === Char.Underscore;
    const char = key.charCodeAt(startsWord ? ++i : i);
    out.byte(startsWord && isLower(char) ? char & ~0x20 : char);
  }
  return out.toString();
}

/** The key of its parent's resolved value that a field goes to, or goes below. */
export function settingOf(field: Shape): string {
  const path = field.resolvedPath;
  if (path === null) return camelCase(field.key);
  const dot = findChar(path, Char.Dot);
  return dot < path.length ? path.slice(0, dot) : path;
}

/** The keys of a resolved agent, in the order of the table. */
export const SETTINGS = distinct(AGENT.fields.map<string>((field: Shape): string => settingOf(field)));

/** Of several keys for one setting, the one that is first in the table counts. */
function isOverruled(field: Shape, mapping: Node, shape: Shape, edition: Edition): bool {
  if (field.resolvedPath === null || field.resolvedPath === "" || field.resolvedPath!.endsWith("*")) return false;
  const setting = settingOf(field);
  for (let i = 0; shape.fields[i] !== field; i++) {
    const other = shape.fields[i];
    if (other.editions & edition && mapping.has(other.key) && settingOf(other) === setting) return true;
  }
  return false;
}

export function ownLayers(agent: Agent, edition: Edition): Map<string, Layer> {
  const known = agent.layers;
  if (known) return known;
  const layers = new Map<string, Layer>();
  const values = mappingValues(agent.file.partial);
  for (let i = 0; i < values.length; i++) {
    const field = AGENT.field(values[i].name, edition);
    if (field && !isOverruled(field, agent.file.partial!, AGENT, edition))
      layers.set(settingOf(field), new Layer(values[i], field));
  }
  agent.layers = layers;
  return layers;
}

/** The values that count for one of an agent's `SETTINGS` to a host, base first. */
export function layersOf(agent: Agent, setting: string, edition: Edition, host: Hosts = edition): Layer[] {
  const layers: Layer[] = [];
  for (let at: Agent | null = agent; at; at = (at as Agent).base) {
    const own = ownLayers(at, edition);
    if (!own.has(setting)) continue;
    const layer = own.get(setting);
    const field = layer.field;
    if (field.merge !== Merge.Own || at === agent) layers.push(layer);
    if (field.merge !== Merge.ByKey || !does(host, field.mergesFor)) break;
    if (layer.restarts && does(host, field.restartsFor)) break;
  }
  return layers.reverse();
}

/** Builds resolved values from written ones. */
export class Merger {
  constructor(
    private readonly edition: Edition,
    /** Groups below this depth are left out, for a caller that wants a few values of many agents. */
    private readonly maxDepth: i32 = i32.MAX_VALUE,
  ) {}

  /** A group of these layers' settings, with the table's defaults filled in. */
  merge(layers: Layer[]): Value {
    const into = Value.group();
    for (let i = 0; i < layers.length; i++) this.place(into, layers[i].node, layers[i].field, AGENT, 0);
    complete(into);
    return into;
  }

  private place(group: Value, node: Node, field: Shape, outer: Shape, depth: i32): void {
    const path = field.resolvedPath;
    const merges = field.merge === Merge.ByKey && node.isMapping;
    if (merges && depth >= this.maxDepth) return;
    if (path === "") {
      if (merges) this.overlay(group, node, field, depth);
      return;
    }
    let key = path === null ? "*" : path;
    const dot = findChar(key, Char.Dot);
    if (dot < key.length) {
      group = groupIn(group, key.slice(0, dot), null, siblingFor(outer, key.slice(0, dot)));
      key = key.slice(dot + 1);
    }
    if (key === "*") key = resolvedKey(node, field, outer);
    if (merges) this.overlay(groupIn(group, key, node, field), node, field, depth + 1);
    else setLeaf(group, key, node, field);
  }

  private overlay(group: Value, mapping: Node, shape: Shape, depth: i32): void {
    for (let i = 0; i < mapping.items.length; i++) {
      const field = fieldFor(mapping.items[i], shape, this.edition);
      if (field && !isOverruled(field, mapping, shape, this.edition))
        this.place(group, mapping.items[i], field, shape, depth);
    }
  }
}

function resolvedKey(node: Node, field: Shape, outer: Shape): string {
  if (field.role === Role.ServerReference) return normalizeServerId(node.name);
  return outer.keepsKeys ? node.name : camelCase(node.name);
}

/** The field that describes a group which another field is placed in. */
function siblingFor(outer: Shape, key: string): Shape | null {
  for (let i = 0; i < outer.fields.length; i++) {
    if (outer.fields[i].merge === Merge.ByKey && settingOf(outer.fields[i]) === key) return outer.fields[i];
  }
  return null;
}

function groupIn(outer: Value, key: string, node: Node | null, shape: Shape | null): Value {
  let group = outer.get(key);
  if (!group || group.form !== Form.Group) {
    group = Value.group();
    outer.set(key, group);
  }
  if (node) group.node = node;
  if (shape) group.shape = shape;
  return group;
}

function setLeaf(group: Value, key: string, node: Node, field: Shape): void {
  const earlier = group.get(key);
  const fields = group.shape;
  // A short form merges as the field that it stands for.
  const longForm = fields && field.resolvedPath !== null ? fields.field(key, Edition.All) : null;
  const merge = (longForm ? longForm : field).merge;
  if (!group.node) group.node = node;
  if (earlier && merge === Merge.First) return;
  if (earlier && merge === Merge.Append) {
    earlier.add(Value.written(node)).node = node;
    return;
  }
  const value = merge === Merge.Append ? Value.prose(node) : leafOf(node, field);
  value.shape = field;
  group.set(key, value);
}

/** Hosts trim names, and take any other value as it is. */
function leafOf(node: Node, field: Shape): Value {
  if (node.isList && field.type === Type.List && field.item!.type <= Type.Text && field.item!.type !== Type.Any)
    return Value.names(node);
  const isName = node.isString && (field.type === Type.Choice || field.format !== null);
  return isName ? Value.named(node.trimmed, node) : Value.written(node);
}

/** Fills in defaults, and drops the groups that set nothing. */
function complete(group: Value): void {
  const shape = group.shape;
  for (let i = 0; shape && i < shape.fields.length; i++) {
    const field = shape.fields[i];
    const isImplied = field.merge === Merge.ByKey && field.requiredIn !== Edition.None;
    if ((!isImplied && field.fallback === "") || group.get(settingOf(field))) continue;
    if (isImplied) groupIn(group, settingOf(field), null, field);
    else group.set(settingOf(field), Value.byDefault(field.fallback));
  }
  const fields = group.items;
  for (let i = 0; i < fields.length; i++) if (fields[i].form === Form.Group) complete(fields[i]);
  if (fields.some((field: Value): bool => !setsAnything(field))) group.keep(setsAnything);
}

/** A server's name selects it, even with nothing under it. */
function setsAnything(value: Value): bool {
  const shape = value.shape;
  if (value.form !== Form.Group || value.items.length > 0) return true;
  return shape !== null && (shape.key === "" || shape.requiredIn !== Edition.None);
}
