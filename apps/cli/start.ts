import { useCompiledCore } from "../../bindings/node/core.js";
import { EXIT, type Flags } from "./terminal/command.js";
import { printError } from "./terminal/notes.js";

export const HELP_FLAG: Flags = { help: { type: "boolean", short: "h", help: "show this help" } };

/** Does a command's work once the core is compiled, and sets the exit code. */
export async function start(compiling: Promise<WebAssembly.Module>, work: () => Promise<number>): Promise<void> {
  try {
    useCompiledCore(await compiling);
    process.exitCode = await work();
  } catch (error) {
    printError(error);
    process.exitCode = EXIT.failed;
  }
}
