import { changedFiles, obscuresJointChange } from "../../bindings/browser/codemirror/joint-changes.js";
import type { Place, Snapshot } from "../../bindings/shared/types.js";
import { asText, type Draft, type HeldFile, haveSameFiles } from "./recipe/draft.js";
import { isWithin, moved, movedPath, movesBetween, objectionTo, without } from "./recipe/files.js";
import { HeldRecipe } from "./recipe/held-recipe.js";
import { ask, askPath, notify } from "./views/dialogs.js";
import { byId, counted } from "./views/dom.js";
import { EditorPane } from "./views/editor.js";
import { showPane } from "./views/panes.js";
import { FileTree } from "./views/tree.js";

/** The recipe that is being edited, with its file tree and editor. */
export class Workspace {
  readonly recipe = new HeldRecipe();
  readonly tree = new FileTree(byId("tree"), {
    open: (path) => this.open({ path }),
    rename: (path) => this.rename(path),
    remove: (path) => this.remove(path),
  });
  /** Counts the recipes that have taken one another's place. */
  generation = 0;
  readonly #editor = new EditorPane(this.recipe, {
    open: (place) => this.open(place),
    move: (from, to) => this.#move(from, to),
    undoCreation: (path, canRedo) => this.#undoCreation(path, canRedo),
  });
  /** The file that was open before the one that is open now. */
  #previous = "";

  constructor() {
    // A file that was not worth showing as text is shown once a check has read it.
    this.recipe.subscribe(() => {
      const file = this.recipe.snapshot.files.find(({ path }) => path === this.#editor.path);
      if (file?.content != null && !this.#editor.hasText) this.#editor.show(file);
    });
  }

  /** Opens another recipe. */
  replace({ snapshot, options, originals, leftOut = [] }: Draft): void {
    this.generation++;
    this.recipe.created.clear();
    this.recipe.originals = originals;
    this.recipe.leftOut = leftOut;
    notify(leftOut.length > 0 ? `The link had no room for files in ${leftOut.join(", ")}.` : "");
    this.recipe.options = options;
    this.tree.foldAnew(snapshot);
    this.#setFiles(snapshot, () => undefined, this.#editor.path);
  }

  /** Takes a later state of the same recipe from another tab. */
  update({ snapshot, options }: Draft): void {
    const paths = new Set(snapshot.files.map(({ path }) => path));
    this.recipe.options = options;
    const moves = movesBetween(this.recipe.snapshot, snapshot);
    const pathNow = (path: string) => (paths.has(path) ? path : moves.get(path));
    // Undo in these could take back one file's part of a rename alone, so their history ends here.
    const obscuring = changedFiles(this.recipe.snapshot, snapshot).filter((edit) =>
      obscuresJointChange(this.recipe, edit),
    );
    const keepsHistory = (path: string) => !obscuring.some((edit) => edit.path === path);
    this.#setFiles(snapshot, (path) => (keepsHistory(path) ? pathNow(path) : undefined), pathNow(this.#editor.path));
    this.#editor.followOtherTab();
  }

  /** Shows a place in the editor. A problem may also be about a folder, or a file that is not there. */
  async open({ path, span }: Place): Promise<void> {
    const { files } = this.recipe.snapshot;
    const file = files.find((file) => file.path === path);
    if (file) {
      if (path !== this.#editor.path) this.#previous = this.#editor.path;
      // It may be new.
      this.tree.showFiles(this.recipe.snapshot);
      this.tree.select(path);
      showPane("editor");
      this.#show(file);
      this.#editor.focus(span);
    } else if (files.some((file) => isWithin(file.path, path))) {
      this.tree.select(path);
      showPane("files");
    } else if (!objectionTo(path, this.recipe.snapshot)) await this.add(path);
  }

  async add(value = this.#selectedFolder()): Promise<void> {
    const question = { title: "New file", yes: "Add", value };
    const path = await askPath(question, (path) => objectionTo(path, this.recipe.snapshot));
    if (path === undefined) return;
    this.recipe.write(path, "");
    await this.open({ path });
  }

  async rename(from: string): Promise<void> {
    if (from === "") return;
    const question = { title: "Rename or move", yes: "Rename", value: from };
    const to = await askPath(question, (path) =>
      this.#filesIn(from).snapshot.files.length === 0
        ? `Another tab has moved or deleted ${from}.`
        : objectionTo(path, without(this.recipe.snapshot, from)),
    );
    if (to === undefined || to === from) return;
    this.#move(from, to);
    this.tree.select(to);
  }

  async remove(target: string, remark = ""): Promise<void> {
    const doomed = this.#filesIn(target);
    const gone = doomed.snapshot.files;
    if (gone.length === 0) return;
    const what = gone[0]?.path === target ? target : `${target} and its ${counted(gone.length, "file")}`;
    const body = [
      `${remark}This removes ${what} from the playground, and cannot be undone. Nothing on your disk changes.`,
    ];
    if (!(await ask({ title: "Delete?", body, yes: "Delete", isRisky: true }))) return;
    if (!haveSameFiles(doomed, this.#filesIn(target))) return this.remove(target, "Another tab has just changed it. ");
    this.#delete(target);
  }

  /** Deletes a file that a fix created, if it is as it was then. Asks first if that would lose edits to redo. */
  #undoCreation(path: string, canRedo: boolean): void {
    if (this.recipe.created.get(path) !== this.recipe.text(path)) return;
    if (canRedo) return void this.remove(path);
    this.#delete(path, this.#previous);
    this.#editor.focus();
  }

  #delete(target: string, nextShown?: string): void {
    const pathNow = (path: string) => (isWithin(path, target) ? undefined : path);
    this.#setFiles(without(this.recipe.snapshot, target), pathNow, nextShown);
  }

  #filesIn(target: string): Draft {
    const { draft } = this.recipe;
    return { ...draft, snapshot: { files: draft.snapshot.files.filter(({ path }) => isWithin(path, target)) } };
  }

  #move(from: string, to: string): void {
    this.#setFiles(moved(this.recipe.snapshot, from, to), (path) => movedPath(path, from, to));
  }

  /** `pathNow` says where each file has gone, if it is still there. */
  #setFiles(
    snapshot: Snapshot,
    pathNow: (path: string) => string | undefined,
    shown = pathNow(this.#editor.path),
  ): void {
    this.recipe.snapshot = snapshot;
    const file = snapshot.files.find(({ path }) => path === shown) ?? firstToShow(this.recipe.draft);
    this.#editor.rebind(pathNow);
    this.#show(file);
    this.tree.showFiles(snapshot);
    this.tree.select(file?.path ?? "");
  }

  #show(file: HeldFile | undefined): void {
    const shown = file && asText(file, this.recipe.draft);
    if (shown?.content != null && shown !== file) {
      this.recipe.snapshot = { files: this.recipe.snapshot.files.map((other) => (other === file ? shown : other)) };
    }
    this.#editor.show(shown);
  }

  #selectedFolder(): string {
    const { selected } = this.tree;
    const isFile = this.recipe.snapshot.files.some(({ path }) => path === selected);
    return isFile || selected === "" ? selected.slice(0, selected.lastIndexOf("/") + 1) : `${selected}/`;
  }
}

function firstToShow(draft: Draft): HeldFile | undefined {
  const { files } = draft.snapshot;
  const sorted = files.filter(({ path }) => !path.startsWith(".")).sort((a, b) => a.path.localeCompare(b.path));
  return sorted.find((file) => asText(file, draft).content != null) ?? files[0];
}
