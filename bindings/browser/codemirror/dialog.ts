// CodeMirror's own `showDialog` throws when the view gets another file's state, and loses the focus in a shadow root.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, type PanelConstructor, showPanel } from "@codemirror/view";
import { element } from "./elements.js";

const setDialog = StateEffect.define<PanelConstructor | null>();

const shownDialog = StateField.define<PanelConstructor | null>({
  create: () => null,
  // What a form says of a rename no longer holds once that is undone.
  update: (shown, transaction) =>
    transaction.effects.reduce(
      (last, one) => (one.is(setDialog) ? one.value : last),
      transaction.isUserEvent("undo") ? null : shown,
    ),
  provide: (field) => showPanel.from(field),
});

export const dialogs: Extension = [shownDialog, EditorView.baseTheme({ ".cm-recipe-dialog": { padding: "4px 6px" } })];

/** Shows a form below the editor, in place of any other. It closes on Escape, or when `submit` calls `close`. */
export function showForm(
  view: EditorView,
  button: string,
  children: (Node | string)[],
  submit = (close: () => void): unknown => close(),
): void {
  const submitter = element("button", "submit", button);
  submitter.classList.add("cm-button");
  const form = document.createElement("form");
  form.className = "cm-recipe-dialog";
  form.append(...children, " ", submitter);
  let wasLeft = false;
  const remove = () => view.state.field(shownDialog, false) === panel && view.dispatch({ effects: setDialog.of(null) });
  const close = () => {
    view.focus();
    remove();
  };
  const panel: PanelConstructor = () => ({
    dom: form,
    // A state that was put aside still has the form when it comes back, but its question is over.
    mount: () => wasLeft && queueMicrotask(remove),
    destroy: () => {
      wasLeft = true;
    },
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(close);
  });
  form.addEventListener("keydown", (event) => event.key === "Escape" && close());
  view.dispatch({ effects: setDialog.of(panel) });
  form.querySelector<HTMLElement>("input, button")?.focus();
}

export function tell(view: EditorView, text: string): void {
  showForm(view, "OK", [text]);
}

/** What is wrong with an answer, or what to do once the form has closed. */
type Verdict = string | (() => void);

/** Asks for a line of text, until `judge` accepts one or the user cancels. */
export function askText(
  view: EditorView,
  question: string,
  value: string,
  judge: (text: string) => Promise<Verdict>,
): void {
  const input = Object.assign(document.createElement("input"), { className: "cm-textfield", value });
  const label = document.createElement("label");
  label.append(`${question}: `, input);
  const objection = element("div", "objection");
  objection.setAttribute("aria-live", "polite");
  showForm(view, "OK", [objection, label], async (close) => {
    const verdict = await judge(input.value.trim()).catch((error: Error) => error.message);
    if (!input.isConnected) return;
    if (typeof verdict === "string") {
      objection.textContent = verdict;
      input.focus();
    } else {
      close();
      verdict();
    }
  });
  input.select();
}
