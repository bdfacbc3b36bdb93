import { Char } from "../base/chars";
import { Source, Span } from "../snapshot/source";
import { Document } from "./document";
import { parseYaml } from "./yaml/parser";

const FENCE = "---";

/** The YAML block that begins a Markdown file. Offsets are those of the whole file. */
export class FrontMatter {
  constructor(
    /** The first line, without a byte-order mark or its line break. */
    readonly opening: Span,
    /** The closing line, without its line break. */
    readonly closing: Span | null,
    /** Empty if the block is not closed: Pi then takes the whole file as the body. */
    readonly document: Document,
  ) {}

  get hasBom(): bool {
    return this.opening.start > 0;
  }

  get closed(): bool {
    return this.closing !== null;
  }

  /** Just after the three closing dashes. */
  get bodyStart(): i32 {
    const closing = this.closing;
    return closing ? closing.start + FENCE.length : this.opening.start;
  }

  /** Whether both fences are there, with nothing else in their lines. */
  get exactFences(): bool {
    const closing = this.closing;
    return closing !== null && isExact(this.opening) && isExact(closing);
  }
}

function isExact(fence: Span): bool {
  return fence.end - fence.start === FENCE.length;
}

function lineAt(source: Source, start: i32): Span {
  const feed = source.find(start, source.length, Char.LineFeed);
  return source.span(start, source.has(feed - 1, "\r\n") ? feed - 1 : feed);
}

/** As Pi finds it: the text begins with `---`, and the block ends at the next line that does. */
export function findFrontMatter(source: Source): FrontMatter | null {
  const start = source.bomLength;
  if (!source.has(start, FENCE)) return null;
  const opening = lineAt(source, start);
  // Pi skips one character after the dashes, whatever it is.
  const dashesEnd = start + FENCE.length;
  const blockStart = source.has(dashesEnd, "\r\n") ? dashesEnd + 2 : source.nextCodePoint(dashesEnd);
  let feed = source.find(dashesEnd, source.length, Char.LineFeed);
  while (feed < source.length && !source.has(feed + 1, FENCE))
    feed = source.find(feed + 1, source.length, Char.LineFeed);
  if (feed === source.length) return new FrontMatter(opening, null, new Document(source, blockStart));
  const blockEnd = source.at(feed - 1) === Char.Return ? feed - 1 : feed;
  return new FrontMatter(opening, lineAt(source, feed + 1), parseYaml(source, min(blockStart, blockEnd), blockEnd));
}
