import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { Place } from "../../shared/types.js";
import { completion } from "./completion.js";
import { applyQuickFix, underlines } from "./diagnostics.js";
import { baseTheme } from "./elements.js";
import { closeHover, hover, showHover } from "./hover.js";
import type { LiveRecipe } from "./live-recipe.js";
import { definitionOnClick, goToDefinition } from "./navigation.js";
import { bind, type MoveFiles } from "./open-file.js";
import { refactoring } from "./refactoring.js";
import { undoInAllFiles } from "./undo.js";

export type * from "../../shared/types.js";
export { type Checked, LiveRecipe, type LiveRecipeOptions } from "./live-recipe.js";
export { reveal } from "./navigation.js";
export { renameAtCaret, showReferences } from "./refactoring.js";
export { applyQuickFix, goToDefinition, showHover };

export interface RecipeCheckConfig {
  /** Shows a place in another file: a definition, or the other side of a clash. `reveal` selects its span. */
  open?: (place: Place) => void;
  /** Moves a file or folder that carries a renamed name. Without it, such a rename is refused. */
  move?: MoveFiles;
}

const keys = keymap.of([
  { key: "Mod-.", run: applyQuickFix },
  { key: "F12", run: goToDefinition },
  { key: "F1", run: showHover },
  { key: "Escape", run: closeHover },
]);

/** Makes an editor the editor of one file of a recipe, with underlines, fixes, completion, hover, definitions and rename. */
export function recipeCheck(recipe: LiveRecipe, path: string, { open, move }: RecipeCheckConfig = {}): Extension {
  return [
    bind({ recipe, path, open, move }),
    underlines,
    completion,
    hover,
    definitionOnClick,
    refactoring,
    undoInAllFiles,
    keys,
    baseTheme,
  ];
}
