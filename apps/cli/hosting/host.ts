// Lends this process to a recipe's code, and takes it back.

import { Console } from "node:console";
import { Writable } from "node:stream";
import { EXIT } from "../terminal/command.js";
import { printError } from "../terminal/notes.js";
import { stderr, stdout } from "../terminal/output.js";
import { useProxyOfEnvironment } from "./proxy.js";
import { TextStream } from "./text-stream.js";

/** What extensions print goes to standard error, so that standard output holds only the result. */
function divertPrinting(): TextStream {
  const text = new TextStream(stderr);
  const sink = new Writable({
    write(chunk, _encoding, done) {
      text.write(String(chunk));
      done();
    },
  });
  Object.assign(console, new Console(sink));
  if (!stdout.isTerminal) process.stdout.write = sink.write.bind(sink) as typeof process.stdout.write;
  return text;
}

/** Ends the process with the work's exit code, since an extension may have left a timer or a socket open. */
export async function hostRecipeCode(work: () => Promise<number>, earlyExit: number = EXIT.invalid): Promise<never> {
  useProxyOfEnvironment();
  const printed = divertPrinting();
  const onEarlyExit = (): void => {
    printError("the recipe's code ended the process before there was a result");
    process.exitCode = earlyExit;
  };
  process.on("exit", onEarlyExit);
  const code = await work().catch((error: unknown) => {
    printError(error);
    return EXIT.failed;
  });
  printed.endLine();
  process.off("exit", onEarlyExit);
  process.exit(code);
}
