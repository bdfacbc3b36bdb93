// Pi's API does not give an extension its session, which a recipe needs for its limits, its commands and its children.
// So each session is made to leave itself on its session manager, which an extension does get.

import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { AgentSession, type ExtensionContext } from "@earendil-works/pi-coding-agent";

const SESSION = Symbol.for("recipe-check.session");
const COMMAND = /pi-coding-agent[\\/]dist[\\/]bundle[\\/]cli\.js$/;

/** Pi lends its own classes only to a file that it compiles. Any other has imported a second Pi. */
async function runningClass(): Promise<typeof AgentSession> {
  const script = import.meta.url.endsWith(".ts") || !process.argv[1] ? "" : realpathSync(process.argv[1]);
  if (!COMMAND.test(script)) return AgentSession;
  return (await import(new URL("index.js", pathToFileURL(script)).href)).AgentSession;
}

/** Must be called before the session starts. */
export async function exposeSessions(): Promise<void> {
  const { prototype } = await runningClass();
  const { bindExtensions } = prototype;
  if (SESSION in bindExtensions) return;
  function exposing(this: AgentSession, ...args: Parameters<typeof bindExtensions>): Promise<void> {
    Object.defineProperty(this.sessionManager, SESSION, { value: this, configurable: true });
    return bindExtensions.apply(this, args);
  }
  prototype.bindExtensions = Object.assign(exposing, { [SESSION]: true });
}

export function sessionOf({ sessionManager }: ExtensionContext): AgentSession {
  const session = (sessionManager as { [SESSION]?: AgentSession })[SESSION];
  if (session) return session;
  throw new Error("Pi's session cannot be reached from here. Load recipe-check with `pi install` or `pi -e`.");
}
