import { UsageError } from "../../../../bindings/shared/errors.js";
import {
  type FarmslotInspection,
  type Inspection,
  inspectFarmslotWith,
  inspectWith,
} from "../../../../bindings/shared/resolution.js";
import { ANSWER_FLAGS, printAnswer } from "../../formats/answer.js";
import { checkOptions, chooseRecipe } from "../../recipes/recipe.js";
import { defineCommand } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";
import { renderFarmslot } from "./farmslot.js";
import { renderInspection, renderMermaid } from "./inspection.js";

export const command = defineCommand({
  summary: "Show what a host must supply, and how the agents are related",
  usage: "inspect [PATH] [options]",
  options: {
    json: { type: "boolean", help: "print the result as JSON; for an invalid recipe, its Report" },
    mermaid: { type: "boolean", help: "print inheritance and delegation as a Mermaid diagram" },
    ...ANSWER_FLAGS,
    kind: {
      type: "string",
      value: "NAME",
      help: "recipe (default), or farmslot for which library wins each reference",
    },
  },
  run(values, positionals) {
    if (values.json && values.mermaid) throw new UsageError("give --json or --mermaid, not both");
    const recipe = chooseRecipe(values, positionals);
    if (values.kind === "farmslot") {
      if (values.mermaid) throw new UsageError("--mermaid draws agents, and farmslot has none");
      const render = (inspection: FarmslotInspection): string[] => renderFarmslot(recipe, inspection, stdout.colours);
      return printAnswer(recipe, () => inspectFarmslotWith(recipe.run), values.json ? undefined : render);
    }
    const render = (inspection: Inspection): string[] =>
      values.mermaid ? renderMermaid(inspection) : renderInspection(recipe, inspection, stdout.colours);
    return printAnswer(
      recipe,
      () => inspectWith(recipe.run, { ...checkOptions(values), mask: true }),
      values.json ? undefined : render,
    );
  },
});
