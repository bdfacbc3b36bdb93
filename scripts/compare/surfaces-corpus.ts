import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Snapshot } from "../../bindings/shared/types.js";

/** Each `.json` file of a folder, as a snapshot. */
export function readSnapshots(folder: string | undefined): { title: string; snapshot: Snapshot }[] {
  const names = folder ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  if (!folder || names.length === 0) throw new Error("give a folder that holds snapshots, as .json files");
  return names.sort().map((title) => ({ title, snapshot: JSON.parse(readFileSync(join(folder, title), "utf8")) }));
}
