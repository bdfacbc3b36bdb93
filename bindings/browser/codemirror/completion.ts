import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  insertCompletionText,
  pickedCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { CompletionItem, CompletionKind } from "../../shared/editor.js";
import { openFileOf } from "./open-file.js";

/** The types that CodeMirror has icons for. */
const TYPES: Record<CompletionKind, string> = {
  key: "property",
  value: "enum",
  agent: "class",
  skill: "type",
  tool: "function",
  server: "namespace",
};

const languageData = [{ autocomplete: complete }];

export const completion: Extension = [
  Prec.highest(keymap.of([{ key: "Enter", run: closeIfTyped }])),
  autocompletion(),
  EditorState.languageData.of(() => languageData),
];

/** Accepting what has been typed in full would change nothing, so that Enter is meant for a new line. */
function closeIfTyped(view: EditorView): boolean {
  const { state } = view;
  const label = selectedCompletion(state)?.label;
  const { head } = state.selection.main;
  const isTyped = label && state.sliceDoc(Math.max(0, head - label.length), head) === label;
  if (isTyped && !/[\w-]/.test(state.sliceDoc(head, head + 1))) closeCompletion(view);
  return false;
}

async function complete({ view, state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  if (!view || state.readOnly) return null;
  const file = openFileOf(view);
  const answer = await file.ask("complete", pos);
  if (!answer) return null;
  const { from, to } = file.content.rangeOf(answer.span);
  // After a space or a finished word, a list that opened by itself would take the Enter that was meant for a new line.
  const word = state.sliceDoc(from, to);
  if (!explicit && (from >= pos || answer.items.some(({ text }) => text.trimEnd() === word))) return null;
  return { from: Math.min(from, pos), options: answer.items.map((item) => option(item, Math.max(0, to - pos))) };
}

/** Items are matched against the word up to the caret, and replace the `rest` of it too. */
function option({ label, kind, detail, text }: CompletionItem, rest: number): Completion {
  return {
    label: text,
    displayLabel: label,
    type: TYPES[kind],
    info: detail,
    apply(view, picked, from, to) {
      const insertion = insertCompletionText(view.state, text, from, Math.min(to + rest, view.state.doc.length));
      view.dispatch({ ...insertion, annotations: pickedCompletion.of(picked) });
    },
  };
}
