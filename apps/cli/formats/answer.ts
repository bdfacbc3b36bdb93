import { RecipeResolutionError } from "../../../bindings/shared/errors.js";
import type { Report } from "../../../bindings/shared/types.js";
import { counted } from "../../shared/text.js";
import { RECIPE_FLAGS, type Recipe } from "../recipes/recipe.js";
import { EXIT } from "../terminal/command.js";
import { stderr, stdout } from "../terminal/output.js";
import { printReport } from "./pretty.js";

const { kind: _kind, ...flags } = RECIPE_FLAGS;

/** Only recipes have agents, so there is no `--kind`. */
export const ANSWER_FLAGS = flags;

/** Prints what `ask` answers, as JSON unless there is a `render`; for an invalid recipe, its Report. */
export function printAnswer<Answer extends { report: Report }>(
  recipe: Recipe,
  ask: () => Answer,
  render: ((answer: Answer) => string[]) | undefined,
): number {
  let answer: Answer;
  try {
    answer = ask();
  } catch (error) {
    if (!(error instanceof RecipeResolutionError) || error.report.valid) throw error;
    if (render) printReport(recipe, error.report, { output: stderr });
    else stdout.json(error.report, 2);
    return EXIT.invalid;
  }
  if (!render) stdout.json(answer, 2);
  else {
    stdout.line(render(answer).join("\n"));
    const warnings = answer.report.diagnostics.length;
    if (warnings > 0) stderr.line(`\nthe recipe has ${counted(warnings, "warning")}; see recipe-check`);
  }
  return EXIT.ok;
}
