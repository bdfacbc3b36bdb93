import { existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { RecipeDirectory } from "../directory.js";
import { EXIT } from "./command.js";
import { describeError, printError } from "./errors.js";
import { findRecipes, type Search, searchRoots } from "./find.js";
import { walk } from "./folders.js";
import { stderr, stdout } from "./output.js";

/** An editor's save is several events; they make one run. */
const SETTLE_MS = 60;
const CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H";

/** Checks now and after each change, until the process is interrupted or its reader goes away. */
export async function watchRecipes(search: Search, check: (recipes: string[]) => Promise<number>): Promise<number> {
  // A mistake in the arguments ends the run; later failures may mend themselves.
  const roots = new Set([...(await findRecipes(search)), ...(await searchRoots(search))].map((path) => resolve(path)));
  let shown: string | undefined;
  while (!stdout.isClosed) {
    const watchers: FSWatcher[] = [];
    try {
      // Watching starts before the check reads, so that no change falls between them.
      const changed = watchTrees(roots, watchers);
      const { state, show } = await survey(search, check);
      if (state !== shown) {
        if (stdout.isTerminal) stdout.write(CLEAR_SCREEN);
        await show();
        stderr.line(stderr.colours.dim(`[${new Date().toTimeString().slice(0, 8)}] Watching for changes.`));
      }
      shown = state;
      if (!stdout.isClosed) await changed;
    } finally {
      for (const watcher of watchers) watcher.close();
    }
    await delay(SETTLE_MS);
  }
  return EXIT.ok;
}

/** What a check would read. While that stays the same nothing is printed, so a log inside a recipe causes no loop. */
async function survey(
  search: Search,
  check: (recipes: string[]) => Promise<number>,
): Promise<{ state: string; show(): unknown }> {
  try {
    const recipes = await findRecipes(search);
    const state = JSON.stringify(recipes.map((directory) => [directory, contents(directory)]));
    return { state, show: () => check(recipes).catch(printError) };
  } catch (error) {
    return { state: describeError(error), show: () => printError(error) };
  }
}

function contents(directory: string): unknown {
  const recipe = new RecipeDirectory(directory);
  recipe.run({ operation: "load" });
  return recipe.snapshot();
}

/**
 * Resolves on the first change. Folders are watched, not files, since editors save by renaming. Node's own recursive
 * watch would enter node_modules.
 */
function watchTrees(roots: Iterable<string>, watchers: FSWatcher[]): Promise<void> {
  let signal: () => void;
  const changed = new Promise<void>((resolve) => {
    signal = resolve;
  });
  const add = (folder: string, only?: string): void => {
    try {
      watchers.push(watch(folder, (_, name) => (only && name !== only) || signal()).on("error", signal));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "ENOENT" && code !== "EACCES") throw error;
    }
  };
  for (const root of roots) {
    // A checkout may remove the root and make it anew.
    let child = root;
    while (!existsSync(dirname(child))) child = dirname(child);
    add(dirname(child), basename(child));
    for (const { path } of walk(root, () => {})) add(path);
  }
  return changed;
}
