import { startCompletion } from "@codemirror/autocomplete";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { getIndentUnit, syntaxTree } from "@codemirror/language";
import type { EditorView } from "@codemirror/view";

/** After a YAML key that has no value on its line, starts an indented line and offers what may stand there. */
export function openBlock(view: EditorView): boolean {
  const { state } = view;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const end = line.from + line.text.trimEnd().length;
  if (state.readOnly || !empty || head < end || !yamlLanguage.isActiveAt(state, end, -1)) return false;
  const colon = syntaxTree(state).resolveInner(end, -1);
  const pair = colon.parent;
  if (colon.name !== ":" || !pair || pair.from < line.from) return false;
  const insert = `\n${" ".repeat(pair.from - line.from + getIndentUnit(state))}`;
  view.dispatch({
    changes: { from: end, to: line.to, insert },
    selection: { anchor: end + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  startCompletion(view);
  return true;
}
