// The releases of Pi that are in use, and tables of the names that each has.

import { Char } from "./chars";

/** Bits. `RELEASE_NAMES` of host-facts.ts says which releases they are. */
export const enum Releases {
  None = 0,
  Older = 1,
  Newer = 2,
  Both = 3,
}

function isNameChar(char: i32): bool {
  return char > Char.Space && char !== Char.Less && char !== Char.Greater;
}

/** Sorted names in one string, so that a table costs nothing at start-up. `a<` is only in the older release, `a>` in the newer. */
export class HostNames {
  constructor(private readonly text: string) {}

  releasesWith(name: string): Releases {
    const text = this.text;
    let low = 0;
    let high = text.length;
    while (low < high) {
      let start = (low + high) >> 1;
      while (start > low && text.charCodeAt(start - 1) > Char.Space) start--;
      let end = start;
      while (isNameChar(text.charCodeAt(end)) && text.charCodeAt(end) === name.charCodeAt(end - start)) end++;
      const order = (isNameChar(text.charCodeAt(end)) ? text.charCodeAt(end) : -1) - name.charCodeAt(end - start);
      if (order > 0) {
        high = start;
        continue;
      }
      while (isNameChar(text.charCodeAt(end))) end++;
      const mark = text.charCodeAt(end);
      const releases = mark === Char.Less ? Releases.Older : mark === Char.Greater ? Releases.Newer : Releases.Both;
      if (order === 0) return name === "" ? Releases.None : releases;
      low = end + 1 + i32(releases !== Releases.Both);
    }
    return Releases.None;
  }

  /** Whether any release has it. */
  has(name: string): bool {
    return this.releasesWith(name) !== Releases.None;
  }

  /** The names that one of these releases has. */
  list(releases: Releases = Releases.Both): string[] {
    const entries = this.text.replaceAll("\n", " ").split(" ");
    const names: string[] = [];
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      const only = entry.endsWith("<") ? Releases.Older : entry.endsWith(">") ? Releases.Newer : Releases.None;
      if (only === Releases.None) names.push(entry);
      else if (only & releases) names.push(entry.slice(0, -1));
    }
    return names;
  }
}
