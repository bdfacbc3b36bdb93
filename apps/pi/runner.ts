// Pi's API gives an extension no way to show a tool call to the other extensions. Their runner has one, so each
// context is made to name the runner that made it.

import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type ExtensionContext, ExtensionRunner } from "@earendil-works/pi-coding-agent";

const RUNNER = Symbol.for("recipe-check.runner");
const COMMAND = /pi-coding-agent[\\/]dist[\\/]bundle[\\/]cli\.js$/;

/** Pi lends its own classes only to a file that it compiles. Any other has imported a second Pi. */
async function runningClass(): Promise<typeof ExtensionRunner> {
  const script = import.meta.url.endsWith(".ts") || !process.argv[1] ? "" : realpathSync(process.argv[1]);
  if (!COMMAND.test(script)) return ExtensionRunner;
  return (await import(new URL("index.js", pathToFileURL(script)).href)).ExtensionRunner;
}

/** Before the session starts. */
export async function exposeRunners(): Promise<void> {
  const { prototype } = await runningClass();
  const { createContext } = prototype;
  if (RUNNER in createContext) return;
  function naming(this: ExtensionRunner): ExtensionContext {
    return Object.defineProperty(createContext.call(this), RUNNER, { value: this });
  }
  prototype.createContext = Object.assign(naming, { [RUNNER]: true });
}

export function runnerOf(ctx: ExtensionContext): ExtensionRunner {
  const runner = (ctx as { [RUNNER]?: ExtensionRunner })[RUNNER];
  if (runner) return runner;
  throw new Error("Your other extensions cannot be reached from here. Load recipe-check with `pi install` or `pi -e`.");
}
