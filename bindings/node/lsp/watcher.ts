import { type FSWatcher, watch } from "node:fs";
import { attempt } from "./paths.js";

/** Watches are a resource that the whole machine shares. */
const MAX_FOLDERS = 1000;

/** Watches folders for the server, since not every editor does, and none does outside its workspace. */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Watches these folders and no others. */
  follow(folders: readonly string[]): void {
    const wanted = new Set(folders.slice(0, MAX_FOLDERS));
    for (const folder of this.#watchers.keys()) if (!wanted.has(folder)) this.#drop(folder);
    for (const folder of wanted) {
      const watcher = this.#watchers.has(folder) ? undefined : attempt(() => watch(folder, { persistent: false }));
      if (!watcher) continue;
      this.#watchers.set(folder, watcher);
      watcher.on("error", () => this.#drop(folder));
      watcher.on("change", (event) => {
        // The folder itself may have been replaced, and the next `follow` finds the new one.
        if (event === "rename") this.#drop(folder);
        this.#onChange();
      });
      // It may have changed between being read and being watched.
      this.#onChange();
    }
  }

  #drop(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }
}
