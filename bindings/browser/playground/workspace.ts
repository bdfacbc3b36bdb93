import type { Place, RecipeFile, Snapshot } from "../../shared/types.js";
import { LiveRecipe } from "../codemirror/index.js";
import { isWithin, moved, movedPath, objectionTo, without } from "./recipe/files.js";
import { readFile } from "./recipe/folder.js";
import type { Draft } from "./recipe/format.js";
import { ask, askPath } from "./views/dialogs.js";
import { byId, counted } from "./views/dom.js";
import { EditorPane } from "./views/editor.js";
import { showPane } from "./views/panes.js";
import { FileTree } from "./views/tree.js";

/** For a file that no check reads, and that is opened only to be looked at. */
const MAX_OPENED_BYTES = 1 << 20;

/** The recipe that is being edited, with its file tree and editor. */
export class Workspace {
  readonly recipe = new LiveRecipe({ files: [] });
  readonly tree = new FileTree(byId("tree"), {
    open: (path) => this.open({ path }),
    rename: (path) => this.rename(path),
    remove: (path) => this.remove(path),
  });
  /** The files of an opened folder. They last as long as the page does. */
  onDisk: ReadonlyMap<string, File> = new Map();
  /** Counts the recipes that have taken one another's place. */
  generation = 0;
  readonly #editor = new EditorPane(this.recipe, (place) => this.open(place));

  get draft(): Draft {
    return { snapshot: this.recipe.snapshot, options: this.recipe.options };
  }

  replace({ snapshot, options }: Draft, onDisk = new Map<string, File>()): void {
    this.generation++;
    this.onDisk = onDisk;
    this.recipe.options = options;
    this.#setFiles(snapshot, () => true, this.#editor.path);
  }

  /** Shows a place in the editor. A problem may also be about a folder, or a file that is not there. */
  async open({ path, span }: Place): Promise<void> {
    await this.#readFromDisk(path);
    const { files } = this.recipe.snapshot;
    const file = files.find((file) => file.path === path);
    if (file) {
      this.tree.select(path);
      showPane("editor");
      this.#editor.show(file);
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
    this.tree.showFiles(this.recipe.snapshot);
    await this.open({ path });
  }

  async rename(from: string): Promise<void> {
    if (from === "") return;
    const question = { title: "Rename or move", yes: "Rename", value: from };
    const to = await askPath(question, (path) => objectionTo(path, without(this.recipe.snapshot, from)));
    if (to === undefined || to === from) return;
    this.onDisk = new Map(Array.from(this.onDisk, ([path, file]) => [movedPath(path, from, to), file]));
    const snapshot = moved(this.recipe.snapshot, from, to);
    this.#setFiles(snapshot, (path) => isWithin(path, from), movedPath(this.#editor.path, from, to));
    this.tree.select(to);
  }

  async remove(target: string): Promise<void> {
    const gone = this.recipe.snapshot.files.filter(({ path }) => isWithin(path, target));
    if (gone.length === 0) return;
    const what = gone[0]?.path === target ? target : `${target} and its ${counted(gone.length, "file")}`;
    const body = [`This removes ${what} from the playground, and cannot be undone. Nothing on your disk changes.`];
    if (!(await ask({ title: "Delete?", body, yes: "Delete", isRisky: true }))) return;
    this.onDisk = new Map([...this.onDisk].filter(([path]) => !isWithin(path, target)));
    this.#setFiles(without(this.recipe.snapshot, target), (path) => isWithin(path, target), this.#editor.path);
  }

  #setFiles(snapshot: Snapshot, isGone: (path: string) => boolean, shown: string): void {
    this.recipe.snapshot = snapshot;
    const { files } = snapshot;
    const file = files.find(({ path }) => path === shown) ?? firstToShow(files);
    this.#editor.forget(isGone);
    this.#editor.show(file);
    this.tree.showFiles(snapshot);
    this.tree.select(file?.path ?? "");
  }

  async #readFromDisk(path: string): Promise<void> {
    const source = this.onDisk.get(path);
    const listed = this.recipe.snapshot.files.find((file) => file.path === path);
    if (!source || !listed || listed.content != null || listed.unreadable) return;
    const opened = await readFile(path, source, MAX_OPENED_BYTES);
    // No rule needs this file, and an image is not worth showing as text.
    const read: RecipeFile = opened.content?.includes("\ufffd") ? { path, unreadable: "encoding" } : opened;
    this.recipe.snapshot = { files: this.recipe.snapshot.files.map((file) => (file === listed ? read : file)) };
  }

  #selectedFolder(): string {
    const { selected } = this.tree;
    const isFile = this.recipe.snapshot.files.some(({ path }) => path === selected);
    return isFile || selected === "" ? selected.slice(0, selected.lastIndexOf("/") + 1) : `${selected}/`;
  }
}

function firstToShow(files: readonly RecipeFile[]): RecipeFile | undefined {
  const texts = files.filter(({ path, content }) => content != null && !path.startsWith("."));
  return texts.sort((a, b) => a.path.localeCompare(b.path))[0] ?? files[0];
}
