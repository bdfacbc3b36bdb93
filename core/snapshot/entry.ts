import { isSameText } from "../base/strings";
import { baseName, compareText } from "./paths";
import { Source } from "./source";

export const enum EntryKind {
  File,
  Folder,
  Link,
}

export const NO_ENTRIES: Entry[] = [];

/** Up to this many, a look at each name's length is quicker than a search by halves. */
const MAX_SCANNED_ENTRIES = 24;

/** A file, folder or symbolic link of the snapshot. Its path has no link in it. */
export class Entry {
  readonly name: string;
  parent: Entry | null = null;
  /** Use `Snapshot.read`, which asks for what is pending and applies the limits. */
  source: Source | null = null;
  /** A link's target, as written. */
  target: string = "";
  /** "encoding", "permission", "special" or "size"; empty when nothing is wrong. */
  unreadable: string = "";
  /** It was read, and has no text that a host could use. */
  isUtf16: bool = false;
  /** The path as a snapshot wrote it. */
  spelling: string;
  /** Another entry for the same path, whose place this one has taken although it is not a plain repeat. */
  hidden: Entry | null = null;
  /** A link that some path has led through. */
  isFollowed: bool = false;
  /** Not yet read or listed by the binding. */
  pending: bool = false;
  /** A pending file of a snapshot, not of a disk. It is known to have text. */
  isWithheld: bool = false;
  /** It is among the snapshot's `wants`. */
  wanted: bool = false;
  /** The load that is under way has asked for its text. */
  needed: bool = false;
  /** Its text was found fit for a parser, or was taken away. */
  vetted: bool = false;
  private children: Entry[] = NO_ENTRIES;
  private sorted: bool = true;

  constructor(
    readonly path: string,
    readonly kind: EntryKind,
  ) {
    this.name = baseName(path);
    this.spelling = path;
  }

  get isFile(): bool {
    return this.kind === EntryKind.File;
  }

  get isFolder(): bool {
    return this.kind === EntryKind.Folder;
  }

  get isLink(): bool {
    return this.kind === EntryKind.Link;
  }

  /** A folder that no search enters unless a pattern names it. */
  get isSkipped(): bool {
    return this.name === "node_modules" || this.name === ".git";
  }

  adopt(child: Entry): void {
    child.parent = this;
    const children = this.children === NO_ENTRIES ? ([] as Entry[]) : this.children;
    if (children.length > 0 && compareText(children[children.length - 1].name, child.name) >= 0) this.sorted = false;
    this.children = children;
    children.push(child);
  }

  /** The child of that name, in a folder that is listed; a link is not followed. */
  child(name: string): Entry | null {
    const entries = this.listing();
    if (entries.length > MAX_SCANNED_ENTRIES) {
      const index = firstFrom(entries, name);
      return index < entries.length && entries[index].name === name ? entries[index] : null;
    }
    for (let i = 0; i < entries.length; i++) {
      const entry = unchecked(entries[i]);
      if (entry.name.length === name.length && isSameText(entry.name, name)) return entry;
    }
    return null;
  }

  /** The children by name, each name once. While loading, use `Snapshot.list`, which asks for a pending listing. */
  listing(): Entry[] {
    if (!this.sorted) {
      this.children = withoutRepeats(this.children.sort((a: Entry, b: Entry): i32 => compareText(a.name, b.name)));
      this.sorted = true;
    }
    return this.children;
  }
}

/** Of entries with one name the last wins, except that nothing replaces a folder and a listing replaces nothing. */
function withoutRepeats(sorted: Entry[]): Entry[] {
  let kept = 0;
  for (let i = 1; i < sorted.length; i++) {
    const entry = sorted[i];
    const earlier = sorted[kept];
    if (entry.name !== earlier.name) sorted[++kept] = entry;
    else if (entry.isFolder || !(earlier.isFolder || (entry.pending && !entry.isWithheld)))
      sorted[kept] = inPlaceOf(earlier, entry);
    else inPlaceOf(entry, earlier);
  }
  sorted.length = kept + 1;
  return sorted;
}

/** Archives list a folder as an empty entry too, which hides nothing. */
function inPlaceOf(loser: Entry, winner: Entry): Entry {
  const source = loser.source;
  const hides = winner.isFolder
    ? loser.isLink || loser.isWithheld || (source !== null && source.length > 0)
    : loser.spelling !== winner.spelling;
  if (hides) winner.hidden = loser;
  else if (!winner.hidden && !winner.isFolder) winner.hidden = loser.hidden;
  return winner;
}

/** The index of the first entry whose name is not before `name`. */
export function firstFrom(sorted: Entry[], name: string): i32 {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareText(sorted[middle].name, name) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
