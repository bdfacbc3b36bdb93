import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { RecipeDirectory } from "../../../../bindings/node/directory.js";
import type { Options } from "../../../../bindings/shared/types.js";
import { describeError } from "../../../shared/errors.js";
import { type Found, findRecipes, type Search, searchRoots } from "../../../shared/find.js";
import { walk } from "../../../shared/folders.js";
import { Locator } from "../../../shared/locate.js";
import { optionsFor } from "../../../shared/policy.js";
import { type Interest, interestIn, Watcher } from "../../../shared/watcher.js";
import { EXIT } from "../../terminal/command.js";
import { printError } from "../../terminal/notes.js";
import { stderr, stdout } from "../../terminal/output.js";

/** An editor's save is several events; they make one run. */
const SETTLE_MS = 60;
/** After a look that found nothing new, the next waits this many times as long as that took, up to a limit. */
const REST_FACTOR = 9;
const LONGEST_REST_MS = 2000;
const CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H";

type Check = (found: Found) => Promise<number>;

/** Checks now and after each change, until the process is interrupted or its reader goes away. */
export async function watchRecipes(given: Search, check: Check): Promise<number> {
  const search = { ...given, skipsUnreadable: true };
  // A mistake in the arguments ends the run; later failures may go away by themselves.
  const survey = new Survey(search, await findRecipes(search), await searchRoots(search));
  let signal = (): void => {};
  const watcher = new Watcher(() => signal());
  let shown: string | undefined;
  try {
    while (!stdout.isClosed) {
      const changed = new Promise<void>((resolve) => {
        signal = resolve;
      });
      const start = performance.now();
      const { state, show } = await survey.take(check);
      const rest = delay(state === shown ? Math.min((performance.now() - start) * REST_FACTOR, LONGEST_REST_MS) : 0);
      const failure = watcher.follow(survey.interests);
      if (failure) throw failure;
      if (state !== shown) {
        if (stdout.isTerminal) stdout.write(CLEAR_SCREEN);
        await show();
        stderr.line(stderr.colours.dim(`[${new Date().toTimeString().slice(0, 8)}] Watching for changes.`));
      }
      shown = state;
      if (!stdout.isClosed) await Promise.all([changed.then(() => delay(SETTLE_MS)), rest]);
    }
  } finally {
    watcher.follow([]);
  }
  return EXIT.ok;
}

/** What the checks read. While that stays the same nothing is printed, so a log inside a recipe causes no loop. */
class Survey {
  /** Where the last look went. */
  interests: Interest[] = [];
  readonly #search: Search;
  readonly #workingFolder = process.cwd();
  /** The recipes of the start, which are waited for if they go. */
  readonly #recipes: string[];
  /** The folders below which a new recipe may appear. */
  readonly #roots: string[];
  readonly #manifest: string;

  constructor(search: Search, { recipes }: Found, roots: string[]) {
    this.#search = search;
    this.#recipes = recipes.map((path) => resolve(path));
    this.#roots = roots.map((path) => resolve(path));
    this.#manifest = new Locator(search.options).manifest;
  }

  async take(check: Check): Promise<{ state: string; show(): unknown }> {
    const searched = this.#roots.flatMap((root) => [...walk(root, () => {})].map(({ path }) => path));
    const folders = [...this.#recipes, ...this.#roots, ...searched];
    this.interests = [{ folders, files: folders.map((folder) => join(folder, this.#manifest)) }];
    try {
      // If the working folder was deleted and made anew, the process still stands in the old one.
      process.chdir(this.#workingFolder);
      const found = await findRecipes(this.#search);
      const locator = new Locator(this.#search.options, true);
      const state = JSON.stringify([
        found,
        found.recipes.map((folder) => this.#read(folder, locator.optionsAt(folder))),
      ]);
      return { state, show: () => check(found).catch(printError) };
    } catch (error) {
      return { state: describeError(error), show: () => printError(error) };
    }
  }

  #read(folder: string, options: Options): unknown {
    const directory = new RecipeDirectory(folder);
    let failure: string | undefined;
    try {
      directory.run({ operation: "check", options: optionsFor(options, folder) });
    } catch (error) {
      failure = describeError(error);
    }
    const seen = directory.snapshot();
    this.interests.push(interestIn(folder, seen));
    return [seen, failure];
  }
}
