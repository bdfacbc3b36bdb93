import { appendFileSync } from "node:fs";
import type { Diagnostic } from "../../../../../bindings/shared/types.js";
import { escaped, MAX_SUMMARY_BYTES } from "../../../../shared/markdown.js";
import { visible } from "../../../../shared/text.js";
import type { Checked, Reporter } from "../../../formats/reporter.js";
import { closingLines, location } from "../../../formats/summary.js";
import type { Tally } from "../../../formats/tally.js";
import { displayPath, fromWorkspace, type Recipe } from "../../../recipes/recipe.js";
import { PLAIN } from "../../../terminal/colours.js";
import { stdout } from "../../../terminal/output.js";

const TABLE_HEAD = "| Severity | Place | Code | Problem |\n| --- | --- | --- | --- |\n";

/** Annotations as workflow commands, and a table in the job's summary. */
export class GitHubReporter implements Reporter {
  readonly #rows: Record<Diagnostic["severity"], string[]> = { error: [], warning: [] };
  #last: Checked | undefined;

  add(checked: Checked): void {
    this.#last = checked;
    const recipe = fromWorkspace(checked.recipe);
    for (const diagnostic of checked.report.diagnostics) {
      const { severity, code, message, help } = diagnostic;
      stdout.line(annotation(recipe, diagnostic));
      const problem = escaped(visible(message)) + (help ? `<br>${escaped(visible(help))}` : "");
      const place = escaped(location(recipe, diagnostic));
      this.#rows[severity].push(`| ${severity} | <code>${place}</code> | \`${code}\` | ${problem} |\n`);
    }
  }

  fail(directory: string, reason: string): void {
    stdout.line(`::error title=recipe-check::${commandData(visible(reason))}`);
    const cells = [directory, reason].map((text) => escaped(visible(text)));
    this.#rows.error.push(`| not checked | <code>${cells[0]}</code> | | ${cells[1]} |\n`);
  }

  finish(tally: Tally): void {
    const lines = closingLines(tally, this.#last, PLAIN);
    stdout.line(lines.join("\n"));
    const file = process.env.GITHUB_STEP_SUMMARY;
    if (!file) return;
    const paragraphs = ["### recipe-check", ...lines.reverse().map(escaped), this.#table()];
    appendFileSync(file, `${paragraphs.join("\n\n").trimEnd()}\n\n`);
  }

  #table(): string {
    const rows = [...this.#rows.error, ...this.#rows.warning];
    let bytes = 0;
    const kept = rows.filter((row) => {
      bytes += Buffer.byteLength(row);
      return bytes <= MAX_SUMMARY_BYTES;
    });
    const rest = kept.length < rows.length ? `\n${rows.length - kept.length} more are in the log.` : "";
    return rows.length > 0 ? TABLE_HEAD + kept.join("") + rest : "";
  }
}

function annotation(recipe: Recipe, diagnostic: Diagnostic): string {
  const { severity, code, path, span, message, help, related = [] } = diagnostic;
  const file = displayPath(recipe, path).replace(/[^\r\n]+/g, visible);
  const properties = [`title=${code}`, `file=${commandData(file).replace(/[:,]/g, encodeURIComponent)}`];
  if (span) properties.push(`line=${span.line}`, `endLine=${span.end_line}`);
  // GitHub refuses columns on an annotation of several lines.
  if (span && span.line === span.end_line) properties.push(`col=${span.column}`, `endColumn=${span.end_column}`);
  // The log shows only the text, so the text names the place too.
  const lines = [
    `${location(recipe, diagnostic)}: ${visible(message)}`,
    ...related.map((other) => `${location(recipe, other)}: ${visible(other.message)}`),
    ...(help ? [`help: ${visible(help)}`] : []),
  ];
  return `::${severity} ${properties.join(",")}::${commandData(lines.join("\n"))}`;
}

function commandData(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}
