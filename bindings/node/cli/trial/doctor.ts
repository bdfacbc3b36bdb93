import type { AgentHealth, DoctorOptions } from "../../../../runtime/commands/types.js";
import type { Options, Report } from "../../../shared/types.js";
import { EXIT } from "../command.js";
import { printReport } from "../formats/pretty.js";
import { stdout } from "../output.js";
import type { RecipeOnDisk } from "../recipe.js";
import { saveReport } from "../record.js";
import { renderHealth } from "./health.js";
import { hostRecipeCode, loadRuntime } from "./host.js";
import { dataWithoutSecrets } from "./secrets.js";

export async function examineAndShow(
  recipe: RecipeOnDisk,
  options: DoctorOptions,
  { json, recordFile, denyWarnings }: { json?: boolean; recordFile?: string; denyWarnings?: boolean },
): Promise<number> {
  const { examineRecipe } = await loadRuntime();
  const terms = { options: { edition: options.edition } as Options, deny_warnings: denyWarnings };
  // Saved first too, so that no earlier pass is left in the file if the recipe's code ends the process.
  const report = recordFile
    ? saveReport(recipe, { ...terms, doctor: { ready: false, agents: [] } }, recordFile)
    : recipe.run<Report>({ operation: "check" });
  return hostRecipeCode(async () => {
    const agents: AgentHealth[] = report.valid ? dataWithoutSecrets(await examineRecipe(options)) : [];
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
