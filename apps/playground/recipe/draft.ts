import type { Options, RecipeFile } from "../../../bindings/shared/types.js";

export interface HeldFile extends RecipeFile {
  /** The key of its bytes, while it is as it came from a folder. Its `content` is then filled in only when needed. */
  original?: number;
}

export type Originals = ReadonlyMap<number, Uint8Array<ArrayBuffer>>;

/** A recipe as the page holds it. */
export interface Draft {
  snapshot: { files: readonly HeldFile[] };
  options: Pick<Options, "edition" | "profile">;
  /** The bytes of an opened folder. */
  originals?: Originals;
  /** The folders that had more names than a link could hold. */
  leftOut?: readonly string[];
}

/** As hosts decode: each stray byte becomes U+FFFD. */
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const strictDecoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });
/** For a file that no check reads, and that is only looked at or shared. */
const MAX_TEXT_BYTES = 1 << 20;

export function bytesOf({ original }: HeldFile, { originals }: Draft): Uint8Array<ArrayBuffer> | undefined {
  return original === undefined ? undefined : originals?.get(original);
}

/** Its text was left out of a link, or not copied from a folder. */
export function isOnlyName({ content, original, unreadable }: HeldFile): boolean {
  return content == null && original === undefined && unreadable == null;
}

export function textOf(file: HeldFile, draft: Draft): string | undefined {
  const bytes = bytesOf(file, draft);
  return file.content ?? (bytes && decoder.decode(bytes));
}

/** The file with its text, or with the reason why it is not worth having as text. */
export function asText(file: HeldFile, draft: Draft): HeldFile {
  const bytes = bytesOf(file, draft);
  if (file.content != null || !bytes) return file;
  if (bytes.length > MAX_TEXT_BYTES) return { path: file.path, unreadable: "size" };
  const content = exactText(bytes);
  return content === undefined ? { path: file.path, unreadable: "encoding" } : { ...file, content };
}

/** Whether writing the file's text back would not give the bytes that it came with. */
export function isLossy(file: HeldFile, draft: Draft): boolean {
  const bytes = file.content?.includes("\ufffd") && bytesOf(file, draft);
  return bytes ? exactText(bytes) === undefined : false;
}

function exactText(bytes: Uint8Array): string | undefined {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return undefined;
  }
}

export function haveSameFiles(a: Draft, b: Draft): boolean {
  const others = new Map(b.snapshot.files.map((file) => [file.path, file]));
  return (
    others.size === a.snapshot.files.length &&
    a.snapshot.files.every((file) => {
      const other = others.get(file.path);
      return other !== undefined && textOf(file, a) === textOf(other, b);
    })
  );
}
