// A recipe in a URL's fragment, which browsers send to no server.

import type { Draft } from "./draft.js";
import { escapesOnWindows } from "./files.js";
import { damaged, deserialize, serialize } from "./format.js";

const PREFIX = "#recipe=";
/** A short link can unpack to a thousand times its length. */
const MAX_UNPACKED_BYTES = 2 << 20;
const MAX_FILES = 2000;
const MAX_DEPTH = 32;
const TOO_LARGE = `it holds more than ${MAX_UNPACKED_BYTES >> 20} MiB, ${MAX_FILES} files or ${MAX_DEPTH} levels of folders`;

export function holdsRecipe(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** Throws for a recipe that `fromFragment` would refuse. */
export async function toFragment(draft: Draft): Promise<string> {
  const text = new Blob([serialize(draft)]);
  if (text.size > MAX_UNPACKED_BYTES) throw new Error(TOO_LARGE);
  refusePaths(draft);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<Draft> {
  const text = await unpack(fragment.slice(PREFIX.length)).catch(() => Promise.reject(damaged()));
  if (text === undefined) throw new Error(TOO_LARGE);
  const draft = deserialize(text);
  refusePaths(draft);
  return draft;
}

/** Throws if no link may hold these paths, whatever their text. */
export function refusePaths({ snapshot: { files } }: Draft): void {
  const isTooDeep = files.some(({ path }) => path.split("/").length > MAX_DEPTH + 1);
  if (files.length > MAX_FILES || isTooDeep) throw new Error(TOO_LARGE);
  if (files.some(({ path }) => escapesOnWindows(path))) throw new Error("a file’s name leads out of the recipe");
}

/** Undefined as soon as the text passes the bound. */
async function unpack(base64url: string): Promise<string | undefined> {
  const packed = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (char) =>
    char.charCodeAt(0),
  );
  const reader = inSlices(packed).pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MAX_UNPACKED_BYTES) return undefined;
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}

/** The decompressor unpacks each chunk whole before anyone can count it, so chunks must be small. */
function inSlices(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  const SLICE = 1024;
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(at, at + SLICE));
      at += SLICE;
    },
  });
}
