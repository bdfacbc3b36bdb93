import { closeSync, fstatSync, openSync } from "node:fs";
import { constants, devNull } from "node:os";
import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Refusal, RunOptions, RunResult, Secrets } from "../../../../farmslot/index.js";
import { describeError } from "../../../shared/errors.js";
import { printVerification } from "../../formats/evidence.js";
import { limitArguments } from "../../terminal/arguments.js";
import { defineCommand, EXIT } from "../../terminal/command.js";
import { printError } from "../../terminal/notes.js";
import { stdout } from "../../terminal/output.js";
import { FLAGS, type Given, optionsFrom, parsePairs } from "./options.js";
import {
  printActions,
  printConformance,
  printEntry,
  printPlan,
  printRecipes,
  printRefusal,
  printResult,
} from "./printing.js";
import { captureProviderOutput } from "./provider-output.js";

/** The flags that belong to one task. Passing over one, such as --plan, would do what was not asked for. */
const TASKS = new Map<string, (keyof Given)[]>([
  ["run", ["plan", "list", "describe"]],
  ["call", []],
  ["actions", ["action"]],
  ["doctor", ["conformance", "recipe", "param", "evidence"]],
  ["verify", []],
]);
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function show<Answer>(given: Given, answer: Answer, print: (answer: Answer) => void, isGood = true): number {
  if (given.json) stdout.json(answer, 2);
  else print(answer);
  return isGood ? EXIT.ok : EXIT.invalid;
}

/** After a hangup, a write to the terminal fails, and Node aborts when it tries to restore it. */
function leaveTerminal(): void {
  for (const descriptor of [0, 1, 2].filter((each) => fstatSync(each).isCharacterDevice())) {
    closeSync(descriptor);
    openSync(devNull, "r+");
  }
}

/** A repeated signal changes nothing: npm and shells pass one on that the terminal has sent already. */
async function runToEnd(
  given: Given,
  secrets: Secrets,
  start: (more: RunOptions) => Promise<RunResult>,
): Promise<number> {
  const stop = new AbortController();
  for (const name of SIGNALS) process.on(name, () => stop.abort(name));
  process.once("SIGHUP", leaveTerminal);
  // A handler that waits for nothing, or throws from a timer, must not cost the teardowns and the package.
  process.once("beforeExit", () => stop.abort());
  process.on("uncaughtException", (error) => {
    if (!stop.signal.aborted) printError(secrets.text(describeError(error)));
    stop.abort();
  });
  const result = await start({ signal: stop.signal, onEntry: given.json ? undefined : printEntry });
  const code = show(given, result, printResult, result.status === "pass");
  const received = SIGNALS.find((name) => name === stop.signal.reason);
  return received ? 128 + constants.signals[received] : code;
}

async function perform(task: string, given: Given, positionals: string[]): Promise<number> {
  const farm = await import("../../../../farmslot/index.js");
  const [name, ...pairs] = positionals;
  const secrets = new farm.Secrets();
  captureProviderOutput((text) => secrets.text(text));
  const options = { ...optionsFrom(given), secrets, libraries: given.library?.map(farm.parseLibrary) };
  if (task === "actions") {
    limitArguments(positionals, 0);
    const actions = (await farm.listActions(options)).filter((each) => !given.action || each.name === given.action);
    if (given.action && actions.length === 0) throw new UsageError(`no manifest declares "${given.action}"`);
    return show(given, actions, () => printActions(actions, given.action !== undefined));
  }
  if (task === "doctor") {
    limitArguments(positionals, 1);
    if (!given.conformance) throw new UsageError("farmslot doctor needs --conformance");
    const asked = { target: name ?? given.target, recipes: given.recipe, evidence: given.evidence };
    const found = await farm.checkConformance({ ...options, ...asked, params: parsePairs(given.param) });
    return show(given, found.report, () => printConformance(found), found.report.status === "pass");
  }
  if (given.list || (given.describe && name)) {
    const recipes = await farm.listRecipes({ ...options, recipe: given.list ? undefined : name });
    return show(given, recipes, () => printRecipes(recipes, !given.list));
  }
  if (name === undefined) throw new UsageError(`farmslot ${task} needs one more argument; see --help`);
  if (task === "verify") {
    limitArguments(positionals, 2);
    return printVerification(name, pairs[0], given.json);
  }
  const run = { ...options, params: parsePairs(pairs) };
  if (given.plan) return show(given, await farm.planGraph(name, run), printPlan);
  if (task === "run") return runToEnd(given, secrets, (more) => farm.runGraph(name, { ...run, ...more }));
  return runToEnd(given, secrets, async (more) => {
    const result = await farm.callAction(name, { ...run, ...more });
    if (!given.json && result.trace[0]?.output !== undefined) stdout.json(result.trace[0].output, 2);
    return result;
  });
}

export const command = defineCommand({
  summary: "Run farmslot's test graphs, and keep the evidence",
  usage: "farmslot TASK [options]",
  details:
    "Tasks:\n" +
    "  run REF|FILE [key=value...]     run a recipe, then its teardown\n" +
    "  call ACTION [key=value...]      run one action\n" +
    "  actions                         list the declared actions\n" +
    "  doctor [DIR] --conformance      check that the recipes could run, and write a report\n" +
    "  verify PACKAGE|REPORT [DIR]     confirm that it passed, and that its inputs have not changed\n\n" +
    "Exit codes: 0 passed; 1 did not pass, or was refused; 2 a bad argument; 128 + N after the signal N.",
  options: FLAGS,
  async run(given, [task = "", ...positionals]) {
    if (!TASKS.has(task)) throw new UsageError(`farmslot needs one of ${[...TASKS.keys()].join(", ")}; see --help`);
    for (const [other, flags] of TASKS) {
      const stray = other !== task && flags.find((flag) => given[flag] !== undefined);
      if (stray) throw new UsageError(`--${stray} is an option of farmslot ${other}`);
    }
    // The exit code in case a provider hangs with nothing for Node to wait for.
    process.exitCode = EXIT.failed;
    // A provider's exit would skip the teardowns, and could pass for a success.
    const { exit } = process;
    process.exit = (code) => {
      throw new Error(`The provider called process.exit(${code ?? ""}).`);
    };
    try {
      return await perform(task, given, positionals);
    } catch (error) {
      // The engine is a bundle of its own, with its own classes.
      if ((error as Error).name !== "Refusal") throw error;
      const { code, message, details } = error as Refusal;
      return show(given, { status: "refused", code, message, ...details }, () => printRefusal(error as Refusal), false);
    } finally {
      // A provider may have left a timer or a socket open.
      process.exit = () => exit();
      setTimeout(process.exit, 1000).unref();
    }
  },
});
