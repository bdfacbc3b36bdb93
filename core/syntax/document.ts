import { Source, Span } from "../snapshot/source";
import { Fix } from "./edit";
import { Kind, Node } from "./node";

export const enum FaultKind {
  Syntax,
  /** Past `MAX_NESTING`. */
  TooDeep,
  /** Past `MAX_VALUES`. */
  TooMany,
}

/** Something wrong with a document's text. Its wording may name a key but never quotes a value, which may be secret. */
export class SyntaxFault {
  kind: FaultKind = FaultKind.Syntax;
  /** The other place of a clash, or the opening that was never closed. */
  related: Span | null = null;
  relatedMessage: string = "";
  fix: Fix | null = null;

  constructor(
    readonly span: Span,
    readonly message: string,
    readonly help: string,
  ) {}
}

/** A parsed YAML or JSON text. With a `fault`, `root` holds what could still be read. */
export class Document {
  root: Node;
  /** The first reason why the host's parser refuses the text. */
  fault: SyntaxFault | null = null;
  /** What the host accepts but may not read as written: a repeated JSON key, an unknown YAML tag. */
  readonly oddities: SyntaxFault[] = [];
  /** From `#` to the end of the line, in source order. */
  readonly comments: Span[] = [];

  constructor(
    readonly source: Source,
    start: i32 = 0,
  ) {
    this.root = new Node(source, Kind.Null, start, start);
  }

  /** The root, if the text parsed and is a mapping. */
  get mapping(): Node | null {
    return !this.fault && this.root.isMapping ? this.root : null;
  }
}
