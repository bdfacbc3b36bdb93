import { type FSWatcher, watch } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Snapshot } from "../../bindings/shared/types.js";

/** Where a change can alter an answer. The paths are absolute. */
export interface Interest {
  /** An entry that comes or goes in one of these counts. */
  folders: string[];
  /** New text, or a new mode, counts only for these. */
  files: string[];
}

/** What an operation on a directory saw of it. */
export function interestIn(root: string, { files, directories = [] }: Snapshot): Interest {
  return {
    folders: ["", ...directories].map((path) => resolve(root, path)),
    files: files.filter((file) => file.content != null || file.unreadable).map(({ path }) => resolve(root, path)),
  };
}

/**
 * Watches folders, not files, since editors save by renaming. Node's own recursive watch would enter all of
 * node_modules, and cannot wait for a folder that is gone to come back.
 */
export class Watcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #onChange: () => void;
  #folders = new Set<string>();
  #files = new Set<string>();
  /** The folders and all above them, which a checkout may remove and make anew. */
  #route = new Set<string>();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Watches this and nothing else. Gives the failure, if the system has too few watches left. */
  follow(interests: readonly Interest[], maxFolders = Infinity): Error | undefined {
    this.#folders = new Set(interests.flatMap(({ folders }) => folders).slice(0, maxFolders));
    this.#files = new Set(interests.flatMap(({ files }) => files));
    this.#route = new Set();
    for (const folder of this.#folders)
      for (let at = folder; !this.#route.has(at); at = dirname(at)) this.#route.add(at);
    this.#drop((folder) => !this.#route.has(folder));
    let failure: Error | undefined;
    for (const folder of this.#route) {
      try {
        if (!this.#watchers.has(folder)) this.#add(folder);
      } catch (error) {
        // For a folder that is missing or forbidden, its parent's watch tells when that changes.
        const { code } = error as NodeJS.ErrnoException;
        if (code === "ENOSPC" || code === "EMFILE") failure = error as Error;
      }
    }
    return failure;
  }

  #add(folder: string): void {
    const watcher = watch(folder, (event, name) => this.#notice(folder, event, name));
    this.#watchers.set(
      folder,
      watcher.on("error", () => this.#notice(folder, "rename", null)),
    );
    // It may have changed between being read and being watched.
    this.#onChange();
  }

  #notice(folder: string, event: string, name: string | null): void {
    const entry = join(folder, name ?? "");
    // An event about the watched folder itself bears that folder's name.
    const isAboutFolder = name === basename(folder) && !this.#watchers.has(dirname(folder));
    const replaced = isAboutFolder ? folder : this.#route.has(entry) ? entry : undefined;
    if (replaced && event === "rename") {
      const inside = join(replaced, sep);
      this.#drop((watched) => watched === replaced || watched.startsWith(inside));
    }
    if (replaced || this.#files.has(entry) || (event === "rename" && this.#folders.has(folder))) this.#onChange();
  }

  #drop(isUnwanted: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.#watchers) {
      if (!isUnwanted(folder)) continue;
      watcher.close();
      this.#watchers.delete(folder);
    }
  }
}
