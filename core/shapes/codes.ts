// Gives each shape of a table its codes, and enters them in the catalogue.
// By default `session.retry` of the table `agent` has `agent.session.retry_invalid` and `…retry_key_unknown`.

import { Edition } from "../base/editions";
import { ERROR, NEVER } from "../diagnostics/level";
import { CATALOGUE, rule } from "../diagnostics/rule";
import { Checker, Shape, Type } from "./shape";

export const enum Problem {
  Invalid,
  Missing,
  Unknown,
  Repeat,
  Format,
  Rival,
}

/** A table for one kind of file. */
export class Table {
  constructor(
    readonly name: string,
    readonly root: Shape,
  ) {}
}

export const TABLES: Table[] = [];

/** Completes a table. A code with a level of its own must have been defined with `rule` before. */
export function table(name: string, root: Shape): Shape {
  assignCodes(root, name, null, Edition.All);
  TABLES.push(new Table(name, root));
  return root;
}

/** Completes a temporary table, which is built while a file is checked. Its `code` must be that of a rule. */
export function passingTable(root: Shape): Shape {
  assignCodes(root, "", null, Edition.All);
  return root;
}

function firstGiven(a: string, b: string): string {
  return a !== "" ? a : b;
}

function assignCodes(shape: Shape, stem: string, parent: Shape | null, outer: Edition): void {
  shape.codeStem = firstGiven(shape.codeStem, stem);
  const isOwn = shape.subtreeCode !== "";
  if (parent && !isOwn) {
    shape.subtreeCode = parent.subtreeCode;
    // Items and variants have no key to derive a code from.
    if (shape.key === "" && shape.subtreeCode === "")
      shape.invalidCode = firstGiven(shape.invalidCode, parent.invalidCode);
    if (shape.subtreeCode !== "") shape.unknownCode = firstGiven(shape.unknownCode, parent.unknownCode);
  }
  shape.invalidCode = firstGiven(shape.invalidCode, firstGiven(shape.subtreeCode, `${shape.codeStem}_invalid`));
  shape.unknownCode = firstGiven(shape.unknownCode, firstGiven(shape.subtreeCode, `${shape.codeStem}_key_unknown`));
  shape.missingCode = firstGiven(shape.missingCode, shape.invalidCode);
  shape.repeatCode = firstGiven(shape.repeatCode, shape.invalidCode);
  shape.formatCode = firstGiven(shape.formatCode, shape.invalidCode);

  const editions = shape.editions & outer;
  for (let problem = Problem.Invalid; problem <= Problem.Rival; problem++) {
    if (editionsOf(shape, problem) & editions) catalogue(codeOf(shape, problem), editionsOf(shape, problem) & editions);
  }
  for (let i = 0; i < shape.fields.length; i++) {
    const field = shape.fields[i];
    assignCodes(field, field.key === "" ? shape.codeStem : `${shape.codeStem}.${field.key}`, shape, editions);
  }
  const item = shape.item;
  if (item) assignCodes(item, shape.codeStem, shape, editions);
}

/** The editions in which a shape can have a problem; `None` if it cannot. */
export function editionsOf(shape: Shape, problem: Problem): Edition {
  const item = shape.item;
  switch (problem) {
    case Problem.Invalid:
      return shape.type === Type.Any || shape.checker !== Checker.Walker ? Edition.None : Edition.All;
    case Problem.Missing:
      return shape.requiredIn;
    case Problem.Unknown:
      return shape.type !== Type.Mapping ? Edition.None : item ? Edition.All & ~item.editions : Edition.All;
    case Problem.Repeat:
      return shape.uniqueIn;
    case Problem.Format:
      return shape.format || shape.keyFormat ? shape.formatIn : Edition.None;
    default:
      return shape.rival === "" ? Edition.None : Edition.All;
  }
}

export function codeOf(shape: Shape, problem: Problem): string {
  return [shape.invalidCode, shape.missingCode, shape.unknownCode, shape.repeatCode, shape.formatCode, shape.rivalCode][
    problem
  ];
}

function catalogue(code: string, editions: Edition): void {
  if (!CATALOGUE.has(code)) {
    rule(
      code,
      NEVER,
      "A field does not match its definition in the format.",
      "Hosts refuse a recipe with such a field, or drop the field.",
    ).isFromTable = true;
  }
  const known = CATALOGUE.get(code);
  if (known.isFromTable) known.within(editions, ERROR);
}
