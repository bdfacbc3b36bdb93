// A parent's side of its runs: the `agent` tool, and the notices of the results that the model has not read.

import { setMaxListeners } from "node:events";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import type { AgentDefinition } from "recipe-check";
import type { Conversation } from "../conversations/conversation.js";
import { messageOf } from "../errors.js";
import { notify, unlessAborted } from "../session/lifetime.js";
import type { AnyTool, RecipeSessionOptions } from "../session/types.js";
import { CallRuns } from "./call-runs.js";
import { InProcessRunController } from "./controller.js";
import { agentTool, describeRun, type RunObserver } from "./tool.js";
import type { AgentRunController, AgentRunSummary } from "./types.js";

const NOTICE_LENGTH = 4000;

function noticeOf(run: AgentRunSummary): string {
  const text = describeRun(run);
  if (text.length <= NOTICE_LENGTH) return text;
  return `${text.slice(0, NOTICE_LENGTH).toWellFormed()}\n[Cut short. The action "status" with this id gives all of it.]`;
}

type ParentSession = Pick<AgentSession, "subscribe" | "isIdle" | "waitForIdle" | "sendCustomMessage">;

export class Delegation {
  readonly tool: AnyTool;
  /** The runs whose end the model has not been shown, and whether that end has come. */
  readonly #owed = new Map<string, { hasEnded: boolean }>();
  /** Waits for runs, and turns that notices have started. */
  readonly #pending = new Set<Promise<unknown>>();
  readonly #ending = new AbortController();
  readonly #acknowledge: (ids: string[]) => void;
  readonly #wakes: boolean;
  /** By the id of a call of `agent` that is under way, or has to wait. */
  readonly #calls = new Map<string, CallRuns>();
  #conversation: Conversation | undefined;
  #session!: ParentSession;
  #onUndelivered!: (message: string) => void;
  #ended: Promise<unknown> | undefined;

  constructor(
    private readonly runs: AgentRunController,
    agents: Map<string, AgentDefinition>,
    { runController, agentToolOptions: options }: Pick<RecipeSessionOptions, "runController" | "agentToolOptions">,
  ) {
    setMaxListeners(0, this.#ending.signal);
    this.#wakes = options?.wakeParent ?? !(runController && options?.acknowledgeCompletions);
    this.#acknowledge = (ids) => notify(options?.acknowledgeCompletions?.bind(options), ids);
    const observer: RunObserver = {
      started: ({ agent_run_id }) => this.#watch(agent_run_id),
      read: ({ agent_run_id }) => {
        this.#forget(agent_run_id);
        this.#acknowledge([agent_run_id]);
      },
    };
    this.tool = agentTool((call) => this.#runsFor(call), agents, observer, options?.batches);
  }

  attach(session: ParentSession, onUndelivered: (message: string) => void, conversation?: Conversation): void {
    this.#conversation = conversation;
    this.#onUndelivered = onUndelivered;
    this.#session = session;
    session.subscribe((event) => {
      // Whoever aborts a turn does not want the next one to start at once.
      if (event.type === "agent_settled" && !event.aborted) this.#wake();
      // Pi is still compacting while it tells of the end.
      if (event.type === "compaction_end")
        this.#track(session.waitForIdle().then(() => event.reason === "manual" && this.#wake()));
    });
  }

  async settled(): Promise<void> {
    while (!this.#ending.signal.aborted && (this.#pending.size > 0 || !this.#session.isIdle))
      await Promise.all([...this.#pending, this.#session.waitForIdle()]);
  }

  /** Also waits for the runs that the host has started. Never rejects. */
  async runsEnded(): Promise<void> {
    const { signal } = this.#ending;
    await this.#eachRunning((id) => unlessAborted(this.runs.wait(id, signal), signal));
  }

  /** Stops each run, and lets none wake the parent. They can still be read and resumed. */
  async interrupt(): Promise<void> {
    for (const id of this.#owed.keys()) if (this.runs.get(id)?.status !== "paused") this.#forget(id);
    await this.#eachRunning((id) => this.runs.interrupt(id));
  }

  /** Continues the runs after a pause or a restart, and watches those whose results the model has yet to see. */
  goOn(): void {
    if (this.runs instanceof InProcessRunController) this.runs.goOn();
    for (const { agent_run_id: id } of this.runs.list()) if (this.#conversation?.journal.owed.has(id)) this.#watch(id);
  }

  giveUpPaused(): void {
    if (!(this.runs instanceof InProcessRunController)) return;
    for (const { agent_run_id, status } of this.runs.list()) if (status === "paused") this.#forget(agent_run_id);
    this.runs.giveUpPaused();
  }

  /** The runs of a call of `agent` that has just returned, if a pause has cut it short. */
  takePaused(call: string): string[] | undefined {
    const runs = this.#calls.get(call);
    this.#calls.delete(call);
    return runs?.wasPaused ? runs.ids : undefined;
  }

  /** The call is about to be made again, and is to get these runs in place of new ones. */
  repeat(call: string, ids: string[]): void {
    this.#runsFor(call, ids);
  }

  end(): Promise<unknown> {
    this.#ending.abort();
    const { runs } = this;
    const close = async (): Promise<unknown> =>
      runs.shutdown ? runs.shutdown() : Promise.allSettled(runs.list().map((run) => runs.close(run.agent_run_id)));
    this.#ended ??= close();
    return this.#ended;
  }

  #runsFor(call: string, earlier: string[] = []): AgentRunController {
    const conversation = this.#conversation;
    if (!conversation) return this.runs;
    const runs = this.#calls.get(call) ?? new CallRuns(this.runs, earlier, () => conversation.isPausing);
    this.#calls.set(call, runs);
    return runs;
  }

  #note(run: string, owed: boolean): void {
    const journal = this.#conversation?.journal;
    notify(journal?.write.bind(journal), { kind: "owed", run, owed });
  }

  #forget(id: string): void {
    this.#owed.delete(id);
    this.#note(id, false);
  }

  #eachRunning(act: (id: string) => Promise<unknown>): Promise<unknown> {
    const running = this.runs.list().filter(({ status }) => status === "running");
    return Promise.allSettled(running.map(async ({ agent_run_id }) => act(agent_run_id)));
  }

  #track(work: Promise<unknown>): void {
    const { signal } = this.#ending;
    const tracked = unlessAborted(work, signal)
      .catch(
        (error) => signal.aborted || this.#onUndelivered(`The result of a run was not delivered: ${messageOf(error)}`),
      )
      .finally(() => this.#pending.delete(tracked));
    this.#pending.add(tracked);
  }

  #watch(id: string): void {
    const debt = { hasEnded: false };
    this.#owed.set(id, debt);
    this.#note(id, true);
    const ended = this.runs.wait(id, this.#ending.signal).then((run) => {
      debt.hasEnded = run?.status !== "paused";
      this.#wake();
    });
    this.#track(ended);
  }

  /** Runs that ended while the parent was busy come in one notice. */
  #wake(): void {
    if (!this.#wakes || this.#ending.signal.aborted || !this.#session.isIdle || this.#conversation?.isPausing) return;
    const due = [...this.#owed].filter(([, { hasEnded }]) => hasEnded).map(([id]) => id);
    for (const id of due) this.#forget(id);
    const agents = due.flatMap((id) => this.runs.get(id) ?? []).filter(({ status }) => status !== "closed");
    if (agents.length === 0) return;
    this.#acknowledge(agents.map(({ agent_run_id }) => agent_run_id));
    const content = `<agent_run_completions>\n${agents.map(noticeOf).join("\n\n")}\n</agent_run_completions>`;
    const notice = { customType: "agent_run_completions", content, display: true, details: { agents } };
    this.#track(this.#session.sendCustomMessage(notice, { triggerTurn: true }));
  }
}
