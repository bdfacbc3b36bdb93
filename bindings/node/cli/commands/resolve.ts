import { resolveWith } from "../../../shared/resolution.js";
import { defineCommand } from "../command.js";
import { stdout } from "../output.js";
import { checkOptions, chooseRecipe } from "../recipe.js";
import { ANSWER_FLAGS, printAnswer } from "../resolution/answer.js";
import { renderResolution } from "../resolution/resolved-agent.js";

export const command = defineCommand({
  summary: "Show an agent after inheritance, and where each value comes from",
  usage: "resolve [DIR] [options]",
  options: {
    agent: { type: "string", value: "NAME", help: 'the agent to show (default: "agent", or the only one)' },
    json: { type: "boolean", help: "print the result as JSON; for an invalid recipe, its Report" },
    ...ANSWER_FLAGS,
  },
  run(values, positionals) {
    const recipe = chooseRecipe(values, positionals);
    return printAnswer(
      recipe,
      () => resolveWith(recipe.run, { ...checkOptions(values), agentName: values.agent }),
      values.json ? undefined : (resolution) => renderResolution(recipe, resolution, stdout.colours),
    );
  },
});
