import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { core } from "../../../bindings/node/core.js";
import { loadPair } from "../../../bindings/node/diff.js";
import { compare, type DiffOptions, describeFailure, type RecipeDiff } from "../../../bindings/shared/diff.js";
import { UsageError } from "../../../bindings/shared/errors.js";
import type { Report } from "../../../bindings/shared/types.js";
import { describeError } from "../../shared/errors.js";
import { findRecipes, loadGlob, type Search } from "../../shared/find.js";
import { printNote } from "../terminal/notes.js";
import { isWithin, type Version } from "./versions.js";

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
  if (folders.length === 0 && unseenSubmodules(before, after, []).length === 0)
    throw new UsageError("neither version holds a recipe");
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
  const path = pair.folder.replaceAll(sep, "/");
  for (const { absentSubmodules } of [before, after])
    for (const [submodule, commit] of absentSubmodules)
      if (isWithin(submodule, path))
        return { recipe_dir, error: `the submodule lacks the commit ${commit}; fetch it first` };
  if (!pair.isInNew) return { recipe_dir, changed: true, widened: false, removed: true };
  try {
    const old = pair.isInOld ? before.open(pair.folder) : null;
    const compareWith = (now: string) => compare(core(), loadPair(old, now, options), options);
    let answer = compareWith(after.open(pair.folder));
    // The recipe may have come to need what git ignores, such as an installed package.
    const whole = after.original === undefined ? undefined : join(after.original, pair.folder);
    if ("problem" in answer && answer.side === "new" && whole !== undefined && existsSync(whole))
      answer = compareWith(whole);
    if ("result" in answer) return { recipe_dir, ...answer.result };
    return { recipe_dir, error: describeFailure(answer), side: answer.side, report: answer.report };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return { recipe_dir, error: describeError(error) };
  }
}

/** Submodules that have changed and are not checked out. One may hold recipes, unless it lies in one of the pairs. */
export function unseenSubmodules(before: Version, after: Version, pairs: Pair[]): string[] {
  return [...after.absentSubmodules]
    .filter(([path, commit]) => before.absentSubmodules.get(path) !== commit)
    .map(([path]) => path)
    .filter((path) => !pairs.some(({ folder }) => isWithin(folder.replaceAll(sep, "/"), path)));
}
