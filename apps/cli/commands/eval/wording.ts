// A report in words, for every format alike. None of this text is yet safe to show.

import type { NotRun } from "../../../../runtime/evals/format.js";
import type {
  CaseOutcome,
  ComparedCase,
  Comparison,
  EvalReport,
  EvalSummary,
  Stop,
} from "../../../../runtime/evals/types.js";
import { counted } from "../../../shared/text.js";
import { folderVersion } from "../../comparing/versions.js";
import { type Item, tell } from "../../comparing/wording.js";
import { dollars, percent, withInterval } from "../../formats/figures.js";

type Tone = "good" | "bad" | "open";

/** One case that needs a reader's attention. */
export interface Finding {
  id: string;
  name: string;
  label: string;
  tone: Tone;
  /** Such as "3/3 → 0/3". */
  score: string;
  reasons: string[];
  /** Which version's form of the case it is. */
  form: "old" | "new";
}

const SHOWN_POWERS = 8;

const NOT_RUN: Record<NotRun["reason"], string> = {
  harbor: "a Harbor task, which needs Harbor and a container",
  pinned: "a suite from a registry or from git, which needs Harbor",
  script: "the script's own hooks and assertions are not run",
  person: "a person checks it",
  later: "it is to be checked later",
  unimplemented: "no row implements it",
};

const NEXT_STEPS: Record<Stop["reason"], string> = {
  cost: "Run the command again with a higher --max-cost to resume.",
  requests: "Run the command again with a higher --max-requests to resume.",
  outage: "Run the command again to resume.",
  storage: "Make room, and run the command again to resume.",
  edited: "Run the command again to start on the new version, or undo the edit first to resume.",
  aborted: "Run the command again to resume.",
};

const CHANGES: [ComparedCase["change"], Tone][] = [
  ["broken", "bad"],
  ["suspect", "open"],
  ["down", "bad"],
  ["unpaired", "open"],
  ["fixed", "good"],
  ["up", "good"],
];

const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;
const chance = (p: number): string => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`);

export const whyNotRun = ({ reason }: NotRun): string => NOT_RUN[reason];
export const toneOf = ({ status }: EvalReport): Tone =>
  (({ passed: "good", failed: "bad", incomplete: "open" }) as const)[status];

function rateOf({ pass_rate: rate }: EvalSummary): string {
  return rate ? withInterval(rate) : "none graded";
}

export function scoreOf({ passed, failed }: CaseOutcome): string {
  return passed + failed > 0 ? `${passed}/${passed + failed}` : "none graded";
}

function gapsOf({ errors, ungraded, not_run }: EvalSummary): string[] {
  const parts = [
    errors && `${errors} met a fault`,
    ungraded && `${ungraded} not graded`,
    not_run && `${not_run} not run`,
  ];
  return parts.filter((part) => part !== 0);
}

/** `quote` is applied to the other version's name, the only part of the headline that a user wrote. */
export function headlineOf({ status, summary, comparison, shard }: EvalReport, quote = (text: string) => text): string {
  const part = shard ? ` (shard ${shard.index}/${shard.count})` : "";
  if (status === "passed" && summary.trials === 0 && !comparison?.cases.length)
    return `Nothing to run: there are more shards than cases${part}`;
  if (!comparison) {
    const word = { passed: "Passed", failed: "Failed", incomplete: "Incomplete" }[status];
    return `${word}: ${[`${summary.passed} of ${counted(summary.trials, "trial")} passed`, ...gapsOf(summary)].join(", ")}${part}`;
  }
  const [verdict, against] = [comparison.verdict, quote(comparison.against)];
  if (status === "incomplete") return `Incomplete: the comparison with ${against} is not settled${part}`;
  if (verdict === "inconclusive") return `Inconclusive: not shown to be worse or better than ${against}${part}`;
  return `${verdict === "worse" ? "Worse" : "Better"} than ${against}${part}`;
}

/** Labels and their values. */
export function figuresOf({ summary, cases, comparison, shard }: EvalReport): [string, string][] {
  const { pass_hat_k: powers, usage, cost_usd: cost, duration_ms, trial_ms } = summary;
  const tokens = usage.input_tokens + usage.output_tokens + usage.cache_read_tokens + usage.cache_write_tokens;
  const price = cost === null ? "unknown, as a model has no known price" : dollars(cost);
  const graded = cases.filter(({ passed, failed }) => passed + failed > 0).length;
  const shown = powers.slice(0, SHOWN_POWERS);
  const figures: [string, string | false][] = [
    ["pass rate", `${rateOf(summary)}, over ${counted(graded, "graded case")}`],
    [`pass^1 to ^${shown.length}`, shown.length > 1 && shown.map((power) => power.toFixed(3)).join(", ")],
    ...(comparison ? comparedFigures(comparison, shard !== undefined && shard.count > 1) : []),
    ["cost", `${price} (${counted(usage.requests, "request")}, ${counted(tokens, "token")})`],
    ["time", `${duration_ms > 0 ? `${seconds(duration_ms)}; ` : ""}${seconds(trial_ms)} in this version's trials`],
  ];
  return figures.filter((figure): figure is [string, string] => figure[1] !== false);
}

function comparedFigures(
  { old, new: now, cases, p_worse, p_better }: Comparison,
  isShard: boolean,
): [string, string | false][] {
  const isAltered = cases.some(({ as_in }) => as_in !== "both");
  return [
    ["before", [rateOf(old), ...gapsOf(old)].join(", ")],
    [
      "now",
      (isAltered || gapsOf(now).length > 0) &&
        [rateOf(now), ...gapsOf(now)].join(", ") + (isAltered ? ", by the old cases and judges" : ""),
    ],
    [
      "over all cases",
      isShard ? "tested when the shards are merged" : `worse ${chance(p_worse)}, better ${chance(p_better)}`,
    ],
  ];
}

function reasonsOf({ reasons, trials }: CaseOutcome, prefix = ""): string[] {
  const missing = trials.filter((result) => result === "not_run").length;
  return [
    reasons.fail,
    reasons.error && `fault: ${reasons.error}`,
    reasons.ungraded && `not graded: ${reasons.ungraded}`,
    missing > 0 && `${counted(missing, "trial")} not run`,
  ].flatMap((reason) => (reason ? [prefix + reason] : []));
}

export function labelOf({ trials }: CaseOutcome): [string, Tone] {
  if (trials.includes("fail")) return [trials.includes("pass") ? "flaky" : "failed", "bad"];
  if (trials.includes("error")) return ["fault", "open"];
  if (trials.includes("ungraded")) return ["not graded", "open"];
  return trials.includes("not_run") ? ["not run", "open"] : ["passed", "good"];
}

/** What changed, worst first; then whatever else did not pass. */
export function findingsOf({ cases, comparison }: EvalReport): Finding[] {
  const compared = comparison?.cases ?? [];
  const ofCompared = (each: ComparedCase, label: string, tone: Tone): Finding => ({
    id: each.id,
    name: each.name + { both: "", old: " (as the old version has it)", new: " (as this version has it)" }[each.as_in],
    label,
    tone,
    score: `${scoreOf(each.old)} → ${scoreOf(each.new)}`,
    reasons: [
      ...reasonsOf(each.new),
      ...(each.change === "unpaired" || each.old.reasons.error || each.old.reasons.ungraded
        ? reasonsOf(each.old, "before, ")
        : []),
    ],
    form: each.as_in === "old" ? "old" : "new",
  });
  const changed = CHANGES.flatMap(([change, tone]) =>
    compared.filter((each) => each.change === change).map((each) => ofCompared(each, change, tone)),
  );
  const others = comparison
    ? compared
        .filter(({ change }) => change === "same")
        .map((each) => ofCompared(each, ...labelOf({ ...each.new, trials: [...each.new.trials, ...each.old.trials] })))
    : cases.map((each): Finding => {
        const [label, tone] = labelOf(each);
        return {
          id: each.id,
          name: each.name,
          label,
          tone,
          score: scoreOf(each),
          reasons: reasonsOf(each),
          form: "new",
        };
      });
  const rest = (tone: Tone): Finding[] => others.filter((each) => each.tone === tone);
  return [...changed, ...rest("bad"), ...rest("open")];
}

/** What a reader must know to trust the headline, or to go on. */
export function remarksOf({ stopped, comparison, cases, summary, shard, min_pass_rate }: EvalReport): string[] {
  const scope =
    shard && shard.count > 1 ? " That is over all shards, so only their merge can tell that it is reached." : "";
  const compared = comparison?.cases ?? [];
  const altered = compared.filter(({ as_in }) => as_in === "old").length;
  const unapproved = cases.filter(({ approval }) => approval !== "approved").length;
  const hasFaults = summary.errors + (comparison ? comparison.old.errors + comparison.new.errors : 0) > 0;
  return [
    stopped && `${stopped.message} ${NEXT_STEPS[stopped.reason]}`,
    !stopped && hasFaults && "Faults count neither as passed nor as failed. Run the command again to retry only those.",
    min_pass_rate < 1 && `The run needs a pass rate of ${percent(min_pass_rate)}.${scope}`,
    altered > 0 &&
      `The change alters or removes ${counted(altered, "case")}, or what grades them. The verdict uses their old form.`,
    !stopped &&
      compared.some(({ change }) => change === "suspect") &&
      "A suspect case passed before and never passes now, on too few trials to rule out chance. " +
        "Compare with a revision, or with a run of three or more trials.",
    unapproved > 0 &&
      `${counted(unapproved, "case is", "cases are")} not approved as written; see recipe-check approve.`,
  ].filter((remark) => typeof remark === "string");
}

/** What `diff` says; or else, for a stored run whose files are gone, which of them differ. */
export function differencesOf({ comparison }: EvalReport): Item[] {
  if (!comparison) return [];
  const { diff, changed_files: files, models } = comparison;
  const plain = (text: string): Item => ({ text, widens: false, patch: [] });
  const here = folderVersion(".");
  const sections = diff ? tell({ recipe_dir: ".", ...diff }, here, here, ".").sections : [];
  const items = [
    ...(models.old === models.new ? [] : [plain(`the model that ran: ${models.old} → ${models.new}`)]),
    ...sections.flatMap(({ agents, items }) => items.map((item) => ({ ...item, text: `${agents}: ${item.text}` }))),
    ...(diff ? [] : files.map((path) => plain(`${path} differs`))),
  ];
  return items.length > 0 ? items : [plain("nothing that has an effect")];
}
