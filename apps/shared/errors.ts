import { getSystemErrorMap } from "node:util";

/** Node reserves some 10 GB of addresses for each WebAssembly memory, however little of it is used. */
const NO_ADDRESS_SPACE =
  "Node could not reserve address space for WebAssembly, as happens under a limit such as ulimit -v; " +
  "set NODE_OPTIONS=--disable-wasm-trap-handler (Node 20.15 or later), or lift the limit";

/** Why something could not be done, in one line. The text is not yet safe for a terminal. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof RangeError && /WebAssembly.*(out of memory|allocate)/i.test(error.message))
    return NO_ADDRESS_SPACE;
  const { errno, path } = error as NodeJS.ErrnoException;
  const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (reason) return path === undefined ? reason : `"${path}": ${reason}`;
  return error instanceof WebAssembly.RuntimeError ? `the checker failed: ${error.message}` : error.message;
}
