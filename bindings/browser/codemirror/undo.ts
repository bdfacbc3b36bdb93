import { EditorView } from "@codemirror/view";
import { tell } from "./dialog.js";
import { recall, refitted, remember, withChangedLines } from "./joint-changes.js";
import { openFileOf } from "./open-file.js";

/** When Undo or Redo passes over one file's part of a joint change, the other files go along, or none does. */
export const undoInAllFiles = EditorView.updateListener.of(({ view, transactions, startState, state, docChanged }) => {
  if (!docChanged || !transactions.some((one) => one.isUserEvent("undo") || one.isUserEvent("redo"))) return;
  const file = openFileOf(view);
  const { recipe, path, move } = file.binding;
  const found = recall(recipe, startState.doc.toString(), state.doc.toString());
  if (!found) return;
  const { change, own } = found;
  // The editor's own file may have been moved since.
  const files = change.files.map((one) => (one === own ? { ...own, path } : one));
  // Back to where it was, until it is known that all can go along.
  recipe.write(path, withChangedLines(file.content.text, own.after, own.before) ?? own.before);
  const fitted = refitted({ ...change, files }, recipe.snapshot);
  if ("obstacle" in fitted) {
    file.catchUp();
    tell(view, `This step changes several files, and ${fitted.obstacle} has changed since. Take that back first.`);
    return;
  }
  for (const { path, after } of fitted.files) recipe.write(path, after);
  remember(recipe, fitted);
  for (const { from, to } of fitted.moves) move?.(from, to);
});
