import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { RecipeResolutionError, UsageError } from "../../../../bindings/shared/errors.js";
import { type CalibrationFile, type EvalJudge, evalsWith } from "../../../../bindings/shared/evals.js";
import type { Assignment, BatchOptions, InputFile, JudgeReport } from "../../../../runtime/evals.js";
import { nearest } from "../../../shared/nearest.js";
import { printReport } from "../../formats/pretty.js";
import { faultOf } from "../../hosting/advice.js";
import { sizesOf } from "../../hosting/context-window.js";
import { hostRecipeCode } from "../../hosting/host.js";
import { LOCAL, sessionOptionsFor } from "../../hosting/local-server.js";
import type { TrialOptions } from "../../hosting/options.js";
import { onPiBundle } from "../../hosting/runtime.js";
import { masker } from "../../hosting/secrets.js";
import type { RecipeOnDisk } from "../../recipes/recipe.js";
import { EXIT } from "../../terminal/command.js";
import { openInput, readAll } from "../../terminal/input.js";
import { printNote } from "../../terminal/notes.js";
import { clearStatus, showStatus, stderr, stdout } from "../../terminal/output.js";
import { renderCalibration, renderForecast, renderJudgements } from "./wording.js";

interface Request {
  input: string[];
  names: string[];
  /** Given for a calibration. */
  set?: CalibrationFile["set"];
  isDry: boolean;
  json: boolean;
  trustJudgeUrls?: boolean;
  server: TrialOptions;
  batch: BatchOptions;
}

type Runtime = typeof import("../../../../runtime/evals.js");

const INCOMPLETE = 3;
const STOPPED = 130;

function chooseJudges(recipe: RecipeOnDisk, { names, set, input, server }: Request): EvalJudge[] {
  const calibration = set !== undefined && input.length === 0;
  const { judges } = evalsWith(recipe.run, { edition: server.edition, calibration, suites: false });
  const known = judges.map(({ name }) => name);
  if (known.length === 0) throw new UsageError("the recipe has no judge of conversations; add one as judges/NAME.yaml");
  const name = names.find((each) => !known.includes(each));
  if (name !== undefined) {
    const meant = nearest(name, known);
    throw new UsageError(
      `there is no judge "${name}"; ${meant ? `did you mean "${meant}"?` : `they are ${known.join(", ")}`}`,
    );
  }
  return judges.filter((judge) => names.length === 0 || names.includes(judge.name));
}

function filesOf(given: string): InputFile[] {
  if (given === "-") return [{ name: "stdin", content: readAll(openInput(given)) }];
  if (!statSync(given).isDirectory())
    return [statSync(given).isFile() ? given : { name: given, content: readAll(openInput(given)) }];
  const names = readdirSync(given).filter((name) => name.endsWith(".jsonl"));
  if (names.length === 0) throw new UsageError(`"${given}" holds no .jsonl file`);
  return names.sort().map((name) => join(given, name));
}

function assign(runtime: Runtime, all: EvalJudge[], { input, set, names }: Request): Assignment[] {
  if (!set) return runtime.assignAll(all, runtime.readConversations(input.flatMap(filesOf)));
  // Each labelled row counts, whatever share of conversations the judge samples.
  const judges = all.map(({ sample: _all, ...judge }) => judge);
  if (input.length > 0) {
    if (judges.length > 1) throw new UsageError("labels are those of one judge; name it with --judge");
    return runtime.assignAll(judges, runtime.readConversations(input.flatMap(filesOf), { labelled: true }));
  }
  const assignments = judges.flatMap((judge) => {
    const rows = runtime.labelledRows(judge, set);
    const lack = `"${judge.name}" has no labelled rows; add judges/${judge.name}.${set}.jsonl`;
    if (rows.length === 0 && (names.length > 0 || judges.length === 1)) throw new UsageError(lack);
    if (rows.length === 0) printNote(lack);
    for (const [working, heldOut] of runtime.rowsInBothSets(judge))
      printNote(`${heldOut} is not held out, since ${working} has the same conversation`);
    return runtime.assignAll([judge], rows);
  });
  if (assignments.length === 0) throw new UsageError("no judge has labelled rows");
  return assignments;
}

function forecast(runtime: Runtime, assignments: Assignment[], { server, json }: Request): number {
  const { baseUrl, model, contextWindow } = server;
  const local = { model: `${LOCAL}/${model ?? "model"}`, sizes: sizesOf(undefined, contextWindow) };
  const result = masker.data(runtime.forecastAssignments(assignments, baseUrl ? local : { model }));
  if (json) stdout.json(result, 2);
  else stdout.line(renderForecast(result, stdout.colours).join("\n"));
  return result.errors.length > 0 ? INCOMPLETE : EXIT.ok;
}

async function grade(runtime: Runtime, assignments: Assignment[], request: Request): Promise<JudgeReport> {
  const stopper = new AbortController();
  const { signal } = stopper;
  const judges = [...new Set(assignments.map(({ judge }) => judge))];
  const options = { ...(await sessionOptionsFor(request.server)), trustJudgeUrls: request.trustJudgeUrls };
  const panel = await runtime.JudgePanel.open(judges, options);
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stopper.abort());
  const onProgress = (done: number, total: number): void => showStatus(`${done} of ${total} judgements`);
  return runtime.gradeAssignments(panel, assignments, { ...request.batch, signal, onProgress }).finally(clearStatus);
}

async function judge(recipe: RecipeOnDisk, request: Request): Promise<number> {
  const judges = chooseJudges(recipe, request);
  const runtime = await onPiBundle(recipe.directory, () => import("../../../../runtime/evals.js"));
  const assignments = assign(runtime, judges, request);
  if (request.isDry) return forecast(runtime, assignments, request);
  const report = await grade(runtime, assignments, request);
  const calibration = request.set && runtime.calibrationsOf(assignments, report);
  const { colours } = stdout;
  if (request.json) stdout.json({ ...report, calibration }, 2);
  else {
    const tables = calibration?.flatMap((each) => renderCalibration(each, colours));
    const given = { out: request.batch.out, hasServer: request.server.baseUrl !== undefined };
    stdout.line(renderJudgements(report, tables, given, colours).join("\n"));
  }
  if (report.stop_reason === "signal") return STOPPED;
  return report.stopped || report.storage_error || report.counts.error > 0 ? INCOMPLETE : EXIT.ok;
}

export function judgeAndShow(recipe: RecipeOnDisk, request: Request): Promise<number> {
  return hostRecipeCode(() =>
    judge(recipe, request).catch((error: unknown) => {
      if (error instanceof RecipeResolutionError && !error.report.valid)
        printReport(recipe, error.report, { output: stderr });
      const { cause, mend: usual } = faultOf(error);
      // No extension is loaded for a judge.
      const isUnlisted = (error as { code?: string }).code === "model_unavailable";
      const mend = isUnlisted
        ? "Name another in the judge or with --model, or name its server with --base-url."
        : usual;
      throw mend ? new Error(masker.text(`${cause} ${mend}`)) : error;
    }),
  );
}
