import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { RecipeResolutionError } from "../../../bindings/shared/errors.js";
import { inspectWith } from "../../../bindings/shared/resolution.js";
import type { Options } from "../../../bindings/shared/types.js";
import type { Recipe } from "./recipe.js";

/** The name of the agent that a file defines, if it does. An invalid recipe is left to the command to report. */
export function agentIn(file: string | undefined, { directory, run }: Recipe, options: Options): string | undefined {
  if (file === undefined || directory === undefined || statSync(file).isDirectory()) return undefined;
  const wanted = realpathSync(file);
  try {
    return inspectWith(run, options).graph.find(({ path }) => realpathSync(join(directory, path)) === wanted)?.name;
  } catch (error) {
    if (error instanceof RecipeResolutionError) return undefined;
    throw error;
  }
}
