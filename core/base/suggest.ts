import { Char, isUpper } from "./chars";

const MAX_LENGTH = 64;
/** Table cells for one operation. Without it, many unknown names against many known ones would take quadratic time. */
const BUDGET = 20_000_000;

let spent = 0;
const rows = new StaticArray<u8>(3 * (MAX_LENGTH + 1));

export function suggestionWork(): i32 {
  return spent;
}

/** Takes back the work that was done since `suggestionWork` gave this figure. */
export function rewindSuggestionWork(work: i32): void {
  spent = work;
}

/** Letters compare without case, and `-` equals `_`. */
function folded(text: string, index: i32): i32 {
  const char = text.charCodeAt(index);
  return isUpper(char) ? char | 0x20 : char === Char.Minus ? Char.Underscore : char;
}

/** A bit for each character that occurs, with none told apart that `folded` takes for the same. */
function charBits(text: string): u64 {
  let bits: u64 = 0;
  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (char !== Char.Minus && char !== Char.Underscore)
      bits |= u64(1) << u64(char > Char.At ? (char | 0x20) - 0x60 : char);
  }
  return bits;
}

/** Insertions, deletions, changes and swaps of neighbours; any value above `limit` once that is certain. */
function distance(a: string, b: string, limit: i32): i32 {
  // Names of one family differ in a few letters, and only those need the table.
  let start = 0;
  let aEnd = a.length;
  let bEnd = b.length;
  while (start < aEnd && start < bEnd && folded(a, start) === folded(b, start)) start++;
  for (; start < aEnd && start < bEnd && folded(a, aEnd - 1) === folded(b, bEnd - 1); aEnd--) bEnd--;
  const width = bEnd - start;
  spent += b.length - width;
  let older = 0;
  let previous = MAX_LENGTH + 1;
  let current = 2 * (MAX_LENGTH + 1);
  for (let j = 0; j <= width; j++) rows[previous + j] = <u8>j;
  for (let i = 1; i <= aEnd - start; i++) {
    spent += width;
    rows[current] = <u8>i;
    let best = i;
    const char = folded(a, start + i - 1);
    for (let j = 1; j <= width; j++) {
      const other = folded(b, start + j - 1);
      let cost = <i32>rows[previous + j - 1] + (char === other ? 0 : 1);
      cost = min(cost, <i32>min(rows[previous + j], rows[current + j - 1]) + 1);
      if (i > 1 && j > 1 && char === folded(b, start + j - 2) && other === folded(a, start + i - 2)) {
        cost = min(cost, <i32>rows[older + j - 2] + 1);
      }
      rows[current + j] = <u8>cost;
      best = min(best, cost);
    }
    if (best > limit) return best;
    const free = older;
    older = previous;
    previous = current;
    current = free;
  }
  return <i32>rows[previous + width];
}

export function isOneEditApart(a: string, b: string): bool {
  return max(a.length, b.length) <= MAX_LENGTH && distance(a, b, 1) <= 1;
}

/** The candidate that `written` is most likely a typo for; the first, among equals. */
export function nearest(written: string, candidates: string[]): string | null {
  if (written.length > MAX_LENGTH) return null;
  let limit = written.length < 3 ? 0 : written.length < 6 ? 1 : written.length < 14 ? 2 : 3;
  let best: string | null = null;
  const own = charBits(written);
  for (let i = 0; i < candidates.length && limit >= 0 && spent++ < BUDGET; i++) {
    const candidate = candidates[i];
    if (candidate.length > MAX_LENGTH || abs(candidate.length - written.length) > limit) continue;
    // Each character that only one of them has takes an edit.
    const other = charBits(candidate);
    spent += candidate.length;
    if (<i32>max(popcnt(own & ~other), popcnt(other & ~own)) > limit) continue;
    const found = distance(written, candidate, limit);
    if (found > limit) continue;
    best = candidate;
    limit = found - 1;
  }
  return best;
}
