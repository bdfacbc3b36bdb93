// What is checked of a batch before anything starts.

import { RecipeError } from "../errors.js";
import { LONGEST_TIMER } from "../session/lifetime.js";
import type { BatchOptions, BatchTask } from "./task.js";

export interface GraphTask extends BatchTask {
  id: string;
  dependsOn?: string[];
}

/** The batch is faulty, and none of it was started. */
export class BatchError extends RecipeError {
  override readonly name = "BatchError";

  constructor(message: string) {
    super("batch_invalid", message);
  }
}

export const MAX_TASKS = { chain: 10, parallel: 8, graph: 12 };

/** `{previous}` in a chain, `{ID}` in a graph. */
export const SLOT = /\{([^{}\s]+)\}/g;

export function checkTasks(shape: keyof typeof MAX_TASKS, tasks: readonly BatchTask[], options: BatchOptions): void {
  if (!Array.isArray(tasks) || tasks.length === 0 || tasks.length > MAX_TASKS[shape])
    throw new BatchError(`A ${shape} batch takes 1 to ${MAX_TASKS[shape]} tasks.`);
  for (const [index, task] of tasks.entries()) {
    const refuse = (problem: string): BatchError => new BatchError(`Task ${index + 1} ${problem}.`);
    for (const key of ["name", "prompt"])
      if (typeof task?.[key] !== "string" || !task[key].trim()) throw refuse(`has no "${key}"`);
    if (options.agents && !options.agents.includes(task.name))
      throw refuse(`names "${task.name}", but the subagents are ${options.agents.join(", ")}`);
    if (shape !== "graph" && task.dependsOn?.length) throw refuse('has "dependsOn", which only a graph follows');
    const timeoutMs = task.timeoutMs ?? options.timeoutMs ?? 1;
    if (!(timeoutMs > 0 && timeoutMs <= LONGEST_TIMER)) throw refuse(`needs a time-out from 1 to ${LONGEST_TIMER} ms`);
  }
}

/** Each wave holds the tasks whose dependencies are all in earlier ones. */
export function wavesOf(tasks: readonly GraphTask[]): GraphTask[][] {
  const ids = new Set<string>();
  for (const { id } of tasks) {
    if (typeof id !== "string" || !/^[^{}\s]+$/.test(id))
      throw new BatchError('Each task of a graph needs an "id", with no space or brace in it.');
    if (ids.has(id)) throw new BatchError(`Two tasks have the id "${id}".`);
    ids.add(id);
  }
  for (const { id, dependsOn = [] } of tasks) {
    if (!Array.isArray(dependsOn)) throw new BatchError(`The "dependsOn" of "${id}" is not a list.`);
    const unknown = dependsOn.filter((other) => !ids.has(other));
    if (unknown.length > 0) throw new BatchError(`"${id}" depends on "${unknown[0]}", which is not a task.`);
  }

  const waves: GraphTask[][] = [];
  const ancestors = new Map<string, Set<string>>();
  while (ancestors.size < tasks.length) {
    const waiting = tasks.filter(({ id }) => !ancestors.has(id));
    const wave = waiting.filter(({ dependsOn = [] }) => dependsOn.every((other) => ancestors.has(other)));
    if (wave.length === 0)
      throw new BatchError(`A cycle in "dependsOn" holds up ${waiting.map(({ id }) => `"${id}"`).join(", ")}.`);
    for (const { id, prompt, dependsOn = [] } of wave) {
      const before = new Set(dependsOn.flatMap((other) => [other, ...(ancestors.get(other) ?? [])]));
      for (const [slot, other = ""] of prompt.matchAll(SLOT))
        if (ids.has(other) && !before.has(other))
          throw new BatchError(`"${id}" uses ${slot}, but does not depend on "${other}".`);
      ancestors.set(id, before);
    }
    waves.push(wave);
  }
  return waves;
}
