// A narrow window shows one pane at a time; the style sheet decides how narrow.

const buttons = [...document.querySelectorAll<HTMLButtonElement>("#panes button")];

export function showPane(name: string): void {
  document.body.dataset.pane = name;
  for (const button of buttons) button.setAttribute("aria-pressed", `${button.value === name}`);
}

export function setUpPanes(): void {
  for (const button of buttons) button.addEventListener("click", () => showPane(button.value));
}
