// Delegation in batches, as functions over any run controller.

import { BatchError, checkTasks, type GraphTask, SLOT, wavesOf } from "./plan.js";
import { type BatchController, type BatchOptions, type BatchTask, runTask, skipped, type TaskResult } from "./task.js";

export type { BatchController, BatchOptions, BatchTask, GraphTask, TaskResult };
export { BatchError };

export interface BatchResult {
  /** `completed` if every task did, else `interrupted` if the batch was aborted, else `failed`. */
  status: "completed" | "failed" | "interrupted";
  /** In the order given. */
  tasks: TaskResult[];
}

function resultOf(tasks: TaskResult[], { signal }: BatchOptions): BatchResult {
  const isComplete = tasks.every(({ status }) => status === "completed");
  return { status: isComplete ? "completed" : signal?.aborted ? "interrupted" : "failed", tasks };
}

/** In one pass, so that an output which looks like a slot stays text. */
function filled(task: BatchTask, outputOf: (slot: string) => string | undefined): BatchTask {
  return { ...task, prompt: task.prompt.replace(SLOT, (written, slot) => outputOf(slot) ?? written) };
}

/** One after another, up to the first failure. `{previous}` in a prompt is the output of the step before. */
export async function runChain(
  controller: BatchController,
  steps: readonly BatchTask[],
  options: BatchOptions = {},
): Promise<BatchResult> {
  checkTasks("chain", steps, options);
  if (steps[0]?.prompt.includes("{previous}")) throw new BatchError("The first step has no {previous} to use.");
  const results: TaskResult[] = [];
  for (const [index, step] of steps.entries()) {
    const id = String(index + 1);
    const failed = results.find(({ status }) => status !== "completed");
    const task = filled(step, (slot) => (slot === "previous" ? results.at(-1)?.output : undefined));
    results.push(
      failed ? skipped(id, step, `Step ${failed.id} did not complete.`) : await runTask(controller, id, task, options),
    );
  }
  return resultOf(results, options);
}

/** All at once, as far as the controller allows. A failure stops no other task. */
export async function runParallel(
  controller: BatchController,
  tasks: readonly BatchTask[],
  options: BatchOptions = {},
): Promise<BatchResult> {
  checkTasks("parallel", tasks, options);
  const results = tasks.map((task, index) => runTask(controller, String(index + 1), task, options));
  return resultOf(await Promise.all(results), options);
}

/** In waves. `{ID}` in a prompt is that task's output. A failure skips only the tasks that depend on it. */
export async function runGraph(
  controller: BatchController,
  tasks: readonly GraphTask[],
  options: BatchOptions = {},
): Promise<BatchResult> {
  checkTasks("graph", tasks, options);
  const results = new Map<string, TaskResult>();
  const run = async (task: GraphTask): Promise<TaskResult> => {
    const failed = task.dependsOn?.find((id) => results.get(id)?.status !== "completed");
    if (failed !== undefined) return skipped(task.id, task, `"${failed}" did not complete.`);
    const ready = filled(task, (id) => results.get(id)?.output);
    return runTask(controller, task.id, { ...ready, label: task.label ?? task.id }, options);
  };
  for (const wave of wavesOf(tasks))
    for (const result of await Promise.all(wave.map(run))) results.set(result.id, result);
  const inOrder = tasks.map(({ id }) => results.get(id) as TaskResult);
  return resultOf(inOrder, options);
}

/** A new run with the agent, prompt and label of one that has ended, apart from what `options` replaces. */
export async function retryRun(
  controller: BatchController,
  runId: string,
  options: BatchOptions & Partial<BatchTask> = {},
): Promise<BatchResult> {
  const run = controller.get(runId);
  if (!run) throw new BatchError(`There is no run "${runId}".`);
  if (run.status === "running") throw new BatchError(`"${runId}" is still running. Wait for it, or interrupt it.`);
  const { name = run.agent_name, prompt = run.prompt, label = run.label } = options;
  return runParallel(controller, [{ name, prompt, label }], options);
}
