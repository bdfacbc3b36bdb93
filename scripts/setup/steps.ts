// Runs programs side by side, one for each core, and prints the output of each in one piece.

import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { ROOT } from "../build/compile.js";
import { temporaryFolder } from "./files.js";

export interface Step {
  /** The program and its arguments. It is asked for only when the step starts. */
  command(): string[];
  cwd?: string;
  /** The steps that must pass first. They run even if they were not asked for. */
  after?: string[];
}

/** Of those that are ready, the first starts first. */
export type Steps = Record<string, Step>;

interface Tally {
  passed: number;
  failed: number;
}

export function node(...args: string[]): string[] {
  return [process.execPath, ...args];
}

export function script(path: string, ...args: string[]): string[] {
  return node("--import", "tsx", path, ...args);
}

/** Vitest and pytest count their tests. Any other step counts as one, and only its exit status says that it passed. */
function tallyOf(output: string, hasPassed: boolean): Tally {
  const summary = stripVTControlCharacters(output).match(/^ +Tests {2}\d.*|^\d+ (passed|failed).* in [\d.]+s.*/gm);
  const count = (word: string) => Number(summary?.at(-1)?.match(`(\\d+) ${word}`)?.[1] ?? 0);
  if (hasPassed) return { passed: count("passed") || 1, failed: 0 };
  return { passed: count("passed"), failed: count("failed") || 1 };
}

async function runStep(name: string, step: Step, log: string): Promise<Tally> {
  const start = performance.now();
  // A file, since a server that a step leaves running would hold a pipe open.
  const file = openSync(log, "w");
  const fault = await new Promise<string>((resolve, reject) => {
    const [program = "", ...args] = step.command();
    spawn(program, args, { cwd: step.cwd ?? ROOT, stdio: ["ignore", file, file] })
      .on("error", reject)
      .on("exit", (status, signal) => resolve(status === 0 ? "" : `it ended with ${status ?? signal}`));
  }).catch(String);
  closeSync(file);
  const output = readFileSync(log, "utf8");
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`── ${name}: ${fault ? `FAILED (${fault})` : "passed"} in ${seconds} s\n${output}`.trimEnd());
  return tallyOf(output, !fault);
}

/** Runs the named steps, and sets the exit code. One that fails stops only those that need it. */
export async function runSteps(steps: Steps, names: string[]): Promise<void> {
  const wanted = new Set(names);
  for (const name of wanted) {
    if (!Object.hasOwn(steps, name))
      throw new Error(`there is no step "${name}"; there are ${Object.keys(steps).join(", ")}`);
    for (const needed of steps[name]?.after ?? []) wanted.add(needed);
  }
  const waiting = new Map(Object.entries(steps).filter(([name]) => wanted.has(name)));
  const running = new Map<string, Promise<unknown>>();
  const ended = new Map<string, Tally>();
  const logs = temporaryFolder();
  do {
    for (const [name, step] of waiting) {
      const isReady = (step.after ?? []).every((needed) => ended.get(needed)?.failed === 0);
      if (!isReady || running.size >= availableParallelism()) continue;
      waiting.delete(name);
      const done = runStep(name, step, join(logs, encodeURIComponent(name)));
      running.set(
        name,
        done.then((tally) => ended.set(name, tally) && running.delete(name)),
      );
    }
  } while (running.size > 0 && (await Promise.race(running.values())));
  rmSync(logs, { recursive: true, force: true });

  const failed = [...ended].filter(([, tally]) => tally.failed > 0).map(([name]) => name);
  if (failed.length > 0) console.log(`\nFailed: ${failed.join(", ")}`);
  if (waiting.size > 0) console.log(`Not run, and counted as failed: ${[...waiting.keys()].join(", ")}`);
  const total = (key: keyof Tally) => [...ended.values()].reduce((sum, tally) => sum + tally[key], 0);
  console.log(`\n${total("passed")} passed, ${total("failed") + waiting.size} failed`);
  process.exitCode = failed.length + waiting.size > 0 ? 1 : 0;
}
