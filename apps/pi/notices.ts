// What the user is told, and the refusal of every prompt once the recipe has failed to start.

import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf, RecipeResolutionError, SessionError } from "../../runtime/errors.js";
import { lineOf } from "../../runtime/session/plan.js";
import type { SessionDiagnostic } from "../../runtime/session/types.js";
import { visibleAtStart } from "../shared/text.js";

/** The runtime's messages name options of an embedding host, which the `pi` command does not have. */
function reasonOf(error: unknown): string {
  if (error instanceof RecipeResolutionError)
    return [error.message.split("\n")[0], ...error.report.diagnostics.map((d) => `${d.severity} ${lineOf(d)}`)].join(
      "\n",
    );
  return error instanceof SessionError ? error.problem : messageOf(error);
}

export class Notices {
  /** Why the recipe cannot run. */
  failure: string | undefined;
  #ctx: ExtensionContext | undefined;
  readonly #lastWords = (): void => this.say("error", this.failure as string);

  constructor(
    pi: ExtensionAPI,
    private readonly recipeDir: string | undefined,
  ) {
    pi.on("session_start", (_event, ctx) => {
      this.#ctx = ctx;
      process.off("exit", this.#lastWords);
      if (this.failure) this.#announce(ctx);
    });
    pi.on("session_shutdown", () => {
      this.#ctx = undefined;
    });
    pi.on("input", (_event, ctx) => {
      if (!this.failure) return undefined;
      if (ctx.hasUI) this.#announce(ctx);
      return { action: "handled" };
    });
    // An extension can start a turn with no input.
    pi.on("agent_start", (_event, ctx) => void (this.failure && ctx.abort()));
  }

  say(type: SessionDiagnostic["type"], message: string): void {
    const text = message.split("\n").map(visibleAtStart).join("\n");
    if (this.#ctx?.hasUI) this.#ctx.ui.notify(text, type);
    else console.error(type === "warning" ? `Warning: ${text}` : text);
  }

  /** A step of the start. The first that throws is the failure, and the later ones are left out. */
  async unlessFailed(step: () => unknown): Promise<void> {
    if (this.failure) return;
    try {
      await step();
    } catch (error) {
      this.failure = `The recipe${this.recipeDir ? ` in ${this.recipeDir}` : ""} cannot start.\n${reasonOf(error)}`;
      if (this.#ctx) this.#announce(this.#ctx);
      // Pi may quit before it starts a session, for want of a model or of a flag that the recipe would have added.
      else process.once("exit", this.#lastWords);
    }
  }

  #announce(ctx: ExtensionContext): void {
    if (ctx.hasUI) this.say("error", `${this.failure}\nFix that, then type /recipe reload.`);
    else {
      this.#lastWords();
      process.exitCode = 1;
    }
  }
}
