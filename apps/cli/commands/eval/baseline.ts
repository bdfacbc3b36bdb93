// What `--against` names, and what `diff` says of the change since.

import { copyFileSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { DiffOptions, RecipeDiff } from "../../../../bindings/shared/diff.js";
import { UsageError } from "../../../../bindings/shared/errors.js";
import type { EvalOptions } from "../../../../runtime/evals/types.js";
import { treeOf } from "../../comparing/git.js";
import { comparePair } from "../../comparing/pairs.js";
import { folderVersion, isFolder, revisionVersion, type Version, workingVersion } from "../../comparing/versions.js";

const WHOLE = { paths: [], markers: [] };
const BINDINGS = join(".pi", "mcp.local.json");

export interface Baseline {
  against: EvalOptions["against"];
  close(): void;
}

function diffOf(before: Version, directory: string, options: DiffOptions): RecipeDiff | undefined {
  const after = before.revision === undefined ? folderVersion(directory) : workingVersion(directory, WHOLE);
  try {
    const outcome = comparePair(before, after, { folder: ".", isInOld: true, isInNew: true }, options);
    if (!("groups" in outcome)) return undefined;
    const { recipe_dir: _ofThisMachine, ...diff } = outcome;
    return diff;
  } finally {
    after.close();
  }
}

function packagesAround(folder: string): string | undefined {
  const own = join(folder, "node_modules");
  if (statSync(own, { throwIfNoEntry: false })?.isDirectory()) return own;
  return dirname(folder) === folder ? undefined : packagesAround(dirname(folder));
}

function dependenciesIn(folder: string): Record<string, unknown> {
  try {
    const manifest = JSON.parse(new TextDecoder().decode(readFileSync(join(folder, "package.json"))));
    return { ...manifest.optionalDependencies, ...manifest.dependencies };
  } catch {
    // The run refuses such a recipe, with the check's own words.
    return {};
  }
}

/** npm, pnpm and Bun record a hash of each package, so an upgrade takes one away. With no hashes, nothing is known. */
function keepsPackages(oldLockfile: string, newLockfile: string): boolean {
  const hashesIn = (file: string): string[] =>
    (existsSync(file) && readFileSync(file, "utf8").match(/\bsha\d+-[\w+/]+/g)) || [];
  const [old, now] = [hashesIn(oldLockfile), new Set(hashesIn(newLockfile))];
  return old.length > 0 && old.every((hash) => now.has(hash));
}

/** With the same packages on both sides, an upgrade that breaks the agent would look like no change. */
function refuseOtherPackages(name: string, directory: string, copy: string, diff: RecipeDiff | undefined): void {
  const [old, now] = [dependenciesIn(copy), dependenciesIn(directory)];
  const moved = Object.keys(old).find((each) => old[each] !== now[each]);
  const lockfiles =
    diff?.groups.flatMap(({ changes }) => changes.filter(({ subject }) => subject === "lockfile")) ?? [];
  const isRelocked =
    Object.keys(old).length > 0 &&
    lockfiles.some(({ path }) => !keepsPackages(join(copy, path), join(directory, path)));
  if (moved === undefined && !isRelocked) return;
  throw new UsageError(
    `the revision "${name}" has ${moved === undefined ? "another lockfile" : `another version of "${moved}"`}, so it cannot ` +
      "run with the packages that are installed here; check it out in another folder (git worktree add), install its " +
      "packages there, and name that folder with --against",
  );
}

/** A revision has neither installed packages nor this machine's bindings. Nothing is written through its links. */
function lendIgnoredFiles(directory: string, copy: string): void {
  const lookAt = (path: string) => lstatSync(join(copy, path), { throwIfNoEntry: false });
  const packages = packagesAround(resolve(directory));
  if (packages && !lookAt("node_modules")) symlinkSync(packages, join(copy, "node_modules"), "junction");
  if (!existsSync(join(directory, BINDINGS)) || lookAt(".pi")?.isDirectory() === false || lookAt(BINDINGS)) return;
  mkdirSync(join(copy, ".pi"), { recursive: true });
  copyFileSync(join(directory, BINDINGS), join(copy, BINDINGS));
}

/** `revisionOf` tells the commit at which a stored run was made. */
export function openBaseline(
  name: string,
  directory: string,
  options: DiffOptions,
  revisionOf: (run: string) => string | undefined,
): Baseline {
  const isGiven = isFolder(name);
  const isRun = isGiven && !existsSync(join(name, "package.json"));
  const revision = isRun ? revisionOf(name) : name;
  if (isRun && (revision === undefined || treeOf(revision, directory) === undefined))
    return { against: { run: name }, close() {} };
  const before = isGiven && !isRun ? folderVersion(name) : revisionVersion(revision as string, directory, WHOLE);
  try {
    const recipeDir = before.open(".");
    if (!isRun && !existsSync(join(recipeDir, "package.json")))
      throw new UsageError(`the revision "${name}" does not have this recipe, so there is nothing to compare with`);
    const diff = diffOf(before, directory, options);
    if (!isGiven && packagesAround(resolve(directory)) && !existsSync(join(recipeDir, "node_modules")))
      refuseOtherPackages(name, directory, recipeDir, diff);
    if (!isGiven) lendIgnoredFiles(directory, recipeDir);
    return { against: { ...(isRun ? { run: name } : { recipeDir }), label: name, diff }, close: before.close };
  } catch (error) {
    before.close();
    throw error;
  }
}
