import { closeSync, constants, openSync, readSync } from "node:fs";

const CHUNK_BYTES = 1 << 16;

/** A file's bytes, however many. It neither follows a link nor waits on a pipe. Each chunk is valid until the next. */
export function* chunksOfFile(file: string): Generator<Buffer> {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer))
      yield buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}
