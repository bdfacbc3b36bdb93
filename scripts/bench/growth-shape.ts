import type { Call } from "../../bindings/shared/request.js";
import type { Snapshot } from "../../bindings/shared/types.js";
import { range } from "./recipes.js";

export interface Work {
  snapshot: Snapshot;
  call: Call;
}

/** One way in which an input can grow. */
export interface Growth {
  operation: string;
  /** What there are more of. */
  what: string;
  /** The smaller amount. */
  count: number;
  make(count: number): Work;
  /** The reply has this, so the operation did its work and refused nothing. */
  shows: RegExp;
}

export const VALID = /^\{"valid":true/;

export type Row = [what: string, count: number, make: Growth["make"], shows?: RegExp];

export function growths(operation: string, usual: RegExp, rows: Row[]): Growth[] {
  return rows.map(([what, count, make, shows = usual]) => ({ operation, what, count, make, shows }));
}

export type SnapshotRow = [what: string, count: number, make: (count: number) => Snapshot, shows?: RegExp];

/** For rows that all get the same call. */
export function called(call: Call, rows: SnapshotRow[]): Row[] {
  return rows.map(([what, count, make, shows]) => [what, count, (n) => ({ snapshot: make(n), call }), shows]);
}

export function names(stem: string, count: number): string[] {
  return range(count, (i) => `${stem}${i}`);
}

export function table<Value>(count: number, entry: (index: number) => [string, Value]): Record<string, Value> {
  return Object.fromEntries(range(count, entry));
}

/** Agents `a0`, `a1` and so on, each with these lines after its name. */
export function agents(count: number, lines: (index: number) => string): Record<string, string> {
  return table(count, (i) => [`agents/a${i}.yaml`, `name: a${i}\n${lines(i)}\n`]);
}
