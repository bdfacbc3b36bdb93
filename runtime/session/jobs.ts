// The processes that shell commands leave running. Pi starts each shell as the leader of a new Unix session, and
// forgets it when it exits. Windows has no such sessions.

import { AsyncLocalStorage } from "node:async_hooks";
import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readdirSync, readFileSync } from "node:fs";

/** The system gives a session's number out again once it is empty, so an empty one must be forgotten soon. */
const FORGET_MS = 2000;

const watcher = new AsyncLocalStorage<unknown>();

/** False if there is no such group. */
function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

/** The process groups of a shell's Unix session. Only Linux shows those besides the shell's own, which `timeout` makes. */
function groupsOf(leader: number): number[] {
  const groups = new Set([leader]);
  for (const pid of process.platform === "linux" ? attempt(() => readdirSync("/proc")) : []) {
    if (!(Number(pid) > leader)) continue;
    const [, , group, session] = attempt(() => fieldsOf(readFileSync(`/proc/${pid}/stat`, "latin1")));
    if (Number(session) === leader) groups.add(Number(group));
  }
  return [...groups].filter((group) => signalGroup(group, 0));
}

/** The fields after the program's name: its state, parent, group, session and more. */
function fieldsOf(stat: string): string[] {
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** A process may end while it is read. */
function attempt(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}

export class Jobs {
  readonly #leaders = new Set<number>();
  #timer: NodeJS.Timeout | undefined;

  /** Notes what the shell that `command` starts leaves behind. */
  async watch<Result>(command: () => Promise<Result>): Promise<Result> {
    if (process.platform === "win32") return command();
    let shell: ChildProcess | undefined;
    const onSpawn = (message: unknown): void => {
      if (watcher.getStore() === onSpawn) shell ??= (message as { process: ChildProcess }).process;
    };
    subscribe("child_process", onSpawn);
    try {
      return await watcher.run(onSpawn, command);
    } finally {
      unsubscribe("child_process", onSpawn);
      if (shell?.pid && groupsOf(shell.pid).length > 0) {
        this.#leaders.add(shell.pid);
        this.#timer ??= setInterval(() => this.#forgetEmpty(), FORGET_MS).unref();
      }
    }
  }

  kill(): void {
    for (const leader of this.#leaders) for (const group of groupsOf(leader)) signalGroup(group, "SIGKILL");
    this.#leaders.clear();
    this.#forgetEmpty();
  }

  #forgetEmpty(): void {
    for (const leader of this.#leaders) if (groupsOf(leader).length === 0) this.#leaders.delete(leader);
    if (this.#leaders.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
