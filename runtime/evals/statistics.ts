// The estimators and tests of a run and of a comparison. Each is exact, and none draws a random number.

import { type Rate, sum, wilson } from "../judges/statistics.js";

/** The graded trials of one case in one version. */
export interface Tally {
  passed: number;
  graded: number;
}

/** Differences of rates are rounded to this many steps, which holds those of up to six trials exactly. */
const STEPS = 60;

/**
 * The mean of the cases' pass rates, with Wilson's interval over the cases. A case's trials are not independent, and
 * its rate varies no more than one trial does, so this errs on the wide side.
 */
export function meanRate(rates: readonly number[]): Rate | null {
  return wilson(sum(rates), rates.length);
}

/** The chance that `k` trials, drawn without replacement, have all passed: C(passed, k) / C(graded, k). */
function allPass({ passed, graded }: Tally, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, passed - drawn) / (graded - drawn);
  return chance;
}

/** pass^k from k = 1: the mean over the cases that have k graded trials. */
export function passHatK(tallies: readonly Tally[]): number[] {
  const most = tallies.reduce((largest, { graded }) => Math.max(largest, graded), 0);
  return Array.from({ length: most }, (_, index) => {
    const enough = tallies.filter(({ graded }) => graded > index);
    return sum(enough.map((tally) => allPass(tally, index + 1))) / enough.length;
  });
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** One-sided sign-flip test: the chance of a sum this low, if each difference could as well have had the other sign. */
export function signFlip(differences: readonly number[]): number {
  const steps = differences.map((each) => Math.sign(each) * Math.ceil(Math.abs(each) * STEPS - 1e-9)).filter(Boolean);
  const unit = steps.map(Math.abs).reduce(greatestDivisor, 0) || 1;
  const gains = sum(steps.filter((each) => each > 0)) / unit;
  const chances = new Float64Array(gains + 1);
  chances[0] = 1;
  for (const step of steps) {
    const weight = Math.abs(step) / unit;
    for (let total = gains; total >= 0; total--)
      chances[total] = ((chances[total] as number) + (total >= weight ? (chances[total - weight] as number) : 0)) / 2;
  }
  return Math.min(1, sum([...chances]));
}

function logChoose(n: number, k: number): number {
  let total = 0;
  for (let i = 1; i <= k; i++) total += Math.log((n - k + i) / i);
  return total;
}

/** Fisher's exact test, one-sided: the chance that so many of the passes fall to `high`, if both are alike. */
export function fisher(high: Tally, low: Tally): number {
  const passed = high.passed + low.passed;
  const all = logChoose(high.graded + low.graded, passed);
  let chance = 0;
  for (let own = high.passed; own <= Math.min(high.graded, passed); own++)
    chance += Math.exp(logChoose(high.graded, own) + logChoose(low.graded, passed - own) - all);
  return Math.min(1, chance);
}
