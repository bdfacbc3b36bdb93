// Compressed files, in which a secret cannot be seen until they are unpacked.

import { gunzipSync, gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";

const MAX_UNPACKED_BYTES = 1 << 29;
const GZIP = /^1f8b08/;
const ZIP = /^504b0304/;
/** xz, bzip2, zstd, lz4, 7z and rar. */
const OTHERS = /^(fd377a585a00|425a683.314159|28b52ffd|04224d18|377abcaf271c|526172211a07)/;

/** How gzip and zip begin in Base64. */
export const ARCHIVES_IN_BASE64 = ["H4sI", "UEsDB"];

/** Binary data has such a start by chance now and then, but not with as many characters as the smallest archive. */
export function isArchiveInBase64(text: string): boolean {
  return text.length >= 24 && ARCHIVES_IN_BASE64.some((start) => text.startsWith(start));
}

/**
 * Passes each name and file of an archive through `change`. Gives the same buffer if that changed nothing, and
 * undefined for what is no archive. Throws for one that cannot be unpacked.
 */
export function changeArchive(bytes: Buffer, change: (part: Buffer) => Buffer): Buffer | undefined {
  const start = bytes.toString("hex", 0, 8);
  if (OTHERS.test(start)) throw new Error("only gzip and zip can be unpacked");
  if (GZIP.test(start)) {
    const content = gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
    const changed = change(content);
    return changed === content ? bytes : gzipSync(changed);
  }
  if (!ZIP.test(start)) return undefined;
  let size = 0;
  const filter = ({ originalSize }: { originalSize: number }): boolean => {
    size += originalSize;
    if (size > MAX_UNPACKED_BYTES) throw new Error("it unpacks to over 512 MiB");
    return true;
  };
  const files = Object.entries(unzipSync(bytes, { filter })).map((file) => file.map((part) => Buffer.from(part)));
  const changed = files.map((file) => file.map(change));
  if (changed.every((file, index) => file.every((part, at) => part === files[index]?.[at]))) return bytes;
  return Buffer.from(zipSync(Object.fromEntries(changed.map(([name, content]) => [String(name), content as Buffer]))));
}
