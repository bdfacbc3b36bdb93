import { isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../shared/errors.js";

/** The path from a folder, with `/`; undefined outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const inner = relative(folder, path);
  return isAbsolute(inner) || inner.split(sep)[0] === ".." ? undefined : inner.replaceAll(sep, "/");
}

/** The path of a directory that a caller of the library named. Nothing is ever fetched. */
export function pathOf(directory: string | URL): string {
  const refusal = "the recipe's directory must be a path, or a file: URL of this machine";
  let path = directory;
  try {
    if (directory instanceof URL || /^[a-z][a-z\d+.-]+:\/\//i.test(directory)) path = fileURLToPath(directory);
  } catch {
    throw new UsageError(refusal);
  }
  if (typeof path !== "string" || path.includes("\0")) throw new UsageError(refusal);
  return path;
}
