import { isUtf8 } from "node:buffer";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { RecipeResolutionError, UsageError } from "../../../../bindings/shared/errors.js";
import { resolveWith } from "../../../../bindings/shared/resolution.js";
import { describeError } from "../../../shared/errors.js";
import { counted } from "../../../shared/text.js";
import { printReport } from "../../formats/pretty.js";
import { hostRecipeCode } from "../../hosting/host.js";
import type { TrialOptions } from "../../hosting/options.js";
import { masker } from "../../hosting/secrets.js";
import type { Recipe } from "../../recipes/recipe.js";
import { EXIT } from "../../terminal/command.js";
import { readAll } from "../../terminal/input.js";
import { stderr, stdout } from "../../terminal/output.js";
import { RunDisplay } from "./progress.js";
import { runPrompt } from "./prompt.js";
import type { RunOptions, RunOutcome } from "./types.js";

/** As the `timeout` command has it. */
const EXIT_TIMED_OUT = 124;
const EXIT_BY_SIGNAL = 128;

function readPrompt(given: string | undefined): string {
  const bytes = given === undefined && !isatty(0) ? readAll(0) : Buffer.from(given ?? "");
  if (!isUtf8(bytes) || bytes.includes(0)) throw new UsageError("the prompt is not UTF-8 text");
  const prompt = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n").trimEnd();
  if (!prompt) throw new UsageError("run needs a prompt: give --prompt TEXT, or pipe it in");
  return prompt;
}

/** Nothing, once it has shown why the recipe is invalid. */
function chooseAgent(
  recipe: Recipe,
  { agentName, edition }: TrialOptions,
  json: boolean | undefined,
): string | undefined {
  try {
    const resolution = resolveWith(recipe.run, { agentName, edition });
    // A warning often tells why the run then fails.
    const codes = resolution.report.diagnostics.map(({ code }) => code);
    const summary = `${counted(codes.length, "warning")} (${[...new Set(codes)].join(", ")})`;
    if (codes.length > 0)
      stderr.line(`${stderr.colours.bold("note:")} the recipe has ${summary}; \`recipe-check check\` shows more`);
    return resolution.agentName;
  } catch (error) {
    if (!(error instanceof RecipeResolutionError) || error.report.valid) throw error;
    printReport(recipe, error.report, { output: stderr });
    if (json) stdout.json({ status: "failed", error: error.message, report: error.report }, 2);
    return undefined;
  }
}

export async function runAndShow(
  recipe: Recipe,
  options: Omit<RunOptions, "agentName" | "prompt" | "signal" | "onProgress"> & TrialOptions,
  { prompt: given, timeoutMs, json }: { prompt?: string; timeoutMs?: number; json?: boolean },
): Promise<number> {
  const { createRecipeSession } = await import("../../../../runtime/session.js");
  const agentName = chooseAgent(recipe, options, json);
  if (agentName === undefined) return EXIT.invalid;
  const prompt = readPrompt(given);
  const stopper = new AbortController();
  let stopCode: number | undefined;
  const stop = (code: number, reason: string): void => {
    stopCode ??= code;
    stopper.abort(new Error(reason));
  };
  // Only the first of each is caught, so a second Ctrl-C ends the process at once.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(name, () => stop(EXIT_BY_SIGNAL + constants.signals[name], `The run was stopped by ${name}.`));
  process.on("uncaughtException", (error) => stop(EXIT.invalid, `Nothing caught this error: ${describeError(error)}`));
  if (timeoutMs) setTimeout(stop, timeoutMs, EXIT_TIMED_OUT, `The run took longer than ${timeoutMs / 1000} s.`);

  return hostRecipeCode(async () => {
    const display = new RunDisplay(!json);
    const onProgress: RunOptions["onProgress"] = (progress) => {
      display.show(progress);
      if (stdout.isClosed) stop(EXIT.invalid, "Nobody reads the answer any more.");
    };
    const result = await runPrompt(createRecipeSession, {
      ...options,
      agentName,
      prompt,
      signal: stopper.signal,
      onProgress,
    });
    const hasCrashed = result.status === "cancelled" && stopCode === EXIT.invalid;
    const outcome: RunOutcome = masker.data(hasCrashed ? { ...result, status: "failed" } : result);
    display.end(outcome);
    if (json) stdout.json(outcome, 2);
    return outcome.status === "finished" ? EXIT.ok : (stopCode ?? EXIT.invalid);
  });
}
