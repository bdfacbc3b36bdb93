// `run` on a terminal with no prompt: one turn after another, until the user leaves.

import { answerOf } from "../../../../runtime/conversations/ask.js";
import { Dialogs } from "../../../../runtime/interactions/dialogs.js";
import { EXIT } from "../../terminal/command.js";
import { stderr } from "../../terminal/output.js";
import type { Keyboard } from "./keyboard.js";
import type { RunDisplay } from "./progress.js";
import type { RunSession } from "./session.js";
import { EXIT_PAUSED, type Stopper } from "./stopper.js";
import type { RunOutcome } from "./types.js";

interface Parts {
  session: RunSession;
  keyboard: Keyboard;
  stopper: Stopper;
  display: RunDisplay;
  /** Shows how a turn ended, and gives its exit code. */
  show(outcome: RunOutcome): number;
}

export async function converse({ session, keyboard, stopper, display, show }: Parts): Promise<number> {
  const started = await stopper.during((signal) => session.start(signal));
  if (started.status !== "finished") return show(started);
  stderr.line(stderr.colours.dim("Type a prompt. Ctrl-C stops a turn, and Ctrl-D ends the conversation."));
  const take = async (turn: (signal: AbortSignal) => Promise<RunOutcome>): Promise<string> => {
    display.restart();
    const outcome = await stopper.during(turn);
    if (outcome.status !== "paused") show(outcome);
    return outcome.status;
  };

  while (!stopper.hasEnded) {
    const [request] = session.pending;
    if (request) {
      // An earlier run has paused here. Whoever leaves now leaves the request pending.
      const asking = stopper.during((signal) => new Dialogs(keyboard.ui, { signal }).ask(request));
      const outcome = await asking.catch(() => undefined);
      if (!outcome || stopper.code !== undefined) break;
      const status = await take((signal) => session.resume(() => [[request.id, answerOf(outcome)]], signal));
      if (status === "failed" && session.pending.some(({ id }) => id === request.id)) return EXIT.invalid;
      continue;
    }
    const prompt = await keyboard.prompt();
    if (prompt === undefined) break;
    await take((signal) => session.prompt(prompt, signal));
  }
  if (stopper.hasEnded) return stopper.code ?? EXIT.invalid;
  return session.pending.length > 0 ? EXIT_PAUSED : EXIT.ok;
}
