// What a template makes, with the way back to where it was written.

import { ByteBuffer } from "../../../base/byte-buffer";
import { Entry, EntryKind } from "../../../snapshot/entry";
import { Snapshot } from "../../../snapshot/snapshot";
import { Source, Span } from "../../../snapshot/source";

/** A placeholder, and where its value lies in the output. */
export class Insertion {
  constructor(
    readonly written: Span,
    readonly start: i32,
    readonly end: i32,
    readonly isSample: bool,
  ) {}
}

/** An expanded text, with the way back to what was written. */
export class Expansion {
  readonly out: ByteBuffer;
  readonly insertions: Insertion[] = [];

  constructor(readonly written: Source) {
    this.out = new ByteBuffer(written.length + 64);
  }

  get hasSample(): bool {
    return this.insertions.some((each: Insertion): bool => each.isSample);
  }

  /** How many insertions end at or before an offset. */
  private countBefore(offset: i32): i32 {
    let low = 0;
    for (let high = this.insertions.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.insertions[middle].end <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The insertions that a span of the output reaches into. */
  within(span: Span): Insertion[] {
    const first = this.countBefore(span.start);
    let end = first;
    while (end < this.insertions.length && this.insertions[end].start < span.end) end++;
    return this.insertions.slice(first, end);
  }

  /** A span of the output as one of the written text. Part of a value is its whole placeholder. */
  origin(span: Span): Span {
    const start = this.originOf(span.start, false);
    return this.written.span(start, max(start, this.originOf(span.end, true)));
  }

  private originOf(offset: i32, isEnd: bool): i32 {
    const count = this.countBefore(offset);
    const next = count < this.insertions.length ? this.insertions[count] : null;
    if (next && next.start < offset) return isEnd ? next.written.end : next.written.start;
    return count === 0 ? offset : this.insertions[count - 1].written.end + offset - this.insertions[count - 1].end;
  }
}

/** A file or folder of the output. */
export class Output {
  /** Null for a folder, and for a file that is copied. */
  expansion: Expansion | null = null;

  constructor(
    readonly from: Entry,
    readonly path: string,
  ) {}
}

export function snapshotOf(outputs: Output[]): Snapshot {
  const snapshot = new Snapshot(false);
  for (let i = 0; i < outputs.length; i++) {
    if (outputs[i].from.isFile) snapshot.add(entryOf(outputs[i]), true);
    else snapshot.addFolder(outputs[i].path);
  }
  return snapshot;
}

function entryOf(output: Output): Entry {
  const entry = new Entry(output.path, EntryKind.File);
  const expansion = output.expansion;
  const copied = output.from.source;
  if (expansion) entry.source = new Source(output.path, expansion.out.start, expansion.out.length);
  else if (copied) entry.source = new Source(output.path, copied.address, copied.length);
  entry.unreadable = output.from.unreadable;
  entry.isUtf16 = output.from.isUtf16;
  return entry;
}
