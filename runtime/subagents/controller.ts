// Children as sessions in this process.

import { randomBytes } from "node:crypto";
import type { AgentSessionEvent, SessionManager } from "@earendil-works/pi-coding-agent";
import type { Journal } from "../conversations/journal.js";
import type { RunRecord } from "../conversations/records.js";
import { messageOf, UsageError } from "../errors.js";
import type { Masker } from "../masker.js";
import { abortAfter, notify, unlessAborted } from "../session/lifetime.js";
import type { RecipeRunResult, RecipeSessionHandle } from "../session/types.js";
import type { AgentRunController, AgentRunRequest, AgentRunSummary, SubagentLimits } from "./types.js";

/** Called as a run starts, to capture its parent's state. What it returns builds the child once a slot is free. */
export type ChildOpener = (
  run: AgentRunSummary,
) => (signal: AbortSignal, transcript: SessionManager | undefined) => Promise<RecipeSessionHandle>;

/** For each finished child that still has its session, the function that closes that session. The oldest is first. */
export type OpenChildren = Set<() => void>;

/** What the children of one agent share with the rest of the tree. */
export interface RunTree {
  /** The parent's id: `root`, or that of a run. */
  id: string;
  openChildren: OpenChildren;
  journal: Journal | undefined;
  /** Masks a text before it is shortened, since half a credential would not be found later. */
  masker: Masker;
  isPausing(): boolean;
  idFor: ((agent: string, prompt: string) => string | undefined) | undefined;
}

const LABEL_LENGTH = 80;
const PREVIEW_LENGTH = 400;
const MOST_NESTED_TOOLS = 50;

interface Run {
  summary: AgentRunSummary;
  /** None for a run of an earlier process, until it works again. */
  open?: ReturnType<ChildOpener>;
  onUpdate?: AgentRunRequest["onUpdate"];
  /** Prompts that the child has not been given yet. */
  inbox: string[];
  /** It has a turn to finish before it gets those prompts. */
  midTurn: boolean;
  stop: AbortController;
  settled: Promise<void>;
  child?: RecipeSessionHandle;
  /** Outlives the child's session, so that a message can open another. */
  transcript?: SessionManager;
  /** Disposes of the child's session. */
  release(): void;
  released?: Promise<void>;
  closed?: Promise<void>;
}

type TurnResult = Pick<RecipeRunResult, "status" | "text" | "error">;

function cut(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

export class InProcessRunController implements AgentRunController {
  readonly #runs = new Map<string, Run>();
  readonly #queue = new Set<() => void>();
  #working = 0;
  #isShutDown = false;

  constructor(
    private readonly names: string[],
    private readonly opener: ChildOpener,
    private readonly limits: SubagentLimits & { concurrency: number; open: number },
    private readonly tree: RunTree,
    private readonly onEvent: (run: AgentRunSummary, event: AgentSessionEvent) => void,
  ) {
    for (const { parent, summary, inbox, midTurn } of tree.journal?.runs.values() ?? [])
      if (parent === tree.id) this.#add(Object.freeze(summary), [...inbox]).midTurn = midTurn;
  }

  list(): AgentRunSummary[] {
    return [...this.#runs.values()].map(({ summary }) => summary);
  }

  get(id: string): AgentRunSummary | null {
    return this.#runs.get(id)?.summary ?? null;
  }

  async start({ name, prompt, label, onUpdate }: AgentRunRequest): Promise<AgentRunSummary> {
    if (this.#isShutDown) throw new UsageError("The session was disposed, so it starts no run.");
    if (!this.names.includes(name))
      throw new UsageError(`There is no subagent "${name}". There are: ${this.names.join(", ") || "none"}.`);
    if (!prompt?.trim()) throw new UsageError("A run needs a prompt that is not blank.");
    const now = Date.now();
    const summary: AgentRunSummary = Object.freeze({
      agent_run_id: this.tree.idFor?.(name, prompt) ?? `agent-run-${randomBytes(4).toString("hex")}`,
      invocation_name: name,
      agent_name: name,
      label: label?.trim() || cut(this.tree.masker.text(prompt).trim().replace(/\s+/g, " "), LABEL_LENGTH),
      prompt,
      status: "running",
      started_at: now,
      last_activity_at: now,
    });
    const run = Object.assign(this.#add(summary, [prompt]), { onUpdate });
    run.settled = this.#work(run);
    return summary;
  }

  async wait(id: string, signal?: AbortSignal): Promise<AgentRunSummary> {
    const run = this.#find(id);
    while (run.summary.status === "running") await unlessAborted(run.settled, signal);
    return run.summary;
  }

  async message(id: string, text: string): Promise<AgentRunSummary> {
    const run = this.#find(id);
    if (!text?.trim()) throw new UsageError("A message must not be blank.");
    // A run that is being stopped would drop it.
    if (run.stop.signal.aborted) await run.settled;
    if (run.closed) throw new UsageError(`The run ${id} is closed. Start a new one.`);
    if (run.summary.status === "paused") {
      run.inbox.push(text);
      this.#store(run);
    } else if (run.summary.status !== "running") {
      Object.assign(run, { inbox: [text], midTurn: false });
      this.#restart(run);
    } else if (run.child?.session.isStreaming) await run.child.session.steer(text);
    else run.inbox.push(text);
    return run.summary;
  }

  async interrupt(id: string): Promise<AgentRunSummary> {
    const run = this.#find(id);
    run.stop.abort(new Error("The run was interrupted."));
    await run.settled;
    if (!this.#isShutDown) this.#giveUp(run);
    return run.summary;
  }

  async close(id: string): Promise<AgentRunSummary> {
    const run = this.#find(id);
    run.closed ??= this.interrupt(id).then(async () => {
      this.#update(run, { status: "closed" });
      if (!this.#isShutDown) this.#store(run);
      run.release();
      run.transcript = undefined;
      await run.released;
    });
    await run.closed;
    return run.summary;
  }

  async shutdown(): Promise<void> {
    this.#isShutDown = true;
    await Promise.all([...this.#runs.keys()].map((id) => this.close(id)));
  }

  /** Sets the paused runs to work again. */
  goOn(): void {
    for (const run of this.#runs.values()) if (run.summary.status === "paused") this.#restart(run);
  }

  /** The conversation has gone on without them. They can still be read, and given a message. */
  giveUpPaused(): void {
    for (const run of this.#runs.values()) this.#giveUp(run);
  }

  #giveUp(run: Run): void {
    if (run.summary.status !== "paused") return;
    this.#update(run, { status: "interrupted" });
    this.#store(run);
  }

  #add(summary: AgentRunSummary, inbox: string[]): Run {
    const run: Run = {
      summary,
      inbox,
      midTurn: false,
      stop: new AbortController(),
      settled: Promise.resolve(),
      closed: summary.status === "closed" ? Promise.resolve() : undefined,
      release: () => {
        this.tree.openChildren.delete(run.release);
        if (run.child) run.released = run.child.dispose();
        run.child = undefined;
      },
    };
    this.#runs.set(summary.agent_run_id, run);
    return run;
  }

  #restart(run: Run): void {
    run.stop = new AbortController();
    const { output, output_preview, error, completed_at, ...kept } = run.summary;
    run.summary = kept;
    this.#update(run, { status: "running" });
    run.settled = this.#work(run);
  }

  /** A write that fails here fails the turn at its next message. The end of a session does not close a stored run. */
  #store({ summary, inbox, midTurn }: Run): void {
    const { journal, id: parent } = this.tree;
    const status = this.#isShutDown && summary.status === "closed" ? "interrupted" : summary.status;
    const record: RunRecord = { kind: "run", parent, summary: { ...summary, status }, inbox: [...inbox], midTurn };
    notify(journal?.write.bind(journal), record);
  }

  #find(id: string): Run {
    const run = this.#runs.get(id);
    if (!run) throw new UsageError(`There is no run "${id}".`);
    return run;
  }

  /** Summaries are frozen and replaced, so one that was handed out never changes. */
  #update(run: Run, change: Partial<AgentRunSummary>): void {
    run.summary = Object.freeze({ ...run.summary, ...change, last_activity_at: Date.now() });
    notify(run.onUpdate, run.summary);
  }

  /** Waits until fewer runs than the limit are at work. Gives the function that frees the slot again. */
  async #takeSlot(signal: AbortSignal): Promise<() => void> {
    const { promise, resolve: admit } = Promise.withResolvers<void>();
    const freeSlot = (): void => {
      if (this.#queue.delete(admit)) return;
      const [next] = this.#queue;
      if (next && this.#queue.delete(next)) next();
      else this.#working--;
    };
    if (this.#working < this.limits.concurrency) this.#working++;
    else {
      this.#queue.add(admit);
      await unlessAborted(promise, signal).catch(() => {});
    }
    return freeSlot;
  }

  /** Never rejects. */
  async #work(run: Run): Promise<void> {
    const { signal } = run.stop;
    this.tree.openChildren.delete(run.release);
    run.open ??= this.opener(run.summary);
    this.#store(run);
    const freeSlot = await this.#takeSlot(signal);
    const timer = abortAfter(run.stop, this.limits.timeoutMs);
    let result: TurnResult;
    try {
      do result = await this.#nextTurn(run, run.open, signal);
      while (run.inbox.length > 0 && result.status === "finished");
    } catch (error) {
      result = { status: signal.aborted ? "cancelled" : "failed", text: "", error: messageOf(error) };
    }
    clearTimeout(timer);
    freeSlot();
    if (run.child) this.#keepOpen(run);
    const hasFailed =
      result.status === "failed" || (result.status === "cancelled" && signal.reason?.name === "TimeoutError");
    if (result.status === "paused") {
      // Messages that were queued for it must outlive its session.
      run.inbox.unshift(...(run.child?.session.clearQueue().steering ?? []));
      this.#update(run, { status: "paused", current_tool: undefined });
      return this.#store(run);
    }
    const stopped = run.closed ? "closed" : "interrupted";
    this.#update(run, {
      status: result.status === "finished" ? "completed" : hasFailed ? "failed" : stopped,
      completed_at: Date.now(),
      current_tool: undefined,
      ...(result.text && {
        output: result.text,
        output_preview: cut(this.tree.masker.text(result.text), PREVIEW_LENGTH),
      }),
      ...(hasFailed && { error: result.error }),
    });
    this.#store(run);
  }

  async #nextTurn(run: Run, open: ReturnType<ChildOpener>, signal: AbortSignal): Promise<TurnResult> {
    const { journal, isPausing } = this.tree;
    if (isPausing() && !signal.aborted) return { status: "paused", text: "" };
    await run.released;
    const { agent_run_id: id, agent_name: name } = run.summary;
    if (!this.names.includes(name)) throw new UsageError(`The recipe no longer has the subagent "${name}".`);
    const child = run.child ?? this.#observe(run, await open(signal, run.transcript ?? journal?.transcriptOf(id)));
    Object.assign(run, { child, transcript: child.session.sessionManager });
    const prompt = run.midTurn ? undefined : run.inbox.splice(0).join("\n\n");
    run.midTurn = true;
    this.#store(run);
    const result = await (prompt ? child.prompt(prompt, { signal }) : child.resume(undefined, undefined, { signal }));
    run.midTurn = result.status === "paused";
    return result;
  }

  #keepOpen({ release }: Run): void {
    const [oldest] = this.tree.openChildren.add(release);
    if (this.tree.openChildren.size > this.limits.open) oldest?.();
  }

  #observe(run: Run, child: RecipeSessionHandle): RecipeSessionHandle {
    child.session.subscribe((event) => {
      if (event.type === "tool_execution_start") {
        const call = {
          toolName: event.toolName,
          verb: event.toolName,
          detail: cut(JSON.stringify(this.tree.masker.data(event.args ?? {})), LABEL_LENGTH),
        };
        this.#update(run, {
          current_tool: event.toolName,
          nested_tools: [...(run.summary.nested_tools ?? []), call].slice(-MOST_NESTED_TOOLS),
        });
      } else if (event.type === "tool_execution_end") this.#update(run, { current_tool: undefined });
      else if (event.type === "message_end") this.#update(run, {});
      this.onEvent(run.summary, event);
    });
    return child;
  }
}
