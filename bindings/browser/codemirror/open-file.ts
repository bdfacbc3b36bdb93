import {
  Annotation,
  type ChangeSpec,
  type EditorState,
  type Extension,
  Facet,
  StateEffect,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { EditorCalls } from "../../shared/editor.js";
import type { Place } from "../../shared/types.js";
import { FileText } from "./file-text.js";
import type { LiveRecipe } from "./live-recipe.js";

/** Moves a file or folder of the recipe, and shows the editor's file at its new path. */
export type MoveFiles = (from: string, to: string) => void;

export interface Binding {
  recipe: LiveRecipe;
  path: string;
  open?: (place: Place) => void;
  move?: MoveFiles;
}

/** A plugin for each binding, so that a view which is reconfigured for another file starts afresh. */
const plugins = Facet.define<ViewPlugin<OpenFile>>();

export function bind(binding: Binding): Extension {
  const plugin = ViewPlugin.define((view) => new OpenFile(view, binding));
  return [plugin, plugins.of(plugin)];
}

export function openFileOf(view: EditorView): OpenFile {
  const [plugin] = view.state.facet(plugins);
  const file = plugin && view.plugin(plugin);
  if (!file) throw new Error("this editor has no recipeCheck extension");
  return file;
}

/** Some file of the recipe has changed, or its options have. */
export const recipeChanged = StateEffect.define<null>();

const fromRecipe = Annotation.define<true>();

type Answer<Name extends keyof EditorCalls> = ReturnType<EditorCalls[Name]>;

/** Keeps an editor's document and its file in the recipe the same, in both directions. */
export class OpenFile {
  readonly binding: Binding;
  content: FileText;
  readonly #view: EditorView;
  readonly #unsubscribe: () => void;
  /** Remembered, so that it survives a moment at which the file has only one line. */
  #lineBreak = "\n";
  /** The editor is gone, or shows another file. */
  isClosed = false;

  constructor(view: EditorView, binding: Binding) {
    this.binding = binding;
    this.#view = view;
    this.content = new FileText(view.state.doc.toString());
    const file = this.#fileInRecipe();
    if (file?.document === this.content.text) this.#adopt(file);
    this.#unsubscribe = binding.recipe.subscribe(() => this.#follow());
    // A state that was put aside may be behind the recipe, and a view takes no transaction while it is being set up.
    queueMicrotask(() => this.#follow());
  }

  update({ transactions }: ViewUpdate): void {
    for (const transaction of transactions) {
      if (!transaction.docChanged || transaction.annotation(fromRecipe)) continue;
      this.content = this.content.changed(transaction.changes, this.#lineBreak);
      this.binding.recipe.write(this.binding.path, this.content.text);
    }
  }

  destroy(): void {
    this.isClosed = true;
    this.#unsubscribe();
  }

  /** Asks about a position in the document. An answer that an edit overtook is dropped. */
  async ask<Name extends keyof EditorCalls>(call: Name, position: number): Promise<Answer<Name> | null> {
    const { recipe, path } = this.binding;
    const { snapshot, options } = recipe;
    const caret = { path, ...this.content.positionAt(position) };
    const answer = await recipe.checker.call<keyof EditorCalls>(call, snapshot, caret, options);
    return recipe.isCurrent({ snapshot, options }) && !this.isClosed ? (answer as Answer<Name>) : null;
  }

  /** Brings the document up to the recipe's text. */
  catchUp(canUndo = true): void {
    const file = this.#fileInRecipe();
    if (!file) return;
    this.#adopt(file);
    const catchingUp = changeTo(file, this.#view.state, canUndo);
    if (catchingUp) this.#view.dispatch(catchingUp);
  }

  #follow(): void {
    if (this.isClosed) return;
    this.catchUp();
    this.#view.dispatch({ effects: recipeChanged.of(null) });
  }

  #fileInRecipe(): FileText | undefined {
    const text = this.binding.recipe.text(this.binding.path);
    if (text === undefined) return undefined;
    return text === this.content.text ? this.content : new FileText(text);
  }

  #adopt(file: FileText): void {
    this.content = file;
    this.#lineBreak = file.lineBreak ?? this.#lineBreak;
  }
}

/** What brings an editor's state up to a file's text, if it is behind. */
export function changeTo(file: FileText, state: EditorState, canUndo: boolean): TransactionSpec | undefined {
  const changes = differences(state.doc.toString(), file.document);
  // It must be a step of its own, or Undo would not know it for part of a joint change. Its event keeps the history
  // from joining it to what was just typed, and its time from joining what is typed next.
  const annotations = [fromRecipe.of(true), Transaction.addToHistory.of(canUndo), Transaction.time.of(0)];
  return changes.length > 0 ? { changes, annotations, userEvent: "recipe" } : undefined;
}

/** Line by line where the lines correspond, as after a rename, so that a caret between two changes stays. */
function differences(before: string, after: string): ChangeSpec[] {
  const [old, now] = [before.split("\n"), after.split("\n")];
  if (old.length !== now.length) return [difference(before, after, 0)];
  let offset = 0;
  return old.flatMap((line, at) => {
    const start = offset;
    offset += line.length + 1;
    return line === now[at] ? [] : difference(line, now[at] as string, start);
  });
}

/** One change that leaves the common start and end alone, and so the caret and the scroll position. */
function difference(before: string, after: string, offset: number): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: offset + start, to: offset + before.length - end, insert: after.slice(start, after.length - end) };
}
