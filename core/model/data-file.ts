import { Entry } from "../snapshot/entry";
import { Snapshot } from "../snapshot/snapshot";
import { Span } from "../snapshot/source";
import { Document } from "../syntax/document";
import { parseJson } from "../syntax/json";
import { Node } from "../syntax/node";
import { parseYaml } from "../syntax/yaml/parser";

/** A YAML or JSON file of the recipe. */
export class DataFile {
  private constructor(
    readonly entry: Entry,
    /** Null when the file's text is not to be had. */
    readonly document: Document | null,
  ) {}

  static yaml(snapshot: Snapshot, entry: Entry): DataFile {
    const source = snapshot.read(entry);
    return new DataFile(entry, source ? parseYaml(source) : null);
  }

  static json(snapshot: Snapshot, entry: Entry): DataFile {
    const source = snapshot.read(entry);
    return new DataFile(entry, source ? parseJson(source) : null);
  }

  static jsonAt(snapshot: Snapshot, path: string): DataFile | null {
    const entry = snapshot.findFile(path);
    return entry ? DataFile.json(snapshot, entry) : null;
  }

  get path(): string {
    return this.entry.path;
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
