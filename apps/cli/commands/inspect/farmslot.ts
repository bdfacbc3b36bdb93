import type { FarmslotInspection, FarmslotSource } from "../../../../bindings/shared/resolution.js";
import { renderSections } from "../../formats/rows.js";
import { displayPath, type Recipe } from "../../recipes/recipe.js";
import type { Colours } from "../../terminal/colours.js";

export function renderFarmslot(
  recipe: Recipe,
  { libraries, references }: FarmslotInspection,
  colours: Colours,
): string[] {
  const origin = ({ path }: FarmslotSource): string => displayPath(recipe, path);
  const sections = {
    "Libraries, of which the first wins": libraries.map(({ name, path }) => ({
      label: name,
      value: path === undefined ? "outside these files" : displayPath(recipe, path),
    })),
    References: references.flatMap((winner) => [
      {
        label: winner.platform ? `${winner.ref} (${winner.platform})` : winner.ref,
        value: winner.library,
        origin: origin(winner),
      },
      ...winner.shadows.map((hidden) => ({ label: "", value: `shadows ${hidden.library}`, origin: origin(hidden) })),
    ]),
  };
  return libraries.length === 0
    ? ["There is no library, so no recipe has a reference."]
    : renderSections(sections, colours).slice(1);
}
