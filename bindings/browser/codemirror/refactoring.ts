import { type Extension, Facet } from "@codemirror/state";
import { EditorView, keymap, logException } from "@codemirror/view";
import type { Caret, Rename } from "../../shared/editor.js";
import { askText, dialogs, showForm } from "./dialog.js";
import { element } from "./elements.js";
import type { Checked } from "./live-recipe.js";
import { linkTo } from "./navigation.js";
import { openFileOf } from "./open-file.js";

/** Moves a file or folder of the recipe, and shows the editor's file at its new path. */
export type MoveFiles = (from: string, to: string) => void;

const NO_NAME = "Put the caret on the name of an agent, a skill, a tool or an MCP server.";

const mover = Facet.define<MoveFiles | undefined, MoveFiles | undefined>({ combine: ([first]) => first });

export function refactoring(move?: MoveFiles): Extension {
  const keys = keymap.of([
    { key: "F2", run: renameAtCaret },
    { key: "Shift-F12", run: showReferences },
  ]);
  return [mover.of(move), dialogs, keys, theme];
}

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

function tell(view: EditorView, label: string): void {
  showForm(view, "OK", label);
}

/** A recipe that reads its files on demand has them all once it is checked. */
async function askAtCaret(view: EditorView): Promise<{ checked: Checked; caret: Caret }> {
  const file = openFileOf(view);
  const checked = await file.binding.recipe.check();
  return { checked, caret: { path: file.binding.path, ...file.content.positionAt(view.state.selection.main.head) } };
}

async function listReferences(view: EditorView): Promise<void> {
  const { recipe } = openFileOf(view).binding;
  const { checked, caret } = await askAtCaret(view);
  const uses = await recipe.checker.call("references", checked.snapshot, caret, checked.options);
  if (uses.length === 0) return tell(view, NO_NAME);
  const links = uses.map((use) => linkTo(view, use, use.is_definition ? " (definition)" : ""));
  showForm(view, "Close", element("div", "references", ...links));
}

async function rename(view: EditorView): Promise<void> {
  const { recipe } = openFileOf(view).binding;
  const { checked, caret } = await askAtCaret(view);
  const ask = async (name?: string): Promise<Rename | undefined> => {
    const answer = await recipe.checker.call("rename", checked.snapshot, { ...caret, name }, checked.options);
    if (answer && !("refusal" in answer)) return answer;
    tell(view, answer ? `Cannot rename: ${answer.refusal}.` : NO_NAME);
  };
  const present = await ask();
  const name = present ? await askText(view, "New name", present.name) : null;
  const answer = name !== null && (await ask(name));
  if (answer) carryOut(view, answer, checked);
}

function carryOut(view: EditorView, { edits, moves, notes }: Rename, checked: Checked): void {
  const file = openFileOf(view);
  const move = view.state.facet(mover);
  // Only the page knows which editors are bound to a path.
  if (moves[0] && !move) tell(view, `Cannot rename: ${moves[0].from} has to move, and this editor cannot move files.`);
  else if (!file.binding.recipe.applyFix({ title: "Rename", safe: false, edits }, checked))
    tell(view, "Cannot rename: the recipe has changed meanwhile.");
  else {
    file.catchUp();
    for (const { from, to } of moves) move?.(from, to);
    if (notes.length > 0) tell(view, `Renamed: ${notes.join("; ")}.`);
  }
}

const theme = EditorView.baseTheme({ ".cm-recipe-references": { maxHeight: "12em", overflow: "auto" } });
