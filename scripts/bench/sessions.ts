import { runSessionScript } from "../setup/node.js";
import { RUNTIME, unpack } from "../setup/outside.js";

function tableOf(script: string, args: string[]): string {
  const { status, stdout } = runSessionScript(script, args, "pipe");
  if (status !== 0) throw new Error("the benchmark of sessions failed");
  return stdout.trim();
}

export function benchSessions(): string {
  return `${tableOf("bench", [unpack(RUNTIME)])}\n\n${tableOf("resume", [])}`;
}
