import { type Zippable, zipSync } from "fflate";
import { bytesOf, type Draft } from "./draft.js";

interface Archive {
  zip: Blob;
  /** The files whose bytes the page does not have. */
  missing: string[];
}

/** `unzip` takes the names in a zip from any other system for a DOS code page, even when they are marked as UTF-8. */
const UNIX = 3;
const encoder = new TextEncoder();

/** A zip of the recipe inside one folder. A file that was not edited has the bytes that it came with. */
export function archive(folder: string, draft: Draft): Archive {
  const entries: Zippable = {};
  const missing: string[] = [];
  for (const file of draft.snapshot.files) {
    const bytes = bytesOf(file, draft) ?? (file.content == null ? undefined : encoder.encode(file.content));
    if (bytes) entries[`${folder}/${file.path}`] = [bytes, { os: UNIX, attrs: modeOf(bytes) << 16 }];
    else missing.push(file.path);
  }
  return { zip: new Blob([zipSync(entries) as Uint8Array<ArrayBuffer>], { type: "application/zip" }), missing };
}

/** A browser does not tell a file's mode, so a script is known by its `#!`. */
function modeOf(bytes: Uint8Array): number {
  return String.fromCharCode(...bytes.subarray(0, 2)) === "#!" ? 0o100755 : 0o100644;
}
