import { instantiate } from "../../build/glue/core.js";
import { type Call, RequestWriter } from "./request.js";
import type { Snapshot } from "./types.js";

/** The caller is at fault: a malformed snapshot, or a bad option or argument. */
export class UsageError extends TypeError {
  override name = "UsageError";
}

/** For a call that takes its own keys out of the options, before the core can judge them. */
export function optionsOf<Given extends object>(given: Given | undefined): Partial<Given> {
  if (given === undefined) return {};
  if (typeof given === "object" && given !== null && !Array.isArray(given)) return given;
  throw new UsageError("the options must be an object");
}

/** What the core still needs of a directory. */
export interface Wants {
  folders: string[];
  files: string[];
  /** A larger file is not read, but reported. */
  fileLimit: number;
  /** Once more bytes than this have been read, the other files may wait. */
  budget: number;
}

type Reply<Result> = { ok: Result } | { wants: Wants };

/** Runs an operation on a recipe, wherever that recipe is. */
export type Run = <Result>(call: Call) => Result;

/** Wasm memory never shrinks, so an instance that has served a call of this size is dropped. */
const LARGE_CALL_BYTES = 1 << 22;

/** The component, kept usable across traps and large calls. */
export class Core {
  readonly #module: WebAssembly.Module;
  #instance: { binary(request: Uint8Array): string } | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  send<Result>(request: RequestWriter): Reply<Result> {
    const instance = this.#instance ?? instantiate(() => this.#module, {});
    // Unset while the call runs: an instance that throws must not be used again.
    this.#instance = undefined;
    const bytes = request.bytes;
    const text = instance.binary(bytes);
    if (bytes.length + text.length < LARGE_CALL_BYTES) this.#instance = instance;
    const reply: Reply<Result> | { refused: string } = JSON.parse(text);
    if ("refused" in reply) throw new UsageError(reply.refused);
    return reply;
  }

  /** Bytes are taken for a snapshot written as JSON. Operations that need no recipe take `NO_FILES`. */
  on(snapshot: Snapshot | Uint8Array): Run {
    return <Result>(call: Call): Result => {
      const request = new RequestWriter(call);
      try {
        request.addSnapshot(snapshot);
        return (this.send(request) as { ok: Result }).ok;
      } finally {
        request.release();
      }
    };
  }
}

export const NO_FILES: Snapshot = { files: [] };
