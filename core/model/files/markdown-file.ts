import { Entry } from "../../snapshot/entry";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { Source } from "../../snapshot/source";
import { FrontMatter } from "../../syntax/front-matter";
import { Node } from "../../syntax/node";
import { frontMatterOf } from "../../syntax/parsed";
import { DataFile } from "./data-file";
import { FileKind } from "./file-kinds";

/** A skill or a prompt template. */
export class MarkdownFile extends DataFile {
  private constructor(
    entry: Entry,
    kind: FileKind,
    /** As the host sees it; `source.path` is where a link leads. */
    readonly path: string,
    /** Null when the text is not available. */
    readonly source: Source | null,
    readonly frontMatter: FrontMatter | null,
  ) {
    super(entry, kind, frontMatter ? frontMatter.document : null, frontMatter ? frontMatter.bodyStart : 0);
  }

  static of(snapshot: Snapshot, file: Resource, kind: FileKind): MarkdownFile {
    const source = snapshot.read(file.entry);
    return new MarkdownFile(file.entry, kind, file.path, source, source ? frontMatterOf(source) : null);
  }

  /** The front matter's mapping, if it is closed and parsed. */
  get fields(): Node | null {
    const frontMatter = this.frontMatter;
    return frontMatter && frontMatter.closed ? frontMatter.document.mapping : null;
  }
}
