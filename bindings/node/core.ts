import { readFileSync } from "node:fs";
import { Core } from "../shared/core.js";

let loaded: Core | undefined;

/** For a program that has compiled `core.wasm` in the background. */
export function useCompiledCore(module: WebAssembly.Module): void {
  loaded = new Core(module);
}

/** Compiled on first use, so that importing the package costs nothing. */
export function core(): Core {
  loaded ??= new Core(new WebAssembly.Module(readFileSync(new URL("./core.wasm", import.meta.url))));
  return loaded;
}
