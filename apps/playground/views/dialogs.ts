import { type Child, html, setChildren } from "./dom.js";

export interface Question {
  title: string;
  body: Child[];
  /** The button that agrees. Without one the dialog only informs. */
  yes?: string;
  /** The button that declines, as Escape does. */
  no?: string;
  /** Agreeing loses or discloses something, so Enter declines. */
  isRisky?: boolean;
}

let opened = 0;

/** Whether the user agreed. */
export function ask({ title, body, yes, no = yes ? "Cancel" : "Close", isRisky }: Question): Promise<boolean> {
  const id = `dialog-title-${opened++}`;
  const decline = html("button", { type: "button", click: () => dialog.close() }, no);
  decline.autofocus = isRisky === true;
  const agree = yes && html("button", { value: "yes", class: isRisky ? "danger" : "primary" }, yes);
  const paragraphs = body.map((part) => (typeof part === "string" ? html("p", {}, part) : part));
  const dialog = html(
    "dialog",
    { "aria-labelledby": id },
    html("form", { method: "dialog" }, html("h2", { id }, title), ...paragraphs, html("footer", {}, decline, agree)),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** A path that `objection` accepts, or undefined if the user gave up. */
export async function askPath(
  { title, yes, value }: { title: string; yes: string; value: string },
  objection: (path: string) => string | undefined,
): Promise<string | undefined> {
  const input = html("input", { value, required: true, spellcheck: false, autocomplete: "off", autocapitalize: "off" });
  const validate = () => input.setCustomValidity(objection(input.value.trim()) ?? "");
  input.addEventListener("input", validate);
  validate();
  const answer = ask({ title, yes, body: [html("label", {}, "Path", input)] });
  input.setSelectionRange(value.lastIndexOf("/") + 1, value.length);
  return (await answer) ? input.value.trim() : undefined;
}

/** The paths that the user ticked, or undefined if the user gave up. None is ticked at first. */
export async function askWhich(question: Question, paths: string[]): Promise<Set<string> | undefined> {
  const depth = (path: string) => path.split("/").length;
  const sorted = paths.toSorted((a, b) => depth(a) - depth(b) || a.localeCompare(b));
  const boxes = sorted.map((value) => html("input", { type: "checkbox", value }));
  const list = html("div", { class: "choices" });
  setChildren(
    list,
    boxes.map((box) => html("label", {}, box, html("code", {}, box.value))),
  );
  if (!(await ask({ ...question, body: [...question.body, list] }))) return undefined;
  return new Set(boxes.filter((box) => box.checked).map((box) => box.value));
}

/** The first few of a list that may be long. */
export function shortList(items: string[]): HTMLElement {
  const SHOWN = 8;
  const rest = items.length > SHOWN && html("li", {}, `and ${items.length - SHOWN} more`);
  return html("ul", {}, ...items.slice(0, SHOWN).map((item) => html("li", {}, html("code", {}, item))), rest);
}
