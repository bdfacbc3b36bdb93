import { writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { RecipeResolutionError } from "../../../../bindings/shared/errors.js";
import type { StoredRun } from "../../../../runtime/evals/report.js";
import type { EvalOptions, EvalReport } from "../../../../runtime/evals/types.js";
import { describeError } from "../../../shared/errors.js";
import { cleanCommitOf } from "../../comparing/git.js";
import { printReport } from "../../formats/pretty.js";
import { faultOf } from "../../hosting/advice.js";
import { hostRecipeCode } from "../../hosting/host.js";
import { sessionOptionsFor } from "../../hosting/local-server.js";
import type { TrialOptions } from "../../hosting/options.js";
import { onPiBundle } from "../../hosting/runtime.js";
import { masker } from "../../hosting/secrets.js";
import type { RecipeOnDisk } from "../../recipes/recipe.js";
import { EXIT } from "../../terminal/command.js";
import { printError, printNote } from "../../terminal/notes.js";
import { clearStatus, stderr, stdout } from "../../terminal/output.js";
import { type Baseline, openBaseline } from "./baseline.js";
import { renderHtml } from "./formats/html.js";
import { renderJunit } from "./formats/junit.js";
import { renderMarkdown } from "./formats/markdown.js";
import { renderPretty } from "./formats/pretty.js";
import { announce, progressPrinter } from "./progress.js";

const EXIT_OF = { passed: EXIT.ok, failed: EXIT.invalid, incomplete: 3 };
const EXIT_BY_SIGNAL = 128;

interface EvalRequest {
  against?: string;
  format: string;
  session: TrialOptions;
  /** Where they have a model of their own. */
  judges?: TrialOptions;
  trustJudgeUrls?: boolean;
  options: Partial<EvalOptions>;
}

async function loadRuntime(
  recipeDir?: string,
  against?: string,
): Promise<typeof import("../../../../runtime/evals.js")> {
  const load = () => import("../../../../runtime/evals.js");
  // The old version is not at hand yet, and may need Pi's library where the new one does not.
  const runtime = await (against === undefined ? onPiBundle(recipeDir, load) : load());
  // Nothing of a trial lasts, yet V8 would let the heap grow to several times what is in use before it collects.
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=60");
  return runtime;
}

/** Writes each report into the run's folder, prints one, and gives the exit code. */
function show(report: EvalReport, run: StoredRun, format: string): number {
  const folder = report.folder as string;
  const files = {
    "report.json": () => JSON.stringify(report, null, 2),
    "report.md": () => renderMarkdown(report),
    "junit.xml": () => renderJunit(report),
    "report.html": () => renderHtml(report, run),
  };
  let isWritten = true;
  try {
    for (const [name, render] of Object.entries(files))
      writeFileSync(join(folder, name), `${render()}\n`, { mode: 0o600 });
  } catch (error) {
    isWritten = false;
    printNote(`the reports could not be written: ${describeError(error)}`);
  } finally {
    run.close();
  }
  if (format === "json") stdout.json(report, 2);
  else if (format === "pretty") stdout.line(renderPretty(report, stdout.colours, isWritten));
  else stdout.line(format === "junit" ? renderJunit(report) : renderMarkdown(report));
  return EXIT_OF[report.status === "passed" && !isWritten ? "incomplete" : report.status];
}

export async function mergeAndShow(folders: string[], out: string, format: string): Promise<number> {
  const { mergeEvalRuns, StoredRun } = await loadRuntime();
  return show(mergeEvalRuns(folders, out), StoredRun.open(out), format);
}

function refuse(recipe: RecipeOnDisk, error: unknown, format: string): number {
  // The runtime is another bundle, with classes of its own.
  const { name, report } = error as RecipeResolutionError;
  const { cause, mend } = faultOf(error);
  const message = masker.text(
    [(error as { errno?: number }).errno ? describeError(error) : cause, mend ?? []].flat().join(" "),
  );
  if (name === RecipeResolutionError.name && !report.valid) printReport(recipe, report, { output: stderr });
  else for (const line of message.split("\n")) printError(line);
  if (format === "json") stdout.json({ status: "not_started", error: message }, 2);
  return EXIT.failed;
}

export async function evaluateAndShow(recipe: RecipeOnDisk, request: EvalRequest): Promise<number> {
  const { runEvals, readEvalRun, StoredRun } = await loadRuntime(recipe.directory, request.against);
  const { against, format, session, judges, trustJudgeUrls, options } = request;
  const stopper = new AbortController();
  const { signal } = stopper;
  let signalCode: number | undefined;
  // Only the first of each is caught, so a second Ctrl-C ends the process at once.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(name, () => {
      signalCode ??= EXIT_BY_SIGNAL + constants.signals[name];
      stopper.abort();
    });
  process.on("uncaughtException", (error) => {
    printError(masker.text(`nothing caught this error: ${describeError(error)}`));
    stopper.abort();
  });

  return hostRecipeCode(async () => {
    let baseline: Baseline | undefined;
    try {
      const revisionOf = (run: string): string | undefined => readEvalRun(run).versions.new.revision;
      if (against) baseline = openBaseline(against, recipe.directory, { edition: session.edition }, revisionOf);
      const { model, modelOverride } = judges ? await sessionOptionsFor(judges, signal) : ({} as EvalOptions);
      const report = await runEvals({
        ...(await sessionOptionsFor(session, signal)),
        ...options,
        against: baseline?.against,
        revision: cleanCommitOf(recipe.directory),
        judge: { trustJudgeUrls, ...(judges && { model, modelOverride }) },
        signal,
        onStart: (start) => announce(start, against),
        onProgress: progressPrinter(),
      });
      clearStatus();
      const code = show(report, StoredRun.open(report.folder as string), format);
      return signalCode ?? code;
    } catch (error) {
      return signalCode ?? refuse(recipe, error, format);
    } finally {
      baseline?.close();
    }
  }, EXIT_OF.incomplete);
}
