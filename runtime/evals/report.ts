// From a stored run to its report. Nothing else counts trials, so a resumed or merged run reads like any other.

import { maskEvents } from "../judges/lookalikes.js";
import { sum } from "../judges/statistics.js";
import { type BySide, type Decision, decide, type Pair, type Side } from "./decision.js";
import { changedFiles, readManifest } from "./folder.js";
import type { RunManifest, StoredCase } from "./format.js";
import { Results } from "./results.js";
import { meanRate, passHatK, type Tally } from "./statistics.js";
import type {
  CaseOutcome,
  ComparedCase,
  Comparison,
  EvalReport,
  EvalSummary,
  Stop,
  TrialEvidence,
  TrialResult,
} from "./types.js";

const LONGEST_REASON = 500;

const count = (results: TrialResult[], wanted: TrialResult): number => results.filter((each) => each === wanted).length;

function tallyOf(results: TrialResult[]): Tally {
  const passed = count(results, "pass");
  return { passed, graded: passed + count(results, "fail") };
}

function summaryOf(cases: TrialResult[][]): EvalSummary {
  const all = cases.flat();
  const tallies = cases.map(tallyOf).filter(({ graded }) => graded > 0);
  return {
    cases: cases.length,
    trials: all.length,
    passed: count(all, "pass"),
    failed: count(all, "fail"),
    errors: count(all, "error"),
    ungraded: count(all, "ungraded"),
    not_run: count(all, "not_run"),
    pass_rate: meanRate(tallies.map(({ passed, graded }) => passed / graded)),
    pass_hat_k: passHatK(tallies),
  };
}

const isWhole = ({ trials, passed, failed }: EvalSummary): boolean => passed + failed === trials;

export class StoredRun {
  /** Those of its shard. All forms of a case share a shard. */
  readonly cases: StoredCase[];
  readonly #hasOldCases: boolean;

  constructor(
    readonly manifest: RunManifest,
    readonly results: Results,
  ) {
    const { cases, shard } = manifest;
    this.#hasOldCases = cases.some((each) => each.in.includes("old"));
    const places = new Map([...new Set(cases.map(({ id }) => id))].sort().map((id, place) => [id, place]));
    this.cases = cases.filter(({ id }) => !shard || (places.get(id) as number) % shard.count === shard.index - 1);
  }

  /** For reading. The caller closes it. */
  static open(folder: string): StoredRun {
    return new StoredRun(readManifest(folder), new Results(folder));
  }

  close(): void {
    this.results.close();
  }

  /** The results of the trials that every case gets, or of the further ones too. */
  trialsOf(each: StoredCase, side: Side, withFurther = false): TrialResult[] {
    const planned = this.manifest.versions[side]?.trials ?? 0;
    const found: TrialResult[] = [];
    for (let trial = 1; ; trial++) {
      const key = { side, input: each.input, trial };
      if (trial > planned && !(withFurther && this.results.entry(key))) return found;
      found.push(this.results.resultOf(key, each));
    }
  }

  /** The decision, on the cases that have a graded trial on both sides. */
  decide(): Decision & { paired: StoredCase[] } {
    const { cases, versions, shard } = this.manifest;
    const tallies = (each: StoredCase, withFurther: boolean): BySide<Tally> => ({
      old: tallyOf(this.trialsOf(each, "old", withFurther)),
      new: tallyOf(this.trialsOf(each, "new", withFurther)),
    });
    const paired = this.cases.filter((each) => Object.values(tallies(each, false)).every(({ graded }) => graded > 0));
    const pairs = paired.map(
      (each): Pair => ({
        planned: tallies(each, false),
        all: tallies(each, true),
        isStandard: this.#isStandard(each),
      }),
    );
    const design = { cases: cases.length, isOldStored: !!versions.old?.stored, isShard: (shard?.count ?? 1) > 1 };
    return { ...decide(pairs, design), paired };
  }

  /** The first trial on `side` whose result comes first in `preferred`. `asIn` says which version's form of the case. */
  evidence(id: string, asIn: Side, side: Side, preferred: TrialResult[]): TrialEvidence | undefined {
    const each = this.cases.find((candidate) => candidate.id === id && candidate.in.includes(asIn));
    const results = each ? this.trialsOf(each, side, true) : [];
    const result = preferred.find((wanted) => results.includes(wanted));
    return each && result && this.#evidence(each, side, results.indexOf(result) + 1, result);
  }

  report({ stopped, durationMs = 0 }: { stopped?: Stop; durationMs?: number } = {}): EvalReport {
    const { recipe, versions, shard, not_run, min_pass_rate } = this.manifest;
    const { spent, isUnpriced } = this.results;
    const cases = this.cases
      .filter((each) => each.in.includes("new"))
      .map((each) => {
        const { id, row, suite, place, approval } = each;
        return { id, name: row.name, suite, place, approval, ...this.#outcome(each, "new", false) };
      });
    const summary = summaryOf(cases.map(({ trials }) => trials));
    const comparison = this.#comparison();
    // The rate is missed once it would be so even if all else passed, in the other shards too.
    const allTrials = this.manifest.cases.filter((each) => each.in.includes("new")).length * versions.new.trials;
    const isBelow = (allTrials - summary.failed) / allTrials < min_pass_rate;
    const hasFailed = comparison ? comparison.verdict === "worse" : isBelow;
    const isComplete = isWhole(summary) && (!comparison || this.#isSettled(comparison));
    return {
      schema_version: 1,
      status: stopped ? "incomplete" : hasFailed ? "failed" : isComplete ? "passed" : "incomplete",
      recipe,
      agent: versions.new.agent,
      model: versions.new.model,
      shard,
      min_pass_rate,
      stopped,
      summary: {
        ...summary,
        usage: { ...spent },
        cost_usd: isUnpriced ? null : spent.cost_usd,
        trial_ms: sum(cases.map(({ duration_ms }) => duration_ms)),
        duration_ms: durationMs,
      },
      cases,
      not_run,
      comparison,
    };
  }

  /** The old version's cases are the standard, unless it has none. */
  #isStandard(each: StoredCase): boolean {
    return !this.#hasOldCases || each.in.includes("old");
  }

  /** "Not worse" needs every case of the old version graded on both sides, and no suspect left. */
  #isSettled({ old, new: now, cases }: Comparison): boolean {
    const isStored = this.manifest.versions.old?.stored;
    const isOpen = ({ change, as_in }: ComparedCase): boolean =>
      change === "suspect" || (change === "unpaired" && !(isStored && as_in === "new"));
    return (isStored || isWhole(old)) && isWhole(now) && !cases.some(isOpen);
  }

  #evidence(each: StoredCase, side: Side, trial: number, result: TrialResult): TrialEvidence | undefined {
    const record = this.results.read({ side, input: each.input, trial });
    if (!record) return undefined;
    const grades = record.grades.filter(({ grader }) => each.graders.includes(grader));
    const [history] = maskEvents(each.row.input.history ?? []);
    return { trial, result, error: record.error, history, trajectory: record.trajectory, grades };
  }

  #outcome(each: StoredCase, side: Side, withFurther: boolean): CaseOutcome {
    const trials = this.trialsOf(each, side, withFurther);
    const reasons: CaseOutcome["reasons"] = {};
    for (const result of ["fail", "error", "ungraded"] as const) {
      if (!trials.includes(result)) continue;
      const { error, grades } = this.#evidence(each, side, trials.indexOf(result) + 1, result) as TrialEvidence;
      const telling = grades.filter((grade) => result === "ungraded" || grade.result === result);
      const told = telling.map(({ name, reasoning }) => (reasoning ? `${name}: ${reasoning}` : name)).join("; ");
      reasons[result] = (error ?? (told || "It has no grader.")).slice(0, LONGEST_REASON).toWellFormed();
    }
    const times = trials.map((_, index) => this.results.entry({ side, input: each.input, trial: index + 1 }));
    const duration_ms = sum(times.map((entry) => entry?.duration_ms ?? 0));
    return { passed: count(trials, "pass"), failed: count(trials, "fail"), trials, reasons, duration_ms };
  }

  #comparison(): Comparison | undefined {
    const { versions, diff } = this.manifest;
    if (!versions.old) return undefined;
    const decision = this.decide();
    const changes = new Map(decision.paired.map((each, index) => [each, decision.cases[index]?.change]));
    const standard = this.cases.filter((each) => this.#isStandard(each));
    return {
      against: versions.old.label,
      verdict: decision.verdict,
      p_worse: decision.pWorse,
      p_better: decision.pBetter,
      old: summaryOf(standard.map((each) => this.trialsOf(each, "old"))),
      new: summaryOf(standard.map((each) => this.trialsOf(each, "new"))),
      cases: this.cases.map((each) => ({
        id: each.id,
        name: each.row.name,
        as_in: each.in.length > 1 ? "both" : (each.in[0] as Side),
        change: changes.get(each) ?? "unpaired",
        old: this.#outcome(each, "old", true),
        new: this.#outcome(each, "new", true),
      })),
      diff,
      changed_files: changedFiles(versions.old.files, versions.new.files),
      models: { old: versions.old.model, new: versions.new.model },
    };
  }
}
