import type { Options, Report } from "../../../../bindings/shared/types.js";
import type { Examination } from "../../../../runtime/doctor/index.js";
import type { AgentHealth } from "../../../../runtime/doctor/types.js";
import type { RecipeSessionOptions } from "../../../../runtime/session/types.js";
import { printReport } from "../../formats/pretty.js";
import { faultOf } from "../../hosting/advice.js";
import { hostRecipeCode } from "../../hosting/host.js";
import { doubtAbout, LOCAL, sessionOptionsFor } from "../../hosting/local-server.js";
import type { TrialOptions } from "../../hosting/options.js";
import { onPiBundle } from "../../hosting/runtime.js";
import { masker } from "../../hosting/secrets.js";
import type { RecipeOnDisk } from "../../recipes/recipe.js";
import { saveReport } from "../../recipes/record.js";
import { EXIT } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";
import { withDotenvAdvice } from "./dotenv.js";
import { renderHealth } from "./health.js";

/** A server that fails is one finding, and the rest is examined without it. */
export async function withServer(
  given: TrialOptions,
): Promise<{ session: RecipeSessionOptions } & Pick<Examination, "modelFinding">> {
  try {
    const session = await sessionOptionsFor(given);
    const doubt = await doubtAbout(given);
    return { session, modelFinding: doubt && { name: session.model as string, status: "failed", ...doubt } };
  } catch (error) {
    const { baseUrl: _failed, model: _its, contextWindow: _size, ...session } = given;
    return { session, modelFinding: { name: LOCAL, status: "failed", ...faultOf(error) } };
  }
}

export async function examineAndShow(
  recipe: RecipeOnDisk,
  { timeoutMs, ...options }: TrialOptions & { timeoutMs: number },
  { json, recordFile, denyWarnings }: { json?: boolean; recordFile?: string; denyWarnings?: boolean },
): Promise<number> {
  const { examineRecipe } = await onPiBundle(recipe.directory, () => import("../../../../runtime/doctor/index.js"));
  const examine = async (): Promise<AgentHealth[]> => {
    const { session, modelFinding } = await withServer(options);
    return withDotenvAdvice(
      await examineRecipe(session, { timeoutMs, advise: faultOf, modelFinding }),
      recipe.directory,
    );
  };
  const terms = { options: { edition: options.edition } as Options, deny_warnings: denyWarnings };
  // Saved first too, so that no earlier pass is left in the file if the recipe's code ends the process.
  const report = recordFile
    ? saveReport(recipe, { ...terms, doctor: { ready: false, agents: [] } }, recordFile)
    : recipe.run<Report>({ operation: "check" });
  return hostRecipeCode(async () => {
    const agents: AgentHealth[] = report.valid ? masker.data(await examine()) : [];
    const doctor = { ready: report.valid && agents.every(({ ready }) => ready), agents };
    if (recordFile) saveReport(recipe, { ...terms, doctor }, recordFile);
    const isDenied = denyWarnings && report.diagnostics.length > 0;
    if (json) stdout.json({ ...doctor, report }, 2);
    else {
      if (report.diagnostics.length > 0) printReport(recipe, report);
      if (!report.valid)
        stdout.line(`${stdout.colours.error("Not ready:")} the recipe is invalid, so none of it was run.`);
      else stdout.line(renderHealth(recipe, agents, stdout.colours).join("\n"));
      if (doctor.ready && isDenied) stdout.line(`${stdout.colours.error("Failed")} by --deny-warnings.`);
    }
    return doctor.ready && !isDenied ? EXIT.ok : EXIT.invalid;
  });
}
