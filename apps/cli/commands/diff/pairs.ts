import { existsSync } from "node:fs";
import { join, normalize } from "node:path";
import { core } from "../../../../bindings/node/core.js";
import { loadForDiff } from "../../../../bindings/node/diff.js";
import { compare, type DiffOptions, describeFailure, type RecipeDiff } from "../../../../bindings/shared/diff.js";
import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Report, Snapshot } from "../../../../bindings/shared/types.js";
import { describeError } from "../../../shared/errors.js";
import { findRecipes, loadGlob, type Search } from "../../../shared/find.js";
import { recover } from "../../recipes/transaction.js";
import { printNote } from "../../terminal/notes.js";
import { ignoredIn, type Version } from "./versions.js";

/** A recipe, by its folder from the root of either version. */
export interface Pair {
  folder: string;
  isInOld: boolean;
  isInNew: boolean;
}

export type Outcome = { recipe_dir: string } & (
  | RecipeDiff
  | { changed: true; widened: false; removed: true }
  | { error: string; side?: "old" | "new"; report?: Report }
);

export async function findPairs(before: Version, after: Version, search: Omit<Search, "allowEmpty">): Promise<Pair[]> {
  const { isDynamicPattern } = await loadGlob();
  const targets = search.targets.length > 0 ? search.targets : ["."];
  const canMatch = (target: string, { root }: Version): boolean => {
    const path = target.replace(/^!/, "");
    if (/^(\.\.|[/\\]|\w:)/.test(normalize(path)))
      throw new UsageError(`--path "${target}" leads out of the folder that is compared`);
    return existsSync(root) && (existsSync(join(root, path)) || isDynamicPattern(path));
  };
  const absent = targets.find((target) => !canMatch(target, before) && !canMatch(target, after));
  if (absent !== undefined) throw new UsageError(`neither version has "${absent}"`);

  const found: Set<string>[] = [];
  for (const version of [before, after]) {
    const present = targets.filter((target) => canMatch(target, version));
    const isSought = present.some((target) => !target.startsWith("!")) || present.length === targets.length;
    found.push(
      new Set(
        isSought ? await recipesIn(version, { ...search, targets: present, allowEmpty: true }, version === after) : [],
      ),
    );
  }
  const folders = [...new Set(found.flatMap((each) => [...each]))].sort();
  if (folders.length === 0) throw new UsageError("neither version holds a recipe");
  return folders.map((folder) => ({ folder, isInOld: !!found[0]?.has(folder), isInNew: !!found[1]?.has(folder) }));
}

async function recipesIn({ root }: Version, search: Search, showsNotes: boolean): Promise<string[]> {
  const home = process.cwd();
  process.chdir(root);
  try {
    const { recipes, notes } = await findRecipes(search);
    if (showsNotes) notes.forEach(printNote);
    return recipes.map((recipe) => join(recipe, "."));
  } finally {
    process.chdir(home);
  }
}

export function comparePair(before: Version, after: Version, pair: Pair, options: DiffOptions): Outcome {
  const recipe_dir = join(after.shownAs, pair.folder);
  if (!pair.isInNew) return { recipe_dir, changed: true, widened: false, removed: true };
  const load = (version: Version, other: Version): Snapshot => {
    const folder = join(version.root, pair.folder);
    if (version.revision !== undefined) return loadForDiff(folder, options);
    recover(folder);
    return loadForDiff(folder, options, (paths) => (other.revision === undefined ? [] : ignoredIn(folder, paths)));
  };
  try {
    const answer = compare(core(), pair.isInOld ? load(before, after) : null, load(after, before), options);
    if ("result" in answer) return { recipe_dir, ...answer.result };
    return { recipe_dir, error: describeFailure(answer), side: answer.side, report: answer.report };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return { recipe_dir, error: describeError(error) };
  }
}
