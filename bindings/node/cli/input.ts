import { readSync } from "node:fs";
import { pause } from "./output.js";

const CHUNK_BYTES = 1 << 16;

export function readStandardInput(): Buffer {
  return Buffer.concat([...chunks(0)]);
}

/** Reads only when asked for more, so a slow consumer holds the writer back. */
export function* chunks(descriptor: number): Generator<Buffer> {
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
