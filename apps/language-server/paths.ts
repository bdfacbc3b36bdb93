import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chunksOfFile } from "../../bindings/node/chunks.js";
import { BOM } from "./file-view.js";

/** Undefined if the action throws. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Undefined for a document that is not a file, such as an untitled one. */
export function pathOfUri(uri: string): string | undefined {
  return attempt(() => fileURLToPath(uri));
}

/** A path without links, also for a file that has not been saved yet. */
export function realPath(path: string): string {
  const folder = dirname(path);
  return attempt(() => realpathSync.native(path)) ?? (folder === path ? path : join(realPath(folder), basename(path)));
}

/** The folders that hold a path, nearest first. */
export function* foldersAbove(path: string): Generator<string> {
  for (let at = path; dirname(at) !== at; at = dirname(at)) yield dirname(at);
}

export function isFile(path: string): boolean {
  return attempt(() => statSync(path).isFile()) ?? false;
}

export function startsWithBom(file: string): boolean {
  const [head] = chunksOfFile(file);
  return head?.toString("utf8", 0, 3) === BOM;
}
