// Stops Pi's loop for a pause, and enters it again. Held calls run within a run of Pi, before its first request, so that
// extensions, listeners, spans and aborts treat them like any other.

import { type AgentEvent, type AgentMessage, runToolCall } from "@earendil-works/pi-agent-core";
import type { AssistantMessage } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import { lastReply, noteCall, type OpenCall, openCalls, type Result, replaceResult } from "./calls.js";
import type { Conversation } from "./conversation.js";
import type { Gate, Guarded } from "./gate.js";
import type { CallRecord } from "./records.js";
import { afterShell, answered, errorResult, PASSED_OVER, refusal } from "./wording.js";

/** Pi has no public way to tell of a call that its loop has not made, or to leave a run before a request. */
interface Internals {
  processEvents(event: AgentEvent): Promise<void>;
  handleRunFailure(error: unknown, aborted: boolean): Promise<void>;
}

/** Pi starts a run only for a message. This one is taken out again before it is stored. */
const RESUME = "recipe-check-resume";
const PAUSED = new Error("The turn has paused.");

export class Loop {
  readonly #session: AgentSession;
  readonly #internals: Internals;
  #isResuming = false;

  /** Must come before `SessionTurns`, which makes the session's `abort` that of the whole tree. */
  constructor(
    private readonly conversation: Conversation,
    private readonly gate: Gate,
    private readonly guarded: Guarded,
  ) {
    const { session } = guarded;
    const { agent } = session;
    this.#session = session;
    const internals = agent as unknown as Internals;
    this.#internals = internals;
    const { prepareRequest, finishTurn } = agent;
    const [prompt, abort] = [agent.prompt.bind(agent), session.abort.bind(session)];
    const fail = internals.handleRunFailure.bind(agent);
    gate.attach(guarded);

    agent.prompt = ((messages: AgentMessage[], ...rest: []) =>
      prompt(Array.isArray(messages) ? messages.filter(isStored) : messages, ...rest)) as typeof agent.prompt;
    internals.handleRunFailure = (error, aborted) =>
      error === PAUSED ? internals.processEvents({ type: "agent_end", messages: [] }) : fail(error, aborted);
    agent.prepareRequest = async (request, signal) => {
      const reply = conversation.isPausing ? undefined : await this.#catchUp(signal);
      const isFinished = reply && guarded.turn().ending.status === "finished";
      // Without an abort, Pi would go on with the messages that are queued.
      if (conversation.isPausing) void abort();
      if (isFinished || conversation.isPausing) throw PAUSED;
      // Pi compacts a context that tools have filled only after the calls that its own loop has made.
      if (reply)
        await agent.prepareNextTurnWithContext?.(
          { message: reply, toolResults: [], context: request.context, newMessages: [] },
          signal,
        );
      const update = await prepareRequest?.(request, signal);
      const context = update?.context ?? request.context;
      return { ...update, context: { ...context, tools: context.tools?.map((tool) => gate.guard(tool)) } };
    };
    agent.finishTurn = async (ended, signal) => {
      const decision = await finishTurn?.(ended, signal);
      if (!conversation.isPausing) return decision ?? undefined;
      void abort();
      return { action: "end" };
    };
  }

  /** Goes on with a turn that paused, or that a process left unfinished. */
  async goOn(): Promise<void> {
    const { delegation, turn } = this.guarded;
    const { reply, calls, isLast } = lastReply(this.#session.sessionManager);
    if (reply) turn().observe({ type: "message_end", message: reply });
    delegation.goOn();
    if (reply && isLast && calls.length === 0) return;
    this.#isResuming = true;
    await this.#session
      .sendCustomMessage({ customType: RESUME, content: [], display: false }, { triggerTurn: true })
      .finally(() => {
        this.#isResuming = false;
      });
  }

  /** Gives each held call its result. If any was resumed, gives the reply that had made the calls. */
  async #catchUp(signal: AbortSignal | undefined): Promise<AssistantMessage | undefined> {
    const manager = this.#session.sessionManager;
    const isResuming = this.#isResuming;
    this.#isResuming = false;
    if (!isResuming) this.guarded.delegation.giveUpPaused();
    const calls = openCalls(manager);
    const { reply } = lastReply(manager);
    for (const open of calls) {
      if (this.conversation.isPausing) break;
      if (isResuming) await this.#resume(open, reply as AssistantMessage, signal);
      else replaceResult(manager, open, errorResult(PASSED_OVER));
    }
    return isResuming && calls.length > 0 ? reply : undefined;
  }

  async #resume(open: OpenCall, reply: AssistantMessage, signal: AbortSignal | undefined): Promise<void> {
    const manager = this.#session.sessionManager;
    const { call } = open;
    const about = { toolCallId: call.id, toolName: call.name };
    await this.#internals.processEvents({ type: "tool_execution_start", ...about, args: call.arguments });
    const result = await this.#resultOf(open, reply, signal);
    const now = openCalls(manager).find((each) => each.call.id === call.id)?.record;
    const isHeldAgain = now?.state === "held" && now !== open.record;
    if (!isHeldAgain) replaceResult(manager, open, result);
    await this.#internals.processEvents({ type: "tool_execution_end", ...about, result, isError: !!result.isError });
  }

  async #resultOf({ call, record }: OpenCall, reply: AssistantMessage, signal?: AbortSignal): Promise<Result> {
    const { request, json, heard, output } = record;
    const outcome = request && (this.conversation.journal.answers.get(request.id) ?? { type: "declined" as const });
    let earlier: CallRecord = record;
    if (outcome && json && outcome.type !== "approved")
      return errorResult(output === undefined ? refusal(outcome) : afterShell(record, refusal(outcome)));
    if (outcome && !json) {
      if (!heard) return answered(record, outcome);
      earlier = { ...record, heard: [...heard, { message: request.message, outcome }] };
    }
    const { agent, sessionManager } = this.#session;
    noteCall(sessionManager, { kind: "call", call: call.id, state: "started" });
    this.conversation.sync();
    // A tool that a search had found is hidden again after a restart.
    const active = this.#session.getActiveToolNames();
    if (!active.includes(call.name) && this.#session.getCallableToolNames().includes(call.name))
      this.#session.setActiveToolsByName([...active, call.name]);
    const { result, isError } = await runToolCall(call, {
      tools: agent.state.tools.map((tool) => this.gate.guard(tool, earlier)),
      assistantMessage: reply,
      context: { messages: agent.state.messages, tools: agent.state.tools },
      beforeToolCall: agent.beforeToolCall,
      afterToolCall: agent.afterToolCall,
      signal,
      onUpdate: (partialResult) =>
        this.#internals.processEvents({
          type: "tool_execution_update",
          toolCallId: call.id,
          toolName: call.name,
          args: call.arguments,
          partialResult,
        }),
    });
    return { ...result, isError };
  }
}

function isStored(message: AgentMessage): boolean {
  return message.role !== "custom" || message.customType !== RESUME;
}
