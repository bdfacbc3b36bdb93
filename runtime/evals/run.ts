import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RecipeError, UsageError } from "../errors.js";
import { JudgePanel } from "../judges/panel.js";
import { Masker } from "../masker.js";
import { folderIn, lockFolder, MANIFEST_FILE, mismatchOf, readManifest, writeManifest } from "./folder.js";
import type { RunManifest } from "./format.js";
import { type Preparation, prepare } from "./prepare.js";
import { StoredRun } from "./report.js";
import { Results } from "./results.js";
import { Runner } from "./runner.js";
import type { EvalOptions, EvalReport, EvalStart } from "./types.js";

/** The planned trials of a stored run become the old side, so that this run can be read without it. */
function copyBaseline(folder: string, { cases, manifest, results }: StoredRun): void {
  const baseline = new Results(folder);
  try {
    for (const input of new Set(cases.map((each) => each.input)))
      for (let trial = 1; trial <= (manifest.versions.old?.trials ?? 0); trial++) {
        const own = results.entry({ side: "old", input, trial });
        const record = own && own.status !== "error" ? undefined : baseline.read({ side: "new", input, trial });
        if (record) results.append({ ...record, side: "old", copied: true });
      }
  } finally {
    baseline.close();
  }
}

/** The manifest for the folder, which keeps the id of a run that is resumed. */
function claim(folder: string, manifest: RunManifest, { against }: EvalOptions): RunManifest {
  if (against && "run" in against && realpathSync(against.run) === realpathSync(folder))
    throw new UsageError("A run cannot be stored in the folder of the run that it is compared with.");
  if (!existsSync(join(folder, MANIFEST_FILE))) return manifest;
  const stored = readManifest(folder);
  const isSameShard = JSON.stringify(stored.shard) === JSON.stringify(manifest.shard);
  const problem = mismatchOf(manifest, stored) ?? (isSameShard ? undefined : "is of another shard");
  if (problem) throw new RecipeError("eval_run_mismatch", `The run in ${folder} ${problem}, so it cannot be resumed.`);
  return { ...manifest, id: stored.id };
}

/** Opens all that needs a credential, so that a run which cannot work costs nothing and leaves no folder. */
async function rehearse(prepared: Preparation, panels: Map<string, JudgePanel>, options: EvalOptions): Promise<Masker> {
  const { manifest, players, judgeOptions } = prepared;
  const masker = new Masker([]);
  for (const player of Object.values(players)) await player?.rehearse(manifest.cases, masker);
  for (const judge of manifest.judges) panels.set(judge.definitionHash, await JudgePanel.open([judge], judgeOptions));
  for (const { secrets } of panels.values()) masker.add(secrets.values);
  const [unpriced] = [...Object.values(players), ...panels.values()].flatMap((each) => each?.unpriced ?? []);
  if (unpriced && (options.maxCostUsd ?? Infinity) < Infinity)
    throw new RecipeError("eval_price_unknown", `No price is known for ${unpriced}, so a cost limit cannot be kept.`);
  return masker;
}

function startOf(
  folder: string,
  { players, warnings }: Preparation,
  { cases, manifest, results }: StoredRun,
): EvalStart {
  const reaches = Object.values(players).flatMap((player) => player?.reach ?? []);
  return {
    folder,
    cases: new Set(cases.map(({ id }) => id)).size,
    trials: manifest.versions.new.trials,
    isResumed: !results.isEmpty,
    warnings,
    openTools: [...new Set(reaches.flatMap(({ openTools }) => openTools))],
    hasExtensions: reaches.some(({ hasExtensions }) => hasExtensions),
    servers: [
      ...new Map(reaches.flatMap(({ servers }) => servers).map((each) => [JSON.stringify(each), each])).values(),
    ],
  };
}

/**
 * Runs and grades a recipe's rows, and compares them with another version's if `against` names one. This runs the
 * recipe's code. It throws only if the run cannot start: what goes wrong later is in the report.
 */
export async function runEvals(options: EvalOptions): Promise<EvalReport> {
  const began = performance.now();
  const prepared = prepare(options);
  const panels = new Map<string, JudgePanel>();
  const cleanUps: (() => void)[] = [];
  try {
    const masker = await rehearse(prepared, panels, options);
    const kept = options.out ?? (options.runsDir && folderIn(options.runsDir, prepared.manifest));
    const folder = kept || mkdtempSync(join(tmpdir(), "recipe-eval-run-"));
    if (!kept) cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
    cleanUps.push(lockFolder(folder));
    const manifest = claim(folder, prepared.manifest, options);
    const save = (finished: boolean): void => writeManifest(folder, masker.data({ ...manifest, finished }));
    save(false);
    const run = new StoredRun(manifest, new Results(folder, true));
    cleanUps.push(() => run.close());
    options.onStart?.(startOf(folder, prepared, run));
    if (options.against && "run" in options.against) copyBaseline(options.against.run, run);
    run.results.reserve();

    const stopped = await new Runner(run, prepared, panels, masker, options).complete();
    const report = masker.data(run.report({ stopped, durationMs: Math.round(performance.now() - began) }));
    const outcomes = [...report.cases, ...(report.comparison?.cases.flatMap((each) => [each.old, each.new]) ?? [])];
    run.results.releaseReserve();
    if (!stopped && !outcomes.some(({ trials }) => trials.includes("error"))) save(true);
    return kept ? { ...report, folder } : report;
  } finally {
    for (const cleanUp of cleanUps.reverse()) cleanUp();
    await Promise.all([...panels.values(), ...Object.values(prepared.players)].map((each) => each?.dispose()));
  }
}
