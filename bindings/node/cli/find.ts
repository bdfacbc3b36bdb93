import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type FastGlob from "fast-glob";
import { NO_FILES, UsageError } from "../../shared/core.js";
import type { Options } from "../../shared/types.js";
import { core } from "../core.js";
import { RecipeDirectory } from "../directory.js";
import { SUBCOMMANDS } from "./commands/index.js";
import { printNote } from "./errors.js";
import { SKIPPED_FOLDERS, walk } from "./folders.js";
import { nearest } from "./text.js";

export interface Search {
  /** Folders, files and globs; `!` before one leaves its folders out. */
  targets: readonly string[];
  recursive: boolean;
  allowEmpty: boolean;
  options: Options;
}

interface Location {
  manifest: string;
  verdict: "yes" | "no" | "maybe";
}

/** A look below a folder that nobody asked for must stay quick. */
const HINT_DEPTH = 3;

/** The folders to check, each once, in the order of the arguments and then of their names. */
export async function findRecipes(search: Search): Promise<string[]> {
  const { wanted, unwanted } = splitTargets(search.targets);
  const found: string[][] = [];
  const holders = new Map<string, string | undefined>();
  const strays: string[] = [];
  for (const target of wanted) {
    if (exists(target) && !isFolder(target)) {
      const holder = recipeAround(dirname(target), search.options, holders);
      if (holder === undefined) strays.push(target);
      else found.push([holder]);
    } else if (exists(target) && !search.recursive) found.push([target]);
    else found.push(await searchTarget(target, search, holders));
  }
  const recipes = await without(distinct(found.flat()), unwanted);
  if (search.allowEmpty) return recipes;
  if (recipes.length === 0) {
    throw new UsageError(strays.length > 0 ? `"${strays[0]}" is in no recipe` : "every recipe found is left out");
  }
  for (const stray of strays) printNote(`skipped "${stray}", which is in no recipe`);
  return recipes;
}

/** The folders below which a search can find something. */
export async function searchRoots({ targets }: Search): Promise<string[]> {
  const roots = splitTargets(targets).wanted.map(async (target) => {
    if (exists(target)) return isFolder(target) ? [target] : [];
    return (await loadGlob()).generateTasks(target).map((task) => task.base);
  });
  return (await Promise.all(roots)).flat();
}

/** The recipes not far below a folder that is none itself. */
export function recipesNearby(folder: string, options: Options): string[] {
  return isRecipe(folder, options) ? [] : recipesBelow(folder, options, () => {}, HINT_DEPTH);
}

function splitTargets(targets: readonly string[]): { wanted: string[]; unwanted: string[] } {
  const isUnwanted = (target: string): boolean => /^![^(]/.test(target) && !exists(target);
  const wanted = targets.filter((target) => !isUnwanted(target));
  return { wanted: wanted.length > 0 ? wanted : ["."], unwanted: targets.filter(isUnwanted).map((t) => t.slice(1)) };
}

async function searchTarget(
  target: string,
  search: Search,
  holders: Map<string, string | undefined>,
): Promise<string[]> {
  const { options, recursive } = search;
  const recipes = (await expand(target)).flatMap((path) => {
    if (!isFolder(path)) return recipeAround(dirname(path), options, holders) ?? [];
    if (recursive) return recipesBelow(path, options, rethrow);
    return isRecipe(path, options) ? path : [];
  });
  if (recipes.length > 0 || search.allowEmpty) return recipes;
  throw new UsageError(exists(target) ? `there is no recipe in or below "${target}"` : `no recipe matches "${target}"`);
}

async function expand(target: string): Promise<string[]> {
  if (exists(target)) return [target];
  const glob = await loadGlob();
  if (target === "" || !glob.isDynamicPattern(target)) throw notFound(target);
  const ignore = SKIPPED_FOLDERS.filter((name) => !target.includes(`${name}/`)).map((name) => `**/${name}/**`);
  return glob.sync(target, { onlyFiles: false, followSymbolicLinks: false, ignore }).sort();
}

async function without(recipes: string[], unwanted: string[]): Promise<string[]> {
  if (unwanted.length === 0) return recipes;
  const matches = await Promise.all(unwanted.map(expand));
  const prefixes = matches.flat().map((path) => join(resolve(path), sep));
  return recipes.filter((recipe) => !prefixes.some((prefix) => join(resolve(recipe), sep).startsWith(prefix)));
}

function recipesBelow(root: string, options: Options, onError: (error: unknown) => void, depth?: number): string[] {
  const { manifest } = core().on(NO_FILES)<Location>({ operation: "locate", options });
  const recipes: string[] = [];
  for (const { path, entries } of walk(root, onError, depth)) {
    if (entries.some((entry) => entry.name === manifest) && isRecipe(path, options)) recipes.push(path);
  }
  return recipes;
}

/** The nearest recipe at or above a folder. `known` remembers the answers, as a hook names many files of one folder. */
function recipeAround(folder: string, options: Options, known: Map<string, string | undefined>): string | undefined {
  if (!known.has(folder)) {
    const parent = join(folder, "..");
    if (isRecipe(folder, options)) known.set(folder, folder);
    else known.set(folder, resolve(parent) === resolve(folder) ? undefined : recipeAround(parent, options, known));
  }
  return known.get(folder);
}

/** A manifest that cannot be read counts: one typo must not take a recipe out of the check. */
function isRecipe(folder: string, options: Options): boolean {
  const { manifest } = core().on(NO_FILES)<Location>({ operation: "locate", options });
  if (!exists(join(folder, manifest))) return false;
  return new RecipeDirectory(folder).run<Location>({ operation: "locate", options }).verdict !== "no";
}

function distinct(folders: string[]): string[] {
  if (folders.length < 2) return folders;
  const seen = new Set<string>();
  return folders.filter((folder) => seen.size < seen.add(realpathSync.native(folder)).size);
}

function notFound(target: string): UsageError {
  if (SUBCOMMANDS.has(target)) return new UsageError(`a command comes first: recipe-check ${target} [options]`);
  const command = nearest(target, [...SUBCOMMANDS.keys()]);
  const flag = ["fix", "watch", "help", "version"].includes(target) ? `--${target}` : undefined;
  const meant = target === "check" ? "recipe-check [DIR]" : (flag ?? (command && `recipe-check ${command}`));
  return new UsageError(
    meant
      ? `there is no folder or command "${target}"; did you mean "${meant}"?`
      : `there is no folder or file "${target}"`,
  );
}

async function loadGlob(): Promise<typeof FastGlob> {
  return (await import("fast-glob")).default;
}

function exists(path: string): boolean {
  return existsSync(path) || lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function rethrow(error: unknown): never {
  throw error;
}
