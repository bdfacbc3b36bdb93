// A recipe in a URL's fragment, which browsers send to no server.

import { type Draft, type HeldFile, isOnlyName } from "./draft.js";
import { escapesOnWindows, foldersOf } from "./files.js";
import { deserialize, fromBase64url, serialize, toBase64url } from "./format.js";

const PREFIX = "#recipe=";
/** A short link can unpack to a thousand times its length. */
const MAX_UNPACKED_BYTES = 2 << 20;
const MAX_FILES = 2000;
const MAX_DEPTH = 32;
const TOO_LARGE = `its text is more than the ${MAX_UNPACKED_BYTES >> 20} MiB that a link can hold`;
const CUT_SHORT =
  "it is damaged, or has lost its end. Chat and mail programs may cut a long link, so ask for it in a file";

/** Also when a mail or chat program has spoilt it, so that the page can say so. */
export function holdsRecipe(fragment: string): boolean {
  return fragment.startsWith(PREFIX.slice(0, -1));
}

/** Leaves out the largest folders that are nothing but names, such as a `venv`, until the rest fits in a link. */
export function withinLimits(draft: Draft): Draft {
  const { files } = draft.snapshot;
  const withText = new Set(files.flatMap((file) => (isOnlyName(file) ? [] : foldersOf(file.path))));
  const groups = new Map<string, HeldFile[]>();
  for (const file of files.filter(isOnlyName)) {
    const folders = foldersOf(file.path);
    const folder = folders.find((one) => !withText.has(one)) ?? folders.at(-1);
    if (folder && !groups.get(folder)?.push(file)) groups.set(folder, [file]);
  }
  const kept = new Set(files);
  const leftOut = new Set(draft.leftOut);
  for (const [folder, names] of [...groups].sort(([, a], [, b]) => b.length - a.length)) {
    if (kept.size <= MAX_FILES && !names.some(isTooDeep)) continue;
    for (const file of names) kept.delete(file);
    leftOut.add(folder);
  }
  return { ...draft, snapshot: { files: [...kept] }, leftOut: [...leftOut] };
}

function isTooDeep({ path }: HeldFile): boolean {
  return path.split("/").length > MAX_DEPTH + 1;
}

/** Throws for a recipe that `fromFragment` would refuse. */
export async function toFragment(draft: Draft): Promise<string> {
  const text = new Blob([serialize(draft, { withBytes: true })]);
  if (text.size > MAX_UNPACKED_BYTES) throw new Error(TOO_LARGE);
  refusePaths(draft);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return PREFIX + toBase64url(new Uint8Array(packed));
}

export async function fromFragment(fragment: string): Promise<Draft> {
  // Mail and chat programs escape some of its characters, and take in the punctuation that follows it.
  const unescaped = fragment.replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  const packed = unescaped.slice(PREFIX.length).replace(/[^\w-]/g, "");
  const text = await unpack(packed).catch(() => Promise.reject(new Error(CUT_SHORT)));
  if (text === undefined) throw new Error(TOO_LARGE);
  const draft = deserialize(text);
  refusePaths(draft);
  return draft;
}

/** Throws if no link may hold these paths, whatever their text. */
function refusePaths({ snapshot: { files } }: Draft): void {
  if (files.length > MAX_FILES) throw new Error(`it has ${files.length} files, and a link can hold ${MAX_FILES}`);
  if (files.some(isTooDeep))
    throw new Error(`it has more than the ${MAX_DEPTH} levels of folders that a link can hold`);
  if (files.some(({ path }) => escapesOnWindows(path))) throw new Error("a file’s name leads out of the recipe");
}

/** Undefined as soon as the text passes the bound. */
async function unpack(base64url: string): Promise<string | undefined> {
  const reader = inSlices(fromBase64url(base64url)).pipeThrough(new DecompressionStream("deflate")).getReader();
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
