// What the `agent` tool gains with `agentToolOptions.batches`.

import { type Static, Type } from "typebox";
import { type BatchResult, type GraphTask, retryRun, runChain, runGraph, runParallel } from "./index.js";
import { BatchError, MAX_TASKS } from "./plan.js";
import type { BatchController, BatchOptions } from "./task.js";

export const BATCH_ACTIONS = ["chain", "parallel", "graph", "retry"];

export const BATCH_DESCRIPTION = `These actions return when all their work has ended:
- chain: up to ${MAX_TASKS.chain} tasks, one after another. {previous} in a prompt is the last output. It stops at a failure.
- parallel: up to ${MAX_TASKS.parallel} tasks at once. A failure stops no other.
- graph: up to ${MAX_TASKS.graph} tasks, each with an id, after those in its dependsOn. {ID} in a prompt is that task's output.
- retry: runs the ended run "id" again; name and prompt replace its own.`;

const TASK = Type.Object({
  name: Type.String({ description: "The subagent." }),
  prompt: Type.String(),
  label: Type.Optional(Type.String()),
  timeoutMs: Type.Optional(Type.Integer({ minimum: 1 })),
  id: Type.Optional(Type.String({ description: "For graph." })),
  dependsOn: Type.Optional(Type.Array(Type.String(), { description: "For graph: ids of other tasks." })),
});

/** Further properties of the tool's parameters. */
export const BATCH_PARAMETERS = {
  tasks: Type.Optional(Type.Array(TASK, { description: "For chain, parallel and graph." })),
};

interface BatchCall {
  action?: string;
  tasks?: Static<typeof TASK>[];
  id?: string;
  name?: string;
  prompt?: string;
  label?: string;
}

function run(controller: BatchController, call: BatchCall, options: BatchOptions): Promise<BatchResult> {
  const { action, tasks = [], id, name, prompt, label } = call;
  if (action === "chain") return runChain(controller, tasks, options);
  if (action === "parallel") return runParallel(controller, tasks, options);
  if (action === "graph") return runGraph(controller, tasks as GraphTask[], options);
  if (!id) throw new BatchError('retry needs the "id" of a run.');
  // Some models fill every optional text with "".
  return retryRun(controller, id, {
    ...options,
    name: name || undefined,
    prompt: prompt || undefined,
    label: label || undefined,
  });
}

/** Runs one of `BATCH_ACTIONS`, and words its result for the model. A faulty batch rejects with a `BatchError`. */
export async function runBatchAction(
  controller: BatchController,
  call: BatchCall,
  options: BatchOptions,
): Promise<{ text: string; batch: BatchResult }> {
  const batch = await run(controller, call, options);
  const done = batch.tasks.filter(({ status }) => status === "completed").length;
  const blocks = batch.tasks.map(
    ({ id, name, runId, status, output, error }) =>
      `${id}: ${name}${runId ? ` (${runId})` : ""} [${status}]\n${output ?? error}`,
  );
  return { text: [`${done} of ${batch.tasks.length} tasks completed.`, ...blocks].join("\n\n"), batch };
}
