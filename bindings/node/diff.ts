import { createHash } from "node:crypto";
import { join } from "node:path";
import { type DiffOptions, diffWith, type RecipeDiff } from "../shared/diff.js";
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
  return diffWith(core(), before, after, options);
}

/** As `diffRecipeFiles`, for two directories. */
export function diffRecipes(before: string | URL | null, after: string | URL, options?: DiffOptions): RecipeDiff {
  const load = (directory: string | URL): Snapshot => loadForDiff(pathOf(directory), options);
  return diffRecipeFiles(before === null ? null : load(before), load(after), options);
}

/**
 * A snapshot for a comparison. A hash stands in for each file that is only compared, as it may be large or binary.
 * `ignored` picks those among them that are no part of the recipe.
 */
export function loadForDiff(
  root: string,
  options?: DiffOptions,
  ignored = (_paths: string[]): string[] => [],
): Snapshot {
  const directory = new RecipeDirectory(root);
  const paths = directory.run<string[]>({ operation: "attachments", options });
  const [unread, dropped] = [new Set(paths), new Set(ignored(paths))];
  const snapshot = directory.snapshot();
  const files = snapshot.files
    .filter(({ path }) => !dropped.has(path))
    .map((file) => (unread.has(file.path) ? { ...file, content: hashOf(join(root, file.path)) } : file));
  return { ...snapshot, files };
}

/** CRLF counts as LF, as it does in the core. */
function hashOf(file: string): string {
  const hash = createHash("sha256");
  let held = "";
  for (const chunk of chunksOfFile(file)) {
    const text = held + chunk.toString("latin1");
    held = text.endsWith("\r") ? "\r" : "";
    hash.update(text.slice(0, text.length - held.length).replaceAll("\r\n", "\n"), "latin1");
  }
  return hash.update(held).digest("hex");
}
