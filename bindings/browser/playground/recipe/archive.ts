import { zipSync } from "fflate";
import type { Snapshot } from "../../../shared/types.js";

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
    const source = content == null ? onDisk.get(path) : new Blob([content]);
    const bytes = await source?.arrayBuffer().catch(() => undefined);
    if (bytes) entries[`${folder}/${path}`] = new Uint8Array(bytes);
    else missing.push(path);
  }
  return { zip: new Blob([zipSync(entries) as Uint8Array<ArrayBuffer>], { type: "application/zip" }), missing };
}
