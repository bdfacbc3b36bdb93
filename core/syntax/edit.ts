import { folderOf, hasSegment } from "../snapshot/paths";
import { Span } from "../snapshot/source";

/** Text to put in place of a span. */
export class Edit {
  constructor(
    readonly span: Span,
    readonly text: string,
  ) {}
}

/** Such a file is not the author's: the next install replaces it, and other projects may share it. */
export function isInstalled(path: string): bool {
  const folder = folderOf(path);
  return hasSegment(folder, "node_modules") || hasSegment(folder, ".git");
}

export class Fix {
  constructor(
    readonly title: string,
    /** The fix has one possible meaning, so it may be applied unseen. */
    readonly safe: bool,
    readonly edits: Edit[],
  ) {}

  get isWritable(): bool {
    return !this.edits.some((edit: Edit): bool => isInstalled(edit.span.source.path));
  }
}
