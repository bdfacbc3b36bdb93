// The turns of one session. A turn lasts until the agent and its children have nothing left to do.

import { AsyncLocalStorage } from "node:async_hooks";
import { addAbortListener } from "node:events";
import type { AgentSession, AgentSessionEvent } from "@earendil-works/pi-coding-agent";
import type { Conversation } from "../conversations/conversation.js";
import type { Answer, UserRequest } from "../conversations/types.js";
import { ConversationError, messageOf, UsageError } from "../errors.js";
import { currentScope } from "../extensions/scope.js";
import { abortAfter, unlessAborted, withinGrace } from "../session/lifetime.js";
import { checkWholeNumber } from "../session/options.js";
import type { PromptOptions, RecipeRunResult } from "../session/types.js";
import type { Delegation } from "../subagents/delegation.js";
import { replaceAbort } from "./abort.js";
import { type Limits, limitsFrom } from "./limits.js";
import type { Meter } from "./meter.js";
import { ABORTED, type Ending, failure, Turn } from "./turn.js";
import type { RecipeUsage } from "./usage.js";

interface TurnSettings {
  meter: Meter;
  /** The whole tree shares it. Only the root locks it and takes answers. */
  conversation: Conversation | undefined;
  /** Goes on where the agent stopped. */
  goOn(): Promise<void>;
  limits: Required<Limits>;
  /** The turn of a child's parent. */
  above: (() => Turn) | undefined;
  /** Aborted as the session is disposed. */
  ended: AbortSignal;
  /** Gets the failure of a turn that no caller of `prompt` waits for. */
  report(message: string): void;
}

export function checkPrompt(text: string, timeoutMs: number | undefined): void {
  if (typeof text !== "string" || !text.trim()) throw new UsageError('"prompt" must be a text that is not blank.');
  checkWholeNumber("timeoutMs", timeoutMs, 1);
}

/** A prompt's limits and spending. A turn that an extension starts after the result, as from a timer, goes on with them. */
interface Allowance {
  owner: object;
  limits: Required<Limits>;
  usage: RecipeUsage;
  stopped?: Ending;
}

/** The allowance of the turn in which the running code was scheduled. */
const allowanceOfCaller = new AsyncLocalStorage<Allowance>();

const BUSY = "The session is still at work on a prompt.";
const WAITING = "The conversation waits for an answer, so the prompt was not sent.";

function cancelledBy({ reason }: AbortSignal): Ending {
  return { status: "cancelled", error: messageOf(reason) };
}

export class SessionTurns {
  /** None while all is at rest. */
  #turn: Turn | undefined;
  /** The latest turn's allowance. */
  #allowance: Allowance | undefined;
  /** The turn that a caller of `prompt` waits for. */
  #awaited: Turn | undefined;
  /** Resolves when the latest turn has come to rest. */
  #rested: Promise<void> = Promise.resolve();
  /** Pi seems idle while it prepares a prompt, or while the runs of a stopped turn end. */
  readonly #pending = new Set<Promise<unknown>>();
  /** Releases the lock on the conversation's file. */
  #release: (() => void) | undefined;
  /** The session's methods as Pi made them. */
  readonly #pi: Pick<AgentSession, "prompt" | "abort">;

  /** Must come before the delegation is attached, so that a failed turn is stopped before a child's result wakes it. */
  constructor(
    private readonly session: AgentSession,
    private readonly delegation: Delegation,
    private readonly settings: TurnSettings,
  ) {
    this.#pi = { prompt: session.prompt.bind(session), abort: session.abort.bind(session) };
    this.#takeOver();
    settings.meter.install(session.modelRuntime, this.current);
    settings.ended.addEventListener("abort", () => this.#turn?.stop(cancelledBy(settings.ended)));
    session.subscribe((event) => this.#observe(event));
  }

  /** Work that begins in another way than by `prompt` gets a turn too, and so has the limits. */
  readonly current = (): Turn => this.#turn ?? this.#begin(this.settings.limits, this.#callersAllowance);

  readonly pending = (): UserRequest[] => this.#rootConversation?.pending() ?? [];

  /** Rejects only for a wrong argument. */
  readonly prompt = async (text: string, options: PromptOptions = {}): Promise<RecipeRunResult> => {
    checkPrompt(text, undefined);
    const limits = this.#limitsOf(options);
    if (this.#awaited) return this.#resultOf(new Turn(limits), failure(BUSY));
    if (this.pending().length > 0) return this.#resultOf(new Turn(limits), { status: "paused", error: WAITING });
    return this.#runToResult(limits, options, (turn) => this.#send(turn, text));
  };

  /** Rejects if the answer was not taken. */
  readonly resume = async (id?: string, answer?: Answer, options: PromptOptions = {}): Promise<RecipeRunResult> => {
    const limits = this.#limitsOf(options);
    const conversation = this.#rootConversation;
    if (this.#awaited) throw new ConversationError("conversation_busy", BUSY);
    this.settings.ended.throwIfAborted();
    if (
      !this.settings.conversation ||
      (id === undefined && this.session.messages.every(({ role }) => role === "system"))
    )
      throw new ConversationError("request_not_pending", "The conversation has nothing to go on with.");
    const release = conversation?.lock();
    try {
      const isReady = id === undefined ? this.pending().length === 0 : conversation?.answer(id, answer as Answer);
      if (!isReady) return this.#resultOf(new Turn(limits), { status: "paused" });
      return this.#runToResult(limits, options, async (turn) => {
        await this.session.waitForIdle();
        if (turn.signal.aborted) return;
        conversation?.begin(undefined);
        await this.settings.goOn();
      });
    } finally {
      release?.();
    }
  };

  get #callersAllowance(): Allowance | undefined {
    const allowance = currentScope.getStore() && !this.settings.above ? allowanceOfCaller.getStore() : undefined;
    return allowance?.owner === this.settings ? allowance : undefined;
  }

  /** Does the work as part of the current turn. A timer that a stopped turn has left behind starts nothing. */
  async #within(work: () => Promise<void>): Promise<void> {
    if (this.#callersAllowance?.stopped && !this.#awaited) return;
    this.current();
    return allowanceOfCaller.run(this.#allowance as Allowance, work);
  }

  get #rootConversation(): Conversation | undefined {
    return this.settings.above ? undefined : this.settings.conversation;
  }

  #limitsOf({ signal, timeoutMs, limits, ...unknown }: PromptOptions): Required<Limits> {
    const [stray] = Object.keys(unknown);
    if (stray) throw new UsageError(`A prompt has no option "${stray}". They are signal, timeoutMs and limits.`);
    checkWholeNumber("timeoutMs", timeoutMs, 1);
    return limitsFrom(limits, this.settings.limits);
  }

  async #runToResult(
    limits: Required<Limits>,
    { signal: given, timeoutMs }: PromptOptions,
    work: (turn: Turn) => Promise<void>,
  ): Promise<RecipeRunResult> {
    const turn = this.#begin(limits);
    this.#awaited = turn;
    const deadline = new AbortController();
    const timer = abortAfter(deadline, timeoutMs);
    const signal = given ? AbortSignal.any([given, deadline.signal]) : deadline.signal;
    const listener = addAbortListener(signal, () => turn.stop(cancelledBy(signal)));
    this.#track(
      allowanceOfCaller
        .run(this.#allowance as Allowance, work, turn)
        .catch((error) => turn.stop(failure(messageOf(error)))),
    );
    await unlessAborted(this.#rested, turn.signal).catch(() => withinGrace(this.#rested));
    clearTimeout(timer);
    listener[Symbol.dispose]();
    this.#awaited = undefined;
    // What was queued for this turn must not steer the next.
    if (turn.signal.aborted) this.session.clearQueue();
    const isPaused = !turn.signal.aborted && this.settings.conversation?.isPausing;
    return this.#resultOf(turn, isPaused ? { status: "paused" } : turn.ending);
  }

  #resultOf({ text, usage }: Turn, ending: Ending): RecipeRunResult {
    const masked = ending.error && { error: this.settings.meter.masker.text(ending.error) };
    const pending = this.pending();
    const waiting = pending.length > 0 && { pending };
    return { ...ending, ...masked, ...waiting, text, messages: [...this.session.messages], usage: { ...usage } };
  }

  async #send(turn: Turn, text: string): Promise<void> {
    const { session } = this;
    await session.waitForIdle();
    if (turn.signal.aborted) return;
    this.#rootConversation?.begin(text);
    const name = /^\/([^ ]+)/.exec(text)?.[1];
    turn.isCommand = name !== undefined && session.extensionRunner.getCommand(name) !== undefined;
    // Pi swallows what a command throws.
    const unsubscribe = session.extensionRunner.onError(({ event, error }) => {
      if (event === "command") turn.stop(failure(`The command /${name} failed: ${error}`));
    });
    await this.#pi.prompt(text).finally(unsubscribe);
  }

  #begin(limits: Required<Limits>, earlier?: Allowance): Turn {
    const { above, ended } = this.settings;
    const turn = new Turn(earlier?.limits ?? limits, above?.(), earlier?.usage);
    const allowance = earlier ?? { owner: this.settings, limits, usage: turn.usage };
    this.#allowance = allowance;
    this.#turn = turn;
    this.#rested = this.#comeToRest(turn);
    turn.signal.addEventListener("abort", () => {
      allowance.stopped ??= turn.ending;
      this.#halt(turn);
    });
    if (allowance.stopped) turn.stop(ABORTED);
    if (ended.aborted) turn.stop(cancelledBy(ended));
    try {
      this.#release ??= this.#rootConversation?.lockForTurn();
    } catch (error) {
      // Once the caller has taken the turn, which then hears of this in its result.
      queueMicrotask(() => turn.stop(failure(messageOf(error))));
    }
    return turn;
  }

  /** A stopped turn stays the current one until then, so that it refuses whatever still asks. */
  async #comeToRest(turn: Turn): Promise<void> {
    const { session, delegation } = this;
    // Whoever began the turn adds its work first.
    await undefined;
    if (this.#awaited !== turn) await delegation.runsEnded();
    do {
      await Promise.all([...this.#pending, ...turn.requests]);
      await Promise.all([delegation.settled(), session.waitForIdle()]);
    } while (this.#pending.size + turn.requests.size > 0 || !session.isIdle);
    if (this.#turn !== turn) return;
    this.#turn = undefined;
    this.#release?.();
    this.#release = undefined;
  }

  #halt(turn: Turn): void {
    const { ended, above, report } = this.settings;
    const { status, error = "" } = turn.ending;
    if (status === "failed" && this.#awaited !== turn && !above) report(error);
    if (this.#turn !== turn) return;
    this.#track(ended.aborted ? this.delegation.end() : this.delegation.interrupt());
    this.#track(this.#pi.abort());
  }

  #observe(event: AgentSessionEvent): void {
    const turn = this.#turn;
    turn?.observe(event);
    // Pi's own abort, for a compaction, leaves the children at work.
    const isOver = event.type === "agent_settled" && !event.aborted && turn?.replyError;
    if (isOver && turn === this.#awaited) turn.stop(turn.ending);
  }

  #track(work: Promise<unknown>): void {
    const tracked: Promise<unknown> = work.catch(() => {}).then(() => this.#pending.delete(tracked));
    this.#pending.add(tracked);
  }

  /** Makes the session's own methods begin and stop turns. Pi has no event for a prompt that it is preparing. */
  #takeOver(): void {
    const { session } = this;
    session.prompt = (text, options) => {
      const isNew = options?.source !== "extension" && session.isIdle && !this.#awaited;
      if (isNew && this.pending().length > 0) return Promise.reject(new UsageError(WAITING));
      const send = async (): Promise<void> => {
        if (isNew) this.#rootConversation?.begin(text);
        return this.#pi.prompt(text, options);
      };
      if (isNew) this.#begin(this.settings.limits);
      const prompted = isNew ? allowanceOfCaller.run(this.#allowance as Allowance, send) : this.#within(send);
      this.#track(prompted);
      return prompted;
    };
    const sendCustomMessage = session.sendCustomMessage.bind(session);
    session.sendCustomMessage = (message, options) => {
      if (!options?.triggerTurn || !currentScope.getStore() || this.#awaited)
        return sendCustomMessage(message, options);
      return this.#within(() => sendCustomMessage(message, options));
    };
    replaceAbort(session, async () => {
      if (this.settings.ended.aborted) return this.#pi.abort();
      if (this.#allowance) this.#allowance.stopped ??= ABORTED;
      this.current().stop(ABORTED);
      await Promise.all([this.#pi.abort(), withinGrace(this.#rested)]);
    });
  }
}
