import { printNote } from "./errors.js";
import { settleWrite } from "./transaction.js";

/** Every command calls this before it reads a folder, so that none takes half a write for the recipe. */
export function recover(directory: string): void {
  if (settleWrite(directory)) printNote(`undid a write to "${directory}" that had been cut short`);
}
