import { EditorView } from "@codemirror/view";

/** Text from the recipe or the checker only ever becomes a text node. */
export function element(tag: "div" | "button", name: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.className = `cm-recipe-${name}`;
  made.append(...children);
  return made;
}

export const baseTheme = EditorView.baseTheme({
  ".cm-recipe-problem, .cm-recipe-hover": { maxWidth: "36em", whiteSpace: "pre-wrap", overflowWrap: "anywhere" },
  ".cm-recipe-hover": { padding: "4px 8px" },
  ".cm-recipe-part + .cm-recipe-part": { marginTop: "6px" },
  ".cm-recipe-help": { opacity: 0.8 },
  ".cm-recipe-related": {
    display: "block",
    padding: 0,
    border: 0,
    background: "none",
    color: "inherit",
    font: "inherit",
    textAlign: "start",
    textDecoration: "underline",
    cursor: "pointer",
  },
});
