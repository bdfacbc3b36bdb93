import { zipOf } from "./recipe/archive.js";
import { isSafeToReplace } from "./recipe/examples.js";
import { serialize } from "./recipe/format.js";
import { DraftStorage, type Stored, storedFiles } from "./recipe/storage.js";
import { ask } from "./views/dialogs.js";
import { byId, html, saveAs } from "./views/dom.js";
import type { Workspace } from "./workspace.js";

/**
 * Keeps the workspace in the browser's storage. It follows what another tab saves if nothing is lost by that, and
 * otherwise asks, in a bar that takes no key that was meant for the editor.
 */
export class Autosave {
  readonly #workspace: Workspace;
  readonly #storage = new DraftStorage(() => this.#enqueue(() => this.#load()));
  /** The workspace as it was last loaded or saved. */
  #settled: { text: string; generation: number };
  /** The user chose to keep a stored value that cannot be opened. */
  #isOff = false;
  #queue = Promise.resolve();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#settled = this.#now;
  }

  /** Opens what is stored, if anything is, and saves every change from then on. */
  start(): Promise<void> {
    this.#workspace.recipe.subscribe(() => {
      if (!this.#hasUnsaved) return;
      byId("saved").hidden = true;
      this.#enqueue(() => this.#save());
    });
    byId("keep-own").addEventListener("click", () => this.#enqueue(() => this.#save(true)));
    byId("load-other").addEventListener("click", () => this.#enqueue(() => this.#load(true)));
    addEventListener("beforeunload", (event) => (this.#hasUnsaved || this.#isInConflict) && event.preventDefault());
    // A page that the Back button brings out of the browser's cache has heard nothing meanwhile.
    addEventListener("pageshow", (event) => event.persisted && this.#enqueue(() => this.#load()));
    return this.#enqueue(() => this.#load());
  }

  get #now(): { text: string; generation: number } {
    return { text: serialize(this.#workspace.recipe.draft), generation: this.#workspace.generation };
  }

  get #hasUnsaved(): boolean {
    const { text, generation } = this.#now;
    return text !== this.#settled.text || generation !== this.#settled.generation;
  }

  get #isInConflict(): boolean {
    return !byId("conflict").hidden;
  }

  #enqueue(step: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(step).catch(() => this.#show("unsaved"));
    return this.#queue;
  }

  async #load(mayLose = false): Promise<void> {
    if (this.#isOff) return;
    const stored = await this.#storage.unseen().catch((error) => this.#offerToDiscard(error));
    if (!stored) return;
    const wouldLose =
      this.#hasUnsaved || !(stored.isDescendant || isSafeToReplace(this.#workspace.recipe.draft, stored.draft));
    if (wouldLose && !mayLose) this.#show("conflict");
    else this.#adopt(stored);
  }

  #adopt({ draft, isDescendant, adopt }: Stored): void {
    if (isDescendant && !this.#hasUnsaved) this.#workspace.update(draft);
    else this.#workspace.replace(draft);
    adopt();
    this.#settled = this.#now;
    this.#show("saved");
  }

  async #offerToDiscard({ message }: Error): Promise<undefined> {
    const click = async () => saveAs("stored-recipe.zip", zipOf(await storedFiles()));
    const body = [
      `This browser holds a recipe that cannot be opened, because ${message}.`,
      "If you keep it, your edits in this tab will not be saved.",
      html("button", { type: "button", click }, "Download what is stored"),
    ];
    const question = { title: "The saved recipe cannot be opened", yes: "Discard it", no: "Keep it", isRisky: true };
    this.#isOff = !(await ask({ ...question, body }));
    await this.#save(true);
  }

  async #save(overwrites = false): Promise<void> {
    if (this.#isOff) return this.#show("unsaved");
    if (!overwrites && !this.#hasUnsaved) return this.#isInConflict ? undefined : this.#show("saved");
    const now = this.#now;
    const saving = overwrites ? "overwrite" : now.generation === this.#settled.generation ? "edit" : "replace";
    if (!(await this.#storage.save(this.#workspace.recipe.draft, saving))) return this.#show("conflict");
    this.#settled = now;
    if (!this.#hasUnsaved) this.#show("saved");
  }

  #show(state: "saved" | "unsaved" | "conflict"): void {
    for (const id of ["saved", "unsaved", "conflict"]) byId(id).hidden = id !== state;
  }
}
