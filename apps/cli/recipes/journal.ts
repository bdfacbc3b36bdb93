// The record of a write under way. It holds each file's old text, so that a write which is cut short can be undone.

import {
  closeSync,
  constants,
  fstatSync,
  fsyncSync,
  openSync,
  readFileSync,
  type Stats,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

/** The core knows this name too, and calls no recipe valid that holds it. */
export const JOURNAL = ".recipe-check-journal";

const VERSION = 1;
/** Where a system keeps no time of birth, it gives that of the last change. */
const BIRTH_SLACK_MS = 5000;

export interface Change {
  /** From the recipe's root, with `/` and without links. */
  path: string;
  /** Null for a new file. */
  original: string | null;
  content: string;
  /** Of `content`, for a copy of a file that may not be text. */
  encoding?: "base64";
  /** Of a new file, if not the default. */
  mode?: number;
}

export interface Write {
  changes: Change[];
  /** Those to be made, each after its parent. */
  folders: string[];
}

/** Its `Write` is empty if the journal itself is unfinished, as no file has been touched then. */
export interface Journal extends Write {
  /** The id of the process. */
  writer?: number;
  writtenAt: number;
}

/** No copy, archive or checkout keeps both this and the time of birth, so a stranger's journal is never acted on. */
function identityOf({ ino, uid, mode }: Stats): string {
  return `${ino}:${uid}:${mode}`;
}

/** Fails if there is one, so that two writes never mix. A line says whose it is, and a second holds the write. */
export function writeJournal(root: string, write: Write): void {
  const descriptor = openSync(join(root, JOURNAL), "wx", 0o600);
  try {
    const stats = fstatSync(descriptor);
    const head = { version: VERSION, identity: identityOf(stats), bornAt: stats.birthtimeMs, writer: process.pid };
    writeFileSync(descriptor, `${JSON.stringify(head)}\n${JSON.stringify(write)}\n`);
    fsyncSync(descriptor);
  } catch (error) {
    removeJournal(root);
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

export function removeJournal(root: string): void {
  unlinkSync(join(root, JOURNAL));
}

/** The journal that was written in this very folder, if there is one. Any other is left for the check to report. */
export function readJournal(root: string): Journal | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(join(root, JOURNAL), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    const untouched = { changes: [], folders: [], writtenAt: stats.mtimeMs };
    if (stats.size === 0) return untouched;
    const [head = "", body = "", end] = readFileSync(descriptor, "utf8").split("\n", 3);
    const { version, identity, bornAt, writer } = JSON.parse(head);
    const isOurs = identity === identityOf(stats) && Math.abs(stats.birthtimeMs - bornAt) < BIRTH_SLACK_MS;
    if (version !== VERSION || !isOurs) return undefined;
    const { changes, folders }: Write = end === undefined ? untouched : JSON.parse(body);
    return { changes, folders, writer, writtenAt: stats.mtimeMs };
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
