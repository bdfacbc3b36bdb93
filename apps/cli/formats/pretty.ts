import type { Diagnostic, Report, Severity } from "../../../bindings/shared/types.js";
import type { Recipe } from "../recipes/recipe.js";
import { type Output, stdout } from "../terminal/output.js";
import { DiagnosticPainter } from "./diagnostic.js";
import type { Checked, Reporter } from "./reporter.js";
import { closingLines, verdict } from "./summary.js";
import { Tally } from "./tally.js";

/** Each severity has its own cap, so that warnings never crowd out an error. */
const CAP_ON_TERMINAL: Record<Severity, number> = { error: 30, warning: 30 };
/** A piece of help that is shorter than this is no burden to read again. */
const LONG_ADVICE = 60;

/** Diagnostics with code frames, for people. */
export class PrettyReporter implements Reporter {
  readonly #output: Output;
  readonly #left: Record<Severity, number>;
  #hidden = 0;
  #last: Checked | undefined;
  #wasShown = false;

  constructor(output = stdout) {
    this.#output = output;
    this.#left = output.isTerminal ? { ...CAP_ON_TERMINAL } : { error: Infinity, warning: Infinity };
  }

  add(checked: Checked): void {
    this.#closeLast();
    this.#last = checked;
    const shown = checked.report.diagnostics.filter(({ severity }) => this.#left[severity]-- > 0);
    this.#hidden += checked.report.diagnostics.length - shown.length;
    this.#wasShown = shown.length > 0;
    if (shown.length === 0) return;
    const painter = new DiagnosticPainter(checked, this.#output);
    for (const { first, alike } of grouped(shown)) this.#output.line(painter.paint(first, alike));
  }

  finish(tally: Tally): void {
    if (tally.total > 1) this.#closeLast();
    const lines = closingLines(tally, this.#last, this.#output.colours);
    if (this.#hidden > 0) lines.unshift(`${this.#hidden} more not shown; --format short lists them all.`);
    this.#output.line(lines.join("\n"));
  }

  /** Among several recipes, each that had something to show ends with its own verdict. */
  #closeLast(): void {
    if (this.#last && this.#wasShown) this.#output.line(`${verdict(this.#last, this.#output.colours)}\n`);
  }
}

/** Prints one Report for people. `files` is the rewrite that the Report comes after, if any. */
export function printReport(
  recipe: Recipe,
  report: Report,
  { output, files }: { output?: Output } & Pick<Checked, "files"> = {},
): void {
  const reporter = new PrettyReporter(output);
  reporter.add({ recipe, report, files });
  reporter.finish(new Tally().add(report));
}

/** Gathers the warnings of one code whose help ends in the same long advice. Only the first keeps that advice. */
function grouped(diagnostics: Diagnostic[]): Iterable<{ first: Diagnostic; alike: Diagnostic[] }> {
  const groups = new Map<unknown, { first: Diagnostic; alike: Diagnostic[] }>();
  for (const diagnostic of diagnostics) {
    const { severity, code, help = "" } = diagnostic;
    const advice = help.split(/(?<=[;?]) /).at(-1) ?? "";
    const key = severity === "warning" && advice.length >= LONG_ADVICE ? code + advice : diagnostic;
    const group = groups.get(key);
    if (group) group.alike.push({ ...diagnostic, help: help.slice(0, -advice.length).replace(/;? $/, "") });
    else groups.set(key, { first: diagnostic, alike: [] });
  }
  return groups.values();
}
