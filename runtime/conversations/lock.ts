// One writer at a time. Each contender leaves a mark of its own and then looks for others', so no two can both see none,
// and the mark of a killed process can be removed without a race. Libraries that go by time alone would make a restart wait.

import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

const BEAT_MS = 5000;
/** For a holder on another machine, or one whose process id has been used again. */
const STALE_MS = 30_000;
const ATTEMPTS = 5;

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

function isAlive(folder: string, mark: string, host: string): boolean {
  const beat = statSync(join(folder, mark), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - beat > STALE_MS) return false;
  const [itsHost, pid] = mark.split("@");
  if (itsHost !== host) return true;
  // In a container, a restarted process has the id of the one that was killed.
  if (Number(pid) === process.pid) return beat > Date.now() - process.uptime() * 1000;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function attempt(folder: string): (() => void) | undefined {
  const host = encodeURIComponent(hostname());
  const own = `${host}@${process.pid}@${randomUUID()}`;
  const path = join(folder, own);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(path, "");
  } catch (error) {
    // The last holder has just removed the folder.
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
  const quietly = (act: () => void): void => {
    try {
      act();
    } catch {
      // Another's mark is in the folder, or ours was taken for stale. Each write checks the file's size as well.
    }
  };
  const beat = setInterval(quietly, BEAT_MS, () => utimesSync(path, new Date(), new Date())).unref();
  const release = (): void => {
    clearInterval(beat);
    quietly(() => rmSync(path));
    quietly(() => rmdirSync(folder));
  };
  for (const mark of readdirSync(folder).filter((name) => name !== own)) {
    if (isAlive(folder, mark, host)) return void release();
    rmSync(join(folder, mark), { force: true });
  }
  return release;
}

/** Gives what releases the lock, or nothing if another has it. */
export function tryLock(file: string): (() => void) | undefined {
  for (let left = ATTEMPTS; ; left--) {
    const release = attempt(`${file}.lock`);
    if (release || left === 1) return release;
    // Two that come at once both step back, so each waits a random time. It blocks, as Pi's writes are synchronous.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 10);
  }
}
