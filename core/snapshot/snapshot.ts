import { Char } from "../base/chars";
import {
  MAX_FILE_BYTES,
  MAX_MATCH_STEPS,
  MAX_PATH_DEPTH,
  MAX_PATH_LENGTH,
  MAX_PATHS,
  MAX_TOTAL_BYTES,
  MAX_TREE_BYTES,
} from "../base/limits";
import { findChar } from "../base/strings";
import { rewindSuggestionWork, suggestionWork } from "../base/suggest";
import { Entry, EntryKind, NO_ENTRIES } from "./entry";
import { Excess } from "./excess";
import { Lookup, Miss } from "./lookup";
import { folderOf, hasSegment, isAbsolute, lastSlash, normalizePath, withForwardSlashes } from "./paths";
import { Source } from "./source";

/** As many links as Linux follows for one path. */
const MAX_LINK_HOPS = 40;

/** How far a load had got. */
class Checkpoint {
  files: i32 = 0;
  bytesRead: i32 = 0;
  steps: i32 = 0;
  suggestionWork: i32 = 0;
}

/**
 * The recipe's files. A snapshot of a directory starts empty: asking for something pending records a want and
 * gives nothing. The binding supplies the wants, and the load goes on from its last checkpoint.
 */
export class Snapshot {
  readonly root: Entry = new Entry("", EntryKind.Folder);
  readonly wants: Entry[] = [];
  /** Every file whose text was asked for. */
  readonly neededFiles: Entry[] = [];
  /** The paths with a `..` segment, as written. Nothing can find what they hold. */
  readonly climbingPaths: string[] = [];
  /** The limit that stopped the work, if one did. */
  excess: Excess = Excess.None;
  bytesRead: i32 = 0;
  private readonly folders: Map<string, Entry> = new Map<string, Entry>();
  private lastFolder: Entry = this.root;
  private paths: i32 = 0;
  steps: i32 = 0;
  private memoryAtStart: usize = 0;
  private readonly saved: Checkpoint = new Checkpoint();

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

  /** Starts afresh, as each load of the snapshot has its own files and limits. */
  beginLoad(): void {
    this.forgetFilesFrom(0);
    this.bytesRead = 0;
    this.steps = 0;
    this.memoryAtStart = arenaSize();
    this.checkpoint();
  }

  /** Says that the work so far will not be done again. */
  checkpoint(): void {
    const saved = this.saved;
    saved.files = this.neededFiles.length;
    saved.bytesRead = this.bytesRead;
    saved.steps = this.steps;
    saved.suggestionWork = suggestionWork();
  }

  /**
   * Call it once the wants are supplied. An attempt that lacked files counts for nothing, so that a directory needs
   * the same files, and meets the same limits, as its snapshot.
   */
  resume(suppliedBytes: usize): void {
    const saved = this.saved;
    while (this.wants.length > 0) this.wants.pop().wanted = false;
    this.forgetFilesFrom(saved.files);
    this.bytesRead = saved.bytesRead;
    this.steps = saved.steps;
    this.memoryAtStart += suppliedBytes;
    rewindSuggestionWork(saved.suggestionWork);
  }

  private forgetFilesFrom(index: i32): void {
    while (this.neededFiles.length > index) this.neededFiles.pop().needed = false;
  }

  private want(entry: Entry): void {
    if (!entry.wanted) this.wants.push(entry);
    entry.wanted = true;
  }

  /** Counts work on patterns, links and import paths against its limit; false once the check has stopped. */
  spend(steps: i32): bool {
    if (this.excess !== Excess.None) return false;
    this.steps += steps;
    if (this.steps > MAX_MATCH_STEPS) this.excess = Excess.Matching;
    return this.excess === Excess.None;
  }

  /** The one spelling of a path that a caller wrote. One with `..` is noted, and gives the root, which adds nothing. */
  pathFor(written: string): string {
    const path = normalizePath(written);
    if (!hasSegment(path, "..")) return path;
    if (this.admits(path, true)) this.climbingPaths.push(written);
    return "";
  }

  /** The entries that have taken the place of another. A disk has none. */
  findHiders(): Entry[] {
    const hiders: Entry[] = [];
    if (this.onDisk) return hiders;
    const folders = this.folders.values();
    folders.push(this.root);
    for (let i = 0; i < folders.length; i++) {
      const entries = folders[i].listing();
      for (let j = 0; j < entries.length; j++) if (entries[j].hidden) hiders.push(entries[j]);
    }
    return hiders;
  }

  /** Adds a file or a link. `isNew` is false for text that stands in for a file which a listing will name too. */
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
    this.addFolder(folderOf(path)).adopt(folder);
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
    this.want(folder);
    return NO_ENTRIES;
  }

  /** The entries of the folder at a path, if there is one. */
  listPath(path: string): Entry[] {
    const folder = this.find(path);
    return folder ? this.list(folder) : NO_ENTRIES;
  }

  /** The entry of that name in a folder; a link is not followed. */
  child(folder: Entry, name: string): Entry | null {
    return this.list(folder).length > 0 ? folder.child(name) : null;
  }

  /** A file's text; null when it was not supplied or is `unreadable`. */
  read(file: Entry): Source | null {
    if (!file.isFile) return null;
    if (!file.needed) {
      file.needed = true;
      this.neededFiles.push(file);
      if (file.pending) this.want(file);
      else if (!file.vetted) vet(file);
      const source = file.source;
      if (source && this.excess === Excess.None) this.bytesRead += source.length;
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
    if (folder.isFolder && name.length <= 1 && (name === "" || name === ".")) return folder;
    const next = folder.isFolder && name.length === 2 && name === ".." ? folder.parent : this.child(folder, name);
    if (!next) {
      result.miss = folder === this.root && name === ".." ? Miss.Outside : Miss.Absent;
      return null;
    }
    if (!next.isLink) return next;
    next.isFollowed = true;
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
    if (!file) return;
    if (file.source) file.source!.isRewritten = true;
    source.isRewritten = true;
    file.source = source;
    file.vetted = false;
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

/** Every text passes here before any parser sees it, whichever way it came in. */
function vet(file: Entry): void {
  const source = file.source;
  file.vetted = true;
  if (!source) return;
  if (source.length > MAX_FILE_BYTES) file.unreadable = "size";
  else if (source.looksLikeUtf16) file.isUtf16 = true;
  else if (!source.isUtf8) file.unreadable = "encoding";
  if (file.unreadable !== "" || file.isUtf16) file.source = null;
}
