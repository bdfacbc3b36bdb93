// What a provider prints goes to standard error without its secrets, so that standard output holds only the result.

import { StringDecoder } from "node:string_decoder";
import { stderr, stdout } from "../../terminal/output.js";

export function captureProviderOutput(redact: (text: string) => string): void {
  for (const [stream, own] of [
    [process.stdout, stdout],
    [process.stderr, stderr],
  ] as const) {
    // The command writes to a terminal through the same stream.
    if (own.isTerminal) own.write = stream.write.bind(stream);
    const decoder = new StringDecoder();
    // A line may come in pieces, and a secret with it.
    let unfinished = "";
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const text = typeof chunk === "string" ? chunk : decoder.write(chunk);
      const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
      if (end > 0) stderr.write(redact(unfinished + text.slice(0, end)));
      unfinished = end > 0 ? text.slice(end) : unfinished + text;
      const done = rest.at(-1);
      if (typeof done === "function") process.nextTick(done);
      return true;
    };
    process.on("exit", () => unfinished && stderr.line(redact(unfinished)));
  }
}
