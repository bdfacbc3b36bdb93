import { isUtf8 } from "node:buffer";
import { isatty } from "node:tty";
import { RecipeResolutionError, UsageError } from "../../../../bindings/shared/errors.js";
import { resolveWith } from "../../../../bindings/shared/resolution.js";
import { counted } from "../../../shared/text.js";
import { printReport } from "../../formats/pretty.js";
import { hostRecipeCode } from "../../hosting/host.js";
import type { TrialOptions } from "../../hosting/options.js";
import { onPiBundle } from "../../hosting/runtime.js";
import { masker } from "../../hosting/secrets.js";
import type { Recipe } from "../../recipes/recipe.js";
import { EXIT } from "../../terminal/command.js";
import { readAll } from "../../terminal/input.js";
import { stderr, stdout } from "../../terminal/output.js";
import { answersTo, describePending, type GivenAnswers } from "./answers.js";
import { converse } from "./dialogue.js";
import { Keyboard } from "./keyboard.js";
import { RunDisplay } from "./progress.js";
import { RunSession } from "./session.js";
import { EXIT_PAUSED, Stopper } from "./stopper.js";
import type { RunOptions, RunOutcome } from "./types.js";

function readPrompt(given: string | undefined): string {
  const bytes = given === undefined && !isatty(0) ? readAll(0) : Buffer.from(given ?? "");
  if (!isUtf8(bytes) || bytes.includes(0)) throw new UsageError("the prompt is not UTF-8 text");
  const prompt = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n").trimEnd();
  if (!prompt) throw new UsageError("run needs a prompt: give --prompt TEXT, or pipe it in");
  return prompt;
}

/** The agent's name. For an invalid recipe, it shows why and gives nothing. */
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
      stderr.line(`${stderr.colours.bold("note:")} the recipe has ${summary}; \`recipe-check [PATH]\` shows more`);
    return resolution.agentName;
  } catch (error) {
    if (!(error instanceof RecipeResolutionError) || error.report.valid) throw error;
    printReport(recipe, error.report, { output: stderr });
    if (json) stdout.json({ status: "failed", error: error.message, report: error.report }, 2);
    return undefined;
  }
}

interface Asked {
  prompt: string | undefined;
  answers: GivenAnswers;
  timeoutMs: number | undefined;
  json: boolean | undefined;
}

export async function runAndShow(
  recipe: Recipe,
  options: Omit<RunOptions, "agentName" | "onProgress"> & TrialOptions,
  { prompt: given, answers, timeoutMs, json }: Asked,
): Promise<number> {
  const { createRecipeSession } = await onPiBundle(recipe.directory, () => import("../../../../runtime/session.js"));
  const agentName = chooseAgent(recipe, options, json);
  if (agentName === undefined) return EXIT.invalid;
  const hasUser = isatty(0) && stderr.isTerminal && !json;
  const isDialogue = hasUser && given === undefined && answers.size === 0;
  const prompt = isDialogue || answers.size > 0 ? undefined : readPrompt(given);
  const isStored = options.sessionFile !== undefined;
  // One turn of a stored conversation pauses, on a terminal as in a script.
  const keyboard = isDialogue || (hasUser && !isStored) ? new Keyboard() : undefined;
  const stopper = new Stopper(timeoutMs, keyboard);

  return hostRecipeCode(async () => {
    const display = new RunDisplay(!json);
    const onProgress: RunOptions["onProgress"] = (progress) => {
      if (keyboard) keyboard.whenFree(() => display.show(progress));
      else display.show(progress);
      if (stdout.isClosed) stopper.end(EXIT.invalid, "Nobody reads the answer any more.");
    };
    const session = new RunSession(createRecipeSession, { ...options, agentName, uiContext: keyboard?.ui, onProgress });
    const show = (result: RunOutcome): number => {
      const hasCrashed = result.status === "cancelled" && stopper.code === EXIT.invalid;
      const outcome: RunOutcome = masker.data(hasCrashed ? { ...result, status: "failed" } : result);
      display.end(outcome);
      for (const line of isDialogue ? [] : outcome.pending.flatMap((each) => describePending(each, isStored)))
        stderr.line(line);
      if (json) stdout.json(outcome, 2);
      if (outcome.status === "paused") return EXIT_PAUSED;
      return outcome.status === "finished" ? EXIT.ok : (stopper.code ?? EXIT.invalid);
    };
    const finish = async (): Promise<void> => {
      await session.dispose();
      keyboard?.close();
    };
    if (keyboard && isDialogue) return converse({ session, keyboard, stopper, display, show }).finally(finish);
    const turn = stopper.during((signal) =>
      prompt === undefined
        ? session.resume((pending) => answersTo(pending, answers), signal)
        : session.prompt(prompt, signal),
    );
    return show(await turn.finally(finish));
  });
}
