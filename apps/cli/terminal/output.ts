import { fstatSync, writeSync } from "node:fs";
import { LOG_COMMAND } from "../../shared/text.js";
import { COLOURED, type Colours, PLAIN } from "./colours.js";

/**
 * Standard output or error. Files and pipes are written directly: that is synchronous, so nothing is cut short or
 * piles up in memory, and it spares a run the start-up of Node's streams.
 */
export class Output {
  /** The reader has gone, as `head` does. Later text is dropped. */
  isClosed = false;
  readonly #descriptor: 1 | 2;
  #isTerminal: boolean | undefined;

  constructor(descriptor: 1 | 2) {
    this.#descriptor = descriptor;
  }

  get isTerminal(): boolean {
    this.#isTerminal ??= fstatSync(this.#descriptor).isCharacterDevice() && this.#stream.isTTY === true;
    return this.#isTerminal;
  }

  get colours(): Colours {
    return this.isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb" ? COLOURED : PLAIN;
  }

  /** The terminal's width, if there is one. */
  get columns(): number | undefined {
    return (this.isTerminal && this.#stream.columns) || undefined;
  }

  get #stream(): NodeJS.WriteStream {
    return this.#descriptor === 1 ? process.stdout : process.stderr;
  }

  /** Writes text as it is: pass anything from a recipe through `visible` first. */
  write(text: string): void {
    if (!this.isTerminal) this.#writeAll(Buffer.from(text));
    else {
      clearStatus();
      this.#stream.write(text);
    }
  }

  line(text = ""): void {
    this.write(`${text}\n`);
  }

  /** Writes a value on one line, or indented. Characters that a terminal or a CI log would act on are escaped. */
  json(value: unknown, indent?: number): void {
    this.line(JSON.stringify(value, null, indent).replace(RAW_IN_JSON, jsonEscape).replace(LOG_COMMAND, jsonEscape));
  }

  #writeAll(bytes: Buffer): void {
    for (let written = 0; written < bytes.length && !this.isClosed; ) {
      try {
        written += writeSync(this.#descriptor, bytes, written);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === "EPIPE" || code === "ECONNRESET") this.isClosed = true;
        else if (code === "EAGAIN") pause();
        else throw error;
      }
    }
  }
}

/** `JSON.stringify` leaves these alone: C1 controls, line separators and marks that reorder text. */
const RAW_IN_JSON = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

function jsonEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Waits a moment for the other end of a pipe that does not block. */
export function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

export const stdout = new Output(1);
export const stderr = new Output(2);

let hasStatus = false;

/** Shows a short line on the terminal, if there is one, until the next output. */
export function showStatus(text: string): void {
  if (!stderr.isTerminal || process.env.TERM === "dumb") return;
  stderr.write(stderr.colours.dim(text));
  hasStatus = true;
}

export function clearStatus(): void {
  if (hasStatus) process.stderr.write("\r\x1b[K");
  hasStatus = false;
}
