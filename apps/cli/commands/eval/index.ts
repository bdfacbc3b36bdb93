import { join } from "node:path";
import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Shard } from "../../../../runtime/evals/format.js";
import { amount, RUNS_CODE, TRIAL_FLAGS, timeoutMs, trialOptions } from "../../hosting/options.js";
import { chooseRecipe, type RecipeOnDisk } from "../../recipes/recipe.js";
import { defineCommand } from "../../terminal/command.js";

const FORMATS = ["pretty", "json", "markdown", "junit"];
const MERGE_FLAGS = ["merge", "out", "format", "json"];
const RUNS_FOLDER = "eval-runs";

const { cwd: _eachTrialHasItsOwn, ...SESSION_FLAGS } = TRIAL_FLAGS;

function shardOf(given: string): Shard {
  const [, index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(given)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UsageError("--shard takes I/N, with I from 1 to N, such as 2/4");
}

export const command = defineCommand({
  summary: "Run and grade a recipe's eval cases, or tell whether a change made it worse (calls its model)",
  usage: "eval [DIR] [--trials N] [--against REVISION|RUN] [--out DIR] [options]",
  details:
    `${RUNS_CODE}\n` +
    "The same command resumes a run that was stopped. To join shards: recipe-check eval --merge RUN... --out DIR\n" +
    "Exit code: 0 passed or not worse, 1 failed or worse, 2 could not start, 3 incomplete, 130 after Ctrl-C.",
  options: {
    trials: { type: "string", value: "N", help: "how often each case runs (default: 1, or 3 with --against)" },
    against: { type: "string", value: "WHAT", help: "compare with a git revision, a stored run or another folder" },
    out: {
      type: "string",
      value: "DIR",
      help: `store or resume the run here (default: in the recipe's ${RUNS_FOLDER}/)`,
    },
    case: { type: "string", multiple: true, value: "NAME", help: "only this case or suite; may be repeated" },
    agent: { type: "string", value: "NAME", help: 'the agent to run (default: "agent", or the only one)' },
    ...SESSION_FLAGS,
    model: { ...TRIAL_FLAGS.model, help: "provider/id for every agent and judge; with --base-url, the server's id" },
    "judge-model": { type: "string", value: "NAME", help: "another model than --model for the judges" },
    ask: { type: "string", multiple: true, value: "PATTERN", help: "these tools need one of the row's approvals" },
    "allow-remote-mcp": { type: "boolean", help: "let trials call MCP servers that are not on this machine" },
    "trust-judge-urls": { type: "boolean", help: "let a judge's llm.local send its key to a server off this machine" },
    "min-pass-rate": { type: "string", value: "RATE", help: "pass at this rate, such as 0.9 (default: 1)" },
    concurrency: { type: "string", value: "N", help: "how many trials run at once (default: 8)" },
    "max-cost": { type: "string", value: "USD", help: "begin no trial once the run has spent this much" },
    "max-requests": { type: "string", value: "N", help: "begin no trial once the run has made this many requests" },
    timeout: { type: "string", value: "SECONDS", help: "how long each trial may take (default: 600)" },
    shard: { type: "string", value: "I/N", help: "run only the I-th of N parts of the cases" },
    merge: { type: "boolean", help: "join the stored runs that are named, and call no model" },
    format: { type: "string", value: "NAME", help: "pretty (default), json, markdown or junit" },
  },
  async run(values, positionals) {
    const { against, out, shard, timeout, json, format = json ? "json" : "pretty" } = values;
    if (!FORMATS.includes(format))
      throw new UsageError(`--format must be pretty, json, markdown or junit, not "${format}"`);
    if (json && format !== "json") throw new UsageError("give --json or --format, not both");
    if (values.merge) {
      const stray = Object.keys(values).find((name) => !MERGE_FLAGS.includes(name));
      if (stray) throw new UsageError(`--${stray} has no effect with --merge`);
      if (!out || positionals.length === 0) throw new UsageError("--merge needs the folders of runs, and --out DIR");
      return (await import("./evaluating.js")).mergeAndShow(positionals, out, format);
    }
    const minPassRate = amount("min-pass-rate", values["min-pass-rate"], false);
    if (minPassRate !== undefined && (minPassRate > 1 || against))
      throw new UsageError("--min-pass-rate takes a share up to 1, such as 0.9, and has no effect with --against");
    const recipe = chooseRecipe(values, positionals) as RecipeOnDisk;
    const judgeModel = values["judge-model"];
    const request = {
      against,
      format,
      session: trialOptions(recipe, values, positionals[0]),
      judges: judgeModel === undefined ? undefined : trialOptions(recipe, { ...values, model: judgeModel }, undefined),
      trustJudgeUrls: values["trust-judge-urls"],
      options: {
        out,
        runsDir: join(recipe.directory, RUNS_FOLDER),
        trials: amount("trials", values.trials, true),
        only: values.case,
        ask: values.ask,
        allowRemoteMcp: values["allow-remote-mcp"],
        minPassRate,
        concurrency: amount("concurrency", values.concurrency, true),
        maxCostUsd: amount("max-cost", values["max-cost"], false),
        maxRequests: amount("max-requests", values["max-requests"], true),
        timeoutMs: timeout === undefined ? undefined : timeoutMs(timeout),
        shard: shard === undefined ? undefined : shardOf(shard),
      },
    };
    return (await import("./evaluating.js")).evaluateAndShow(recipe, request);
  },
});
