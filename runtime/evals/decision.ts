// Worse, better or inconclusive. Two tests share the 5% chance of calling equal versions "worse": one over all cases
// together, and one for each case alone.

import { fisher, signFlip, type Tally } from "./statistics.js";

export type Side = "old" | "new";
export type BySide<Value> = Record<Side, Value>;

export interface Pair {
  /** The trials that each case gets. Only these enter the test over all cases. */
  planned: BySide<Tally>;
  /** With the further trials that a suspect case got. */
  all: BySide<Tally>;
  /** The old version has this case, with these graders. Only such a case can make a change count as better. */
  isStandard: boolean;
}

/**
 * `broken` and `fixed` are borne out by the case's own trials. `suspect`: it went from all passes to none, and there
 * are too few trials to tell. `down` and `up` may be chance.
 */
export type CaseChange = "broken" | "suspect" | "down" | "same" | "up" | "fixed";

interface Design {
  /** How many cases are compared in the whole run, over all shards. */
  cases: number;
  /** The old version is a stored run, which can have no further trials. */
  isOldStored: boolean;
  /** A test over each shard's cases would multiply the false alarms. */
  isShard: boolean;
}

export interface Decision {
  verdict: "worse" | "better" | "inconclusive";
  /** Of the test over all cases. */
  pWorse: number;
  pBetter: number;
  /** For each pair. `wanted` is how many graded trials each side should have next, if it needs more. */
  cases: { change: CaseChange; wanted?: BySide<number> }[];
}

const OVERALL_LEVEL = 0.04;
const CASE_LEVEL = 0.01;
const MOST_TRIALS = 100;
/** Where no number of trials can prove a break, these many at least clear a case that is only flaky. */
const CLEARING_TRIALS = 10;

const rateOf = ({ passed, graded }: Tally): number => passed / graded;

/** The fewest trials that can prove a change. Where both sides can have more, it allows for one stray result. */
function sizesFor({ planned }: Pair, high: Side, level: number, isOldStored: boolean): BySide<number> | undefined {
  const low = high === "old" ? "new" : "old";
  for (let size = 2; size <= MOST_TRIALS; size++) {
    const old = isOldStored ? planned.old.graded : Math.max(size, planned.old.graded);
    const sizes = { old, new: Math.max(size, planned.new.graded) };
    const best = fisher(
      { passed: sizes[high], graded: sizes[high] },
      { passed: isOldStored ? 0 : 1, graded: sizes[low] },
    );
    if (best <= level) return sizes;
  }
  return undefined;
}

/** A case is tested once, at a size that is fixed beforehand. It is dropped early when it can no longer get there. */
function decideCase(pair: Pair, { cases, isOldStored }: Design): Decision["cases"][number] {
  const { planned, all } = pair;
  const difference = rateOf(planned.new) - rateOf(planned.old);
  if (difference === 0) return { change: "same" };
  const [high, low, byChance, proved] =
    difference < 0 ? (["old", "new", "down", "broken"] as const) : (["new", "old", "up", "fixed"] as const);
  const level = CASE_LEVEL / cases;
  if (fisher(planned[high], planned[low]) <= level) return { change: proved };
  if (Math.abs(difference) < 1) return { change: byChance };

  const sizes = sizesFor(pair, high, level, isOldStored);
  if (!sizes) {
    if (difference > 0 || all.new.passed > 0) return { change: byChance };
    const wanted = { old: all.old.graded, new: Math.min(CLEARING_TRIALS, 2 * all.new.graded) };
    return { change: "suspect", ...(wanted.new > all.new.graded && { wanted }) };
  }
  const lacking = (side: Side): number => Math.max(0, sizes[side] - all[side].graded);
  const atBest = fisher(
    { passed: all[high].passed + lacking(high), graded: all[high].graded + lacking(high) },
    { passed: all[low].passed, graded: all[low].graded + lacking(low) },
  );
  if (atBest > level) return { change: byChance };
  if (lacking("old") + lacking("new") === 0) return { change: proved };
  const next = (side: Side): number => Math.min(sizes[side], 2 * all[side].graded);
  return { change: difference < 0 ? "suspect" : "up", wanted: { old: next("old"), new: next("new") } };
}

/** Each pair has a graded trial on both sides. */
export function decide(pairs: readonly Pair[], design: Design): Decision {
  const standard = design.isShard ? [] : pairs.filter(({ isStandard }) => isStandard);
  const differences = standard.map(({ planned }) => rateOf(planned.new) - rateOf(planned.old));
  const [pWorse, pBetter] = [signFlip(differences), signFlip(differences.map((each) => -each))];
  const cases = pairs.map((pair) => decideCase(pair, design));
  const has = (change: CaseChange): boolean => cases.some((each) => each.change === change);
  const isWorse = pWorse <= OVERALL_LEVEL || has("broken");
  const hasGained =
    pBetter <= OVERALL_LEVEL || cases.some(({ change }, index) => change === "fixed" && pairs[index]?.isStandard);
  const verdict = isWorse ? "worse" : hasGained && !has("suspect") ? "better" : "inconclusive";
  // No further trial is paid for that could not change the answer.
  for (const [index, each] of cases.entries())
    if (isWorse || (each.change === "up" && (hasGained || !pairs[index]?.isStandard))) delete each.wanted;
  return { verdict, pWorse, pBetter, cases };
}
