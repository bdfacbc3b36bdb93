import type { Report } from "../../../shared/types.js";
import { stdout } from "../output.js";
import { displayPath, type Recipe } from "../recipe.js";
import { visible } from "../text.js";

/** Prints a Report for people. `files` is the rewrite that the Report comes after, if any. */
export function printReport(
  recipe: Recipe,
  report: Report,
  { output = stdout }: { output?: typeof stdout; files?: readonly { path: string; content: string }[] } = {},
): void {
  for (const { severity, code, message, path } of report.diagnostics) {
    output.line(visible(`${displayPath(recipe, path)}: ${severity}[${code}]: ${message}`));
  }
  output.line(report.valid ? "valid" : "invalid");
}
