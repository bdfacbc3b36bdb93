import { byId, type Child, html } from "./dom.js";

export interface Question {
  title: string;
  body: Child[];
  /** The button that agrees. Without one the dialog only informs. */
  yes?: string;
  /** The button that declines, as Escape does. */
  no?: string;
  /** Agreeing loses or discloses something, so Enter declines. */
  isRisky?: boolean;
  /** Asked when the user agrees. False keeps the dialog open. */
  accepts?(): boolean;
}

let opened = 0;

/** Whether the user agreed. */
export function ask({ title, body, yes, no = yes ? "Cancel" : "Close", isRisky, accepts }: Question): Promise<boolean> {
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
  dialog.addEventListener("submit", (event) => accepts?.() === false && event.preventDefault());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** A path that `objection` accepts at the moment of the answer, or undefined if the user gave up. */
export async function askPath(
  { title, yes, value }: { title: string; yes: string; value: string },
  objection: (path: string) => string | undefined,
): Promise<string | undefined> {
  const input = html("input", { value, required: true, spellcheck: false, autocomplete: "off", autocapitalize: "off" });
  const refusal = html("p", { class: "error", "aria-live": "polite" });
  input.addEventListener("input", () => refusal.replaceChildren());
  // Another tab may change the files while the dialog is open, and even while it closes.
  const accepts = () => {
    refusal.textContent = objection(input.value.trim()) ?? "";
    input.focus();
    return refusal.textContent === "";
  };
  do {
    const answer = ask({ title, yes, accepts, body: [html("label", {}, "Path", input), refusal] });
    input.setSelectionRange(input.value.lastIndexOf("/") + 1, input.value.length);
    if (!(await answer)) return undefined;
  } while (!accepts());
  return input.value.trim();
}

/** Says something in a bar that needs no answer. An empty text takes the bar away. */
export function notify(text: string): void {
  byId("notice").hidden = text === "";
  byId("notice-text").textContent = text;
}

/** The first few of a list that may be long. */
export function shortList(items: readonly string[]): HTMLElement {
  const SHOWN = 8;
  const rest = items.length > SHOWN && html("li", {}, `and ${items.length - SHOWN} more`);
  return html("ul", {}, ...items.slice(0, SHOWN).map((item) => html("li", {}, html("code", {}, item))), rest);
}
