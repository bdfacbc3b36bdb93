import type { Report } from "../../../shared/types.js";
import { defineCommand, EXIT } from "../command.js";
import { printReport } from "../formats/pretty.js";
import { stdout } from "../output.js";
import { chooseRecipe, RECIPE_FLAGS } from "../recipe.js";

export const command = defineCommand({
  summary: "Check that a Pi Recipe loads and does what was written",
  usage: "[DIR] [options]",
  options: { ...RECIPE_FLAGS, json: { type: "boolean", help: "print the Report as JSON" } },
  run(values, positionals) {
    const recipe = chooseRecipe(values, positionals);
    const report = recipe.run<Report>({ operation: "check" });
    if (values.json) stdout.json(report, 2);
    else printReport(recipe, report);
    return report.valid ? EXIT.ok : EXIT.invalid;
  },
});
