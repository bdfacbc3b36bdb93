// All that stops a run from outside, and the exit code that goes with it.

import { constants } from "node:os";
import { describeError } from "../../../shared/errors.js";
import { EXIT } from "../../terminal/command.js";
import type { Keyboard } from "./keyboard.js";

export const EXIT_PAUSED = 3;
/** The same as that of the `timeout` command. */
const EXIT_TIMED_OUT = 124;
const EXIT_BY_SIGNAL = 128;
const EXIT_INTERRUPTED = EXIT_BY_SIGNAL + constants.signals.SIGINT;

export class Stopper {
  /** The exit code for whatever stopped the latest turn. */
  code: number | undefined;
  readonly #ending = new AbortController();
  #turn = new AbortController();

  constructor(
    private readonly timeoutMs: number | undefined,
    private readonly keyboard: Keyboard | undefined,
  ) {
    // Only the first of each is caught, so a second Ctrl-C ends the process at once.
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
      process.once(name, () => this.end(EXIT_BY_SIGNAL + constants.signals[name], `The run was stopped by ${name}.`));
    process.on("uncaughtException", (error) =>
      this.end(EXIT.invalid, `Nothing caught this error: ${describeError(error)}`),
    );
    if (!keyboard) return;
    keyboard.onInterrupt = () => {
      if (!this.#turn.signal.aborted) return this.#stopTurn(EXIT_INTERRUPTED, "The turn was stopped by Ctrl-C.");
      process.removeAllListeners("SIGINT").kill(process.pid, "SIGINT");
    };
  }

  get hasEnded(): boolean {
    return this.#ending.signal.aborted;
  }

  /** Stops the turn, and lets no other follow. */
  end(code: number, reason: string): void {
    if (!this.hasEnded) this.code = code;
    this.#ending.abort(new Error(reason));
    this.keyboard?.close();
  }

  async during<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const { timeoutMs } = this;
    this.#turn = new AbortController();
    if (!this.hasEnded) this.code = undefined;
    const expire = (): void =>
      this.#stopTurn(EXIT_TIMED_OUT, `The run took longer than ${Number(timeoutMs) / 1000} s.`);
    const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
    try {
      return await work(AbortSignal.any([this.#ending.signal, this.#turn.signal]));
    } finally {
      clearTimeout(timer);
    }
  }

  #stopTurn(code: number, reason: string): void {
    this.code ??= code;
    this.#turn.abort(new Error(reason));
    this.keyboard?.dismiss();
  }
}
