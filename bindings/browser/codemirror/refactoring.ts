import type { Extension } from "@codemirror/state";
import { EditorView, keymap, logException } from "@codemirror/view";
import type { Caret, Rename } from "../../shared/editor.js";
import { askText, dialogs, showForm, tell } from "./dialog.js";
import { element } from "./elements.js";
import { changedFiles, remember } from "./joint-changes.js";
import type { Checked } from "./live-recipe.js";
import { linkTo } from "./navigation.js";
import { type OpenFile, openFileOf } from "./open-file.js";

const NO_NAME = "Put the caret on the name of an agent, a skill, a tool or an MCP server.";

export const refactoring: Extension = [
  dialogs,
  keymap.of([
    { key: "F2", run: renameAtCaret },
    { key: "Shift-F12", run: showReferences },
  ]),
  EditorView.baseTheme({ ".cm-recipe-references": { maxHeight: "12em", overflow: "auto" } }),
];

/** Asks for another name for the agent, skill, tool or MCP server at the caret, and gives it that everywhere. */
export function renameAtCaret(view: EditorView): boolean {
  rename(view).catch((error) => logException(view.state, error));
  return true;
}

/** Lists the uses of the name at the caret. */
export function showReferences(view: EditorView): boolean {
  listReferences(view).catch((error) => logException(view.state, error));
  return true;
}

function caretOf(view: EditorView, file: OpenFile): Caret {
  return { path: file.binding.path, ...file.content.positionAt(view.state.selection.main.head) };
}

async function listReferences(view: EditorView): Promise<void> {
  const file = openFileOf(view);
  const { recipe } = file.binding;
  // A recipe that reads its files on demand has them all once it is checked.
  const { snapshot, options } = await recipe.check();
  const uses = await recipe.checker.call("references", snapshot, caretOf(view, file), options);
  if (file.isClosed) return;
  if (uses.length === 0) return tell(view, NO_NAME);
  const links = uses.map((use) => linkTo(view, use, use.is_definition ? " (definition)" : ""));
  showForm(view, "Close", [element("div", "references", ...links)]);
}

async function rename(view: EditorView): Promise<void> {
  const file = openFileOf(view);
  const { recipe, move } = file.binding;
  const [caret, { text }] = [caretOf(view, file), file.content];
  /** Other files may change while the user thinks of a name, so each answer comes from a new check. */
  const ask = async (name?: string): Promise<(Rename & { checked: Checked }) | string> => {
    const checked = await recipe.check();
    if (file.content.text !== text) return "Cannot rename: this file has changed meanwhile. Press F2 in it again.";
    const answer = await recipe.checker.call("rename", checked.snapshot, { ...caret, name }, checked.options);
    if (!answer) return NO_NAME;
    if ("refusal" in answer) return `Cannot rename: ${answer.refusal}.`;
    // Only the page knows which editors are bound to a path.
    const [first] = move ? [] : answer.moves;
    return first
      ? `Cannot rename: ${first.from} has to move, and this editor cannot move files.`
      : { ...answer, checked };
  };
  const present = await ask();
  if (file.isClosed) return;
  if (typeof present === "string") return tell(view, present);
  askText(view, "New name", present.name, async (name) => {
    const answer = await ask(name);
    return typeof answer === "string" ? answer : () => carryOut(view, answer, answer.checked);
  });
}

function carryOut(view: EditorView, { edits, moves, notes }: Rename, checked: Checked): void {
  const file = openFileOf(view);
  const { recipe, move } = file.binding;
  if (!recipe.applyFix({ title: "Rename", safe: false, edits }, checked)) {
    tell(view, "Cannot rename: the recipe has changed meanwhile.");
    return;
  }
  remember(recipe, { files: changedFiles(checked.snapshot, recipe.snapshot), moves });
  file.catchUp();
  for (const { from, to } of moves) move?.(from, to);
  if (notes.length === 0) return;
  tell(view, `Renamed: ${notes.join("; ")}.`);
  // The next key may be Undo.
  view.focus();
}
