import { serialize } from "./recipe/format.js";
import { DraftStorage } from "./recipe/storage.js";
import { ask } from "./views/dialogs.js";
import { byId } from "./views/dom.js";
import type { Workspace } from "./workspace.js";

/** Keeps the workspace in the browser's storage, and asks before either replaces the other. */
export class Autosave {
  readonly #workspace: Workspace;
  readonly #storage = new DraftStorage();
  /** The draft as it was last loaded or saved. */
  #settled = "";
  #isAsking = false;
  /** The user chose to keep a stored value that cannot be opened. */
  #isOff = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Opens what is stored, if anything is, and saves every change from then on. */
  async start(): Promise<void> {
    this.#settled = serialize(this.#workspace.draft);
    await this.#load();
    this.#workspace.recipe.subscribe(() => this.#save());
    addEventListener("storage", () => this.#settleConflict());
    addEventListener("beforeunload", (event) => this.#hasUnsaved && event.preventDefault());
  }

  get #hasUnsaved(): boolean {
    return serialize(this.#workspace.draft) !== this.#settled;
  }

  async #load(): Promise<void> {
    try {
      const draft = this.#storage.load();
      if (!draft) return;
      this.#workspace.replace(draft);
      this.#settled = serialize(draft);
      byId("unsaved").hidden = true;
    } catch (error) {
      const body = [
        `This browser holds a recipe that cannot be opened, because ${(error as Error).message}.`,
        "If you keep it, your edits in this tab will not be saved.",
      ];
      const question = { title: "The saved recipe cannot be opened", yes: "Discard it", no: "Keep it", isRisky: true };
      this.#isOff = !(await ask({ ...question, body }));
      this.#overwrite();
    }
  }

  #overwrite(): void {
    this.#storage.disregard();
    this.#write();
  }

  #save(): void {
    if (this.#hasUnsaved) this.#write();
    this.#settleConflict();
  }

  #write(): void {
    const { draft } = this.#workspace;
    const isSaved = !this.#isOff && this.#storage.save(draft);
    if (isSaved) this.#settled = serialize(draft);
    byId("unsaved").hidden = isSaved;
  }

  async #settleConflict(): Promise<void> {
    if (this.#isAsking || this.#isOff || !this.#storage.hasUnseen) return;
    this.#isAsking = true;
    const keepsOwn = await ask({
      title: "Another tab changed the recipe",
      body: ["This browser saves one recipe. Which version should this tab go on with?"],
      yes: "Keep this tab’s",
      no: "Load the other tab’s",
      isRisky: true,
    });
    if (keepsOwn) this.#overwrite();
    else await this.#load();
    this.#isAsking = false;
  }
}
