import { runSessionScript } from "../setup/node.js";
import { RUNTIME, unpack } from "../setup/outside.js";

export function benchSessions(): string {
  const { status, stdout } = runSessionScript("bench", [unpack(RUNTIME)], "pipe");
  if (status !== 0) throw new Error("the benchmark of sessions failed");
  return stdout.trim();
}
