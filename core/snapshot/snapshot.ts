import {
  MAX_FILE_BYTES,
  MAX_MATCH_STEPS,
  MAX_PATH_DEPTH,
  MAX_PATH_LENGTH,
  MAX_PATHS,
  MAX_TOTAL_BYTES,
  MAX_TREE_BYTES,
} from "../limits";
import { Char } from "../text/chars";
import { findChar } from "../text/strings";
import { Entry, EntryKind, firstFrom, NO_ENTRIES } from "./entry";
import { folderOf, isAbsolute, lastSlash, withForwardSlashes } from "./paths";
import { Source } from "./source";

/** As many links as Linux follows for one path. */
const MAX_LINK_HOPS = 40;

export const enum Miss {
  None,
  Absent,
  /** A link leads out of the recipe. */
  Outside,
  /** A link leads to nothing, or round in a circle. */
  Dangling,
}

/** The outcome of following a path. */
export class Lookup {
  entry: Entry | null = null;
  miss: Miss = Miss.None;
  /** The first link on the way. */
  link: Entry | null = null;
  hops: i32 = 0;
}

export const enum Excess {
  None,
  Paths,
  TotalSize,
  Matching,
}

/**
 * The recipe's files. A snapshot of a directory starts empty: asking for something pending records a want and
 * gives nothing, the binding supplies the wants, and the operation runs again until it wants no more.
 */
export class Snapshot {
  readonly root: Entry = new Entry("", EntryKind.Folder);
  readonly wants: Entry[] = [];
  /** Every file whose text was asked for. */
  readonly neededFiles: Entry[] = [];
  /** The limit that stopped the work, if one did. */
  excess: Excess = Excess.None;
  bytesRead: i32 = 0;
  private readonly folders: Map<string, Entry> = new Map<string, Entry>();
  private lastFolder: Entry = this.root;
  private paths: i32 = 0;
  steps: i32 = 0;
  private memoryAtStart: usize = 0;

  constructor(readonly onDisk: bool) {
    this.root.pending = onDisk;
  }

  /** Whether going on is pointless, because the answer will be a list of wants or a refusal. */
  get isInterrupted(): bool {
    return this.wants.length > 0 || this.excess !== Excess.None;
  }

  /** Whether the binding has to supply more before there is an answer. */
  get isIncomplete(): bool {
    return this.wants.length > 0 && this.excess === Excess.None;
  }

  /** Starts the limits on work afresh, as each check of the snapshot has its own. */
  beginCheck(): void {
    this.steps = 0;
    this.memoryAtStart = arenaSize();
  }

  /** Counts work on patterns, links and import paths against its limit; false once the check has stopped. */
  spend(steps: i32): bool {
    if (this.excess !== Excess.None) return false;
    this.steps += steps;
    if (this.steps > MAX_MATCH_STEPS) this.excess = Excess.Matching;
    return this.excess === Excess.None;
  }

  /** Adds a file or a link. `isNew` is false when it only brings the text of a file that was listed before. */
  add(entry: Entry, isNew: bool): void {
    if (entry.path === "" || !this.admits(entry.path, isNew)) return;
    // Neighbours mostly share their folder.
    const last = this.lastFolder.path;
    if (max(0, lastSlash(entry.path)) !== last.length || !entry.path.startsWith(last)) {
      this.lastFolder = this.addFolder(folderOf(entry.path));
    }
    this.lastFolder.adopt(entry);
  }

  addFolder(path: string): Entry {
    if (path === "") return this.root;
    if (this.folders.has(path)) return this.folders.get(path);
    const folder = new Entry(path, EntryKind.Folder);
    if (!this.admits(path, true)) return folder;
    folder.pending = this.onDisk;
    this.folders.set(path, folder);
    // What lies behind ".." is not part of the recipe, so nothing may find it.
    if (folder.name !== "..") this.addFolder(folderOf(path)).adopt(folder);
    return folder;
  }

  private admits(path: string, isNew: bool): bool {
    let depth = 1;
    if (path.length > MAX_PATH_DEPTH) {
      for (let at = 0; at < path.length; at++) if (path.charCodeAt(at) === Char.Slash) depth++;
    }
    if (isNew) this.paths++;
    if (this.paths > MAX_PATHS || path.length > MAX_PATH_LENGTH || depth > MAX_PATH_DEPTH) this.excess = Excess.Paths;
    return this.excess === Excess.None;
  }

  /** A folder's entries by name; links are not followed. */
  list(folder: Entry): Entry[] {
    if (!folder.isFolder) return NO_ENTRIES;
    if (!folder.pending) return folder.listing();
    if (!folder.needed) this.wants.push(folder);
    folder.needed = true;
    return NO_ENTRIES;
  }

  /** The entry of that name in a folder; a link is not followed. */
  child(folder: Entry, name: string): Entry | null {
    const entries = this.list(folder);
    const index = firstFrom(entries, name);
    return index < entries.length && entries[index].name === name ? entries[index] : null;
  }

  /** A file's text; null when it was not supplied or is `unreadable`. */
  read(file: Entry): Source | null {
    if (!file.isFile) return null;
    if (!file.needed) {
      file.needed = true;
      this.neededFiles.push(file);
      if (file.pending) this.wants.push(file);
      const source = file.source;
      // UTF-16 without a byte-order mark passes for UTF-8, with a zero in every other byte.
      if (source && (source.length > MAX_FILE_BYTES || source.at(0) === 0 || source.at(1) === 0)) {
        file.source = null;
        file.unreadable = source.length > MAX_FILE_BYTES ? "size" : "encoding";
      } else if (source && this.excess === Excess.None) this.bytesRead += source.length;
      if (this.bytesRead > MAX_TOTAL_BYTES) this.excess = Excess.TotalSize;
    }
    // Every parse starts with a read, so this bounds the memory that trees take.
    if (arenaSize() - this.memoryAtStart > <usize>MAX_TREE_BYTES) this.excess = Excess.TotalSize;
    return this.excess === Excess.None ? file.source : null;
  }

  /** The file or folder at a path, through any links that stay inside the recipe. */
  find(path: string): Entry | null {
    return this.lookup(path).entry;
  }

  findFile(path: string): Entry | null {
    const entry = this.find(path);
    return entry && entry.isFile ? entry : null;
  }

  findFolder(path: string): Entry | null {
    const entry = this.find(path);
    return entry && entry.isFolder ? entry : null;
  }

  /** The text of the file at a path, if there is one and it was supplied. */
  readPath(path: string): Source | null {
    const file = this.find(path);
    return file ? this.read(file) : null;
  }

  /** What an entry stands for: itself, or the end of its link. */
  follow(entry: Entry): Entry | null {
    return entry.isLink ? this.find(entry.path) : entry;
  }

  /** Like `find`, and says why there is nothing. */
  lookup(path: string): Lookup {
    const result = new Lookup();
    result.entry = this.walk(this.root, path, result);
    return result;
  }

  private walk(from: Entry, path: string, result: Lookup): Entry | null {
    let at: Entry | null = from;
    for (let start = 0; start <= path.length && at; ) {
      const end = findChar(path, Char.Slash, start);
      at = this.step(at, end - start === path.length ? path : path.slice(start, end), result);
      start = end + 1;
    }
    return at;
  }

  private step(folder: Entry, name: string, result: Lookup): Entry | null {
    if (folder.isFolder && (name === "" || name === ".")) return folder;
    const next = folder.isFolder && name === ".." ? folder.parent : this.child(folder, name);
    if (!next) {
      result.miss = folder === this.root && name === ".." ? Miss.Outside : Miss.Absent;
      return null;
    }
    if (!next.isLink) return next;
    if (!result.link) result.link = next;
    if (++result.hops > MAX_LINK_HOPS || !this.spend(next.target.length << 3)) result.miss = Miss.Dangling;
    else if (isAbsolute(next.target)) result.miss = Miss.Outside;
    const end = result.miss === Miss.None ? this.walk(folder, withForwardSlashes(next.target), result) : null;
    if (result.miss === Miss.Absent) result.miss = Miss.Dangling;
    return end;
  }

  /** Puts new text in a file, for the operations that rewrite a recipe and then check it again. */
  rewrite(path: string, source: Source): void {
    const file = this.findFile(path);
    if (file) file.source = source;
  }

  /** Everything below a folder, in order, without entering links or skipped folders. */
  descendants(folder: Entry, found: Entry[] = []): Entry[] {
    const entries = this.list(folder);
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      found.push(entry);
      if (entry.isFolder && !entry.isSkipped) this.descendants(entry, found);
    }
    return found;
  }
}
