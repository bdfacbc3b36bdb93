import { getSystemErrorMap } from "node:util";
import { stderr } from "./output.js";
import { visible } from "./text.js";

/** Why something could not be done, in one line. The text is not yet safe for a terminal. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno, path } = error as NodeJS.ErrnoException;
  const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (reason) return path === undefined ? reason : `"${path}": ${reason}`;
  return error instanceof WebAssembly.RuntimeError ? `the checker failed: ${error.message}` : error.message;
}

export function printError(error: unknown): void {
  stderr.line(`${stderr.colours.error("recipe-check:")} ${visible(describeError(error))}`);
}

/** A remark beside the results, which changes no exit code. */
export function printNote(text: string): void {
  stderr.line(`${stderr.colours.bold("note:")} ${visible(text)}`);
}
