// The runtime's errors tell a host which option to pass. This is the advice that a user of the command line needs.

import { RecipeError } from "../../../bindings/shared/errors.js";
import type { Advisor } from "../../../runtime/doctor/types.js";
import { messageOf, type RecipeCredentialError, type SessionError } from "../../../runtime/errors.js";

export class TrialError extends RecipeError {
  constructor(
    problem: string,
    readonly fix?: string,
  ) {
    super("trial", problem);
  }
}

/** By an error's `code`, since the runtime is another bundle, with classes of its own. */
const FIXES = new Map<unknown, (error: never) => string | undefined>([
  ["trial", ({ fix }: TrialError) => fix],
  [
    "credential_missing",
    ({ expectedEnvVars }: RecipeCredentialError) =>
      `Set ${expectedEnvVars.join(" or ")}, or name a local server with --base-url.`,
  ],
  ["model_unavailable", () => "Name another, register it in an extension, or name its server with --base-url."],
  ["judge_url_untrusted", () => "Allow that with --trust-judge-urls, or name another server with --base-url."],
  ["eval_price_unknown", () => "Cap the run with --max-requests instead."],
  ["eval_folder_taken", () => "Name another folder with --out."],
  ["tool_missing", () => 'Register each in an extension, or remove it from "tools".'],
  ["setting_unsupported", () => "Remove that from the recipe, or run it on a host that has it."],
  ["start_timeout", () => "Check that each extension finishes starting, or raise --timeout."],
  ["conversation_foreign", () => "Choose that agent, or name another file with --session."],
  ["conversation_workspace", () => "Name the folder to work in with --cwd."],
]);

export const faultOf: Advisor = (error) => {
  const { code, problem } = (error ?? {}) as Partial<SessionError>;
  return { cause: problem ?? messageOf(error), mend: FIXES.get(code)?.(error as never) };
};
