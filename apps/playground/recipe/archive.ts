import { type Zippable, zipSync } from "fflate";
import { bytesOf, type Draft } from "./draft.js";

interface Archive {
  zip: Blob;
  /** The files and folders whose bytes the page does not have. */
  missing: string[];
}

/** `unzip` takes the names in a zip from any other system for a DOS code page, even when they are marked as UTF-8. */
const UNIX = 3;
const encoder = new TextEncoder();

/** A zip of the recipe inside one folder. A file that was not edited has the bytes that it came with. */
export function archive(folder: string, draft: Draft): Archive {
  const files: Record<string, string | Uint8Array> = {};
  const missing = (draft.leftOut ?? []).map((path) => `${path}/`);
  for (const file of draft.snapshot.files) {
    const content = bytesOf(file, draft) ?? file.content;
    if (content == null) missing.push(file.path);
    else files[`${folder}/${file.path}`] = content;
  }
  return { zip: zipOf(files), missing };
}

export function zipOf(files: Record<string, string | Uint8Array>): Blob {
  const entries: Zippable = {};
  for (const [path, content] of Object.entries(files)) {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    entries[path] = [bytes, { os: UNIX, attrs: modeOf(bytes) << 16 }];
  }
  return new Blob([zipSync(entries) as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}

/** A browser does not tell a file's mode, so a script is known by its `#!`. */
function modeOf(bytes: Uint8Array): number {
  return String.fromCharCode(...bytes.subarray(0, 2)) === "#!" ? 0o100755 : 0o100644;
}
