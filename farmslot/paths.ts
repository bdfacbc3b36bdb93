import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UsageError } from "recipe-check";

export function isInside(root: string, path: string): boolean {
  const below = relative(root, path);
  return below.split(sep)[0] !== ".." && !isAbsolute(below);
}

/** The real path of a file or folder that the caller or the project has named. */
export function existing(path: string): string {
  if (!existsSync(path)) throw new UsageError(`"${path}": no such file or directory`);
  return realpathSync(path);
}

/** The real path of a file that need not be there yet. A link that leads nowhere throws. */
export function realPath(path: string): string {
  const isThere = lstatSync(path, { throwIfNoEntry: false });
  return isThere ? realpathSync(path) : join(realPath(dirname(resolve(path))), basename(path));
}

/** Refuses a path that leaves a real folder, as it is written or by a link. */
export function pathWithin(root: string, path: string): string {
  const written = resolve(root, path);
  if (isAbsolute(path) || !isInside(root, written) || !isInside(root, realPath(written)))
    throw new Error(`The path ${path} is not inside its root.`);
  return written;
}
