import { RUNS_CODE, TRIAL_FLAGS, timeoutMs, trialOptions } from "../../hosting/options.js";
import { chooseRecipe, type RecipeOnDisk } from "../../recipes/recipe.js";
import { defineCommand } from "../../terminal/command.js";

export const command = defineCommand({
  summary: "Prove that this machine is ready for a recipe (runs its code, calls no model)",
  usage: "doctor [PATH] [options]",
  details: `${RUNS_CODE}\nPATH is a recipe's folder or a file in it. An agent's file also chooses that agent.\nExit code: 0 if it is ready, 1 if something that it requires has failed.`,
  options: {
    agent: { type: "string", value: "NAME", help: "only this agent and its subagents (default: all)" },
    ...TRIAL_FLAGS,
    timeout: { type: "string", value: "SECONDS", help: "how long each session may take to start (default: 60)" },
    "deny-warnings": { type: "boolean", help: "fail on a warning too, such as for what only other hosts refuse" },
    "save-report": { type: "string", value: "FILE", help: "record the result and each file's hash, for verify" },
  },
  async run(values, positionals) {
    const recipe = chooseRecipe(values, positionals) as RecipeOnDisk;
    const options = { ...trialOptions(recipe, values, positionals[0]), timeoutMs: timeoutMs(values.timeout ?? "60") };
    const { examineAndShow } = await import("./examine.js");
    return examineAndShow(recipe, options, {
      json: values.json,
      recordFile: values["save-report"],
      denyWarnings: values["deny-warnings"],
    });
  },
});
