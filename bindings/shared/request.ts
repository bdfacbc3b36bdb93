import { UsageError } from "./errors.js";
import type { Options, RecipeFile, Snapshot } from "./types.js";

/** docs/architecture.md says what each kind of record means. */
type RecordKind = "Q" | "O" | "R" | "S" | "T" | "N" | "L" | "U" | "P" | "D" | "F";

export interface Call {
  operation: string;
  /** The operation's own arguments. */
  input?: object;
  options?: Options;
}

const DIGITS = 10;
const HEADER_LENGTH = 1 + 2 * (DIGITS + 1);
const INITIAL_CAPACITY = 1 << 16;
/** A larger buffer is not worth keeping between calls. */
const MAX_SPARE_CAPACITY = 1 << 24;
const encoder = new TextEncoder();

// Allocating a buffer costs about as much as a small check, so one is handed from request to request.
let spare: Uint8Array | undefined;

/** A request to the core, built record by record. */
export class RequestWriter {
  #buffer = spare ?? new Uint8Array(INITIAL_CAPACITY);
  #length = 0;

  /** With a `directory`, the core will ask for that directory's files; without, the records are the whole snapshot. */
  constructor({ operation, input = {}, options = {} }: Call, directory?: string) {
    // As JSON, a Map or a promise that was not awaited is "{}", a policy that demands nothing.
    const tag = Object.prototype.toString.call(options?.policy).slice(8, -1);
    if (typeof options?.policy === "object" && !["Object", "Null", "Array"].includes(tag))
      throw new UsageError(`the policy must be a plain object, or its text as YAML or JSON, and this is a ${tag}`);
    spare = undefined;
    this.add("Q", operation, JSON.stringify(input));
    this.add(directory === undefined ? "O" : "R", directory ?? ".", JSON.stringify(options));
  }

  /** The records that were added since the last call. They are valid until the next is added. */
  take(): Uint8Array {
    const bytes = this.#buffer.subarray(0, this.#length);
    this.#length = 0;
    return bytes;
  }

  /** Ends the request's life. */
  release(): void {
    if (this.#buffer.length <= MAX_SPARE_CAPACITY) spare = this.#buffer;
  }

  add(kind: RecordKind, name: string, body: string | Uint8Array = ""): void {
    const header = this.#length;
    this.#reserve(HEADER_LENGTH);
    this.#length += HEADER_LENGTH;
    const nameLength = this.#append(name);
    const bodyLength = this.#append(body);
    this.#buffer[header] = kind.charCodeAt(0);
    this.#writeLength(header + 1, nameLength);
    this.#writeLength(header + 2 + DIGITS, bodyLength);
  }

  /** Bytes are taken for a snapshot written as JSON. */
  addSnapshot(snapshot: Snapshot | Uint8Array): void {
    if (snapshot instanceof Uint8Array) this.add("S", "", snapshot);
    else if (!isPlain(snapshot)) this.add("S", "", JSON.stringify(snapshot) ?? "null");
    else {
      for (const { path, content } of snapshot.files) this.add(content == null ? "N" : "T", path, content ?? "");
      for (const path of snapshot.directories ?? []) this.add("D", path);
    }
  }

  #reserve(extra: number): void {
    if (this.#length + extra <= this.#buffer.length) return;
    const larger = new Uint8Array(Math.max(2 * this.#buffer.length, this.#length + extra));
    larger.set(this.#buffer.subarray(0, this.#length));
    this.#buffer = larger;
  }

  #append(field: string | Uint8Array): number {
    if (field.length === 0) return 0;
    this.#reserve(field.length);
    if (typeof field !== "string") {
      this.#buffer.set(field, this.#length);
      this.#length += field.length;
      return field.length;
    }
    const { read, written } = encoder.encodeInto(field, this.#buffer.subarray(this.#length));
    this.#length += written;
    if (read === field.length) return written;
    // Most text is nearly all ASCII, so room for the worst case is made only for what did not fit.
    this.#reserve(3 * (field.length - read));
    return written + this.#append(field.slice(read));
  }

  #writeLength(start: number, length: number): void {
    for (let at = start + DIGITS - 1, rest = length; at >= start; at--, rest = Math.floor(rest / 10)) {
      this.#buffer[at] = 0x30 + (rest % 10);
    }
    this.#buffer[start + DIGITS] = 0x2c;
  }
}

/** Only paths and text. Any other snapshot goes as JSON, so that the core alone says what is wrong with one. */
function isPlain(snapshot: Snapshot): boolean {
  const directories = snapshot?.directories ?? [];
  if (!Array.isArray(snapshot?.files) || !Array.isArray(directories)) return false;
  return snapshot.files.every(isPlainFile) && directories.every((path) => typeof path === "string");
}

function isPlainFile(file: RecipeFile): boolean {
  if (typeof file?.path !== "string" || typeof (file.content ?? "") !== "string") return false;
  return file.symlink == null && file.unreadable == null;
}
