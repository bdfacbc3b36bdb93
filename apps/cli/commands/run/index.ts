import { existsSync } from "node:fs";
import { UsageError } from "../../../../bindings/shared/errors.js";
import { LIMIT_FLAGS, limitsOf } from "../../../shared/limit-flags.js";
import { RUNS_CODE, TRIAL_FLAGS, timeoutMs, trialOptions } from "../../hosting/options.js";
import { chooseRecipe, type RecipeOnDisk } from "../../recipes/recipe.js";
import { defineCommand } from "../../terminal/command.js";
import { answersOf, CONVERSATION_FLAGS, conversationOptions } from "./answers.js";

export const command = defineCommand({
  summary: "Talk to a recipe, or give it one prompt (runs its code, and calls its model)",
  usage: "run [PATH] [--prompt TEXT] [options]",
  details: `${RUNS_CODE}\nPATH is a recipe's folder or a file in it. An agent's file also chooses that agent.\nOn a terminal with no prompt it is a dialogue, which Ctrl-D ends.\nExit code: 0 if the agent finished, 1 if it failed or reached a limit, 3 if it paused,\n124 after --timeout, 130 after Ctrl-C.`,
  options: {
    prompt: { type: "string", short: "p", value: "TEXT", help: "what to ask, or a /command (default: standard input)" },
    agent: { type: "string", value: "NAME", help: 'the agent to run (default: "agent", or the only one)' },
    ...CONVERSATION_FLAGS,
    ...TRIAL_FLAGS,
    timeout: { type: "string", value: "SECONDS", help: "stop the run after this long (default: never)" },
    ...LIMIT_FLAGS,
    batches: { type: "boolean", help: "let the agent delegate in chains, in parallel and in graphs" },
  },
  async run(values, positionals) {
    const stray = positionals.find((path) => !existsSync(path));
    if (stray !== undefined && values.prompt === undefined)
      throw new UsageError(`there is no folder "${stray}"; a prompt goes after --prompt`);
    const recipe = chooseRecipe(values, positionals) as RecipeOnDisk;
    const options = {
      ...trialOptions(recipe, values, positionals[0]),
      ...conversationOptions(values),
      batches: values.batches,
      limits: limitsOf(values),
    };
    const limit = values.timeout === undefined ? undefined : timeoutMs(values.timeout);
    const answers = answersOf(values);
    const { runAndShow } = await import("./run.js");
    return runAndShow(recipe, options, { prompt: values.prompt, answers, timeoutMs: limit, json: values.json });
  },
});
