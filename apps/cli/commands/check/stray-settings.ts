import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { RecipeDirectory } from "../../../../bindings/node/directory.js";
import type { Options } from "../../../../bindings/shared/types.js";

/** A note for each manifest above the recipes, up to their repository's root, with settings that look inherited. */
export function notesOnStraySettings(recipes: readonly string[], manifest: string, options: Options): string[] {
  if (options.recipeConfig === false) return [];
  const above = new Set<string>();
  for (const recipe of recipes) {
    for (let at = resolve(recipe); !above.has(dirname(at)) && !existsSync(join(at, ".git")); at = dirname(at))
      above.add(dirname(at));
  }
  return [...above].flatMap((folder) => {
    const file = join(folder, manifest);
    const key = existsSync(file) && settingsIn(folder, options);
    return key ? `"${key}" in ${relative(".", file)} does not apply to the recipes below it; use --policy FILE` : [];
  });
}

function settingsIn(folder: string, { kind }: Options): string | null {
  try {
    return new RecipeDirectory(folder).run({ operation: "stray-settings", options: { kind } });
  } catch (error) {
    // The folder was not asked for, so one that cannot be listed is no failure.
    if ((error as NodeJS.ErrnoException).errno === undefined) throw error;
    return null;
  }
}
