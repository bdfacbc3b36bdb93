import type { AgentSessionEvent } from "@earendil-works/pi-coding-agent";

/** A run that waits in the queue is `running` too. A `paused` one goes on when the conversation does. */
export type AgentRunStatus = "running" | "paused" | "completed" | "failed" | "interrupted" | "closed";

/** Times are milliseconds since the epoch. */
export interface AgentRunSummary {
  agent_run_id: string;
  invocation_name: string;
  agent_name: string;
  label: string;
  prompt: string;
  status: AgentRunStatus;
  started_at: number;
  last_activity_at: number;
  completed_at?: number;
  current_tool?: string;
  /** The latest calls. */
  nested_tools?: { toolName: string; verb: string; detail: string }[];
  output?: string;
  output_preview?: string;
  error?: string;
}

export interface AgentRunRequest {
  name: string;
  prompt: string;
  label?: string | undefined;
  onUpdate?: ((run: AgentRunSummary) => unknown) | undefined;
}

/** Runs an agent's children. The methods that return a promise reject an id that they do not know. */
export interface AgentRunController {
  list(): AgentRunSummary[];
  get(id: string): AgentRunSummary | null;
  /** Resolves at once, while the child runs. */
  start(request: AgentRunRequest): Promise<AgentRunSummary>;
  /** Resolves when the run has settled. The signal ends the waiting, not the run. */
  wait(id: string, signal?: AbortSignal): Promise<AgentRunSummary>;
  /** Steers a running child, or resumes one that has settled. */
  message(id: string, text: string): Promise<AgentRunSummary>;
  interrupt(id: string): Promise<AgentRunSummary>;
  close(id: string): Promise<AgentRunSummary>;
  /** Called once, when the session is disposed. Without it, each run is closed. */
  shutdown?(): Promise<void>;
}

export interface SubagentLimits {
  /** How many children of one agent run at once. Default: 4. */
  concurrency?: number;
  /** How many levels of children there may be. Default: 2 in the latest edition, else 1. */
  depth?: number;
  /** How many children of the whole tree keep their session after they have settled. Default: 16. */
  open?: number;
  /** How long a child may work on one prompt, not counting its wait in the queue. Default: no limit. */
  timeoutMs?: number | undefined;
}

export interface AgentToolOptions {
  /** Adds the actions `chain`, `parallel`, `graph` and `retry`. Default: false. */
  batches?: boolean;
  /** The model has read or closed these runs. */
  acknowledgeCompletions?(ids: string[]): void;
  /**
   * Whether a finished run starts a turn of its idle parent. Default: true, unless the host passes both
   * `runController` and `acknowledgeCompletions`, and so delivers results itself.
   */
  wakeParent?: boolean;
}

export interface AgentRunEvent {
  type: "agent_run_event";
  agent_run_id: string;
  /** `root` for the root's own children. */
  parent_agent_run_id: string;
  agent_name: string;
  invocation_name: string;
  depth: number;
  event: AgentSessionEvent;
}
