import { visible } from "../../../../shared/text.js";
import type { Checked, Reporter } from "../../../formats/reporter.js";
import { closingLines, location } from "../../../formats/summary.js";
import type { Tally } from "../../../formats/tally.js";
import { stdout } from "../../../terminal/output.js";

/** A line for each diagnostic, as compilers write them. */
export class ShortReporter implements Reporter {
  #last: Checked | undefined;

  add(checked: Checked): void {
    this.#last = checked;
    const { colours } = stdout;
    const lines = checked.report.diagnostics.map((diagnostic) => {
      const { severity, code, message, help } = diagnostic;
      const label = colours[severity](`${severity}[${code}]`);
      return `${location(checked.recipe, diagnostic)}: ${label}: ${visible(help ? `${message} (${help})` : message)}\n`;
    });
    if (lines.length > 0) stdout.write(lines.join(""));
  }

  finish(tally: Tally): void {
    stdout.line(closingLines(tally, this.#last, stdout.colours).join("\n"));
  }
}
