// CodeMirror's own `showDialog` throws when the view gets another file's state, and loses the focus in a shadow root.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, type PanelConstructor, showPanel } from "@codemirror/view";
import { element } from "./elements.js";

const setDialog = StateEffect.define<PanelConstructor | null>();

export const dialogs: Extension = [
  StateField.define<PanelConstructor | null>({
    create: () => null,
    update: (shown, { effects }) => effects.reduce((last, one) => (one.is(setDialog) ? one.value : last), shown),
    provide: (field) => showPanel.from(field),
  }),
  EditorView.baseTheme({ ".cm-recipe-dialog": { padding: "4px 6px" } }),
];

/** Shows a form below the editor, in place of any other, and tells whether it was submitted. */
export function showForm(view: EditorView, button: string, ...children: (Node | string)[]): Promise<boolean> {
  const submit = element("button", "submit", button);
  submit.classList.add("cm-button");
  const form = document.createElement("form");
  form.className = "cm-recipe-dialog";
  form.append(...children, " ", submit);
  return new Promise((resolve) => {
    const close = (event: Event) => {
      event.preventDefault();
      resolve(event.type === "submit");
      view.focus();
      view.dispatch({ effects: setDialog.of(null) });
    };
    form.addEventListener("submit", close);
    form.addEventListener("keydown", (event) => event.key === "Escape" && close(event));
    view.dispatch({ effects: setDialog.of(() => ({ dom: form, destroy: () => resolve(false) })) });
    form.querySelector<HTMLElement>("input, button")?.focus();
  });
}

/** Null when the user cancels. */
export async function askText(view: EditorView, question: string, value: string): Promise<string | null> {
  const input = Object.assign(document.createElement("input"), { className: "cm-textfield", value });
  const label = document.createElement("label");
  label.append(`${question}: `, input);
  const answered = showForm(view, "OK", label);
  input.select();
  return (await answered) ? input.value.trim() : null;
}
