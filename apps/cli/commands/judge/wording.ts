import type {
  Calibration,
  JudgeForecast,
  JudgeReport,
  JudgeResult,
  JudgeSkip,
  Rate,
} from "../../../../runtime/evals.js";
import { httpStatusOf } from "../../../../runtime/model/failures.js";
import { counted, visible } from "../../../shared/text.js";
import { dollars, withInterval } from "../../formats/figures.js";
import { LOCAL, mendFor } from "../../hosting/local-server.js";
import type { Colours, Paint } from "../../terminal/colours.js";

const LABEL_WIDTH = "not_applicable".length;
const STOPS = {
  signal: "it was stopped",
  cost: "--max-cost was reached",
  requests: "--max-requests was reached",
  storage: "verdicts could not be saved",
};

const rate = (given: Rate | null): string => (given ? withInterval(given) : "there are no such rows");

function entry(
  label: string,
  paint: Paint,
  { custom_id }: { custom_id: string },
  ...remarks: (string | undefined)[]
): string {
  return `  ${paint(label.padEnd(LABEL_WIDTH))}  ${visible([custom_id, ...remarks].filter(Boolean).join("  "))}`;
}

function cutNote(cut: number | undefined): string | undefined {
  return cut ? `(${counted(cut, "character")} cut to fit the model)` : undefined;
}

/** Each judge's lines, under its name. */
function byJudge(lines: { judge: string; line: string }[], { bold }: Colours): string[] {
  return [...Map.groupBy(lines, ({ judge }) => judge)].flatMap(([judge, own]) => [
    bold(visible(judge)),
    ...own.map(({ line }) => line),
    "",
  ]);
}

function skipLines(skipped: JudgeSkip[], { dim }: Colours) {
  return skipped.map((skip) => ({
    judge: skip.judge,
    line: entry("skipped", dim, skip, `${skip.reason}: ${skip.why}`),
  }));
}

function adviceOn(results: JudgeResult[], hasServer: boolean): string[] {
  const mends = results.map(({ error, model }) => {
    const status = httpStatusOf(error);
    const provider = model?.slice(0, model.indexOf("/"));
    // The advice for this provider is about --base-url, and not about a judge's own server.
    return status && provider && (provider !== LOCAL || hasServer) ? mendFor(provider, status) : undefined;
  });
  return [...new Set(mends)].filter((mend) => mend !== undefined).map(visible);
}

/** With the `tables` of a calibration, these take the place of the verdicts. */
export function renderJudgements(
  report: JudgeReport,
  tables: string[] | undefined,
  { out, hasServer }: { out?: string; hasServer: boolean },
  colours: Colours,
): string[] {
  const { results, skipped, counts, usage, unpriced, stop_reason, storage_error } = report;
  const paints = { pass: colours.green, fail: colours.red, not_applicable: colours.dim, error: colours.error };
  const lines = results
    .filter(({ status, cut }) => !tables || status === "error" || cut)
    .map((each) => ({
      judge: each.judge,
      line: entry(each.result, paints[each.result], each, each.error ?? each.reasoning, cutNote(each.cut)),
    }));
  const reused = results.filter((each) => each.reused).length;
  const cost = unpriced.length > 0 ? `no price is known for ${visible(unpriced.join(", "))}` : dollars(usage.cost_usd);
  const resume = out === undefined ? "With --out DIR, a later run goes on from there." : "Run it again to go on.";
  return [
    ...byJudge([...lines, ...skipLines(skipped, colours)], colours),
    ...(tables ?? []),
    `${counts.pass} passed, ${counts.fail} failed, ${counts.not_applicable} not applicable, ${counts.skipped} skipped, ${counted(counts.error, "error")}.`,
    `${counted(usage.requests, "request")}; ${cost}${reused > 0 ? `; ${counted(reused, "verdict")} reused` : ""}.`,
    ...(stop_reason
      ? [`${colours.error("Incomplete:")} ${counts.not_run} not run, since ${STOPS[stop_reason]}. ${resume}`]
      : []),
    ...(storage_error ? [`${colours.error("Not all verdicts were saved:")} ${visible(storage_error)}`] : []),
    ...adviceOn(results, hasServer),
  ];
}

export function renderCalibration(calibration: Calibration, { bold, red }: Colours): string[] {
  const { judge, rows, graded, confusion, kappa, disagreements } = calibration;
  const cells = (label: string, values: (string | number)[]): string =>
    `  ${label.padEnd(LABEL_WIDTH + 10)}${values.map((value, column) => String(value).padStart(column < 2 ? 7 : LABEL_WIDTH + 2)).join("")}`;
  return [
    `${bold(visible(judge))}: ${graded} of ${counted(rows, "labelled row")} graded`,
    cells("judged as", Object.keys(confusion)),
    ...Object.entries(confusion).map(([label, counts]) => cells(`labelled ${label}`, Object.values(counts))),
    "",
    `  Agreement           ${rate(calibration.agreement)}`,
    `  Cohen's kappa       ${kappa === null ? "not defined for these rows" : kappa.toFixed(3)}`,
    `  True positive rate  ${rate(calibration.true_positive_rate)}`,
    `  True negative rate  ${rate(calibration.true_negative_rate)}`,
    "",
    ...disagreements.map((each) =>
      entry("disagrees", red, each, `labelled ${each.expected}, judged ${each.result}`, each.reasoning),
    ),
    ...(disagreements.length > 0 ? [""] : []),
  ];
}

export function renderForecast(
  { planned, skipped, errors, input_tokens, cost_usd }: JudgeForecast,
  colours: Colours,
): string[] {
  const lines = [
    ...planned.map((each) => ({
      judge: each.judge,
      line: entry("would grade", colours.green, each, `about ${each.input_tokens} tokens`, cutNote(each.cut)),
    })),
    ...skipLines(skipped, colours),
    ...errors.map((each) => ({ judge: each.judge, line: entry("error", colours.error, each, each.error) })),
  ];
  const unpriced = new Set(planned.filter((each) => each.cost_usd === null).map(({ model }) => model));
  const cost =
    cost_usd === null
      ? `No price is known for ${visible([...unpriced].join(", "))}.`
      : `The cost would be about ${dollars(cost_usd)}.`;
  return [
    ...byJudge(lines, colours),
    `Would make ${counted(planned.length, "judgement")}, with about ${input_tokens} tokens of input; ${skipped.length} skipped, ${counted(errors.length, "error")}.`,
    `${cost} No model was called.`,
  ];
}
