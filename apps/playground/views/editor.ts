import { EditorState, type StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import {
  type LiveRecipe,
  type RecipeCheckConfig,
  recipeCheck,
  reveal,
} from "../../../bindings/browser/codemirror/index.js";
import type { RecipeFile, Span, Unreadable } from "../../../bindings/shared/types.js";
import { byId } from "./dom.js";
import { editorSetup } from "./editor-setup.js";

const WHY_UNREADABLE: Record<Unreadable, string> = {
  encoding: "This file is not UTF-8 text.",
  permission: "The browser could not read this file.",
  size: "This file is too large to open.",
  special: "This is not a regular file.",
};

/** One editor for all files. Each file keeps its caret, scroll position and undo history while another is shown. */
export class EditorPane {
  #path = "";
  readonly #recipe: LiveRecipe;
  readonly #config: RecipeCheckConfig;
  readonly #states = new Map<string, EditorState>();
  readonly #scrolls = new WeakMap<EditorState, StateEffect<unknown>>();
  // In a shadow root CodeMirror adopts its style sheet; elsewhere it adds a <style>, which the page's policy forbids.
  readonly #view = new EditorView({ parent: byId("editor").attachShadow({ mode: "open" }) });

  constructor(recipe: LiveRecipe, config: RecipeCheckConfig) {
    this.#recipe = recipe;
    this.#config = config;
  }

  get path(): string {
    return this.#path;
  }

  get hasText(): boolean {
    return this.#states.has(this.#path);
  }

  show(file: RecipeFile | undefined): void {
    if (this.hasText) this.#states.set(this.#path, this.#view.state);
    this.#scrolls.set(this.#view.state, this.#view.scrollSnapshot());
    this.#path = file?.path ?? "";
    const hasText = file?.content != null;
    byId("editor-title").textContent = file?.path ?? "Editor";
    byId("editor").hidden = !hasText;
    byId("no-text").hidden = hasText;
    byId("no-text").textContent = hasText ? "" : whyNoText(file);
    // A completion that is under way needs its fields in the next state too.
    const state = hasText ? this.#stateOf(file) : EditorState.create({ extensions: editorSetup("") });
    if (state === this.#view.state) return;
    this.#view.setState(state);
    this.#view.dispatch({ effects: this.#scrolls.get(state) ?? EditorView.scrollIntoView(0, { y: "end" }) });
  }

  /** Takes the focus, and selects the span if there is one. */
  focus(span?: Span): void {
    if (!this.hasText) return;
    if (span) reveal(this.#view, span);
    else this.#view.focus();
  }

  /** Drops the history of files that are gone or replaced, so that Undo cannot bring their text into another. */
  forget(isGone: (path: string) => boolean): void {
    for (const path of this.#states.keys()) if (isGone(path)) this.#states.delete(path);
  }

  #stateOf({ path, content }: RecipeFile): EditorState {
    const state =
      this.#states.get(path) ??
      EditorState.create({
        doc: content ?? "",
        extensions: [recipeCheck(this.#recipe, path, this.#config), editorSetup(path)],
      });
    this.#states.set(path, state);
    return state;
  }
}

function whyNoText(file: RecipeFile | undefined): string {
  if (!file) return "This recipe has no files. Add one, open a folder or choose an example.";
  if (file.unreadable) return WHY_UNREADABLE[file.unreadable];
  return "The playground has only this file’s name.";
}
