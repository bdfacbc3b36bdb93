import { type Action, forEachDiagnostic, linter, type Diagnostic as Underline } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { Action as Offer } from "../../shared/editor.js";
import type { Diagnostic, Fix } from "../../shared/types.js";
import { element } from "./elements.js";
import { FileText } from "./file-text.js";
import { applyInSight } from "./fixing.js";
import type { Checked } from "./live-recipe.js";
import { goTo, linkTo } from "./navigation.js";
import { openFileOf, recipeChanged } from "./open-file.js";

const PAUSE_MS = 200;
/** Of a button that creates a file or silences a warning, which a key never picks. */
const OFFER = "cm-recipe-offer";

export const underlines = linter(findUnderlines, {
  delay: PAUSE_MS,
  needsRefresh: (update) => update.transactions.some(({ effects }) => effects.some((one) => one.is(recipeChanged))),
});

async function findUnderlines(view: EditorView): Promise<Underline[]> {
  const { recipe, path } = openFileOf(view).binding;
  let checked: Checked;
  let offers: Offer[] = [];
  try {
    checked = await recipe.check();
    if (checked.report.diagnostics.some((diagnostic) => diagnostic.path === path))
      ({ actions: offers } = await recipe.checker.call("actions", checked.snapshot, { path }, checked.options));
  } catch (error) {
    // With no underline at all, the file would look sound.
    return [{ from: 0, to: 0, severity: "error", message: `could not check: ${(error as Error).message}` }];
  }
  const content = new FileText(checked.snapshot.files.find((file) => file.path === path)?.content ?? "");
  const button = (fix: Fix): Action => ({
    name: fix.title,
    apply: () => applyInSight(recipe, fix, checked, (place) => goTo(view, place)),
  });
  const offered = new Map<number, Action[]>();
  for (const offer of offers) {
    const action = { ...button({ ...offer, safe: false }), markClass: OFFER };
    offered.set(offer.diagnostic, [...(offered.get(offer.diagnostic) ?? []), action]);
  }
  return checked.report.diagnostics.flatMap((diagnostic, index) => {
    if (diagnostic.path !== path) return [];
    const { severity, code, message, span, fix, choices = [] } = diagnostic;
    return {
      ...(span ? content.rangeOf(span) : { from: 0, to: 0 }),
      severity,
      source: code,
      message,
      renderMessage: () => describe(diagnostic, view),
      actions: [...(fix ? [fix] : choices).map(button), ...(offered.get(index) ?? [])],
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
  forEachDiagnostic(view.state, ({ actions = [] }, from, to) => {
    const [action, ...others] = actions.filter(({ markClass }) => markClass !== OFFER);
    if (action && others.length === 0 && from <= caret && caret <= to) fixes.push(() => action.apply(view, from, to));
  });
  fixes[0]?.();
  return fixes.length > 0;
}
