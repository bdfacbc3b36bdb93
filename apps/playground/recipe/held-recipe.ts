// The page holds all of a folder's bytes. Only the files that the core asks for become text, and go to each check.

import { type Checked, LiveRecipe } from "../../../bindings/browser/codemirror/index.js";
import { RemoteChecker } from "../../../bindings/browser/codemirror/remote-checker.js";
import type { Call } from "../../../bindings/shared/request.js";
import type { Fix } from "../../../bindings/shared/types.js";
import { type Draft, type HeldFile, isLossy, isOnlyName, type Originals, textOf } from "./draft.js";
import type { PageCalls } from "./worker.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
export const pageChecker = new RemoteChecker<PageCalls>(worker);

interface Outcome<Result> {
  result: Result;
  /** The paths that the operation read. */
  read: Set<string>;
  /** The draft's files, with the text of those. The same list, if it had them all. */
  files: readonly HeldFile[];
}

export async function runOn<Result>(draft: Draft, call: Call): Promise<Outcome<Result>> {
  for (let { files } = draft.snapshot; ; ) {
    const asked = await pageChecker.call("run", call, files, draft.leftOut ?? []);
    if ("read" in asked) return { result: asked.result as Result, read: new Set(asked.read), files };
    const lacking = new Set(asked.lacking);
    files = files.map((file) => (lacking.has(file.path) ? { ...file, content: textOf(file, draft) ?? "" } : file));
  }
}

/** A recipe whose checks see the whole of an opened folder. */
export class HeldRecipe extends LiveRecipe {
  originals: Originals | undefined;
  leftOut: readonly string[] = [];
  /** The first text of each file that a fix has created. */
  readonly created = new Map<string, string | undefined>();
  /** The last state of the recipe that was found to have all the text that its check reads. */
  #supplied: (Pick<Checked, "snapshot" | "options"> & { read: Set<string> }) | undefined;
  #supplying: Promise<void> | undefined;

  constructor() {
    super({ files: [] }, { worker });
  }

  /** The files and folders that the last check asked for, and of which the page has only the name. */
  get unchecked(): string[] {
    const names = this.snapshot.files.filter(isOnlyName).map(({ path }) => path);
    return [...this.leftOut, ...names].filter((path) => this.#supplied?.read.has(path));
  }

  /** An edit would turn each of its bytes that is not UTF-8 into U+FFFD. */
  isReadOnly(path: string): boolean {
    return this.snapshot.files.some((file) => file.path === path && isLossy(file, this.draft));
  }

  override applyFix(fix: Fix, checked: Checked): boolean {
    const paths = fix.edits.map(({ path }) => path);
    const fresh = paths.filter((path) => this.text(path) === undefined);
    if (paths.some((path) => this.isReadOnly(path)) || !super.applyFix(fix, checked)) return false;
    for (const path of fresh) this.created.set(path, this.text(path));
    return true;
  }

  get draft(): Draft {
    return { snapshot: this.snapshot, options: this.options, originals: this.originals, leftOut: this.leftOut };
  }

  override async check(): Promise<Checked> {
    for (;;) {
      while (!this.#isSupplied) {
        this.#supplying ??= this.#supply().finally(() => {
          this.#supplying = undefined;
        });
        await this.#supplying;
      }
      const checked = await super.check();
      if (this.#isSupplied && this.isCurrent(checked)) return checked;
    }
  }

  get #isSupplied(): boolean {
    if (this.#supplied && this.isCurrent(this.#supplied)) return true;
    if (this.leftOut.length > 0) return false;
    return this.snapshot.files.every(({ content, unreadable }) => content != null || unreadable != null);
  }

  async #supply(): Promise<void> {
    const { draft } = this;
    const { snapshot, options } = draft;
    const { files, read } = await runOn(draft, { operation: "check", options });
    if (!this.isCurrent(draft)) return;
    if (files !== snapshot.files) this.snapshot = { files };
    this.#supplied = { snapshot: this.snapshot, options, read };
  }
}
