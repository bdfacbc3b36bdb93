// A parent's side of its runs: the `agent` tool, and the notices of the results that the model has not read.

import { setMaxListeners } from "node:events";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import type { AgentDefinition } from "recipe-check";
import { messageOf } from "../errors.js";
import { notify, unlessAborted } from "../session/lifetime.js";
import type { AnyTool, RecipeSessionOptions } from "../session/types.js";
import { agentTool, describeRun, type RunObserver } from "./tool.js";
import type { AgentRunController, AgentRunSummary } from "./types.js";

const NOTICE_LENGTH = 4000;

function noticeOf(run: AgentRunSummary): string {
  const text = describeRun(run);
  if (text.length <= NOTICE_LENGTH) return text;
  return `${text.slice(0, NOTICE_LENGTH).toWellFormed()}\n[Cut short. The action "status" with this id gives all of it.]`;
}

export type ParentSession = Pick<AgentSession, "subscribe" | "isIdle" | "waitForIdle" | "sendCustomMessage">;

export class Delegation {
  readonly tool: AnyTool;
  /** The runs whose end the model has not been shown, and whether that end has come. */
  readonly #owed = new Map<string, { hasEnded: boolean }>();
  /** Waits for runs, and turns that notices have started. */
  readonly #pending = new Set<Promise<unknown>>();
  readonly #ending = new AbortController();
  readonly #acknowledge: (ids: string[]) => void;
  readonly #wakes: boolean;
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
        this.#owed.delete(agent_run_id);
        this.#acknowledge([agent_run_id]);
      },
    };
    this.tool = agentTool(runs, agents, observer, options?.batches);
  }

  attach(session: ParentSession, onUndelivered: (message: string) => void): void {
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
    this.#owed.clear();
    await this.#eachRunning((id) => this.runs.interrupt(id));
  }

  end(): Promise<unknown> {
    this.#ending.abort();
    const { runs } = this;
    const close = async (): Promise<unknown> =>
      runs.shutdown ? runs.shutdown() : Promise.allSettled(runs.list().map((run) => runs.close(run.agent_run_id)));
    this.#ended ??= close();
    return this.#ended;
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
    const ended = this.runs.wait(id, this.#ending.signal).then(() => {
      debt.hasEnded = true;
      this.#wake();
    });
    this.#track(ended);
  }

  /** Runs that ended while the parent was busy come in one notice. */
  #wake(): void {
    if (!this.#wakes || this.#ending.signal.aborted || !this.#session.isIdle) return;
    const due = [...this.#owed].filter(([, { hasEnded }]) => hasEnded).map(([id]) => id);
    for (const id of due) this.#owed.delete(id);
    const agents = due.flatMap((id) => this.runs.get(id) ?? []).filter(({ status }) => status !== "closed");
    if (agents.length === 0) return;
    this.#acknowledge(agents.map(({ agent_run_id }) => agent_run_id));
    const content = `<agent_run_completions>\n${agents.map(noticeOf).join("\n\n")}\n</agent_run_completions>`;
    const notice = { customType: "agent_run_completions", content, display: true, details: { agents } };
    this.#track(this.#session.sendCustomMessage(notice, { triggerTurn: true }));
  }
}
