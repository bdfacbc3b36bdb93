// A run's folder: its run.json, its lock, and which folder a run gets.

import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "../conversations/lock.js";
import { messageOf, RecipeError } from "../errors.js";
import type { RunManifest } from "./format.js";
import { isManifest } from "./soundness.js";

export const MANIFEST_FILE = "run.json";

export function readManifest(folder: string): RunManifest {
  const path = join(folder, MANIFEST_FILE);
  let manifest: RunManifest;
  try {
    manifest = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    if (!existsSync(path)) throw new RecipeError("eval_run_missing", `${folder} holds no run: it has no run.json.`);
    throw new RecipeError("eval_run_damaged", `${path} cannot be read: ${messageOf(error)}.`);
  }
  const version: number = manifest?.schema_version;
  if (version > 1)
    throw new RecipeError("eval_run_version", `${path} has the format ${version}, and needs a newer recipe-check.`);
  if (!isManifest(manifest))
    throw new RecipeError("eval_run_damaged", `${path} is damaged, or is not a run of recipe-check.`);
  return manifest;
}

export function writeManifest(folder: string, manifest: RunManifest): void {
  const draft = join(folder, `${MANIFEST_FILE}.draft`);
  try {
    writeFileSync(draft, `${JSON.stringify(manifest)}\n`, { mode: 0o600 });
    renameSync(draft, join(folder, MANIFEST_FILE));
  } finally {
    rmSync(draft, { force: true });
  }
}

export function changedFiles(before: Record<string, string>, after: Record<string, string>): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].filter((path) => before[path] !== after[path]);
}

/** Why the trials of one run cannot stand in the other, if they cannot. Cases, graders and numbers may differ. */
export function mismatchOf({ versions: own }: RunManifest, { versions: other }: RunManifest): string | undefined {
  if (own.old?.identity !== other.old?.identity) return "was not compared with the same version";
  if (own.new.identity === other.new.identity) return undefined;
  const [file] = changedFiles(own.new.files, other.new.files);
  return file ? `is of another version of the recipe (${file} differs)` : "is of another agent, model or setting";
}

/** Makes the folder this process's, and gives the way to release it. One with other files in it is refused. */
export function lockFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true });
  const names = readdirSync(folder);
  if (!names.includes(MANIFEST_FILE) && !names.every((name) => name.startsWith(`${MANIFEST_FILE}.`)))
    throw new RecipeError("eval_folder_taken", `${folder} is not empty, and holds no run.`);
  const release = tryLock(join(folder, MANIFEST_FILE));
  if (release) return release;
  throw new RecipeError("eval_folder_taken", `Another run is writing to ${folder}.`);
}

function isLocked(folder: string): boolean {
  const release = tryLock(join(folder, MANIFEST_FILE));
  release?.();
  return release === undefined;
}

/** The latest run of this kind, if it is unfinished; or else a new folder, named by the time. */
export function folderIn(runsDir: string, manifest: RunManifest): string {
  // Transcripts do not belong in a commit.
  if (mkdirSync(runsDir, { recursive: true })) writeFileSync(join(runsDir, ".gitignore"), "*\n");
  const ids = new Set(manifest.cases.map(({ id }) => id));
  for (const name of readdirSync(runsDir).sort().reverse()) {
    const folder = join(runsDir, name);
    let stored: RunManifest;
    try {
      stored = readManifest(folder);
    } catch {
      continue;
    }
    const isSameShard = JSON.stringify(stored.shard) === JSON.stringify(manifest.shard);
    if (!isSameShard || mismatchOf(manifest, stored) || isLocked(folder)) continue;
    // A run of a few cases must not finish a larger one.
    if (stored.cases.some(({ id }) => !ids.has(id))) continue;
    if (!stored.finished) return folder;
    if (stored.cases.length >= manifest.cases.length) break;
  }
  return join(runsDir, `${new Date().toISOString().replace(/[:.]/g, "-")}-${manifest.id.slice(0, 4)}`);
}
