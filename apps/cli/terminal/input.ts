import { openSync, readSync, statSync } from "node:fs";
import { UsageError } from "../../../bindings/shared/errors.js";
import { pause } from "./output.js";

const CHUNK_BYTES = 1 << 16;

/** Opens a file that the user named, for the rest of the run. `-` is standard input. */
export function openInput(file: string): number {
  if (file === "-") return 0;
  if (statSync(file).isDirectory()) throw new UsageError(`"${file}" is a folder, not a file`);
  return openSync(file, "r");
}

export function readAll(descriptor: number): Buffer {
  return Buffer.concat([...chunks(descriptor)]);
}

/** Reads only when asked for more, so a slow consumer holds the writer back. */
function* chunks(descriptor: number): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let length = readSome(descriptor, buffer); length > 0; length = readSome(descriptor, buffer)) {
    yield Buffer.from(buffer.subarray(0, length));
  }
}

function readSome(descriptor: number, buffer: Buffer): number {
  for (;;) {
    try {
      return readSync(descriptor, buffer);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      pause();
    }
  }
}

/** The lines of a file or pipe, without their LF. One that is longer than the limit is dropped, and comes as null. */
export function* lines(descriptor: number, limit: number): Generator<Buffer | null> {
  let parts: Buffer[] = [];
  let length = 0;
  for (const chunk of chunks(descriptor)) {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(0x0a, start);
      const part = chunk.subarray(start, end < 0 ? chunk.length : end);
      length += part.length;
      if (length > limit) parts = [];
      else parts.push(part);
      if (end < 0) break;
      yield length > limit ? null : Buffer.concat(parts);
      [parts, length, start] = [[], 0, end + 1];
    }
  }
  if (length > 0) yield length > limit ? null : Buffer.concat(parts);
}
