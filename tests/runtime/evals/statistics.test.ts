import fc from "fast-check";
import { expect, test } from "vitest";
import { decide } from "../../../runtime/evals/decision.js";
import { fisher, passHatK, signFlip } from "../../../runtime/evals/statistics.js";
import { BROKEN, EQUAL, simulate } from "../../../scripts/bench/eval-simulation.js";
import { sampleSize } from "../../../scripts/setup/sample.js";

const tally = (passed, graded) => ({ passed, graded });
const pair = (old, now, isStandard = true) => ({ planned: { old, new: now }, all: { old, new: now }, isStandard });
const design = { cases: 50, isOldStored: false, isShard: false };

test("pass^k is the share of each case's k-subsets that all passed", () => {
  const powers = passHatK([tally(2, 4), tally(4, 4), tally(0, 2)]);
  expect(powers.map((each) => each.toFixed(6))).toEqual([1.5 / 3, 7 / 18, 1 / 2, 1 / 2].map((each) => each.toFixed(6)));
  expect(passHatK([])).toEqual([]);
});

test("the sign-flip test counts what listing every flip does", () => {
  const thirds = fc.array(fc.integer({ min: -3, max: 3 }), { maxLength: 9 });
  const holds = (steps) => {
    const sums = steps.reduce((all, step) => all.flatMap((sum) => [sum + step, sum - step]), [0]);
    const seen = steps.reduce((a, b) => a + b, 0);
    expect(signFlip(steps.map((step) => step / 3))).toBeCloseTo(
      sums.filter((sum) => sum <= seen).length / sums.length,
      12,
    );
  };
  fc.assert(fc.property(thirds, holds), { seed: 1, numRuns: sampleSize(100, 5000) });
});

test("Fisher's test gives the chances of his lady tasting tea", () => {
  expect(fisher(tally(4, 4), tally(0, 4))).toBeCloseTo(1 / 70, 12);
  expect(fisher(tally(3, 4), tally(1, 4))).toBeCloseTo(17 / 70, 12);
});

test("five cases that fall are enough, and four are not", () => {
  const fallen = (count) => Array(count).fill(pair(tally(3, 3), tally(2, 3)));
  expect([5, 4].map((count) => decide(fallen(count), design).verdict)).toEqual(["worse", "inconclusive"]);
  expect(decide(fallen(5), { ...design, isShard: true }).verdict).toBe("inconclusive");
});

test("cases that the change brings along neither hide a fall nor make it better", () => {
  const added = Array(20).fill(pair(tally(0, 20), tally(20, 20), false));
  expect(decide([...Array(5).fill(pair(tally(3, 3), tally(2, 3))), ...added], design).verdict).toBe("worse");
  expect(decide(added, design).verdict).toBe("inconclusive");
});

test("a broken case outweighs any gain", () => {
  const gains = Array(20).fill(pair(tally(5, 10), tally(10, 10)));
  expect(decide([...gains, pair(tally(10, 10), tally(1, 10))], design).verdict).toBe("worse");
});

const DESIGNS = [{ trials: 1 }, { trials: 3 }, { trials: 3, isOldStored: true }];

test.each(Object.keys(EQUAL))("equal agents are called worse at most once in 20 times: %s", (name) => {
  for (const each of DESIGNS)
    expect(simulate({ cases: EQUAL[name], ...each }, sampleSize(400, 20_000)).worse).toBeLessThanOrEqual(0.05);
});

test.each(DESIGNS)("one steady case that breaks is always caught, with %j", (each) => {
  expect(simulate({ cases: Object.values(BROKEN)[0], ...each }, sampleSize(50, 5000)).worse).toBe(1);
});
