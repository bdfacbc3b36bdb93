// The session of the `pi` command as the root of a tree of agents. Its turns begin and end by Pi's events.

import { setTimeout } from "node:timers/promises";
import type { AgentSessionEvent, ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { identityFor, isSameIdentity } from "../../runtime/conversations/identity.js";
import { Journal } from "../../runtime/conversations/journal.js";
import { RECORD_TYPE } from "../../runtime/conversations/records.js";
import { currentScope } from "../../runtime/extensions/scope.js";
import type { Parent } from "../../runtime/session/assemble.js";
import type { Startup } from "../../runtime/session/startup.js";
import type { OpenChildren } from "../../runtime/subagents/controller.js";
import type { Delegation } from "../../runtime/subagents/delegation.js";
import { replaceAbort } from "../../runtime/turns/abort.js";
import { Meter } from "../../runtime/turns/meter.js";
import { ABORTED, failure, Turn } from "../../runtime/turns/turn.js";
import { withLimitAdvice } from "../shared/limit-flags.js";
import { sessionOf } from "./session.js";

/** Pi's own wait for an idle session knows nothing of a notice that it is holding back. */
const POLL_MS = 50;

export class PiParent implements Parent {
  readonly meter: Meter;
  readonly journal: Journal;
  /** The tools that the stored conversation asks before. */
  readonly ask: string[];
  readonly openChildren: OpenChildren = new Set();
  /** It lasts until the user's next prompt, or until it is stopped. */
  #turn: Turn;
  /** The turn that reached a limit, until the user goes on. What the recipe's code starts meanwhile is still part of it. */
  #spent: Turn | undefined;
  #delegation: Delegation | undefined;
  /** Pi holds back a notice that is sent while it settles, and seems idle meanwhile. */
  #hasSent = false;
  #onSend = (): void => {};
  #tell = (_event: AgentSessionEvent): void => {};

  constructor(
    private readonly pi: ExtensionAPI,
    private readonly ctx: ExtensionContext,
    private readonly startup: Startup,
  ) {
    this.meter = new Meter(startup.plan.secrets);
    this.#turn = this.#begin();
    const { plan } = startup;
    const journal = new Journal(ctx.sessionManager.getBranch(), plan.cwd, (data) => pi.appendEntry(RECORD_TYPE, data));
    this.journal = journal;
    const warn = (message: string): void => startup.report("warning", message);
    const identity = identityFor(plan, journal.identity, warn);
    this.ask = identity.ask;
    pi.on("before_agent_start", () => {
      if (!isSameIdentity(journal.identity, identity)) journal.write(identity);
    });
  }

  readonly context = (): ExtensionContext => this.ctx;
  readonly turn = (): Turn => (currentScope.getStore() && this.#spent) || this.#turn;

  get isSpent(): boolean {
    return this.#spent !== undefined;
  }

  /** The user has asked for more. */
  renew(): void {
    this.#spent = undefined;
  }

  attach(delegation: Delegation): void {
    const { pi, ctx } = this;
    this.#delegation = delegation;
    const isIdle = (): boolean => this.startup.lifetime.signal.aborted || (!this.#hasSent && ctx.isIdle());
    const session: Parameters<Delegation["attach"]>[0] = {
      get isIdle() {
        return isIdle();
      },
      async waitForIdle() {
        while (!isIdle()) await setTimeout(POLL_MS);
      },
      subscribe: (listener) => {
        this.#tell = listener;
        return () => {};
      },
      sendCustomMessage: async (message, options) => {
        this.#hasSent = true;
        pi.sendMessage(message, options);
        this.#onSend();
      },
    };
    delegation.attach(session, (message) => this.#turn.stop(failure(message)));
    pi.on("before_agent_start", () => delegation.giveUpPaused());

    const observe = (event: unknown): void => this.#turn.observe(event as AgentSessionEvent);
    pi.on("message_end", observe);
    pi.on("tool_execution_start", observe);
    pi.on("tool_execution_end", observe);
    const compacted = ({ reason }: { reason: string }): void =>
      this.#tell({ type: "compaction_end", reason } as AgentSessionEvent);
    pi.on("session_compact", compacted);
    pi.on("session_compact_failed", compacted);
    pi.on("input", ({ source }) => {
      if (source === "extension") return;
      this.renew();
      if (ctx.isIdle()) this.#turn = this.#begin();
    });
    pi.on("agent_settled", (event) => this.#settle(event, delegation));
    this.#stopChildrenAtAbort();
  }

  /** An abort during a run is seen when that settles. One while the agent is idle has no event. */
  #stopChildrenAtAbort(): void {
    const session = sessionOf(this.ctx);
    const abort = session.abort.bind(session);
    this.startup.lifetime.restore(session, "abort", "compact");
    replaceAbort(session, async () => {
      if (!session.isIdle) return abort();
      await Promise.all([abort(), this.#delegation?.interrupt()]);
    });
  }

  #begin(): Turn {
    const turn = new Turn(this.startup.plan.turnLimits);
    turn.signal.addEventListener("abort", () => this.#halt(turn));
    return turn;
  }

  #halt(turn: Turn): void {
    const { ctx, startup } = this;
    if (startup.lifetime.signal.aborted) return;
    const { status, error = "", limit } = withLimitAdvice(turn.ending);
    if (status === "failed" && ctx.hasUI) startup.report("error", error);
    if (turn !== this.#turn) return;
    if (limit) this.#spent = turn;
    void this.#delegation?.interrupt();
    if (!ctx.isIdle()) ctx.abort();
    else if (ctx.hasUI) this.#turn = this.#begin();
  }

  async #settle(event: AgentSessionEvent & { type: "agent_settled" }, delegation: Delegation): Promise<void> {
    const { ctx } = this;
    const turn = this.#turn;
    this.#hasSent = false;
    if (this.startup.lifetime.signal.aborted) return;
    if (event.aborted) turn.stop(ABORTED);
    if (ctx.hasUI) {
      // The user may go on, such as with /compact.
      if (this.#turn.signal.aborted) this.#turn = this.#begin();
      return this.#tell(event);
    }
    if (turn.replyError) turn.stop(turn.ending);
    // Print mode would quit now, so it is held until a result starts the next run, or no child is left.
    const sent = new Promise<void>((resolve) => {
      this.#onSend = resolve;
    });
    this.#tell(event);
    await Promise.race([sent, delegation.settled()]);
    if (this.#hasSent || turn.ending.status === "finished") return;
    process.exitCode = 1;
    const { error = "" } = withLimitAdvice(turn.ending);
    // Pi prints the error of the last reply itself.
    if (ctx.mode !== "print" || error !== turn.replyError) this.startup.report("error", error);
  }
}

/** For the recipe's extensions, whose timers would otherwise start one turn after another past a limit. */
export function withinLimits(pi: ExtensionAPI, parent: () => PiParent | undefined): ExtensionAPI {
  return {
    ...pi,
    sendUserMessage: (...message) => (parent()?.isSpent ? undefined : pi.sendUserMessage(...message)),
    sendMessage: (message, options) =>
      options?.triggerTurn && parent()?.isSpent ? undefined : pi.sendMessage(message, options),
    registerCommand: (name, command) =>
      pi.registerCommand(name, {
        ...command,
        handler: (...call) => {
          parent()?.renew();
          return command.handler(...call);
        },
      }),
  };
}
