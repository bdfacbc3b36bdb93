import { existsSync } from "node:fs";
import { UsageError } from "../../../../bindings/shared/errors.js";
import { resolveWith } from "../../../../bindings/shared/resolution.js";
import { ANSWER_FLAGS, printAnswer } from "../../formats/answer.js";
import { agentIn } from "../../recipes/agent-file.js";
import { checkOptions, chooseRecipe } from "../../recipes/recipe.js";
import { defineCommand } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";
import { renderResolution } from "./resolved-agent.js";

export const command = defineCommand({
  summary: "Show an agent after inheritance, and where each value comes from",
  usage: "resolve [PATH] [options]",
  details: "PATH is a recipe's folder or a file in it. An agent's file also chooses that agent.",
  options: {
    agent: { type: "string", value: "NAME", help: 'the agent to show (default: "agent", or the only one)' },
    json: { type: "boolean", help: "print the result as JSON; for an invalid recipe, its Report" },
    ...ANSWER_FLAGS,
  },
  run(values, positionals) {
    const path = positionals.at(-1);
    if (path !== undefined && !existsSync(path) && /^[\w -]+$/.test(path)) {
      throw new UsageError(`there is no folder or file "${path}"; for an agent of that name, write --agent ${path}`);
    }
    const recipe = chooseRecipe(values, positionals);
    const options = checkOptions(values);
    return printAnswer(
      recipe,
      () => {
        const agentName = values.agent ?? agentIn(path, recipe, options);
        return resolveWith(recipe.run, { ...options, agentName, mask: true, keys: !values.json });
      },
      values.json ? undefined : (resolution) => renderResolution(recipe, resolution, stdout.colours),
    );
  },
});
