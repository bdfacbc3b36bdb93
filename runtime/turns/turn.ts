// The state of one agent's work on one prompt: what it has spent, what it last said, and how it ends.

import { type AssistantMessage, contentText } from "@earendil-works/pi-ai";
import type { AgentSessionEvent } from "@earendil-works/pi-coding-agent";
import { type Limits, limitFailure } from "./limits.js";
import { noUsage } from "./usage.js";

export interface Ending {
  status: "finished" | "paused" | "failed" | "cancelled";
  /** Why it did not finish. */
  error?: string;
  /** The limit that failed it. */
  limit?: keyof Limits;
}

/** Marks with no width, such as U+200B, are no answer either. */
const VISIBLE = /[^\s\p{Cf}\p{Cc}]/u;

export const ABORTED: Ending = { status: "cancelled", error: "The turn was aborted." };

export function failure(error: string): Ending {
  return { status: "failed", error };
}

export class Turn {
  /** Its own requests that are under way. */
  readonly requests = new Set<Promise<unknown>>();
  /** This turn, then each above it. */
  readonly lineage: Turn[];
  /** The turn of the root agent, whose limits count. */
  readonly root: Turn;
  readonly #stopper = new AbortController();
  /** Aborted by `stop`. */
  readonly signal = this.#stopper.signal;
  /** The prompt was a command of an extension, which needs no model. */
  isCommand = false;
  #stopped: Ending | undefined;
  #reply: AssistantMessage | undefined;
  /** How many calls of that reply have succeeded and asked for the turn to end. */
  #finalCalls = 0;
  /** The tool and arguments of each call under way, by its id. */
  readonly #calls = new Map<string, string>();
  /** The calls that have failed since one last succeeded. */
  readonly #failures = new Map<string, { error: string; times: number }>();

  constructor(
    readonly limits: Required<Limits>,
    parent?: Turn,
    /** It includes what its children spend. */
    readonly usage = noUsage(),
  ) {
    this.lineage = [this, ...(parent?.lineage ?? [])];
    this.root = parent?.root ?? this;
  }

  /** The text of its last reply, and never of an earlier one. */
  get text(): string {
    return contentText(this.#reply?.content ?? []).trim();
  }

  /** Why its last request failed or was aborted. */
  get replyError(): string | undefined {
    const { stopReason, errorMessage } = this.#reply ?? {};
    return stopReason === "error" || stopReason === "aborted" ? errorMessage || "The model failed." : undefined;
  }

  /** How it ends if nothing more happens. `finished` must be proved, so what nobody foresaw is a failure. */
  get ending(): Ending {
    if (this.#stopped) return this.#stopped;
    if (!this.#reply)
      return this.isCommand ? { status: "finished" } : failure("No model answered: an extension took the prompt.");
    const { stopReason, content } = this.#reply;
    const calls = content.filter(({ type }) => type === "toolCall").length;
    const hasAnswered = calls === 0 && stopReason === "stop" && VISIBLE.test(this.text);
    if (hasAnswered || (calls > 0 && this.#finalCalls === calls)) return { status: "finished" };
    if (stopReason === "aborted") return ABORTED;
    if (this.replyError) return failure(this.replyError);
    if (stopReason === "length") return failure("The reply was cut off at the model's limit of tokens.");
    return failure("The model ended its turn with no answer.");
  }

  /** The first cause stands. No request is sent from now on. */
  stop(ending: Ending): void {
    this.#stopped ??= ending;
    this.#stopper.abort(new Error(ending.error));
  }

  /** Stops the turns above it too, for a cause that no parent may recover from. */
  stopTree(ending: Ending): void {
    for (const turn of this.lineage) turn.stop(ending);
  }

  observe(event: AgentSessionEvent): void {
    if (event.type === "message_end" && event.message.role === "assistant") {
      this.#reply = event.message;
      this.#finalCalls = 0;
    } else if (event.type === "tool_execution_start" && !event.parentToolCallId) {
      this.#calls.set(event.toolCallId, JSON.stringify([event.toolName, event.args]));
    } else if (event.type === "tool_execution_end" && !event.parentToolCallId) {
      const { toolCallId, toolName, isError, result } = event;
      const call = this.#calls.get(toolCallId) ?? toolName;
      this.#calls.delete(toolCallId);
      if (isError)
        this.#countFailure(call, toolName, Array.isArray(result?.content) ? contentText(result.content) : "");
      else this.#failures.clear();
      if (!isError && result?.terminate === true) this.#finalCalls++;
    }
  }

  #countFailure(call: string, tool: string, error: string): void {
    const before = this.#failures.get(call);
    const times = before?.error === error ? before.times + 1 : 1;
    this.#failures.set(call, { error, times });
    if (times < this.root.limits.repeatedFailures) return;
    const cause = `The same call of "${tool}" failed in the same way ${times} times in a row: ${error}`;
    this.stopTree(limitFailure("repeatedFailures", cause));
  }
}
