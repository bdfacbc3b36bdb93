import { join } from "node:path";
import type { EvalReport } from "../../../../../runtime/evals/types.js";
import { table, visible, visibleAtStart } from "../../../../shared/text.js";
import type { Colours } from "../../../terminal/colours.js";
import { differencesOf, figuresOf, findingsOf, headlineOf, remarksOf, toneOf, whyNotRun } from "../wording.js";

const MOST_LISTED = 40;
const MOST_PATCH_LINES = 12;

function capped(lines: string[], most = MOST_LISTED): string[] {
  return lines.length > most ? [...lines.slice(0, most), `  … and ${lines.length - most} more`] : lines;
}

/** The verdict comes last, where it stays on the screen. */
export function renderPretty(report: EvalReport, colours: Colours, hasPage: boolean): string {
  const { bold, dim } = colours;
  const paint = { good: colours.green, bad: colours.error, open: colours.warning };
  const findings = findingsOf(report).map(({ id, name, label, tone, score, reasons }) =>
    [
      `${paint[tone](label)} ${bold(visible(id))}  ${score}  ${dim(visible(name))}`,
      ...reasons.map((reason) => `  | ${visible(reason)}`),
    ].join("\n"),
  );
  const differences = differencesOf(report).map(({ text, widens, patch }) => {
    const rows = patch.map(
      (row) => `    | ${(row[0] === "+" ? colours.green : row[0] === "-" ? colours.red : dim)(row)}`,
    );
    return [`${widens ? "!" : " "} ${visibleAtStart(text)}`, ...capped(rows, MOST_PATCH_LINES)].join("\n");
  });
  const notRun = report.not_run.map((each) => `  ${visibleAtStart(each.path)}: ${whyNotRun(each)}`);
  const figures = figuresOf(report);
  if (hasPage) figures.push(["transcripts", visible(join(report.folder ?? "", "report.html"))]);
  return [
    capped(findings),
    differences.length > 0 ? [bold("What changed in the recipe:"), ...capped(differences)] : [],
    notRun.length > 0 ? [bold("Not run:"), ...capped(notRun)] : [],
    [table(figures)],
    remarksOf(report).map(visible),
    [paint[toneOf(report)](visible(headlineOf(report)))],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
