import { expect, test } from "vitest";
import { mergeEvalRuns } from "../../../runtime/evals.js";
import { JUDGE_PATH, judgeFile } from "../../../scripts/setup/evals.js";
import { folderWith } from "../support.js";
import { keepToLoopback } from "../wires/support/loopback.js";
import { JUDGED, models, recipeOf, rowsOf, says, verdict } from "./support.js";

keepToLoopback();

const CHANGED = { "SYSTEM.md": "I am agent. Changed.\n" };
const ROWS = rowsOf(2, { must: says("good") });
/** The changed agent gets c0 wrong. */
const breaking = (rest = {}) =>
  models({
    agent: ({ system, prompt }) => ({ text: system.includes("Changed") && prompt === "c0" ? "bad" : "good" }),
    ...rest,
  });
const changesOf = ({ comparison }) => comparison.cases.map(({ id, as_in, change }) => `${id} ${as_in} ${change}`);

test("a steady case that breaks gets further trials on both sides, which stay out of the rates", async () => {
  const report = await (await breaking()).run(recipeOf(ROWS, CHANGED), { against: { recipeDir: recipeOf(ROWS) } });
  expect(report).toMatchObject({
    status: "failed",
    summary: { trials: 6 },
    comparison: { verdict: "worse", changed_files: ["SYSTEM.md"] },
  });
  expect(changesOf(report)).toEqual(["c0 both broken", "c1 both same"]);
  expect(report.comparison.cases[0]).toMatchObject({ old: { passed: 7, failed: 0 }, new: { passed: 0, failed: 7 } });
});

test("the way back is better", async () => {
  const report = await (await breaking()).run(recipeOf(ROWS), { against: { recipeDir: recipeOf(ROWS, CHANGED) } });
  expect(report).toMatchObject({ status: "passed", comparison: { verdict: "better" } });
});

test("a case that only had bad luck is cleared", async () => {
  let unlucky = 1;
  const server = await models({
    agent: ({ system }) => ({ text: system.includes("Changed") && unlucky-- > -2 ? "bad" : "good" }),
  });
  const rows = ROWS.slice(0, 1);
  const report = await server.run(recipeOf(rows, CHANGED), { against: { recipeDir: recipeOf(rows) } });
  expect([report.status, report.comparison.verdict, changesOf(report)]).toEqual([
    "passed",
    "inconclusive",
    ["c0 both down"],
  ]);
});

const lenient = {
  judge: ({ system, prompt }) => verdict(system.includes("Pass all") || prompt.includes('"good"') ? "pass" : "fail"),
};
const ONE = rowsOf(1);

test.each([
  ["softens its judge", ONE, { [JUDGE_PATH]: judgeFile("Pass all.") }],
  ["gates its judge away", ONE, { [JUDGE_PATH]: judgeFile("", { on: [{ event: "feedback" }] }) }],
  ["replaces its judge by a matcher", rowsOf(1, { must: says("/./") }), {}],
  ["removes the case", [{ case: "other" }], JUDGED],
  ["asks something easier", rowsOf(1, { input: { prompt: "easy" } }), JUDGED],
  ["puts the case off", ONE, { ...JUDGED, "evals/cases/c0.md": "---\nid: c0\ncheck: later\n---\nLater.\n" }],
])("a change that %s is still worse", async (_, rows, files) => {
  const against = { recipeDir: recipeOf(ONE, JUDGED) };
  const report = await (await breaking(lenient)).run(recipeOf(rows, { ...files, ...CHANGED }), { against });
  expect([report.status, changesOf(report)]).toEqual(["failed", expect.arrayContaining(["c0 old broken"])]);
});

test("a stored run is not paid for again, and keeps its own judge", async () => {
  const [server, run] = [await breaking(lenient), folderWith()];
  await server.run(recipeOf(ONE, JUDGED), { trials: 3, out: run });
  server.requests.length = 0;
  const recipe = recipeOf(ONE, { ...CHANGED, [JUDGE_PATH]: judgeFile("Pass all.") });
  const report = await server.run(recipe, { against: { run } });
  expect([report.status, changesOf(report)]).toEqual(["failed", ["c0 new same", "c0 old broken"]]);
  expect(report.summary.usage.requests).toBe(server.requests.length);
  expect(
    server.requests.filter(({ agent, body }) => agent === "agent" && !JSON.stringify(body).includes("Changed")),
  ).toEqual([]);
});

test("a stored run of one trial cannot prove a break, and does not let it pass", async () => {
  const [server, run] = [await breaking(), folderWith()];
  await server.run(recipeOf(ROWS), { out: run });
  const report = await server.run(recipeOf(ROWS, CHANGED), { against: { run } });
  expect([report.status, changesOf(report)]).toEqual(["incomplete", ["c0 both suspect", "c1 both same"]]);
});

test("an outage on one side is no verdict", async () => {
  const server = await models({
    agent: ({ system }) => (system.includes("Changed") ? { text: "good" } : { status: 500 }),
  });
  const report = await server.run(recipeOf(ROWS, CHANGED), { trials: 1, against: { recipeDir: recipeOf(ROWS) } });
  expect([report.status, changesOf(report)]).toEqual(["incomplete", ["c0 both unpaired", "c1 both unpaired"]]);
});

test("merged shards give what one run does, and a missing or foreign one is never passed", async () => {
  const server = await breaking();
  const rows = rowsOf(3, { must: says("good") });
  const [recipe, options] = [recipeOf(rows, CHANGED), { trials: 1, against: { recipeDir: recipeOf(rows) } }];
  const whole = await server.run(recipe, options);
  const shards = [folderWith(), folderWith()];
  for (const [at, out] of shards.entries())
    await server.run(recipe, { ...options, out, shard: { index: at + 1, count: 2 } });
  const timeless = (report) =>
    JSON.stringify(report, (key, value) => (/_ms$|folder|cost/.test(key) ? undefined : value));
  expect(timeless(mergeEvalRuns(shards, folderWith()))).toBe(timeless(whole));
  expect(mergeEvalRuns(shards.slice(1), folderWith())).toMatchObject({ status: "incomplete", summary: { not_run: 2 } });
  expect(() => mergeEvalRuns([shards[0], shards[0]], folderWith())).toThrow("the same cases");
  const foreign = (await server.run(recipeOf(rows), { ...options, out: folderWith(), shard: { index: 2, count: 2 } }))
    .folder;
  expect(() => mergeEvalRuns([shards[0], foreign], folderWith())).toThrow("SYSTEM.md differs");
});
