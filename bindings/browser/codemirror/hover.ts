import { activateHover, closeHoverTooltips, type EditorView, hasHoverTooltips, hoverTooltip } from "@codemirror/view";
import { element } from "./elements.js";
import { openFileOf } from "./open-file.js";

export const hover = hoverTooltip(
  async (view, position) => {
    const file = openFileOf(view);
    const answer = await file.ask("hover", position);
    if (!answer) return null;
    const { from, to } = file.content.rangeOf(answer.span);
    const parts = answer.parts.map((part) => element("div", "part", part));
    return { pos: from, end: to, above: true, create: () => ({ dom: element("div", "hover", ...parts) }) };
  },
  { hideOnChange: true },
);

export function closeHover(view: EditorView): boolean {
  if (!hasHoverTooltips(view.state)) return false;
  view.dispatch({ effects: closeHoverTooltips });
  return true;
}

/** Shows the hover for the caret, until the caret moves. */
export function showHover(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.head, 1, {
    tooltip: hover,
    until: (transaction) => transaction.docChanged || transaction.selection !== undefined,
  });
  return true;
}
