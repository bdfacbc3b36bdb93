import { Resource } from "../snapshot/resource";
import { Snapshot } from "../snapshot/snapshot";
import { Source } from "../snapshot/source";
import { FrontMatter, findFrontMatter } from "../syntax/front-matter";
import { Node } from "../syntax/node";

/** A skill or a prompt template. */
export class MarkdownFile {
  /** As the host sees it; `source.path` is where a link leads. */
  readonly path: string;
  /** Null when the text is not to be had. */
  readonly source: Source | null;
  readonly frontMatter: FrontMatter | null;

  constructor(snapshot: Snapshot, file: Resource) {
    const source = snapshot.read(file.entry);
    this.path = file.path;
    this.source = source;
    this.frontMatter = source ? findFrontMatter(source) : null;
  }

  /** The front matter's mapping, if it is closed and parsed. */
  get fields(): Node | null {
    const frontMatter = this.frontMatter;
    return frontMatter && frontMatter.closed ? frontMatter.document.mapping : null;
  }
}
