import { visible } from "../../shared/text.js";
import { EXIT } from "../terminal/command.js";
import { stdout } from "../terminal/output.js";

/** Verifies the package of a farmslot run, or a conformance report, and gives the exit code. */
export async function printVerification(path: string, projectRoot?: string, asJson?: boolean): Promise<number> {
  const { verifyEvidence } = await import("../../../farmslot/index.js");
  const outcome = verifyEvidence(path, { projectRoot });
  if (asJson) stdout.json(outcome, 2);
  else {
    const { error, green, bold } = stdout.colours;
    for (const { change, path } of outcome.changes) stdout.line(`${change.padEnd(7)}  ${visible(path)}`);
    const verdict = outcome.verified ? green(bold("Verified:")) : error("Not verified:");
    stdout.line(`${verdict} ${visible(outcome.reason ?? "it passed, and neither it nor its inputs have changed")}`);
  }
  return outcome.verified ? EXIT.ok : EXIT.invalid;
}
