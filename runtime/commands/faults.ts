// The runtime's errors tell a host which option to pass. These are the mends that a user of the command line has.

import {
  messageOf,
  RecipeCredentialError,
  RecipeModelError,
  RecipeToolError,
  RecipeUnsupportedError,
} from "../errors.js";
import type { Fault } from "./types.js";

export class TrialError extends Error {
  constructor(
    override readonly cause: string,
    readonly mend?: string,
  ) {
    super(cause);
  }
}

function mendOf(error: unknown): string | undefined {
  if (error instanceof RecipeCredentialError)
    return `Set ${error.expectedEnvVars.join(" or ")}, or name a local server with --base-url.`;
  if (error instanceof RecipeModelError)
    return "Name another, register it in an extension, or name its server with --base-url.";
  if (error instanceof RecipeToolError) return 'Register each in an extension, or remove it from "tools".';
  if (error instanceof RecipeUnsupportedError) return "Remove that from the recipe, or run it on a host that has it.";
  return undefined;
}

export function faultOf(error: unknown): Partial<Fault> & { cause: string } {
  if (error instanceof TrialError) return { cause: error.cause, mend: error.mend };
  const message = messageOf(error);
  const mend = mendOf(error);
  // The last sentence of each of those errors is its own mend.
  return mend ? { cause: message.slice(0, message.lastIndexOf(". ") + 1), mend } : { cause: message };
}
