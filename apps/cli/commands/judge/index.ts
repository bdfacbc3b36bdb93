import { UsageError } from "../../../../bindings/shared/errors.js";
import { amount, TRIAL_FLAGS, timeoutMs, trialOptions } from "../../hosting/options.js";
import { chooseRecipe, type RecipeOnDisk } from "../../recipes/recipe.js";
import { defineCommand } from "../../terminal/command.js";

export const command = defineCommand({
  summary: "Grade stored conversations with a recipe's judges (calls their models)",
  usage: "judge [DIR] --input FILE [options]",
  details:
    "FILE is JSONL with one conversation on each line, a session file of run or of Pi, or a folder of such files.\n" +
    "It runs none of the recipe's code. It needs Node 22.19 or newer, and the package @earendil-works/pi-coding-agent.\n" +
    "Exit code: 0 whatever the verdicts, 2 if it could not start, 3 if faults or a limit left some ungraded, 130 if stopped.",
  options: {
    input: { type: "string", multiple: true, value: "FILE", help: "the conversations; - is standard input" },
    judge: { type: "string", multiple: true, value: "NAME", help: "only this judge (default: all)" },
    "dry-run": { type: "boolean", help: "show what each gate lets through and the cost, and call no model" },
    calibrate: { type: "boolean", help: "compare with the labels in judges/NAME.eval.jsonl, or in --input" },
    "held-out": { type: "boolean", help: "with --calibrate, use judges/NAME.validate.jsonl" },
    out: { type: "string", value: "DIR", help: "keep verdicts here as they come, and reuse those that are there" },
    model: { ...TRIAL_FLAGS.model, help: "provider/id for every judge; with --base-url, the server's id" },
    "base-url": TRIAL_FLAGS["base-url"],
    "context-window": TRIAL_FLAGS["context-window"],
    "trust-judge-urls": { type: "boolean", help: "let a judge's llm.local send its key to a server off this machine" },
    concurrency: { type: "string", value: "N", help: "how many judgements run at once (default: 8)" },
    "max-cost": { type: "string", value: "USD", help: "begin no judgement after spending this much" },
    "max-requests": { type: "string", value: "N", help: "begin no judgement after this many requests" },
    timeout: { type: "string", value: "SECONDS", help: "how long each request may take (default: 300)" },
    edition: TRIAL_FLAGS.edition,
    json: TRIAL_FLAGS.json,
  },
  async run(values, positionals) {
    const { input = [], judge = [], calibrate = false, "held-out": isHeldOut, out, timeout } = values;
    if (input.length === 0 && !calibrate)
      throw new UsageError("name the conversations with --input FILE, or use --calibrate");
    if (isHeldOut && (!calibrate || input.length > 0))
      throw new UsageError("--held-out goes with --calibrate, and without --input");
    const recipe = chooseRecipe(values, positionals) as RecipeOnDisk;
    const { judgeAndShow } = await import("./judging.js");
    return judgeAndShow(recipe, {
      input,
      names: judge,
      set: !calibrate ? undefined : isHeldOut ? "validate" : "eval",
      isDry: values["dry-run"] ?? false,
      json: values.json ?? false,
      trustJudgeUrls: values["trust-judge-urls"],
      server: trialOptions(recipe, values, undefined),
      batch: {
        out,
        concurrency: amount("concurrency", values.concurrency, true),
        maxCostUsd: amount("max-cost", values["max-cost"], false),
        maxRequests: amount("max-requests", values["max-requests"], true),
        timeoutMs: timeout === undefined ? undefined : timeoutMs(timeout),
      },
    });
  },
});
