import { redoDepth } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { FileText } from "../../../bindings/browser/codemirror/file-text.js";
import { type RecipeCheckConfig, recipeCheck, reveal } from "../../../bindings/browser/codemirror/index.js";
import { changeTo, openFileOf } from "../../../bindings/browser/codemirror/open-file.js";
import type { RecipeFile, Span, Unreadable } from "../../../bindings/shared/types.js";
import type { HeldRecipe } from "../recipe/held-recipe.js";
import { byId } from "./dom.js";
import { editorSetup } from "./editor-setup.js";

const WHY_UNREADABLE: Record<Unreadable, string> = {
  encoding: "This file is not UTF-8 text.",
  permission: "The browser could not read this file.",
  size: "This file is too large to open.",
  special: "This is not a regular file.",
};

/** All that depends on the file's path, so that the rest of a state survives a move. */
const binding = new Compartment();

interface EditorActions extends RecipeCheckConfig {
  /** Undo was pressed in a file that has no edit left to take back. */
  undoCreation(path: string, canRedo: boolean): void;
}

interface Editing {
  state: EditorState;
  /** The file's text when the state was last brought up to it. */
  text?: string;
  scroll?: StateEffect<unknown>;
}

/** One editor for all files. Each file keeps its caret, scroll position and undo history while another is shown. */
export class EditorPane {
  #path = "";
  readonly #recipe: HeldRecipe;
  readonly #actions: EditorActions;
  #files = new Map<string, Editing>();
  // In a shadow root CodeMirror adopts its style sheet; elsewhere it adds a <style>, which the page's policy forbids.
  readonly #view = new EditorView({ parent: byId("editor").attachShadow({ mode: "open" }) });

  constructor(recipe: HeldRecipe, actions: EditorActions) {
    this.#recipe = recipe;
    this.#actions = actions;
    recipe.subscribe(() => this.#catchUpHidden(true));
  }

  get path(): string {
    return this.#path;
  }

  get hasText(): boolean {
    return this.#files.has(this.#path);
  }

  show(file: RecipeFile | undefined): void {
    if (this.hasText) this.#files.set(this.#path, { state: this.#view.state, scroll: this.#view.scrollSnapshot() });
    this.#path = file?.path ?? "";
    const hasText = file?.content != null;
    if (!hasText) this.#files.delete(this.#path);
    byId("editor-title").textContent = file?.path ?? "Editor";
    byId("editor").hidden = !hasText;
    byId("read-only").hidden = !this.#recipe.isReadOnly(this.#path);
    byId("no-text").hidden = hasText;
    byId("no-text").textContent = hasText ? "" : whyNoText(file);
    // A completion that is under way needs its fields in the next state too.
    const { state, scroll } = hasText
      ? this.#editingOf(file)
      : { state: EditorState.create({ extensions: editorSetup("") }), scroll: undefined };
    if (state === this.#view.state) return;
    this.#view.setState(state);
    this.#view.dispatch({ effects: scroll ?? EditorView.scrollIntoView(0, { y: "end" }) });
  }

  /** Takes the focus, and selects the span if there is one. */
  focus(span?: Span): void {
    if (!this.hasText) return;
    if (span) reveal(this.#view, span);
    else this.#view.focus();
  }

  /**
   * Binds each file's state to its new path. One that has none is dropped, so that Undo cannot bring its text into
   * another file.
   */
  rebind(pathNow: (path: string) => string | undefined): void {
    const files = new Map<string, Editing>();
    for (const [from, editing] of this.#files) {
      const to = pathNow(from);
      if (to === undefined) continue;
      files.set(to, editing);
      if (to === from) continue;
      const rebinding = { effects: binding.reconfigure(this.#boundTo(to)) };
      if (from === this.#path) this.#view.dispatch(rebinding);
      else editing.state = editing.state.update(rebinding).state;
    }
    this.#files = files;
    this.#path = pathNow(this.#path) ?? "";
  }

  /** Takes in what another tab has written, which is not this tab's to undo. */
  followOtherTab(): void {
    this.#catchUpHidden(false);
    if (this.hasText) openFileOf(this.#view).catchUp(false);
  }

  /** At each change, so that each is a step of its own in the history of a file that is not on show. */
  #catchUpHidden(canUndo: boolean): void {
    for (const [path, editing] of this.#files) {
      const text = this.#recipe.text(path);
      if (path === this.#path || text === undefined || text === editing.text) continue;
      const change = changeTo(new FileText(text), editing.state, canUndo);
      if (change) editing.state = editing.state.update(change).state;
      editing.text = text;
    }
  }

  #boundTo(path: string): Extension {
    const readOnly = EditorState.readOnly.of(this.#recipe.isReadOnly(path));
    const run = ({ state }: EditorView): boolean => {
      this.#actions.undoCreation(path, redoDepth(state) > 0);
      return true;
    };
    // It comes after the history's own key, which passes only when it has nothing to undo.
    const lastUndo = keymap.of([{ key: "Mod-z", run }]);
    return [recipeCheck(this.#recipe, path, this.#actions), editorSetup(path), lastUndo, readOnly];
  }

  #editingOf({ path, content }: RecipeFile): Editing {
    const editing = this.#files.get(path) ?? {
      state: EditorState.create({ doc: content ?? "", extensions: binding.of(this.#boundTo(path)) }),
    };
    this.#files.set(path, editing);
    return editing;
  }
}

function whyNoText(file: RecipeFile | undefined): string {
  if (!file) return "This recipe has no files. Add one, open a folder or choose an example.";
  if (file.unreadable) return WHY_UNREADABLE[file.unreadable];
  return "The playground has only this file’s name. Its text was not shared in the link, or not copied from the folder.";
}
