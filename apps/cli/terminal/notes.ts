import { describeError } from "../../shared/errors.js";
import { visible } from "../../shared/text.js";
import { stderr } from "./output.js";

export function printError(error: unknown): void {
  stderr.line(`${stderr.colours.error("recipe-check:")} ${visible(describeError(error))}`);
}

/** A remark beside the results, which changes no exit code. */
export function printNote(text: string): void {
  stderr.line(`${stderr.colours.bold("note:")} ${visible(text)}`);
}
