import { compareSpans, Span } from "../snapshot/source";

/** Stretches of text to hide, in order and with overlapping ones joined. */
export class SecretSpans {
  readonly all: Span[] = [];

  constructor(found: Span[]) {
    const sorted = found.sort(compareSpans);
    for (let i = 0; i < sorted.length; i++) {
      const span = sorted[i];
      const last = this.all.length > 0 ? this.all[this.all.length - 1] : null;
      if (last && last.overlaps(span)) last.end = max(last.end, span.end);
      else this.all.push(span.source.span(span.start, span.end));
    }
  }

  /** The index of the first one that ends after a span's start. */
  private firstFrom(span: Span): i32 {
    let low = 0;
    let high = this.all.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const secret = this.all[middle];
      if (secret.source === span.source ? secret.end <= span.start : compareSpans(secret, span) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  touch(span: Span): bool {
    const index = this.firstFrom(span);
    return index < this.all.length && this.all[index].overlaps(span);
  }

  within(span: Span, limit: i32 = i32.MAX_VALUE): Span[] {
    const first = this.firstFrom(span);
    let last = first;
    while (last < this.all.length && last - first < limit && this.all[last].overlaps(span)) last++;
    return this.all.slice(first, last);
  }
}
