import { checkRecipeFiles, diffRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { filesOf, grantingDraft, redrawn } from "../../../scripts/compare/granting-recipes.js";
import { Random } from "../../../scripts/fuzz/random.js";
import { snapshotOf } from "../../../scripts/setup/files.js";
import { sampleSize } from "../../../scripts/setup/sample.js";
import { keepToLoopback } from "./support/loopback.js";
import { reachOracle } from "./support/reach.js";

keepToLoopback();

const RECIPES = sampleSize(3, 60);
const EDITS = 6;

/** What each agent's requests carry, by the way that it is reached. */
function carriedBy(requests) {
  return new Set(
    requests.flatMap(({ agents, models, tools, addresses }) =>
      [...models, ...tools, ...addresses].map((name) => `${agents.at(-1)}: ${name}`),
    ),
  );
}

test("when a request gains a tool, a model or an address, the diff widens", { timeout: RECIPES * 60_000 }, async () => {
  const { addresses, requestsOf } = await reachOracle();
  const random = new Random(26);
  const valid = (draw) => {
    const draft = draw();
    return checkRecipeFiles(snapshotOf(filesOf(draft, addresses))).valid ? draft : valid(draw);
  };
  const counts = { pairs: 0, gaining: 0, widened: 0, deepest: 0 };
  for (let index = 0; index < RECIPES; index++) {
    const draft = valid(() => grantingDraft(random));
    const drafts = [draft, ...Array.from({ length: EDITS }, () => valid(() => redrawn(draft, random)))];
    const versions = [];
    for (const files of drafts.map((each) => filesOf(each, addresses))) {
      const requests = await requestsOf(files);
      counts.deepest = Math.max(counts.deepest, ...requests.map(({ agents }) => agents.length));
      versions.push({ snapshot: snapshotOf(files), carried: carriedBy(requests) });
    }
    const [first, ...others] = versions;
    for (const [before, after] of others.flatMap((other) => [
      [first, other],
      [other, first],
    ])) {
      const gained = [...after.carried].filter((name) => !before.carried.has(name));
      const { widened } = diffRecipeFiles(before.snapshot, after.snapshot);
      if (!widened) expect(gained, JSON.stringify([before.snapshot, after.snapshot])).toEqual([]);
      counts.pairs++;
      counts.gaining += Math.sign(gained.length);
      counts.widened += Number(widened);
    }
  }
  if (process.env.FULL_TESTS) console.log(counts);
  expect([counts.gaining > 0, counts.widened < counts.pairs, counts.deepest]).toEqual([true, true, 3]);
});
