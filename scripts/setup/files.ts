// Recipes for tests and scripts, in memory and on disk.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Snapshot } from "../../bindings/shared/types.js";

export function snapshotOf(files: Record<string, string>): Snapshot {
  return { files: Object.entries(files).map(([path, content]) => ({ path, content })) };
}

/** A new folder, by a path without links. The caller removes it. */
export function temporaryFolder(prefix = "recipe-check-"): string {
  return realpathSync(mkdtempSync(join(tmpdir(), prefix)));
}

/** Calls `use` with a new folder, and removes it afterwards. */
export function inTemporaryFolder<Result>(use: (root: string) => Result): Result {
  const root = temporaryFolder();
  try {
    return use(root);
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** A function in place of a file's content makes that entry itself, given its path. */
export function writeFiles(root: string, files: Record<string, string | Uint8Array | ((path: string) => void)>): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "function") content(path);
    else writeFileSync(path, content);
  }
}

/** `standIn` gives the text of a file that the snapshot only names. */
export function writeSnapshot(root: string, snapshot: Snapshot, standIn = (_path: string) => ""): void {
  for (const folder of ["", ...(snapshot.directories ?? [])]) mkdirSync(join(root, folder), { recursive: true });
  for (const { path, content, symlink } of snapshot.files) {
    writeFiles(root, { [path]: symlink ? (place) => symlinkSync(symlink, place) : (content ?? standIn(path)) });
  }
}
