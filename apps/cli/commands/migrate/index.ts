import { migrateWith, type Remark } from "../../../../bindings/shared/migration.js";
import { counted, visible } from "../../../shared/text.js";
import { printPatch } from "../../formats/patch.js";
import { printReport } from "../../formats/pretty.js";
import { location } from "../../formats/summary.js";
import { checkOptions, chooseRecipe, displayPath, RECIPE_FLAGS, type Recipe } from "../../recipes/recipe.js";
import { writeRewritten } from "../../recipes/write.js";
import { defineCommand, EXIT } from "../../terminal/command.js";
import { type Output, stderr, stdout } from "../../terminal/output.js";

export const command = defineCommand({
  summary: "Rewrite a 0.13 recipe for 0.27 and later, keeping its meaning",
  usage: "migrate [PATH] [options]",
  details: "All files are written, or none. Exits with 1 if the recipe is invalid, or something must be fixed first.",
  options: {
    diff: { type: "boolean", help: "show the changes and write nothing" },
    edition: { type: "string", value: "NAME", help: "the edition that the recipe has now: auto (default) or 0.13" },
    snapshot: RECIPE_FLAGS.snapshot,
  },
  async run(values, positionals) {
    const recipe = chooseRecipe(values, positionals);
    const migrated = migrateWith(recipe.run, checkOptions(values));
    const { outcome, before, after, files, fixedCodes, remarks } = migrated;
    // A diff stands alone on standard output, so that it can be applied.
    const output = values.diff ? stderr : stdout;
    if (outcome === "current") {
      output.line(`Nothing to migrate: the edition is ${before.edition}, because ${visible(before.edition_reason)}.`);
      return EXIT.ok;
    }
    if (outcome === "invalid") {
      const diagnostics = before.diagnostics.filter(
        ({ severity, code }) => severity === "error" && !fixedCodes.includes(code),
      );
      printReport(recipe, { ...before, diagnostics }, { output });
      const others = before.diagnostics.length - diagnostics.length;
      if (others > 0) output.line(`Not shown: ${counted(others, "problem")} that would not stop a migration.`);
      output.line(`Nothing was changed: fix ${counted(diagnostics.length, "error")}, then migrate again.`);
      return EXIT.invalid;
    }
    if (outcome === "blocked") {
      const blockers = remarks.filter(({ blocks }) => blocks);
      for (const remark of blockers) printRemark(output, recipe, remark);
      output.line(`Nothing was changed: fix ${counted(blockers.length, "problem")}, then migrate again.`);
      return EXIT.invalid;
    }
    if (values.diff) printPatch(recipe, migrated);
    else await writeRewritten(recipe, migrated);
    // Positions are those of the old text.
    for (const remark of remarks) printRemark(output, recipe, values.diff ? remark : { ...remark, span: undefined });
    printReport(recipe, after, { output, files });
    output.line(
      `${values.diff ? "Would change" : "Changed"} ${counted(files.length, "file")}${files.length ? ":" : "."}`,
    );
    for (const { path } of files) output.line(`  ${visible(displayPath(recipe, path))}`);
    return EXIT.ok;
  },
});

function printRemark(output: Output, recipe: Recipe, remark: Remark): void {
  const { bold, error, gutter } = output.colours;
  output.line(`${remark.blocks ? error("blocked") : bold("note")}: ${visible(remark.message)}`);
  output.line(` ${gutter("-->")} ${location(recipe, remark)}`);
  if (remark.help) output.line(`  ${gutter("=")} ${bold("help:")} ${visible(remark.help)}`);
  output.line("");
}
