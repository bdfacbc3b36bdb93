import { Entry } from "../../snapshot/entry";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { Document } from "../../syntax/document";
import { Node } from "../../syntax/node";
import { jsonOf, yamlOf } from "../../syntax/parsed";
import { FileKind, Syntax } from "./file-kinds";

/** A YAML or JSON file of the recipe, or the front matter of a Markdown file. */
export class DataFile {
  constructor(
    readonly entry: Entry,
    readonly kind: FileKind,
    /** Null when the file's text is not available. */
    readonly document: Document | null,
    /** Where the document's text ends. */
    readonly end: i32,
  ) {}

  static read(snapshot: Snapshot, entry: Entry, kind: FileKind): DataFile {
    const source = snapshot.read(entry);
    if (!source) return new DataFile(entry, kind, null, 0);
    return new DataFile(entry, kind, kind.syntax === Syntax.Json ? jsonOf(source) : yamlOf(source), source.length);
  }

  static at(snapshot: Snapshot, path: string, kind: FileKind): DataFile | null {
    const entry = snapshot.findFile(path);
    return entry ? DataFile.read(snapshot, entry, kind) : null;
  }

  /** The file as a whole. */
  get place(): Span {
    return Span.ofPath(this.entry.path);
  }

  /** The root mapping, or as much of it as could be read. For what a typo should not change. */
  get partial(): Node | null {
    const document = this.document;
    return document && document.root.isMapping ? document.root : null;
  }

  /** The root mapping of a file that parsed. */
  get root(): Node | null {
    const document = this.document;
    return document ? document.mapping : null;
  }
}
