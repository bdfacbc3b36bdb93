import { zipSync } from "fflate";
import type { Snapshot } from "../../../shared/types.js";
import { decoder } from "./folder.js";

interface Archive {
  zip: Blob;
  /** The files whose bytes the page does not have. */
  missing: string[];
}

/** A zip of the recipe inside one folder. Files that were never read come from the disk as they are. */
export async function archive(folder: string, snapshot: Snapshot, onDisk: ReadonlyMap<string, File>): Promise<Archive> {
  const entries: Record<string, Uint8Array> = {};
  const missing: string[] = [];
  for (const { path, content } of snapshot.files) {
    const bytes = await bytesOf(content, onDisk.get(path));
    if (bytes) entries[`${folder}/${path}`] = new Uint8Array(bytes);
    else missing.push(path);
  }
  return { zip: new Blob([zipSync(entries) as Uint8Array<ArrayBuffer>], { type: "application/zip" }), missing };
}

/** A file that is not UTF-8 has lost bytes in its text, so it too comes from the disk unless it was edited. */
async function bytesOf(content: string | null | undefined, file: File | undefined): Promise<ArrayBuffer | undefined> {
  const original = await file?.arrayBuffer().catch(() => undefined);
  if (content == null || (original && decoder.decode(original) === content)) return original;
  return new Blob([content]).arrayBuffer();
}
