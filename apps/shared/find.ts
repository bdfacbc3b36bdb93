import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type FastGlob from "fast-glob";
import { UsageError } from "../../bindings/shared/errors.js";
import type { Options } from "../../bindings/shared/types.js";
import { describeError } from "./errors.js";
import { SKIPPED_FOLDERS, walk } from "./folders.js";
import { Locator } from "./locate.js";

export interface Search {
  /** Folders, files and globs; `!` before one leaves its folders out. */
  targets: readonly string[];
  recursive: boolean;
  allowEmpty: boolean;
  options: Options;
  /** A folder that cannot be searched gets a note, and does not end the search. */
  skipsUnreadable?: boolean;
  /** Unless the options name a kind, a folder with a `.pi` and no recipe is found too. */
  findsProjects?: boolean;
  /** In place of a private package, the one that loads it is found, even if that lies above the targets. */
  findsWholes?: boolean;
}

export interface Found {
  /** The folders to check, each once, in the order of the arguments and then of their names. */
  recipes: string[];
  /** Which folders were skipped, or were checked only in case they are recipes. */
  notes: string[];
}

export class NoSuchTarget extends UsageError {
  constructor(readonly target: string) {
    super(`there is no folder or file "${target}"`);
  }
}

/** A look below a folder that nobody asked for must stay quick. */
const HINT_DEPTH = 3;

export async function findRecipes(search: Search): Promise<Found> {
  const { wanted, unwanted } = splitTargets(search.targets);
  const locator = new Locator(search.options, search.findsProjects);
  const parts: string[] = [];
  const whole = (folder: string): string => {
    const outer = search.findsWholes ? locator.wholeOf(folder) : undefined;
    if (outer !== undefined) parts.push(`"${folder}" is a private part of "${outer}", so that package was checked`);
    return outer ?? folder;
  };
  if (search.targets.length === 0 && !search.recursive) return { recipes: [whole(locator.here())], notes: parts };
  const isKept = await outside(unwanted);
  const found: string[][] = [];
  const strays: string[] = [];
  const unreadable: string[] = [];
  const onError = search.skipsUnreadable ? (error: unknown) => unreadable.push(describeError(error)) : rethrow;
  const refusal = (reason: string) => new UsageError([reason, ...doubts(locator, isKept)].join("; "));
  for (const target of wanted) {
    if (exists(target) && !isFolder(target)) {
      const holder = locator.around(dirname(target));
      if (holder === undefined) strays.push(target);
      else found.push([whole(holder)]);
    } else if (exists(target) && !search.recursive) found.push([whole(locator.named(target))]);
    else {
      const matches = (await expand(target, search.skipsUnreadable)).flatMap((path) =>
        recipesAt(path, locator, search.recursive, onError),
      );
      if (matches.length === 0 && !search.allowEmpty) {
        throw refusal(exists(target) ? `there is no recipe in or below "${target}"` : `no recipe matches "${target}"`);
      }
      found.push(matches.map(whole));
    }
  }
  const recipes = distinct(found.flat()).filter(isKept);
  const notes = [...new Set(parts), ...doubts(locator, isKept), ...unreadable.map((reason) => `skipped ${reason}`)];
  if (search.allowEmpty) return { recipes, notes };
  if (recipes.length === 0) {
    throw refusal(strays.length > 0 ? `"${strays[0]}" is in no recipe` : "every recipe found is left out");
  }
  return { recipes, notes: [...notes, ...strays.map((stray) => `skipped "${stray}", which is in no recipe`)] };
}

/** The folders of which a search could not be sure. */
function doubts({ manifest, verdicts }: Locator, isKept: (folder: string) => boolean): string[] {
  return [...verdicts].flatMap(([folder, verdict]) => {
    if (verdict === "doubtful" && isKept(folder)) {
      return `skipped "${folder}", which has only some parts of a recipe; name it, without --recursive, to see what it lacks`;
    }
    // To leave out a folder that holds the working directory would leave nothing.
    if (verdict !== "unreadable" || !isKept(folder) || /^[./]+$/.test(folder)) return [];
    return `"${folder}" was checked because its ${manifest} cannot be read; if it is not a recipe, add '!${folder}'`;
  });
}

/** The folders below which a search can find something. */
export async function searchRoots({ targets, recursive }: Search): Promise<string[]> {
  const roots = splitTargets(targets).wanted.map(async (target) => {
    if (exists(target)) return recursive && isFolder(target) ? [target] : [];
    return (await loadGlob()).generateTasks(target).map((task) => task.base);
  });
  return (await Promise.all(roots)).flat();
}

/** For a folder that is no recipe, says where the nearest ones are. */
export function pointElsewhere(folder: string, locator: Locator): string | undefined {
  if (locator.isRecipe(folder)) return undefined;
  const [first, ...others] = recipesBelow(folder, locator, () => {}, HINT_DEPTH);
  if (first === undefined) {
    const holder = locator.around(folder);
    return holder && `"${folder}" is not a recipe, but it lies in one: "${holder}"`;
  }
  const below = others.length > 0 ? `are recipes below it, such as "${first}"` : `is one below it, "${first}"`;
  return `"${folder}" is not a recipe, but there ${below}; add --recursive`;
}

function splitTargets(targets: readonly string[]): { wanted: string[]; unwanted: string[] } {
  const isUnwanted = (target: string): boolean => /^![^(]/.test(target) && !exists(target);
  const wanted = targets.filter((target) => !isUnwanted(target));
  return { wanted: wanted.length > 0 ? wanted : ["."], unwanted: targets.filter(isUnwanted).map((t) => t.slice(1)) };
}

function recipesAt(
  path: string,
  locator: Locator,
  recursive: boolean,
  onError: (error: unknown) => void,
): string | string[] {
  if (!isFolder(path)) return locator.around(dirname(path)) ?? [];
  locator.top = path;
  const found = recursive ? recipesBelow(path, locator, onError) : locator.finds(path) ? path : [];
  locator.top = ".";
  return found;
}

async function expand(target: string, suppressErrors = false): Promise<string[]> {
  if (exists(target)) return [target];
  const glob = await loadGlob();
  if (target === "" || !glob.isDynamicPattern(target)) throw new NoSuchTarget(target);
  const ignore = SKIPPED_FOLDERS.filter((name) => !target.includes(`${name}/`)).map((name) => `**/${name}/**`);
  return glob.sync(target, { onlyFiles: false, followSymbolicLinks: false, ignore, suppressErrors }).sort();
}

/** A test of whether a folder lies outside all that the targets match. */
async function outside(targets: string[]): Promise<(folder: string) => boolean> {
  const matches = await Promise.all(targets.map((target) => expand(target)));
  const prefixes = matches.flat().map((path) => join(resolve(path), sep));
  return (folder) => !prefixes.some((prefix) => join(resolve(folder), sep).startsWith(prefix));
}

function recipesBelow(root: string, locator: Locator, onError: (error: unknown) => void, depth?: number): string[] {
  const recipes: string[] = [];
  for (const { path, entries } of walk(root, onError, depth)) {
    if (!entries.some(({ name }) => locator.isMarker(name)) || !locator.finds(path)) continue;
    // Pi clones the packages that it installs into `.pi`, and their own projects come along.
    const isInstalled = relative(root, path)
      .split(sep)
      .some((name) => locator.projectFolders.includes(name));
    if (!isInstalled || locator.optionsAt(path).kind !== "pi-project") recipes.push(path);
  }
  return recipes;
}

function distinct(folders: string[]): string[] {
  if (folders.length < 2) return folders;
  const seen = new Set<string>();
  return folders.filter((folder) => seen.size < seen.add(realpathSync.native(folder)).size);
}

export async function loadGlob(): Promise<typeof FastGlob> {
  return (await import("./glob.js")).default;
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
