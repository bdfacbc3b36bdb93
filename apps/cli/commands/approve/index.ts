import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Rewritten } from "../../../../bindings/shared/types.js";
import { counted, visible } from "../../../shared/text.js";
import { CHECK_FLAGS, chooseRecipe, displayPath } from "../../recipes/recipe.js";
import { writeRewritten } from "../../recipes/write.js";
import { defineCommand, EXIT } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";

export const command = defineCommand({
  summary: "Record that a person has approved an eval case as it now reads",
  usage: "approve [DIR] --case ID --by NAME [options]",
  details: "It writes who approved, when and where, and a hash of the text, into the case's front matter.",
  options: {
    case: { type: "string", multiple: true, value: "ID", help: "a case, such as refund for evals/cases/refund.md" },
    by: { type: "string", value: "NAME", help: "the person who has read and approved it" },
    in: { type: "string", value: "TEXT", help: "where they did, such as a review's URL (default: this command)" },
    edition: CHECK_FLAGS.edition,
  },
  async run(values, positionals) {
    const { case: cases, by, in: place = "recipe-check approve" } = values;
    if (!cases?.every((id) => id.trim())) throw new UsageError("name each case with --case ID");
    if (!by?.trim()) throw new UsageError("name the person who approved with --by NAME");
    const recipe = chooseRecipe(values, positionals);
    const at = new Date().toISOString().replace(/\.\d+/, "");
    const approved = recipe.run<Pick<Rewritten, "files">>({
      operation: "approve",
      input: { cases, by, at, in: place },
    });
    await writeRewritten(recipe, approved);
    for (const { path } of approved.files) stdout.line(`Approved ${visible(displayPath(recipe, path))}.`);
    const others = new Set(cases).size - approved.files.length;
    if (others > 0) stdout.line(`${counted(others, "case was", "cases were")} approved already.`);
    return EXIT.ok;
  },
});
