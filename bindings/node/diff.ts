import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { type DiffOptions, diffWith, type RecipeDiff, type Versions } from "../shared/diff.js";
import type { Snapshot } from "../shared/types.js";
import { chunksOfFile } from "./chunks.js";
import { core } from "./core.js";
import { RecipeDirectory } from "./directory.js";
import { pathOf } from "./paths.js";

export type { Change, ChangeGroup, ChangeSubject, DiffOptions, RecipeDiff } from "../shared/diff.js";

/**
 * What differs in effect between two versions of a recipe. `before` is null for a recipe that is new. Throws a
 * `RecipeResolutionError` rather than answer when either cannot be resolved.
 */
export function diffRecipeFiles(before: Snapshot | null, after: Snapshot, options?: DiffOptions): RecipeDiff {
  return diffWith(core(), { before, after }, options);
}

/** As `diffRecipeFiles`, for two directories. */
export function diffRecipes(before: string | URL | null, after: string | URL, options?: DiffOptions): RecipeDiff {
  return diffWith(core(), loadPair(before === null ? null : pathOf(before), pathOf(after), options), options);
}

/** A directory with the text of the files that a check reads, and the files that it does not read. */
function survey(root: string, options?: DiffOptions) {
  const directory = new RecipeDirectory(root);
  const unread = new Set(directory.run<string[]>({ operation: "attachments", options }));
  return { root, unread, snapshot: directory.snapshot() };
}

/** Snapshots for a comparison. A file that is only compared may be large or binary, so it gets a text that stands in. */
export function loadPair(before: string | null, after: string, options?: DiffOptions): Versions {
  const now = survey(after, options);
  if (before === null) return { before, after: now.snapshot };
  const old = survey(before, options);
  const oldFiles = new Map(old.snapshot.files.map((file) => [file.path, file]));
  const modes = new Map<string, boolean>();
  for (const file of now.snapshot.files) {
    const { path } = file;
    const earlier = oldFiles.get(path);
    if (!earlier || [earlier, file].some(({ symlink, unreadable }) => symlink != null || unreadable)) continue;
    const runs = isExecutable(join(now.root, path));
    if (runs !== isExecutable(join(old.root, path))) modes.set(path, runs);
    if (!old.unread.has(path) && !now.unread.has(path)) continue;
    const isSame = hashOf(join(old.root, path)) === hashOf(join(now.root, path));
    // Only one of the two may have been read.
    const text = earlier.content ?? file.content ?? "";
    const standIn = isSame ? text : text === "" ? "another text" : "";
    if (file.content == null) [earlier.content, file.content] = [text, standIn];
    else earlier.content = standIn;
  }
  return { before: old.snapshot, after: now.snapshot, executable: Object.fromEntries(modes) };
}

const isExecutable = (file: string): boolean => (statSync(file).mode & 0o100) !== 0;

/** As in the core, line ends count in a shell's scripts and in binary files. `start` is the file's first bytes. */
export function countsLineEnds(path: string, start: Uint8Array): boolean {
  return (
    /\.(ba)?sh$/.test(path) ||
    String.fromCharCode(...start.subarray(0, 2)) === "#!" ||
    start.subarray(0, 8000).includes(0)
  );
}

function hashOf(file: string): string {
  const hash = createHash("sha256");
  let held = "";
  let isExact: boolean | undefined;
  for (const chunk of chunksOfFile(file)) {
    isExact ??= countsLineEnds(file, chunk);
    if (isExact) {
      hash.update(chunk);
      continue;
    }
    const text = held + chunk.toString("latin1");
    held = text.endsWith("\r") ? "\r" : "";
    hash.update(text.slice(0, text.length - held.length).replaceAll("\r\n", "\n"), "latin1");
  }
  return hash.update(held).digest("hex");
}
