import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";

export const SKIPPED_FOLDERS = ["node_modules", ".git"];

interface Folder {
  path: string;
  entries: Dirent[];
}

/**
 * A folder and those below it, in order of their names. Links are not followed. fast-glob would miss a folder whose
 * name holds a line break, and a recipe must not be able to hide.
 */
export function* walk(path: string, onError: (error: unknown) => void, depth = Infinity): Generator<Folder> {
  let entries: Dirent[];
  try {
    entries = readdirSync(path, { withFileTypes: true });
  } catch (error) {
    onError(error);
    return;
  }
  yield { path, entries };
  if (depth === 0) return;
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  for (const name of names.sort()) {
    if (!SKIPPED_FOLDERS.includes(name)) yield* walk(join(path, name), onError, depth - 1);
  }
}
