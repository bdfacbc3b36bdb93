import { isUtf8 } from "node:buffer";
import { closeSync, constants, fstatSync, openSync, readdirSync, readFileSync, readlinkSync, readSync } from "node:fs";
import type { Run, Wants } from "../shared/core.js";
import { type Call, RequestWriter } from "../shared/request.js";
import type { RecipeFile, Snapshot, Unreadable } from "../shared/types.js";
import { core } from "./core.js";
import { pathOf } from "./paths.js";

// The listing said "file". If that has changed since, neither follow a link nor wait on a pipe.
const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Most files fit, and then take one system call where `readFileSync` makes three. */
const scratch = Buffer.allocUnsafeSlow(1 << 16);

const NO_OVERLAY: ReadonlyMap<string, string> = new Map();

type Found = Omit<RecipeFile, "content"> & { bytes?: Buffer };

/**
 * A recipe on disk. The core says which folders and files it wants, and follows links itself by asking for
 * their targets' real paths, so nothing outside the root is ever opened.
 */
export class RecipeDirectory {
  readonly #root: string;
  readonly #overlay: ReadonlyMap<string, string>;
  readonly #keepsText: boolean;
  readonly #files = new Map<string, Found>();
  readonly #folders = new Set<string>();

  /** The overlay holds text, by path from the root, that stands in for what is on disk. */
  constructor(root: string, overlay: ReadonlyMap<string, string> = NO_OVERLAY, keepsText = true) {
    this.#root = root;
    this.#keepsText = keepsText;
    this.#overlay = overlay;
  }

  /** Each call reads the disk anew. */
  readonly run: Run = <Result>(call: Call): Result => {
    this.#files.clear();
    this.#folders.clear();
    const request = new RequestWriter(call, this.#root);
    try {
      for (const [path, text] of this.#overlay) request.add("T", path, text);
      this.#list("", request);
      return core().perform(request, (wants) => this.#supply(wants, request));
    } finally {
      request.release();
    }
  };

  /** A file's text as the last call saw it, if that call read it. */
  text(path: string): string | undefined {
    return this.#overlay.get(path) ?? this.#files.get(path)?.bytes?.toString();
  }

  /** Everything that the last call saw on disk, sorted. */
  snapshot(): Snapshot {
    const files = [...this.#files.values()]
      .sort((a, b) => (a.path < b.path ? -1 : 1))
      .map(({ path, bytes, ...rest }) => ({ path, content: bytes?.toString() ?? null, ...rest }));
    return { files, directories: [...this.#folders].sort() };
  }

  #supply({ folders, files, fileLimit, budget }: Wants, request: RequestWriter): void {
    for (const path of folders) this.#list(path, request);
    let left = budget;
    for (const path of files) {
      if (left < 0) break;
      const read = readFile(`${this.#root}/${path}`, fileLimit);
      if (typeof read === "string") this.#record({ path, unreadable: read }, request);
      else {
        request.add("T", path, read);
        if (this.#keepsText) this.#files.set(path, { path, bytes: Buffer.from(read) });
        left -= read.length;
      }
    }
  }

  #list(folder: string, request: RequestWriter): void {
    request.add("D", folder);
    // A folder that only the overlay implies has nothing on disk.
    if (folder !== "" && !this.#folders.has(folder)) return;
    for (const entry of readdirSync(folder === "" ? this.#root : `${this.#root}/${folder}`, { withFileTypes: true })) {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      // A name that is not UTF-8 cannot be opened again from its decoded form.
      if (entry.name.includes("\ufffd")) this.#record({ path, unreadable: "encoding" }, request);
      else if (entry.isDirectory()) {
        this.#folders.add(path);
        request.add("F", path);
      } else if (entry.isFile()) this.#record({ path }, request);
      else if (entry.isSymbolicLink()) this.#record({ path, symlink: readlinkSync(`${this.#root}/${path}`) }, request);
      else this.#record({ path, unreadable: "special" }, request);
    }
  }

  #record(file: Found, request: RequestWriter): void {
    if (this.#keepsText) this.#files.set(file.path, file);
    if (file.symlink != null) request.add("L", file.path, file.symlink);
    else if (file.unreadable) request.add("U", file.path, file.unreadable);
    else request.add("P", file.path);
  }
}

/** For a caller that wants only the answer: files go from one buffer to the core, and no copy of them is kept. */
export function runOn(root: string): Run {
  return new RecipeDirectory(root, NO_OVERLAY, false).run;
}

/** A snapshot of a directory, with the text of each file that a check may read. */
export function loadRecipeDir(directory: string | URL, { everything = false } = {}): Snapshot {
  const recipe = new RecipeDirectory(pathOf(directory));
  recipe.run({ operation: "load", input: { everything } });
  return recipe.snapshot();
}

/** The bytes are valid until the next file is read. */
function readFile(path: string, limit: number): Buffer | Unreadable {
  let descriptor: number;
  try {
    descriptor = openSync(path, READ_FLAGS);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EACCES" || code === "EPERM") return "permission";
    throw error;
  }
  try {
    const length = readSync(descriptor, scratch, 0, scratch.length, 0);
    if (length === scratch.length && fstatSync(descriptor).size > limit) return "size";
    const bytes = length < scratch.length ? scratch.subarray(0, length) : readFileSync(descriptor);
    // As hosts decode it: each stray byte becomes U+FFFD.
    return isUtf8(bytes) ? bytes : Buffer.from(bytes.toString());
  } finally {
    closeSync(descriptor);
  }
}
