// A folder that the user picked. As on the command line, the core says which files are worth reading, so a stray
// `.env` is listed but never stored or shared.

import { Core } from "../../../shared/core.js";
import { RequestWriter } from "../../../shared/request.js";
import type { RecipeFile, Snapshot } from "../../../shared/types.js";

const NEVER_READ = /(^|\/)(node_modules|\.git)\//;
/** As hosts decode: each stray byte becomes U+FFFD. */
export const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** The picked files, by their path from the folder. */
export function byPath(picked: Iterable<File>): Map<string, File> {
  const entries = Array.from(picked, (file) => [file.webkitRelativePath.replace(/^[^/]*\//, ""), file] as const);
  return new Map(entries.filter(([path]) => !NEVER_READ.test(path)));
}

export async function readFolder(onDisk: ReadonlyMap<string, File>): Promise<Snapshot> {
  const wasm = await fetch(new URL("core.wasm", import.meta.url));
  const core = new Core(await WebAssembly.compile(await wasm.arrayBuffer()));
  const request = new RequestWriter({ operation: "load" }, ".");
  const files = new Map<string, RecipeFile>();
  for (const path of onDisk.keys()) {
    request.add("P", path);
    files.set(path, { path });
  }
  request.add("D", "");
  for (const wants of core.steps(request)) {
    // Every file is listed already, so a folder needs only to be called complete.
    for (const folder of wants.folders) request.add("D", folder);
    let budget = wants.budget;
    for (const path of wants.files) {
      if (budget < 0) break;
      const file = await readFile(path, onDisk.get(path) as File, wants.fileLimit);
      request.add(file.unreadable ? "U" : "T", path, file.unreadable ?? file.content ?? "");
      files.set(path, file);
      budget -= file.content?.length ?? 0;
    }
  }
  return { files: [...files.values()] };
}

export async function readFile(path: string, file: File, limit: number): Promise<RecipeFile> {
  if (file.size > limit) return { path, unreadable: "size" };
  const bytes = await file.arrayBuffer().catch(() => undefined);
  return bytes ? { path, content: decoder.decode(bytes) } : { path, unreadable: "permission" };
}
