import type { Run } from "../../bindings/shared/core.js";
import type { Call } from "../../bindings/shared/request.js";
import type { Options, Report } from "../../bindings/shared/types.js";
import { git } from "./git.js";

const COMMITTED = ["pi_project.auth_committed", "package.credential_literal"];

type Answer = (Partial<Report> & { report?: Report; before?: Report }) | null;

/**
 * Runs an operation on a folder. The core sees only the ignore files inside it. So if it finds a credential that a Pi
 * project would commit, git is asked about those files, and the operation is run again without the ones that it ignores.
 */
export function runAskingGit<Result>(run: Run, call: Call, folder: string): Result {
  const result = run<Result>(call);
  if (call.options?.kind !== "pi-project") return result;
  const answer = result as Answer;
  const diagnostics = (answer?.report ?? answer?.before ?? answer)?.diagnostics ?? [];
  const paths = new Set(diagnostics.filter(({ code }) => COMMITTED.includes(code)).map(({ path }) => `./${path}\0`));
  if (paths.size === 0) return result;
  // A file that git tracks is not listed, whatever the rules say.
  const { status, stdout } = git(folder, ["check-ignore", "-z", "--stdin"], [...paths].join(""));
  if (status !== 0) return result;
  const gitIgnored = stdout
    .toString()
    .split("\0")
    .map((path) => path.slice("./".length));
  return run<Result>({ ...call, options: { ...call.options, gitIgnored } as Options });
}
