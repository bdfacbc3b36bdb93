// How often `eval --against` says "worse", for simulated agents. It drives the product's own decision, further trials included.

import { type BySide, decide, type Pair } from "../../runtime/evals/decision.js";
import type { Tally } from "../../runtime/evals/statistics.js";

export interface Scenario {
  /** Each case's chance to pass in each version. */
  cases(random: () => number): BySide<number>[];
  trials: number;
  isOldStored?: boolean;
}

/** Park and Miller's generator, so that each run gives the same figures. */
function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** The share of comparisons that end in "worse", and how many trials each took on average. */
export function simulate({ cases, trials, isOldStored = false }: Scenario, rounds: number) {
  const random = seeded(20_240_917);
  const grown = ({ passed, graded }: Tally, chance: number, size: number): Tally => {
    const more = Array.from({ length: Math.max(0, size - graded) }, () => random() < chance);
    return { passed: passed + more.filter(Boolean).length, graded: graded + more.length };
  };
  let [worse, spent] = [0, 0];
  for (let round = 0; round < rounds; round++) {
    const chances = cases(random);
    const none = { passed: 0, graded: 0 };
    const pairs = chances.map((chance): Pair => {
      const planned = { old: grown(none, chance.old, trials), new: grown(none, chance.new, trials) };
      return { planned, all: { ...planned }, isStandard: true };
    });
    for (;;) {
      const decision = decide(pairs, { cases: pairs.length, isOldStored, isShard: false });
      for (const [index, { all }] of pairs.entries())
        for (const side of ["old", "new"] as const)
          all[side] = grown(all[side], chances[index]?.[side] ?? 0, decision.cases[index]?.wanted?.[side] ?? 0);
      if (decision.cases.some(({ wanted }) => wanted)) continue;
      worse += Number(decision.verdict === "worse");
      break;
    }
    spent += pairs.reduce((total, { all }) => total + all.old.graded + all.new.graded, 0);
  }
  return { worse: worse / rounds, trials: spent / rounds };
}

const alike = (count: number, old: number, now = old): BySide<number>[] => Array(count).fill({ old, new: now });
const flaky = (count: number, random: () => number): BySide<number>[] =>
  Array.from({ length: count }, random).map((chance) => ({ old: chance, new: chance }));

export const EQUAL: Record<string, Scenario["cases"]> = {
  "10 of 50 cases flaky": (random) => [...flaky(10, random), ...alike(40, 1)],
  "all 50 pass 9 times in 10": () => alike(50, 0.9),
  "all 50 pass every other time": () => alike(50, 0.5),
};

export const BROKEN: Record<string, Scenario["cases"]> = {
  "10 of 50 flaky, and a steady one breaks": (random) => [...flaky(10, random), ...alike(39, 1), ...alike(1, 1, 0)],
  "the same, but it passed 19 times in 20": (random) => [...flaky(10, random), ...alike(39, 1), ...alike(1, 0.95, 0)],
};

const ROUNDS = 10_000;
const DESIGNS = [{ trials: 1 }, { trials: 3 }, { trials: 5 }, { trials: 3, isOldStored: true }];
const row = (cells: (string | number)[]): string => `| ${cells.join(" | ")} |`;

export function benchEvalPower(): string {
  const cells = (cases: Scenario["cases"]): string[] =>
    DESIGNS.map((design) => `${(100 * simulate({ cases, ...design }, ROUNDS).worse).toFixed(1)}%`);
  const heading = (first: string): string[] => [
    row([first, "1 trial", "3 trials", "5 trials", "3 trials, stored run"]),
    row(Array(DESIGNS.length + 1).fill("---")),
  ];
  return [
    ...heading("Agents"),
    ...Object.entries(EQUAL).map(([name, cases]) => row([`Equal: ${name}`, ...cells(cases)])),
    ...Object.entries(BROKEN).map(([name, cases]) => row([name, ...cells(cases)])),
    "",
    ...heading("Cases that each fall from 90% to 70%"),
    ...[10, 20, 30, 50, 70].map((count) => row([count, ...cells(() => alike(count, 0.9, 0.7))])),
  ].join("\n");
}
