// Does what a stored run still lacks: trials, grades, and further trials for suspect cases.

import { setTimeout as sleep } from "node:timers/promises";
import { maskLookalikes } from "../judges/lookalikes.js";
import type { JudgePanel } from "../judges/panel.js";
import { Throttle } from "../judges/throttle.js";
import type { Masker } from "../masker.js";
import { noUsage, type RecipeUsage } from "../turns/usage.js";
import { Budget } from "./budget.js";
import type { BySide, Side } from "./decision.js";
import type { ResultRecord, StoredCase, TrialKey } from "./format.js";
import { type AnyGrader, answerOf, type FreeGrader, gradeFreely, type JudgeGrader } from "./graders.js";
import type { Player } from "./player.js";
import type { Preparation } from "./prepare.js";
import type { StoredRun } from "./report.js";
import type { EvalOptions, EvalProgress, Stop } from "./types.js";

/** The forms of one case that share an input, and so their transcripts. */
type Forms = [StoredCase, ...StoredCase[]];
type Work = { key: TrialKey; forms: Forms };
type TrialRange = { input: string; side: Side; after: number; last: number };

const RATE_LIMITED_ATTEMPTS = 3;
const FIRST_WAIT_MS = 1000;
/** So many trials in a row whose provider did not answer end the run. */
const OUTAGE_TRIALS = 12;
const MASKED = "A credential was taken out of the stored transcript, so this cannot grade it.";

const isFree = (grader: AnyGrader): grader is FreeGrader => "grade" in grader;

export class Runner {
  #stopped: Stop | undefined;
  readonly #throttle: Throttle;
  readonly #budget: Budget;
  readonly #forms: Map<string, Forms>;
  readonly #progress: EvalProgress = { total: 0, done: 0, failed: 0, errors: 0, costUsd: 0 };
  #faultsInRow = 0;

  constructor(
    private readonly run: StoredRun,
    private readonly prepared: Preparation,
    /** By the hash of their judge. */
    private readonly panels: Map<string, JudgePanel>,
    private readonly masker: Masker,
    private readonly options: EvalOptions,
  ) {
    this.#throttle = new Throttle(options.concurrency);
    this.#budget = new Budget(run.results.spent, options);
    this.#forms = Map.groupBy(run.cases, ({ input }) => input) as Map<string, Forms>;
  }

  /** Gives why it stopped early, if it did. */
  async complete(): Promise<Stop | undefined> {
    const { versions } = this.run.manifest;
    const planned = { old: versions.old?.trials ?? 0, new: versions.new.trials };
    const reached = new Map([...this.#forms.keys()].map((input) => [input, { old: 0, new: 0 }]));
    let wanted = new Map([...this.#forms.keys()].map((input) => [input, planned]));
    while (!this.#stop()) {
      const ranges: TrialRange[] = [];
      for (const [input, sizes] of wanted) {
        const done = reached.get(input) as BySide<number>;
        for (const side of ["new", "old"] as const) {
          if (sizes[side] <= done[side]) continue;
          ranges.push({ input, side, after: done[side], last: sizes[side] });
          this.#progress.total += sizes[side] - done[side];
          done[side] = sizes[side];
        }
      }
      if (ranges.length === 0) break;
      await this.#throttle.each(
        this.#workIn(ranges),
        (work) => this.#completeTrial(work),
        () => this.#stop() !== undefined,
      );
      wanted = versions.old ? this.#furtherTrials(planned) : new Map();
    }
    const stop = this.#stop();
    const { unsaved } = this.run.results;
    const lost = unsaved > 0 ? ` Results that could not be stored, and will run again: ${unsaved}.` : "";
    return stop && { ...stop, message: stop.message + lost };
  }

  /** A trial with no grade does not count towards what is wanted, and is not made up for until the run is resumed. */
  #furtherTrials(planned: BySide<number>): Map<string, BySide<number>> {
    const { paired, cases } = this.run.decide();
    const sizes = new Map<string, BySide<number>>();
    for (const [index, each] of paired.entries()) {
      const wanted = cases[index]?.wanted;
      if (!wanted) continue;
      const last = (side: Side): number => {
        const graded = this.run.trialsOf(each, side).filter((result) => result === "pass" || result === "fail");
        return Math.max(planned[side] - graded.length + wanted[side], sizes.get(each.input)?.[side] ?? 0);
      };
      sizes.set(each.input, { old: last("old"), new: last("new") });
    }
    return sizes;
  }

  /** Trial by trial and side by side, so that a stop or a provider's bad hour falls on both versions alike. */
  *#workIn(ranges: TrialRange[]): Generator<Work> {
    for (let [step, left] = [1, ranges]; left.length > 0; step++) {
      for (const { input, side, after } of left)
        yield { key: { side, input, trial: after + step }, forms: this.#forms.get(input) as Forms };
      left = left.filter(({ after, last }) => after + step < last);
    }
  }

  #stop(): Stop | undefined {
    const { writeFault } = this.run.results;
    if (writeFault) this.#stopped ??= { reason: "storage", message: `Results cannot be stored: ${writeFault}.` };
    if (this.options.signal?.aborted) this.#stopped ??= { reason: "aborted", message: "The run was interrupted." };
    return this.#stopped;
  }

  async #completeTrial(work: Work): Promise<void> {
    const { results } = this.run;
    const { key, forms } = work;
    const graders = this.prepared.graders.of(forms);
    const player = this.prepared.players[key.side];
    const entry = results.entry(key);
    const lacking = this.#gradersLacking(key, graders);
    const isUnusable = !entry || entry.status === "error" || (entry.masked && lacking.some(isFree));
    const needsTrial = player && isUnusable;
    if (needsTrial || lacking.length > 0) {
      const stop = await this.#budget.spend(async () => {
        const usage = noUsage();
        if (needsTrial) await this.#play(work, player, graders.filter(isFree), usage);
        await this.#grade(work, this.#gradersLacking(key, graders), usage, !!needsTrial);
        return usage;
      });
      this.#stopped ??= stop;
    }
    const result = results.resultOf(key, forms[0]);
    if (result === "not_run" && this.#stop()) return;
    const progress = this.#progress;
    progress.done++;
    if (result === "fail" && key.side === "new") progress.failed++;
    if (result === "error") progress.errors++;
    this.options.onProgress?.({ ...progress, costUsd: results.spent.cost_usd });
  }

  #gradersLacking(key: TrialKey, graders: AnyGrader[]): AnyGrader[] {
    const entry = this.run.results.entry(key);
    if (entry?.status !== "finished") return [];
    return graders.filter(({ grader }) => (entry.grades[grader] ?? "error") === "error");
  }

  async #play({ key, forms }: Work, player: Player, graders: FreeGrader[], spent: RecipeUsage): Promise<void> {
    for (let attempt = 1; !this.#stop(); attempt++) {
      const edited = player.files.firstEdited();
      if (edited) {
        this.#stopped ??= { reason: "edited", message: `${edited} was edited during the run.` };
        return;
      }
      const { fault, ...played } = await player.play(forms[0].row, graders, this.masker, this.#throttle.slowDown);
      this.#store({ type: "transcript", ...key, ...played }, spent);
      if (fault === "rate_limit" && attempt < RATE_LIMITED_ATTEMPTS) {
        await sleep(FIRST_WAIT_MS * 2 ** (attempt - 1), undefined, { signal: this.options.signal }).catch(() => {});
        continue;
      }
      if (fault === "storage") this.#stopped ??= { reason: "storage", message: played.error as string };
      if (fault === "provider" || fault === "rate_limit") this.#countFault(played.error as string);
      else if (played.status !== "finished" || forms.every(({ judges }) => judges.length === 0)) this.#faultsInRow = 0;
      return;
    }
  }

  /** A trial that has been paid for is graded also after a stop, unless the grade could not be kept. */
  async #grade(
    { key, forms: [{ row }] }: Work,
    graders: AnyGrader[],
    spent: RecipeUsage,
    isFresh: boolean,
  ): Promise<void> {
    const record = graders.length > 0 ? this.run.results.read(key) : undefined;
    if (!record) return;
    const { text, trajectory, masked } = record;
    for (const each of isFresh ? [] : graders.filter(isFree)) {
      const grade = masked
        ? { grader: each.grader, name: each.name, result: "error" as const, reasoning: MASKED }
        : await gradeFreely(each, { row, text, trajectory });
      this.#store({ type: "grade", ...key, ...maskLookalikes(this.masker.data(grade)), usage: noUsage() }, spent);
    }
    const conversation = { trajectory: [...this.masker.data(row.input.history ?? []), ...trajectory] };
    for (const { grader, name, judge } of graders.filter((each): each is JudgeGrader => !isFree(each))) {
      const { signal } = this.options;
      if (signal?.aborted || this.run.results.writeFault) return;
      const panel = this.panels.get(judge.definitionHash) as JudgePanel;
      const grade = await panel.grade(name, conversation, { signal, onRateLimit: this.#throttle.slowDown });
      const { usage } = grade;
      const unpriced = (usage.requests > 0 && panel.unpriced.length > 0) || undefined;
      this.#store(
        { type: "grade", ...key, grader, name, ...this.masker.data(answerOf(grade)), usage, unpriced },
        spent,
      );
      if (grade.status === "error" && ["provider", "rate_limit"].includes(grade.fault)) this.#countFault(grade.error);
      else this.#faultsInRow = 0;
    }
  }

  #store(record: ResultRecord, spent: RecipeUsage): void {
    spent.requests += record.usage.requests;
    spent.cost_usd += record.usage.cost_usd;
    this.run.results.append(record);
  }

  #countFault(error: string): void {
    if (++this.#faultsInRow < OUTAGE_TRIALS) return;
    const message = `${OUTAGE_TRIALS} trials in a row met a fault of the provider. The last: ${error}`;
    this.#stopped ??= { reason: "outage", message };
  }
}
