const ROUNDS = 15;
const BATCH_MS = 10;

/** Our milliseconds, and those of the other side. */
export type Pair = [ours: number, theirs: number];

export function median(values: number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

function timeBatch(action: () => unknown, calls: number): number {
  const start = performance.now();
  for (let i = 0; i < calls; i++) action();
  return (performance.now() - start) / calls;
}

/** Milliseconds per call of each action: the median of rounds in which they take turns, after a warm-up. */
export function sideBySide<const Actions extends readonly (() => unknown)[]>(
  actions: Actions,
  rounds = ROUNDS,
): { [Index in keyof Actions]: number } {
  const calls = actions.map((action) =>
    Math.ceil(BATCH_MS / timeBatch(action, Math.ceil((5 * BATCH_MS) / timeBatch(action, 1)))),
  );
  const times = Array.from({ length: rounds }, () => actions.map((action, i) => timeBatch(action, calls[i] ?? 1)));
  return actions.map((_, i) => median(times.map((round) => round[i] ?? 0))) as { [Index in keyof Actions]: number };
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1) return `${Math.round(milliseconds * 1000)} µs`;
  return `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`;
}
