// The runtime's errors tell a host which option to pass. These are the mends that a user of the command line has.

import {
  messageOf,
  RecipeCredentialError,
  RecipeModelError,
  RecipeToolError,
  RecipeUnsupportedError,
  SessionError,
} from "../errors.js";
import type { Fault } from "./types.js";

export class TrialError extends Error {
  constructor(
    problem: string,
    readonly mend?: string,
  ) {
    super(problem);
  }
}

function mendOf(error: unknown): string | undefined {
  if (error instanceof TrialError) return error.mend;
  if (error instanceof RecipeCredentialError)
    return `Set ${error.expectedEnvVars.join(" or ")}, or name a local server with --base-url.`;
  if (error instanceof RecipeModelError)
    return "Name another, register it in an extension, or name its server with --base-url.";
  if (error instanceof RecipeToolError) return 'Register each in an extension, or remove it from "tools".';
  if (error instanceof RecipeUnsupportedError) return "Remove that from the recipe, or run it on a host that has it.";
  return undefined;
}

export function faultOf(error: unknown): Partial<Fault> & { cause: string } {
  return { cause: error instanceof SessionError ? error.problem : messageOf(error), mend: mendOf(error) };
}
