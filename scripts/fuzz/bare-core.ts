import { type Call, RequestWriter } from "../../bindings/shared/request.js";
import type { Snapshot } from "../../bindings/shared/types.js";

interface Exports {
  binary(address: number, length: number): number;
  memory: WebAssembly.Memory;
  cabi_realloc(address: number, oldSize: number, alignment: number, size: number): number;
  cabi_post_binary(returned: number): void;
}

/** The core without its component wrapper, so that any bytes can go in and its memory can be seen. */
export class BareCore {
  readonly #exports: Exports;

  constructor(module: WebAssembly.Module) {
    this.#exports = new WebAssembly.Instance(module).exports as unknown as Exports;
  }

  get memorySize(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** The reply's bytes, and how much of the arena the call used. */
  call(request: Uint8Array): { reply: Buffer; used: number } {
    const core = this.#exports;
    const address = core.cabi_realloc(0, 0, 1, request.length);
    new Uint8Array(core.memory.buffer).set(request, address);
    const returned = core.binary(address, request.length);
    const used = core.cabi_realloc(0, 0, 1, 0) - address;
    const [start, length] = new Uint32Array(core.memory.buffer, returned, 2);
    const reply = Buffer.from(new Uint8Array(core.memory.buffer, start, length));
    core.cabi_post_binary(returned);
    return { reply, used };
  }

  run(snapshot: Snapshot, call: Call): { reply: Buffer; used: number } {
    const request = new RequestWriter(call);
    request.addSnapshot(snapshot);
    return this.call(request.take());
  }
}
