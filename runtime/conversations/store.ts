// The file of a conversation. It is only ever added to, and only by a session that has read all of it.

import {
  appendFileSync,
  closeSync,
  existsSync,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  statSync,
} from "node:fs";
import { resolve } from "node:path";
import { type FileEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import { ConversationError, messageOf } from "../errors.js";
import type { Masker } from "../masker.js";
import { lineOf } from "./line.js";
import { tryLock } from "./lock.js";
import { parseSessionFile } from "./parse.js";

const OWNER_ONLY = 0o600;

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

export class Store {
  readonly path: string;
  #unlock: (() => void) | undefined;
  #holders = 0;

  private constructor(
    path: string,
    readonly manager: SessionManager,
    /** The file's size, as this session last saw it. */
    private size: number,
    /** Gives a host's manager back as it was. */
    private readonly restore?: () => void,
  ) {
    this.path = existsSync(path) ? realpathSync(path) : path;
  }

  /** Nothing is written before the first message, so a session that fails to start leaves no trace. */
  static open(file: string, cwd: string, masker: Masker): Store {
    const path = resolve(file);
    const found = existsSync(path) ? parseSessionFile(path) : { entries: [], bytes: 0, endsInNewline: true };
    const manager = SessionManager.inMemory(cwd, undefined, found.entries);
    const store = new Store(path, manager, found.bytes);
    let unwritten = found.entries.length > 0 ? [] : [manager.getHeader() as FileEntry];
    let { endsInNewline } = found;
    manager.getSessionFile = () => path;
    manager._persist = (entry) => {
      if (unwritten.length > 0 && entry.type !== "message") return void unwritten.push(entry);
      const text = [...unwritten, entry].map((each) => lineOf(each, masker)).join("");
      store.#write(() => {
        const start = endsInNewline ? "" : "\n";
        endsInNewline = false;
        store.#withFile((descriptor) => {
          fchmodSync(descriptor, OWNER_ONLY);
          appendFileSync(descriptor, start + text);
        });
        [unwritten, endsInNewline] = [[], true];
      });
    };
    return store;
  }

  /** A host's manager writes its file in its own way, but never at the same time as another session. */
  static around(manager: SessionManager): Store | undefined {
    const path = manager.getSessionFile();
    if (!path || !manager.isPersisted()) return undefined;
    const { _persist: persist } = manager;
    const found = existsSync(path) ? parseSessionFile(path) : undefined;
    const last = found?.entries.slice(1).at(-1);
    const store = new Store(path, manager, last && !manager.getEntry(last.id) ? -1 : (found?.bytes ?? 0), () => {
      manager._persist = persist;
    });
    manager._persist = (entry) => store.#write(() => persist.call(manager, entry));
    return store;
  }

  /** Keeps other sessions out until the function that it gives is called. Throws unless this one is up to date. */
  lock(): () => void {
    this.#unlock ??= this.#failingClearly(() => tryLock(this.path));
    if (!this.#unlock)
      throw new ConversationError(
        "conversation_busy",
        `Another session is at work on the conversation in ${this.path}.`,
      );
    this.#holders++;
    const release = (): void => {
      if (--this.#holders === 0) this.#releaseLock();
    };
    if (sizeOf(this.path) === this.size) return release;
    release();
    throw new ConversationError(
      "conversation_busy",
      `${this.path} has changed since this session read it. Open the conversation again.`,
    );
  }

  /** So that what has been written outlives a power cut too. */
  sync(): void {
    if (this.size > 0) this.#failingClearly(() => this.#withFile(fsyncSync));
  }

  close(): void {
    this.restore?.();
    this.#releaseLock();
  }

  #releaseLock(): void {
    this.#unlock?.();
    this.#unlock = undefined;
  }

  #write(write: () => void): void {
    const release = this.lock();
    try {
      this.#failingClearly(write);
    } finally {
      this.size = sizeOf(this.path);
      release();
    }
  }

  #withFile(use: (descriptor: number) => void): void {
    const descriptor = openSync(this.path, "a", OWNER_ONLY);
    try {
      use(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }

  #failingClearly<Result>(act: () => Result): Result {
    try {
      return act();
    } catch (error) {
      throw new ConversationError("conversation_unwritable", `${this.path} cannot be written: ${messageOf(error)}.`);
    }
  }
}
