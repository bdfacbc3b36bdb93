// One task of a batch, run to its end on any run controller.

import { messageOf } from "../errors.js";
import { unlessAborted } from "../session/lifetime.js";
import type { AgentRunController } from "../subagents/types.js";

export type BatchController = Pick<AgentRunController, "get" | "start" | "wait" | "interrupt">;

export interface BatchTask {
  /** The subagent. */
  name: string;
  prompt: string;
  label?: string;
  /** Counted from the task's start, with any time in the controller's queue. */
  timeoutMs?: number;
}

export interface BatchOptions {
  /** Interrupts the tasks under way, and skips the rest. */
  signal?: AbortSignal | undefined;
  /** For each task that has none of its own. */
  timeoutMs?: number | undefined;
  /** The subagents that exist. If given, a batch that names another is refused before it starts. */
  agents?: readonly string[] | undefined;
}

export interface TaskResult {
  /** A graph's own id, or else the task's number, from 1. */
  id: string;
  name: string;
  status: "completed" | "failed" | "timed_out" | "interrupted" | "skipped";
  /** For `retryRun`. A task that did not start has none. */
  runId?: string;
  output?: string;
  error?: string;
}

export function skipped(id: string, { name }: BatchTask, error: string): TaskResult {
  return { id, name, status: "skipped", error };
}

/** Never rejects, and leaves no run of its own going. */
export async function runTask(
  controller: BatchController,
  id: string,
  task: BatchTask,
  options: BatchOptions,
): Promise<TaskResult> {
  if (options.signal?.aborted) return skipped(id, task, "The batch was aborted.");
  const { name, prompt, label, timeoutMs = options.timeoutMs } = task;
  const stop = new AbortController();
  const abort = (): void => stop.abort({ status: "interrupted", error: "The batch was aborted." });
  const expire = (): void => stop.abort({ status: "timed_out", error: `It took over ${timeoutMs} ms.` });
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
  options.signal?.addEventListener("abort", abort);
  let runId: string | undefined;
  try {
    runId = (await controller.start({ name, prompt, label })).agent_run_id;
    // A controller need not follow the signal of `wait`.
    const run = await unlessAborted(controller.wait(runId, stop.signal), stop.signal);
    if (run.status === "completed") return { id, name, runId, status: "completed", output: run.output ?? "" };
    const status = run.status === "failed" ? "failed" : "interrupted";
    return { id, name, runId, status, error: run.error ?? `The run was ${run.status}.` };
  } catch (error) {
    const failure = stop.signal.reason ?? { status: "failed", error: messageOf(error) };
    if (runId !== undefined) await controller.interrupt(runId).catch(() => {});
    return { id, name, runId, ...failure };
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener("abort", abort);
  }
}
