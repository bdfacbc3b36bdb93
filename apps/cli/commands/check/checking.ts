import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Fixed, Options, Report } from "../../../../bindings/shared/types.js";
import { describeError } from "../../../shared/errors.js";
import { pointElsewhere } from "../../../shared/find.js";
import { isPlainPackage, Locator } from "../../../shared/locate.js";
import { optionsFor } from "../../../shared/policy.js";
import { counted } from "../../../shared/text.js";
import type { Checked, Reporter } from "../../formats/reporter.js";
import { Tally } from "../../formats/tally.js";
import { openDirectory, type Recipe } from "../../recipes/recipe.js";
import { EXIT } from "../../terminal/command.js";
import { printError, printNote } from "../../terminal/notes.js";
import { clearStatus, showStatus, stderr } from "../../terminal/output.js";
import { FORMATS, type Format } from "./formats/index.js";
import { notesOnStraySettings } from "./stray-settings.js";

/** What the command line asks to be done with each recipe. */
export interface Plan {
  options: Options;
  format: Format;
  denyWarnings: boolean;
  fixes?: { write: boolean; unsafe: boolean };
  recordFile?: string;
}

const PROGRESS_AFTER_MS = 300;
const PROGRESS_EVERY_MS = 100;

/** Checks folders, or one snapshot, and prints the results and then the notes. Gives the exit code. */
export async function runPlan(
  plan: Plan,
  targets: readonly (string | Recipe)[],
  notes: string[] = [],
): Promise<number> {
  if (targets.length > 1 && (plan.format === "json" || plan.recordFile)) {
    const advice = plan.recordFile ? "--save-report takes one" : "JSON holds one, so use --format jsonl";
    throw new UsageError(`found ${targets.length} recipes; ${advice}`);
  }
  const isPreview = plan.fixes?.write === false;
  const reporter: Reporter | undefined = isPreview ? undefined : await FORMATS[plan.format]();
  const tally = new Tally(plan.denyWarnings);
  const suspects: string[] = [];
  const projects: string[] = [];
  const kinds = new Locator(plan.options, true);
  let nextProgress = Date.now() + PROGRESS_AFTER_MS;
  for (const target of targets) {
    if (Date.now() >= nextProgress) {
      showStatus(`Checked ${tally.total} of ${targets.length} recipes`);
      nextProgress = Date.now() + PROGRESS_EVERY_MS;
    }
    try {
      const isProject = typeof target === "string" && kinds.isProject(target);
      const options = isProject ? kinds.optionsAt(target) : plan.options;
      const recipe = typeof target === "string" ? openDirectory(target, options) : target;
      const checked = await checkOne(recipe, { ...plan, options }, tally);
      if (isProject) projects.push(noteOnProject(target));
      tally.add(checked.report);
      reporter?.add(checked);
      // A sound project must not be taken for a verdict on the recipes below it.
      const isSuspect = isProject ? targets.length === 1 : !checked.report.valid;
      if (isSuspect && recipe.directory !== undefined) suspects.push(recipe.directory);
    } catch (error) {
      // One unreadable recipe does not keep the others from being checked.
      if (typeof target !== "string" || targets.length === 1 || error instanceof UsageError) throw error;
      printError(error);
      tally.failed++;
      reporter?.fail?.(target, describeError(error));
    }
  }
  clearStatus();
  reporter?.finish?.(tally);
  const locator = new Locator(plan.options);
  const folders = targets.filter((target) => typeof target === "string");
  const strays = notesOnStraySettings(folders, locator.manifest, plan.options);
  for (const note of [
    ...notes,
    ...projects,
    ...strays,
    ...suspects.flatMap((folder) => pointElsewhere(folder, locator) ?? []),
  ])
    printNote(note);
  return isPreview ? finishPreview(tally) : tally.exitCode;
}

function noteOnProject(folder: string): string {
  const rest = isPlainPackage(folder) ? "; to check the Pi package that it also is, add --kind pi-package" : "";
  return `"${folder}" has a .pi and no recipe, so it was checked as a Pi project${rest}`;
}

async function checkOne(
  recipe: Recipe,
  { fixes, recordFile, options, denyWarnings }: Plan,
  tally: Tally,
): Promise<Checked> {
  let checked: Checked | undefined;
  if (fixes) {
    const fixed = recipe.run<Fixed>({ operation: "fix", input: { unsafe: fixes.unsafe } });
    if (fixes.write) await (await import("../../recipes/write.js")).writeRewritten(recipe, fixed);
    else (await import("../../formats/patch.js")).printPatch(recipe, fixed);
    tally.applied += fixed.applied;
    tally.changedFiles += fixed.files.length;
    checked = fixes.write ? { recipe, report: fixed.after, files: fixed.files } : { recipe, report: fixed.before };
  }
  const { directory } = recipe;
  if (recordFile !== undefined && directory !== undefined) {
    const { saveReport } = await import("../../recipes/record.js");
    return {
      recipe,
      report: saveReport(
        { ...recipe, directory },
        { options: optionsFor(options, directory), deny_warnings: denyWarnings },
        recordFile,
      ),
    };
  }
  return checked ?? { recipe, report: recipe.run<Report>({ operation: "check" }) };
}

/** The diff alone is on standard output, so that it can be piped into `git apply`. */
async function finishPreview(tally: Tally): Promise<number> {
  const { fixCount, problems } = await import("../../formats/summary.js");
  if (tally.applied > 0) stderr.line(`Would apply ${fixCount(tally)}.`);
  else {
    const guesses =
      tally.unsafeFixes > 0 ? `; --unsafe-fixes shows ${counted(tally.unsafeFixes, "guess", "guesses")}` : "";
    stderr.line(`No fix to apply, with ${problems(tally)} found${guesses}.`);
  }
  return Math.max(tally.exitCode, tally.applied > 0 ? EXIT.invalid : EXIT.ok);
}
