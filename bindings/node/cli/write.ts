import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { UsageError } from "../../shared/core.js";
import type { Rewritten } from "../../shared/types.js";
import { displayPath, type Recipe } from "./recipe.js";

interface Change {
  name: string;
  /** The real path, so that a link to the file stays a link. */
  target: string;
  original: string;
  content: string;
}

/**
 * Writes the files of a rewrite that the recipe's last operation gave: all of them, or none. Every new text is on
 * disk beside its file before the first takes its place.
 */
export function writeRewritten(recipe: Recipe, { files }: Pick<Rewritten, "files">): void {
  if (recipe.directory === undefined) throw new UsageError("a snapshot cannot be changed; --diff shows the changes");
  const root = realpathSync(recipe.directory);
  const changes = files.map(({ path, content }): Change => {
    const name = displayPath(recipe, path);
    const target = realpathSync(join(root, path));
    const original = recipe.text(path);
    if (original === undefined || !target.startsWith(join(root, sep))) throw refusal(name, "is outside the recipe");
    return { name, target, original, content };
  });
  const staged: [string, Change][] = [];
  const done: Change[] = [];
  try {
    for (const change of changes) staged.push([stage(change.target, change.content), change]);
    for (const { name, target, original } of changes) {
      const isSame = lstatSync(target).isFile() && readFileSync(target).equals(Buffer.from(original));
      if (!isSame) throw refusal(name, "changed while it was being checked");
    }
    for (const [temporary, change] of staged) {
      renameSync(temporary, change.target);
      done.push(change);
    }
  } catch (error) {
    for (const [temporary] of staged) rmSync(temporary, { force: true });
    for (const { target, original } of done) renameSync(stage(target, original), target);
    throw error;
  }
}

function refusal(name: string, reason: string): Error {
  return new Error(`"${name}" ${reason}, so nothing was written`);
}

let stagedCount = 0;

/** Writes a file's next text beside it, with the same mode and owner. */
function stage(target: string, content: string): string {
  const { mode, uid, gid } = lstatSync(target);
  const temporary = join(dirname(target), `.recipe-check-${process.pid}-${stagedCount++}.tmp`);
  const descriptor = openSync(temporary, "wx", 0o600);
  try {
    writeFileSync(descriptor, content);
    if (process.getuid?.() === 0) fchownSync(descriptor, uid, gid);
    fchmodSync(descriptor, mode);
    fsyncSync(descriptor);
  } catch (error) {
    rmSync(temporary);
    throw error;
  } finally {
    closeSync(descriptor);
  }
  return temporary;
}
