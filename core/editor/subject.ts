import { Agent } from "../model/agent";
import { DataFile } from "../model/data-file";
import { Recipe } from "../model/recipe";
import { Edition } from "../request/options";
import { AGENT } from "../shapes/agent";
import { BINDING, MCP_MANIFEST } from "../shapes/bindings";
import { COMPUTE_RESOURCES } from "../shapes/deployment";
import { JUDGE } from "../shapes/judge";
import { MANIFEST } from "../shapes/manifest";
import { fieldFor, variantFor } from "../shapes/match";
import { PI_PACKAGE } from "../shapes/pi-package";
import { Shape, Type } from "../shapes/shape";
import { Entry } from "../snapshot/entry";
import { Document } from "../syntax/document";
import { entryStart } from "../syntax/editing";
import { Node } from "../syntax/node";

/** The file that the caret is in, with the table that describes it. */
export class Subject {
  readonly edition: Edition;
  agent: Agent | null = null;

  private constructor(
    readonly recipe: Recipe,
    readonly document: Document,
    readonly table: Shape,
  ) {
    this.edition = recipe.edition;
  }

  /** Null for a file that has no table, or no text. */
  static of(recipe: Recipe, entry: Entry): Subject | null {
    const agents = recipe.agents.all;
    for (let i = 0; i < agents.length; i++) {
      const subject = Subject.at(recipe, entry, agents[i].file, AGENT);
      if (!subject) continue;
      subject.agent = agents[i];
      return subject;
    }
    let subject = Subject.at(recipe, entry, recipe.manifest.file, recipe.isPiPackage ? PI_PACKAGE : MANIFEST);
    if (!subject) subject = Subject.among(recipe, entry, recipe.judges, JUDGE);
    if (!subject) subject = Subject.among(recipe, entry, recipe.deployments, COMPUTE_RESOURCES);
    if (!subject) subject = Subject.among(recipe, entry, recipe.mcp.manifests, MCP_MANIFEST);
    if (!subject) subject = Subject.at(recipe, entry, recipe.mcp.exampleBinding, BINDING);
    return subject ? subject : Subject.at(recipe, entry, recipe.mcp.localBinding, BINDING);
  }

  private static at(recipe: Recipe, entry: Entry, file: DataFile | null, table: Shape): Subject | null {
    return file && file.entry === entry && file.document ? new Subject(recipe, file.document!, table) : null;
  }

  private static among(recipe: Recipe, entry: Entry, files: DataFile[], table: Shape): Subject | null {
    let subject: Subject | null = null;
    for (let i = 0; i < files.length && !subject; i++) subject = Subject.at(recipe, entry, files[i], table);
    return subject;
  }

  /** The shapes that a value may have: several while the key that tells variants apart is still unwritten. */
  shapesOf(value: Node): Shape[] {
    const parent = value.parent;
    const isTop = this.table === COMPUTE_RESOURCES ? value.fieldPath === "runtime.resources" : !parent;
    if (isTop) return [this.table];
    const shapes: Shape[] = [];
    if (!parent) return shapes;
    const outer = this.formsOf(parent, false);
    for (let i = 0; i < outer.length; i++) {
      if (outer[i].type !== (parent.isList ? Type.List : Type.Mapping)) continue;
      const shape = parent.isList ? outer[i].item : fieldFor(value, outer[i], this.edition);
      if (shape) shapes.push(shape);
    }
    return shapes;
  }

  /** `shapesOf`, with alternatives spelt out: the one that the value is written as, unless it `isUnwritten`. */
  formsOf(value: Node, isUnwritten: bool): Shape[] {
    const shapes = this.shapesOf(value);
    const forms: Shape[] = [];
    for (let i = 0; i < shapes.length; i++) {
      const shape = shapes[i];
      if (shape.type !== Type.Variants) {
        forms.push(shape);
        continue;
      }
      const chosen = !isUnwritten ? variantFor(value, shape, this.edition) : null;
      for (let j = 0; j < shape.fields.length; j++) {
        const variant = shape.fields[j];
        if (chosen ? variant === chosen : (variant.editions & this.edition) !== 0) forms.push(variant);
      }
    }
    return forms;
  }
}

/** The innermost value whose entry, key included, is the last to begin at or before an offset. */
export function entryAt(root: Node, offset: i32): Node {
  let node = root;
  while (!node.isAlias) {
    let index = node.items.length - 1;
    while (index >= 0 && entryStart(node.items[index]) > offset) index--;
    if (index < 0) break;
    node = node.items[index];
  }
  return node;
}
