// The runs of one call of `agent`. After a pause the call is made again, and is then given the runs that it had started
// in place of new ones. So a chain or a graph goes on where it stood, in another process too.

import type { AgentRunController, AgentRunRequest, AgentRunSummary } from "./types.js";

export class CallRuns implements AgentRunController {
  /** The runs that the call has started or sent a message to, in order. */
  readonly ids: string[] = [];
  wasPaused = false;

  constructor(
    private readonly runs: AgentRunController,
    private readonly earlier: string[],
    private readonly isPausing: () => boolean,
  ) {}

  readonly list = (): AgentRunSummary[] => this.runs.list();
  readonly get = (id: string): AgentRunSummary | null => this.runs.get(id);
  readonly interrupt = (id: string): Promise<AgentRunSummary> => this.runs.interrupt(id);
  readonly close = (id: string): Promise<AgentRunSummary> => this.runs.close(id);

  start(request: AgentRunRequest): Promise<AgentRunSummary> {
    return this.#once(() => this.runs.start(request));
  }

  message(id: string, text: string): Promise<AgentRunSummary> {
    return this.#once(() => this.runs.message(id, text));
  }

  async wait(id: string, signal?: AbortSignal): Promise<AgentRunSummary> {
    const run = await this.runs.wait(id, signal);
    this.wasPaused ||= run.status === "paused";
    return run;
  }

  async #once(act: () => Promise<AgentRunSummary>): Promise<AgentRunSummary> {
    const earlier = this.runs.get(this.earlier[this.ids.length] ?? "");
    if (!earlier && this.isPausing()) {
      this.wasPaused = true;
      throw new Error("The conversation has paused.");
    }
    // The place is taken at once, since a batch starts several together.
    const place = this.ids.push("") - 1;
    const run = earlier ?? (await act());
    this.ids[place] = run.agent_run_id;
    return run;
  }
}
