import { readFileSync } from "node:fs";
import { Core } from "../shared/core.js";

let loaded: Core | undefined;

/** Compiled on first use, so that importing the package costs nothing. */
export function core(): Core {
  loaded ??= new Core(new WebAssembly.Module(readFileSync(new URL("./core.wasm", import.meta.url))));
  return loaded;
}
