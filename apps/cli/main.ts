// The start of the command. It is small, so that the core compiles on another thread while Node reads the rest.

import { readFileSync } from "node:fs";
import nodeModule from "node:module";
import { isSubcommand } from "./subcommand-names.js";

async function compileCore(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(readFileSync(new URL("./core.wasm", import.meta.url)));
}

const args = process.argv.slice(2);
const compiling = compileCore();
// Node 20 has no such cache.
(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();
(isSubcommand(args[0]) ? import("./subcommands.js") : import("./check.js")).then(({ main }) => main(args, compiling));
