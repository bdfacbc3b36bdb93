import { Edition } from "../../base/editions";
import { Agent } from "../../model/agents/agent";
import { RegisteredTool } from "../../model/extensions/registry";
import { FileKind, Syntax } from "../../model/files/file-kinds";
import { MarkdownFile } from "../../model/files/markdown-file";
import { impliedRole } from "../../model/names/use";
import { Package } from "../../model/package";
import { Recipe } from "../../model/recipe";
import { Extent } from "../../model/staged-load";
import { fieldFor, variantFor } from "../../shapes/match";
import { Role, Shape, Type } from "../../shapes/shape";
import { Entry } from "../../snapshot/entry";
import { Snapshot } from "../../snapshot/snapshot";
import { Source } from "../../snapshot/source";
import { Document } from "../../syntax/document";
import { entryStart } from "../../syntax/editing";
import { FrontMatter, findFrontMatter } from "../../syntax/front-matter";
import { parseJson } from "../../syntax/json";
import { Node } from "../../syntax/node";
import { parseYaml } from "../../syntax/yaml/parser";

/** The file that the caret is in, with the table that describes it. */
export class Subject {
  readonly edition: Edition;
  /** Null in a kind of package that Pi does not load. Its files name no agent, skill, tool or server. */
  readonly recipe: Recipe | null;
  agent: Agent | null = null;

  private constructor(
    loaded: Package,
    readonly snapshot: Snapshot,
    readonly document: Document,
    readonly kind: FileKind,
  ) {
    this.edition = loaded.edition;
    this.recipe = loaded.asRecipe();
  }

  /** Null for a file that has no table or no text, and outside the front matter of Markdown. */
  static of(loaded: Package, snapshot: Snapshot, entry: Entry, offset: i32): Subject | null {
    const files = loaded.describedFiles();
    for (let i = 0; i < files.length; i++) {
      const file = files[i];
      if (file.entry !== entry || !file.document || !file.kind.table) continue;
      if (file instanceof MarkdownFile && !isInFrontMatter((file as MarkdownFile).frontMatter!, offset)) continue;
      const subject = new Subject(loaded, snapshot, file.document!, file.kind);
      const agents = subject.recipe ? subject.recipe!.agents.all : <Agent[]>[];
      for (let j = 0; j < agents.length; j++) if (agents[j].file === file) subject.agent = agents[j];
      return subject;
    }
    return null;
  }

  get isManifest(): bool {
    const file = this.recipe ? this.recipe!.manifest.file : null;
    return file !== null && file.kind === this.kind;
  }

  /** A changed text of the file, read as the file is. */
  parse(source: Source): Node {
    const syntax = this.kind.syntax;
    const frontMatter = syntax === Syntax.Markdown ? findFrontMatter(source) : null;
    if (frontMatter && !frontMatter.closed)
      return parseYaml(source, source.nextLine(frontMatter.opening.end), openEnd(frontMatter)).root;
    return (frontMatter ? frontMatter.document : syntax === Syntax.Json ? parseJson(source) : parseYaml(source)).root;
  }

  /** What a value of that shape names, if anything. */
  roleOf(value: Node, shape: Shape): Role {
    return shape.type === Type.Any ? impliedRole(this.kind, value) : shape.role;
  }

  /** Few answers need the extensions' code, so it is loaded only now. */
  get registeredTools(): RegisteredTool[] {
    return this.recipe!.load(this.snapshot, Extent.Code) ? this.recipe!.extensions.tools : [];
  }

  /** The shapes that a value may have: several while the key that tells variants apart is still unwritten. */
  shapesOf(value: Node, isUnwritten: bool = false): Shape[] {
    const parent = value.parent;
    const isTop = this.kind.tablePath !== "" ? value.fieldPath === this.kind.tablePath : !parent;
    if (isTop) return [this.kind.table!];
    const shapes: Shape[] = [];
    if (!parent) return shapes;
    const outer = this.formsOf(parent, isUnwritten && this.isTag(value));
    for (let i = 0; i < outer.length; i++) {
      if (outer[i].type === Type.Any && parent.isList) shapes.push(outer[i]);
      if (outer[i].type !== (parent.isList ? Type.List : Type.Mapping)) continue;
      const shape = parent.isList ? outer[i].item : fieldFor(value, outer[i], this.edition);
      if (shape) shapes.push(shape);
    }
    return shapes;
  }

  /** Whether a value tells the variants of its mapping apart. */
  private isTag(value: Node): bool {
    const shapes = this.shapesOf(value.parent!);
    const variants = shapes.length > 0 && shapes[0].type === Type.Variants ? shapes[0].fields : <Shape[]>[];
    return value.key !== null && variants.length > 0 && variants[0].tag === value.name;
  }

  /** `shapesOf`, with alternatives spelt out: the one that the value is written as, unless it `isUnwritten`. */
  formsOf(value: Node, isUnwritten: bool): Shape[] {
    const innerTable = this.kind.innerTable;
    const inner = innerTable ? innerTable(value) : null;
    if (inner) return [inner];
    const shapes = this.shapesOf(value, isUnwritten);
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

function isInFrontMatter(frontMatter: FrontMatter, offset: i32): bool {
  const closing = frontMatter.closing;
  return frontMatter.opening.end < offset && (closing ? offset < closing.start : offset <= openEnd(frontMatter));
}

/** Front matter that is not closed yet is taken to end with its first blank line. */
function openEnd(frontMatter: FrontMatter): i32 {
  const source = frontMatter.opening.source;
  let at = source.nextLine(frontMatter.opening.end);
  while (source.afterInlineSpace(at) < source.lineEnd(at)) at = source.nextLine(at);
  return source.lineEnd(at);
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
