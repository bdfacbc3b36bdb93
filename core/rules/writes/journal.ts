import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Recipe } from "../../model/recipe";
import { Span } from "../../snapshot/source";

/** As apps/cli/recipes/journal.ts names it. */
const JOURNAL = ".recipe-check-journal";

const UNFINISHED = rule(
  "package.write_unfinished",
  ERROR,
  "A run of --fix, migrate or init has not finished.",
  "Some files may be old and others new, and together they may load with another meaning.",
);

export function checkNoWriteIsUnfinished(recipe: Recipe, findings: Findings): void {
  if (!recipe.root.child(JOURNAL)) return;
  findings
    .add(UNFINISHED, Span.ofPath(JOURNAL), "a change to these files was started and has not finished")
    .help(
      "to undo it, run recipe-check in the original folder; in a copy of that folder, restore the files and delete this file",
    );
}
