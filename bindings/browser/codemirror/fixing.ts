import type { Fix, Place } from "../../shared/types.js";
import { changedFiles, remember } from "./joint-changes.js";
import type { Checked, LiveRecipe } from "./live-recipe.js";

/**
 * Applies a fix in sight. Each file is shown before it changes, so that its editor's history can undo the change, and
 * the file of the first edit is shown last. A new file is shown once it is there.
 */
export function applyInSight(recipe: LiveRecipe, fix: Fix, checked: Checked, show: (place: Place) => void): void {
  if (!recipe.isCurrent(checked)) return;
  for (const { path, span } of fix.edits.toReversed()) {
    // A caret, since the next key would replace a selection.
    const caret = { ...span, line: span.end_line, column: span.end_column };
    if (recipe.text(path) !== undefined) show({ path, span: caret });
  }
  const created = fix.edits.find(({ path }) => recipe.text(path) === undefined);
  if (!recipe.applyFix(fix, checked)) return;
  remember(recipe, { files: changedFiles(checked.snapshot, recipe.snapshot), moves: [] });
  if (created) show({ path: created.path });
}
