import { instantiate } from "../../build/glue/core.js";
import { UsageError } from "./errors.js";
import { type Call, RequestWriter } from "./request.js";
import type { Snapshot } from "./types.js";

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

/** Wasm memory never shrinks, so an instance is dropped after an operation that `isLarge`. */
type Reply<Result> = { wants: Wants } | (({ ok: Result } | { refused: string }) & { isLarge?: true });

/** Runs an operation on a recipe, wherever that recipe is. */
export type Run = <Result>(call: Call) => Result;

/** The component, kept usable across traps and large calls. */
export class Core {
  readonly #module: WebAssembly.Module;
  #instance: { binary(request: Uint8Array): string } | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Runs one operation. For a directory it yields what the core wants, which the caller then adds to the request. */
  *steps<Result>(request: RequestWriter): Generator<Wants, Result, void> {
    const instance = this.#instance ?? instantiate(() => this.#module, {});
    // Unset while the operation runs: an instance that throws must not be used again.
    this.#instance = undefined;
    for (;;) {
      const reply: Reply<Result> = JSON.parse(instance.binary(request.take()));
      if ("wants" in reply) {
        yield reply.wants;
        continue;
      }
      if (!reply.isLarge) this.#instance = instance;
      if ("refused" in reply) throw new UsageError(reply.refused);
      return reply.ok;
    }
  }

  /** The same, for a caller that need not wait for its files. */
  perform<Result>(request: RequestWriter, supply?: (wants: Wants) => void): Result {
    for (const steps = this.steps<Result>(request); ; ) {
      const step = steps.next();
      if (step.done) return step.value;
      supply?.(step.value);
    }
  }

  /** Bytes are taken for a snapshot written as JSON. Operations that need no recipe take `NO_FILES`. */
  on(snapshot: Snapshot | Uint8Array): Run {
    return <Result>(call: Call): Result => {
      const request = new RequestWriter(call);
      try {
        request.addSnapshot(snapshot);
        return this.perform(request);
      } finally {
        request.release();
      }
    };
  }
}

export const NO_FILES: Snapshot = { files: [] };
