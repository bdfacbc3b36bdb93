// The words that shape tables are written in.

import { words } from "../base/wording";
import { KNOWN_KEYS } from "../syntax/known-keys";
import { Role, Shape, Type } from "./shape";

export function field(key: string, description: string, shape: Shape): Shape {
  KNOWN_KEYS.push(key);
  shape.key = key;
  shape.description = description;
  return shape;
}

export function anything(): Shape {
  return new Shape(Type.Any);
}

export function anyString(): Shape {
  return new Shape(Type.String);
}

export function text(): Shape {
  return new Shape(Type.Text);
}

export function flag(): Shape {
  return new Shape(Type.Boolean);
}

export function integer(min: f64, max: f64 = Infinity): Shape {
  return new Shape(Type.Integer).within(min, max);
}

export function decimal(min: f64, max: f64 = Infinity): Shape {
  return new Shape(Type.Number).within(min, max);
}

export function choice(choices: string): Shape {
  const shape = new Shape(Type.Choice);
  shape.choices = words(choices);
  return shape;
}

export function listOf(item: Shape): Shape {
  const shape = new Shape(Type.List);
  shape.item = item;
  return shape;
}

export function texts(role: Role = Role.None): Shape {
  return listOf(text().means(role));
}

/** Closed, unless `others` opens it. */
export function mapping(fields: Shape[]): Shape {
  return new Shape(Type.Mapping).having(fields);
}

/** It takes any other key too, with any value. */
export function openMapping(fields: Shape[]): Shape {
  return mapping(fields).others(anything());
}

export function mappingOf(values: Shape): Shape {
  return mapping([]).others(values);
}

export function oneOf(variants: Shape[]): Shape {
  return new Shape(Type.Variants).having(variants);
}

/** The description of such a field says why it is refused. */
export function refused(): Shape {
  return new Shape(Type.Refused);
}

/** A field for each of several keys that need no description of their own. */
export function fieldsNamed(keys: string, description: string, make: () => Shape): Shape[] {
  const names = words(keys);
  const fields: Shape[] = [];
  for (let i = 0; i < names.length; i++) fields.push(field(names[i], description, make()));
  return fields;
}

/** Marks each of these fields, and none below them. */
export function harmless(fields: Shape[]): Shape[] {
  for (let i = 0; i < fields.length; i++) fields[i].harmless();
  return fields;
}
