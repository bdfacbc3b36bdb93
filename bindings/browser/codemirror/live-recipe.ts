import { TextPositions } from "../../shared/positions.js";
import type { Edit, Fix, Options, Report, Snapshot } from "../../shared/types.js";
import { RemoteChecker } from "./remote-checker.js";

export interface LiveRecipeOptions extends Options {
  /** A module worker that runs this package's `dist/worker.js`. Default: one is started. */
  worker?: Worker;
}

/** A Report, with what it is about. */
export interface Checked {
  snapshot: Snapshot;
  options: Options;
  report: Report;
}

/** The files of a recipe while they are edited. Any number of editors share one. */
export class LiveRecipe {
  readonly checker: RemoteChecker;
  readonly #listeners = new Set<() => void>();
  #snapshot: Snapshot;
  #options: Options;
  #checked: Checked | undefined;
  #checking: Promise<void> | undefined;
  #isAnnouncing = false;

  constructor(snapshot: Snapshot, { worker, ...options }: LiveRecipeOptions = {}) {
    this.checker = new RemoteChecker(worker);
    this.#snapshot = snapshot;
    this.#options = options;
  }

  /** Never changed in place: each edit makes a new one. Assign to it to add, rename or delete files. */
  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  set snapshot(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.#announce();
  }

  get options(): Options {
    return this.#options;
  }

  set options(options: Options) {
    this.#options = options;
    this.#announce();
  }

  /** A file's text, with its own line breaks. */
  text(path: string): string | undefined {
    return this.#snapshot.files.find((file) => file.path === path)?.content ?? undefined;
  }

  /** Changes or adds a file. */
  write(path: string, content: string): void {
    const files = [...this.#snapshot.files];
    const index = files.findIndex((file) => file.path === path);
    files[index < 0 ? files.length : index] = { path, content };
    this.snapshot = { ...this.#snapshot, files };
  }

  /** Calls the listener after the files or options have changed, until the returned function is called. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The Report on the recipe as it is when the promise settles: an answer that edits overtook is asked for again. */
  async check(): Promise<Checked> {
    while (!this.#checked || !this.isCurrent(this.#checked)) {
      this.#checking ??= this.#checkOnce().finally(() => {
        this.#checking = undefined;
      });
      await this.#checking;
    }
    return this.#checked;
  }

  isCurrent({ snapshot, options }: Pick<Checked, "snapshot" | "options">): boolean {
    return snapshot === this.#snapshot && options === this.#options;
  }

  /** Applies a fix of that check, in all its files. If the recipe has changed since, does nothing and returns false. */
  applyFix(fix: Fix, checked: Checked): boolean {
    if (!this.isCurrent(checked)) return false;
    for (const path of new Set(fix.edits.map((edit) => edit.path))) {
      const edits = fix.edits.filter((edit) => edit.path === path);
      this.write(path, withEdits(this.text(path) ?? "", edits));
    }
    return true;
  }

  /** Ends the worker. */
  close(): void {
    this.checker.close();
  }

  async #checkOnce(): Promise<void> {
    const { snapshot, options } = this;
    this.#checked = { snapshot, options, report: await this.checker.call("checkRecipeFiles", snapshot, options) };
  }

  // Later, because an editor writes in the middle of its own update, when no listener may dispatch to it.
  #announce(): void {
    if (this.#isAnnouncing) return;
    this.#isAnnouncing = true;
    queueMicrotask(() => {
      this.#isAnnouncing = false;
      for (const listener of this.#listeners) listener();
    });
  }
}

function withEdits(text: string, edits: Edit[]): string {
  const positions = new TextPositions(text);
  const changes = edits.map((edit) => ({ ...positions.rangeOf(edit.span), insert: edit.text }));
  let edited = "";
  let copied = 0;
  for (const { from, to, insert } of changes.sort((a, b) => a.from - b.from)) {
    edited += text.slice(copied, from) + insert;
    copied = to;
  }
  return edited + text.slice(copied);
}
