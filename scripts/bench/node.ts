import { readFileSync } from "node:fs";
import { checkRecipe, checkRecipeFiles, resolveRecipe } from "recipe-check";
import { markdownTable } from "../generate/markdown.js";
import { upstreamResolver } from "../setup/outside.js";
import type { Inputs } from "./inputs.js";
import { deepImports, onDisk } from "./recipes.js";
import { duration, sideBySide, times } from "./timing.js";

/** Upstream's resolver is quadratic in the number of agents, and would take minutes on more. */
const MAX_UPSTREAM_FILES = 1000;

function succeeds(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** What supplying a directory in steps costs, where it takes the most steps. */
function benchSteps(): string {
  const snapshot = deepImports(30);
  const recipeDir = onDisk("deep-imports", snapshot);
  const [directory, inMemory, reading] = sideBySide([
    () => checkRecipe(recipeDir),
    () => checkRecipeFiles(snapshot),
    () => snapshot.files.map(({ path }) => readFileSync(`${recipeDir}/${path}`)),
  ]);
  const parts = `${duration(inMemory)} for its snapshot and ${duration(reading)} to read its files`;
  return `With imports 30 deep, a directory takes ${duration(directory)}: ${times(directory / (inMemory + reading))} the sum of ${parts}.`;
}

export async function benchNode(inputs: Inputs): Promise<string> {
  const upstreamResolve = await upstreamResolver();
  const rows = [...inputs.all].map(([name, snapshot], index) => {
    const recipeDir = onDisk(`node-${index}`, snapshot);
    const check = (): unknown => checkRecipe(recipeDir);
    const resolve = (): unknown => resolveRecipe({ recipeDir });
    const upstream = (): unknown => upstreamResolve({ recipeDir });
    if (snapshot.files.length > MAX_UPSTREAM_FILES)
      return [name, ...sideBySide([check, resolve]).map(duration), "not run", ""];
    if (!succeeds(upstream) || !succeeds(resolve))
      return [name, duration(sideBySide([check])[0]), "", "refuses it", ""];
    const [checking, resolving, theirs] = sideBySide(
      [check, resolve, upstream],
      inputs.generated.includes(name) ? 3 : undefined,
    );
    return [
      name,
      duration(checking),
      duration(resolving),
      duration(theirs),
      `${times(theirs / checking)}, ${times(theirs / resolving)}`,
    ];
  });
  const table = markdownTable(["On a directory", "`checkRecipe`", "`resolveRecipe`", "Upstream's", "Speed-ups"], rows);
  return `${table}\n\n${benchSteps()}`;
}
