// A folder that the user picked. Its bytes are copied, since a page may read the disk only until a file changes there.

import type { Draft, HeldFile } from "./draft.js";
import { isInside, withBackslashes } from "./files.js";

const NEVER_READ = /(^|\/)(node_modules|\.git)\//;
export const MAX_FOLDER_BYTES = 256 << 20;
const FILES_AT_ONCE = 64;

/** Of a folder that is too large, the largest files are only listed, as are those that cannot be read. */
export async function readFolder(picked: File[]): Promise<Draft> {
  const listed = picked
    .map((file) => ({ path: pathOf(file), file }))
    .filter(({ path }) => !NEVER_READ.test(path))
    .sort((a, b) => a.file.size - b.file.size);
  const originals = new Map<number, Uint8Array<ArrayBuffer>>();
  let total = 0;

  async function read({ path, file }: (typeof listed)[number]): Promise<HeldFile> {
    total += file.size;
    if (total > MAX_FOLDER_BYTES) return { path, unreadable: "size" };
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return { path, unreadable: "permission" };
    const original = originals.size;
    originals.set(original, new Uint8Array(bytes));
    return { path, original };
  }

  const files: HeldFile[] = [];
  for (let at = 0; at < listed.length; at += FILES_AT_ONCE) {
    files.push(...(await Promise.all(listed.slice(at, at + FILES_AT_ONCE).map(read))));
  }
  return { snapshot: { files }, options: {}, originals };
}

function pathOf({ webkitRelativePath, name }: File): string {
  const path = withBackslashes(webkitRelativePath.slice(0, -name.length).replace(/^[^/]*\/+/, "") + name);
  if (!isInside(path)) throw new Error(`the browser gives one of its files the path ${path}`);
  return path;
}
