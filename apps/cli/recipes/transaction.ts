// Writes that change all their files or none, whenever they are cut short.

import {
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { SKIPPED_FOLDERS } from "../../shared/folders.js";
import { printNote } from "../terminal/notes.js";
import { pause } from "../terminal/output.js";
import { type Change, JOURNAL, type Journal, readJournal, removeJournal, type Write, writeJournal } from "./journal.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A process id is used again in time, so a writer that seems alive is waited for only so long. */
const LONGEST_WRITE_MS = 30_000;

const { O_CREAT, O_EXCL, O_NOFOLLOW, O_NONBLOCK, O_WRONLY } = constants;

/** `root` is a real path. A signal takes effect once the write is over. */
export async function writeTogether(root: string, write: Write): Promise<void> {
  let held: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => {
    held = signal;
  };
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    carryOut(root, write);
  } finally {
    // Signals arrive between two turns of the event loop.
    await nextTurn();
    await nextTurn();
    for (const signal of SIGNALS) process.off(signal, hold);
    if (held) process.kill(process.pid, held);
  }
}

function carryOut(root: string, write: Write): void {
  writeJournal(root, write);
  try {
    for (const folder of write.folders) mkdirSync(join(root, folder));
    for (const { path, original, content, encoding, mode } of write.changes)
      put(join(root, path), Buffer.from(content, encoding), original === null, mode);
    removeJournal(root);
  } catch (error) {
    undo(root, write);
    throw error;
  }
}

/** In place, so that the file keeps its owner, group, mode, attributes and hard links. */
function put(file: string, bytes: Buffer, isNew = false, mode?: number): void {
  const descriptor = openSync(file, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | (isNew ? O_CREAT | O_EXCL : 0), mode);
  try {
    writeFileSync(descriptor, bytes);
    ftruncateSync(descriptor, bytes.length);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Waits for a write that is under way in a folder, or undoes one that was cut short. Every command calls this before it
 * reads a folder, so that none takes half a write for the recipe.
 */
export function recover(directory: string): void {
  if (!existsSync(join(directory, JOURNAL))) return;
  const root = realpathSync(directory);
  const journal = readJournal(root);
  if (!journal) return;
  for (; isUnderWay(journal); pause()) if (!existsSync(join(root, JOURNAL))) return;
  undo(root, journal);
  printNote(`undid a write to "${directory}" that had been cut short`);
}

function isUnderWay({ writer, writtenAt }: Journal): boolean {
  if (!writer || writer === process.pid || Math.abs(Date.now() - writtenAt) > LONGEST_WRITE_MS) return false;
  try {
    return process.kill(writer, 0);
  } catch {
    return false;
  }
}

/** It can be cut short and done again. */
function undo(root: string, { changes, folders }: Write): void {
  const touched = changes.filter((change) => needsUndoing(root, change));
  for (const { path, original } of touched) {
    if (original === null) rmSync(join(root, path));
    else put(join(root, path), Buffer.from(original));
  }
  for (const folder of folders.toReversed()) {
    const place = join(root, folder);
    if (isOwnPath(root, folder) && existsSync(place) && readdirSync(place).length === 0) rmdirSync(place);
  }
  rmSync(join(root, JOURNAL), { force: true });
}

/** Throws unless the file is as some moment of the write, or of its undoing, would have left it. */
function needsUndoing(root: string, { path, original, content, encoding }: Change): boolean {
  if (isOwnPath(root, path)) {
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    if (!stats && original === null) return false;
    const [before, after] = [Buffer.from(original ?? ""), Buffer.from(content, encoding)];
    const now = stats?.isFile() ? readFileSync(join(root, path)) : undefined;
    if (now && isBetween(now, before, after)) return original === null || !now.equals(before);
  }
  throw new Error(
    `a write was cut short, and cannot be undone because "${path}" has changed since; ` +
      `restore the recipe's files, whose old text is in "${join(root, JOURNAL)}", then delete that file`,
  );
}

function isBetween(now: Buffer, before: Buffer, after: Buffer): boolean {
  const isLongEnough = now.length >= Math.min(before.length, after.length);
  return isLongEnough && now.every((byte, at) => byte === before[at] || byte === after[at]);
}

/** Whether a path stays inside the root, with no link on its way, and out of dependencies and of git's own files. */
export function isOwnPath(root: string, path: string): boolean {
  const foreign = ["", ".", "..", ...SKIPPED_FOLDERS];
  if (path.split(/[\\/]/).some((name) => foreign.includes(name.toLowerCase()))) return false;
  let place = join(root, path);
  while (!lstatSync(place, { throwIfNoEntry: false })) place = dirname(place);
  return existsSync(place) && realpathSync(place) === place;
}
