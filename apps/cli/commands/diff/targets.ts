// The folder that a diff of many recipes starts from, and `--path` as paths from there.

import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { pathWithin } from "../../../../bindings/node/paths.js";
import { UsageError } from "../../../../bindings/shared/errors.js";
import { loadGlob } from "../../../shared/find.js";
import { repositoryAround } from "../../comparing/git.js";

const isExclusion = (target: string): boolean => target.startsWith("!");

/** The nearest folder at or above a path that is there. */
function folderAt(path: string): string {
  return existsSync(path) && statSync(path).isDirectory() ? path : folderAt(dirname(path));
}

/** With links resolved as far as it is there, as they are in the working directory. */
function realOf(path: string): string {
  const folder = folderAt(resolve(path));
  return join(realpathSync(folder), relative(folder, resolve(path)));
}

/** The working directory, unless the first target lies in a repository that does not hold that directory. */
export function homeOf(targets: string[]): string {
  const first = targets.find((target) => !isExclusion(target));
  if (first === undefined) return ".";
  const isHere = pathWithin(process.cwd(), realOf(first)) !== undefined;
  if (isHere && repositoryAround(".") !== undefined) return ".";
  const repository = repositoryAround(folderAt(resolve(first)));
  return repository === undefined ? "." : relative(".", repository) || ".";
}

/** A relative target counts from `from`. */
export function targetsWithin(home: string, from: string, targets: string[]): string[] {
  return targets.map((target) => {
    const path = target.replace(/^!/, "");
    const inner = isAbsolute(path)
      ? pathWithin(realOf(home), realOf(path))
      : pathWithin(resolve(home), resolve(from, path));
    if (inner === undefined) throw new UsageError(`--path "${target}" leads out of the folder that is compared`);
    // A glob's escapes must stay as they are.
    const kept = home === from && !isAbsolute(path) && !path.startsWith("..") ? path : inner || ".";
    return (isExclusion(target) ? "!" : "") + kept;
  });
}

/** The paths at or below which a target can match. */
export async function basesOf(targets: string[]): Promise<string[]> {
  const { generateTasks, isDynamicPattern } = await loadGlob();
  const paths = targets.map((target) => target.replace(/^!/, ""));
  const bases = paths.flatMap((path) => [
    path,
    ...(isDynamicPattern(path) ? generateTasks(path).map(({ base }) => base) : []),
  ]);
  return [...(targets.every(isExclusion) ? ["."] : []), ...bases.map((base) => pathWithin(".", base) || ".")];
}
