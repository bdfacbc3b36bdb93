import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, sep } from "node:path";
import { pathWithin } from "../../../bindings/node/paths.js";
import { UsageError } from "../../../bindings/shared/errors.js";
import type { Rewritten } from "../../../bindings/shared/types.js";
import { type Change, JOURNAL, type Write } from "./journal.js";
import { displayPath, type Recipe } from "./recipe.js";
import { isOwnPath, writeTogether } from "./transaction.js";

/** Writes the files of a rewrite that the recipe's last operation gave: all of them, or none. */
export async function writeRewritten(recipe: Recipe, { files }: Pick<Rewritten, "files">): Promise<void> {
  if (recipe.directory === undefined) throw new UsageError("a snapshot cannot be changed; --diff shows the changes");
  if (files.length === 0) return;
  const root = realpathSync(recipe.directory);
  if (root.split(sep).includes("node_modules")) throw refusal(recipe.directory, "is an installed package");
  const changes = files.map(({ path: given, content }): Change => {
    const name = displayPath(recipe, given);
    const target = realpathSync(join(root, given));
    const path = pathWithin(root, target);
    const original = recipe.text(given);
    if (original === undefined || !path || !isOwnPath(root, path)) throw refusal(name, "is outside the recipe");
    const isSame = lstatSync(target).isFile() && readFileSync(target).equals(Buffer.from(original));
    if (!isSame) throw refusal(name, "changed while it was being checked");
    if (isReadOnly(target)) throw refusal(name, "is read-only");
    return { path, original, content };
  });
  await writeInto(recipe.directory, { changes, folders: [] });
}

export function writeInto(directory: string, write: Write): Promise<void> {
  if (existsSync(join(directory, JOURNAL))) {
    throw refusal(displayPath({ directory }, JOURNAL), "shows that another write has not finished");
  }
  return writeTogether(realpathSync(directory), write);
}

/** Writes one file anew. If that fails, the old one stays whole. */
export function replaceFile(file: string, text: string): void {
  const old = lstatSync(file, { throwIfNoEntry: false });
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, text, { flag: "wx", flush: true, mode: old?.mode });
    if (old) {
      chownSync(temporary, process.getuid?.() === 0 ? old.uid : -1, old.gid);
      chmodSync(temporary, old.mode);
    }
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export function refusal(name: string, reason: string): Error {
  return new Error(`"${name}" ${reason}, so nothing was written`);
}

/** The superuser may write anything, so the mode counts too. */
export function isReadOnly(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return (lstatSync(file).mode & 0o222) === 0;
  } catch {
    return true;
  }
}
