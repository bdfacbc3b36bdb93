import { existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { loadRecipeDir } from "../directory.js";
import { EXIT } from "./command.js";
import { describeError, printError } from "./errors.js";
import { type Found, findRecipes, type Search, searchRoots } from "./find.js";
import { walk } from "./folders.js";
import { stderr, stdout } from "./output.js";

/** An editor's save is several events; they make one run. */
const SETTLE_MS = 60;
const CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H";

/** Checks now and after each change, until the process is interrupted or its reader goes away. */
export async function watchRecipes(search: Search, check: (found: Found) => Promise<number>): Promise<number> {
  // A mistake in the arguments ends the run; later failures may mend themselves.
  const roots = new Set(
    [...(await findRecipes(search)).recipes, ...(await searchRoots(search))].map((path) => resolve(path)),
  );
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
  check: (found: Found) => Promise<number>,
): Promise<{ state: string; show(): unknown }> {
  try {
    const found = await findRecipes(search);
    const state = JSON.stringify([found, found.recipes.map(loadRecipeDir)]);
    return { state, show: () => check(found).catch(printError) };
  } catch (error) {
    return { state: describeError(error), show: () => printError(error) };
  }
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
