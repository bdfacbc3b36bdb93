import { EditorView, logException } from "@codemirror/view";
import type { Place, Span } from "../../shared/types.js";
import { element } from "./elements.js";
import { openFileOf } from "./open-file.js";

/** Selects a span of the editor's file, scrolls to it and takes the focus. */
export function reveal(view: EditorView, span?: Span): void {
  const file = openFileOf(view);
  file.catchUp();
  const { from, to } = span ? file.content.rangeOf(span) : { from: 0, to: 0 };
  view.dispatch({ selection: { anchor: to, head: from }, effects: EditorView.scrollIntoView(from, { yMargin: 48 }) });
  view.focus();
}

export function goTo(view: EditorView, place: Place): void {
  const { path, open } = openFileOf(view).binding;
  if (place.path === path) reveal(view, place.span);
  else open?.(place);
}

/** A button that names a place and goes there. */
export function linkTo(view: EditorView, place: Place, note: string): HTMLElement {
  const link = element("button", "related", `${place.path}${place.span ? `:${place.span.line}` : ""}${note}`);
  link.setAttribute("type", "button");
  link.addEventListener("click", () => goTo(view, place));
  return link;
}

/** Goes to where the name at the caret is defined. */
export function goToDefinition(view: EditorView): boolean {
  findDefinition(view, view.state.selection.main.head);
  return true;
}

function findDefinition(view: EditorView, position: number): void {
  openFileOf(view)
    .ask("definition", position)
    .then((places) => places?.[0] && goTo(view, places[0]))
    .catch((error) => logException(view.state, error));
}

export const definitionOnClick = EditorView.domEventHandlers({
  click(event, view) {
    const position = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
    if (position !== null) findDefinition(view, position);
  },
});
