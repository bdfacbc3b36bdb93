import { forEachDiagnostic, linter, type Diagnostic as Underline } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { Diagnostic } from "../../shared/types.js";
import { element } from "./elements.js";
import { FileText } from "./file-text.js";
import { applyInSight } from "./fixing.js";
import type { Checked } from "./live-recipe.js";
import { goTo, linkTo } from "./navigation.js";
import { openFileOf, recipeChanged } from "./open-file.js";

const PAUSE_MS = 200;

export const underlines = linter(findUnderlines, {
  delay: PAUSE_MS,
  needsRefresh: (update) => update.transactions.some(({ effects }) => effects.some((one) => one.is(recipeChanged))),
});

async function findUnderlines(view: EditorView): Promise<Underline[]> {
  const { recipe, path } = openFileOf(view).binding;
  let checked: Checked;
  try {
    checked = await recipe.check();
  } catch (error) {
    // With no underline at all, the file would look sound.
    return [{ from: 0, to: 0, severity: "error", message: `could not check: ${(error as Error).message}` }];
  }
  const content = new FileText(recipe.text(path) ?? "");
  return checked.report.diagnostics
    .filter((diagnostic) => diagnostic.path === path)
    .map((diagnostic) => {
      const { severity, code, message, span, fix, choices = [] } = diagnostic;
      return {
        ...(span ? content.rangeOf(span) : { from: 0, to: 0 }),
        severity,
        source: code,
        message,
        renderMessage: () => describe(diagnostic, view),
        actions: (fix ? [fix] : choices).map((mend) => ({
          name: mend.title,
          apply: () => applyInSight(recipe, mend, checked, (place) => goTo(view, place)),
        })),
      };
    });
}

function describe({ message, help, related = [] }: Diagnostic, view: EditorView): HTMLElement {
  const problem = element("div", "problem", message);
  if (help) problem.append(element("div", "help", help));
  for (const place of related) problem.append(linkTo(view, place, `: ${place.message}`));
  return problem;
}

/** Applies the fix of the first diagnostic at the caret that has exactly one. */
export function applyQuickFix(view: EditorView): boolean {
  const caret = view.state.selection.main.head;
  const fixes: (() => void)[] = [];
  forEachDiagnostic(view.state, ({ actions: [action, ...others] = [] }, from, to) => {
    if (action && others.length === 0 && from <= caret && caret <= to) fixes.push(() => action.apply(view, from, to));
  });
  fixes[0]?.();
  return fixes.length > 0;
}
