import { describe, expect, test } from "vitest";
import { BatchError, retryRun, runChain, runGraph, runParallel } from "../../../runtime/batches/index.js";
import { runRecipe } from "../../../runtime/run.js";
import { scriptedModel } from "../../../runtime/test-utils/index.js";
import { fixture } from "./support/fixtures.js";
import { eventually } from "./support/loopback.js";
import { open } from "./support/sessions.js";

/** A child fails or hangs if its prompt is that word, and otherwise repeats it in brackets. */
const child = ({ prompt }) => ({ fail: { error: "Refused." }, hang: { hang: true } })[prompt] ?? `[${prompt}]`;

async function controller(respond = child) {
  const model = scriptedModel(respond);
  const { runs } = await open({ ...fixture({ subagents: ["helper"] }), modelOverride: model });
  return { runs, prompts: () => model.requests.map(({ prompt }) => prompt) };
}

const task = (prompt, rest = {}) => ({ name: "helper", prompt, ...rest });
const node = (id, prompt, ...dependsOn) => task(prompt, { id, dependsOn });
const outcomes = ({ tasks }) => tasks.map(({ status, output }) => output ?? status);

/** Each shape with `middle` as its second task, and its outcomes when that one ends as `end`. */
const SHAPES = [
  ["chain", runChain, (middle) => [task("a"), middle, task("c")], (end) => ["[a]", end, "skipped"]],
  ["parallel", runParallel, (middle) => [task("a"), middle, task("c")], (end) => ["[a]", end, "[c]"]],
  [
    "graph",
    runGraph,
    (middle) => [
      node("a", "a"),
      { ...middle, id: "b", dependsOn: ["a"] },
      node("c", "c", "a"),
      node("d", "d", "b", "c"),
      node("e", "e", "c"),
    ],
    (end) => ["[a]", end, "[c]", "skipped", end === "interrupted" ? "skipped" : "[e]"],
  ],
];

describe.each(SHAPES)("%s", (_shape, run, around, expected) => {
  const running = (runs) => runs.list().filter(({ status }) => status === "running");

  test("with a failure in its middle", async () => {
    const result = await run((await controller()).runs, around(task("fail")));
    expect([result.status, outcomes(result)]).toEqual(["failed", expected("failed")]);
    expect(result.tasks[1].error).toContain("Refused.");
  });

  test("with a time-out in its middle", async () => {
    const { runs } = await controller();
    const result = await run(runs, around(task("hang", { timeoutMs: 100 })));
    expect([result.status, outcomes(result), running(runs)]).toEqual(["failed", expected("timed_out"), []]);
  });

  test("with an abort in its middle", async () => {
    const { runs, prompts } = await controller();
    const aborter = new AbortController();
    const batch = run(runs, around(task("hang")), { signal: aborter.signal });
    await eventually(() => expect([prompts().includes("hang"), running(runs).length]).toEqual([true, 1]));
    aborter.abort();
    const result = await batch;
    expect([result.status, outcomes(result), running(runs)]).toEqual(["interrupted", expected("interrupted"), []]);
  });
});

test("a chain hands on each output as plain text", async () => {
  const result = await runChain((await controller()).runs, [task("$& {x}"), task("{previous}+{previous}")]);
  expect([result.status, outcomes(result)]).toEqual(["completed", ["[$& {x}]", "[[$& {x}]+[$& {x}]]"]]);
});

test("a graph runs in waves, whatever its order, and fills each slot once", async () => {
  const { runs, prompts } = await controller((request) => (request.prompt === "a" ? "{b}" : child(request)));
  const result = await runGraph(runs, [node("c", "{a} {b}", "b"), node("b", "b", "a"), node("a", "a")]);
  expect([outcomes(result), prompts()]).toEqual([
    ["[{b} [b]]", "[b]", "{b}"],
    ["a", "b", "{b} [b]"],
  ]);
});

test.each([
  [runChain, [], "1 to 10 tasks"],
  [runParallel, Array(9).fill(task("a")), "1 to 8 tasks"],
  [runChain, [task("{previous}")], "first step"],
  [runChain, [task("a"), task(" ")], 'Task 2 has no "prompt"'],
  [runChain, [task("a"), task("b", { name: "ghost" })], "the subagents are helper"],
  [runParallel, [task("a"), task("b", { timeoutMs: 2 ** 31 })], "needs a time-out"],
  [runParallel, [node("a", "a"), node("b", "b", "a")], "only a graph"],
  [runGraph, [node("a", "a"), task("b")], 'needs an "id"'],
  [runGraph, [node("a", "a"), node("a", "b")], "Two tasks"],
  [runGraph, [node("a", "a"), node("b", "b", "z")], '"z", which is not a task'],
  [runGraph, [node("a", "a"), node("b", "b", "c"), node("c", "c", "b")], 'holds up "b", "c"'],
  [runGraph, [node("a", "a"), node("b", "{a}")], 'does not depend on "a"'],
])("a faulty batch starts nothing (%#)", async (run, tasks, problem) => {
  const { runs } = await controller();
  const error = await run(runs, tasks, { agents: ["helper"] }).catch((error) => error);
  expect(error).toBeInstanceOf(BatchError);
  expect([error.message, runs.list()]).toEqual([expect.stringContaining(problem), []]);
});

test("a retry repeats an ended run as it was recorded, apart from what is replaced", async () => {
  const { runs, prompts } = await controller([{ error: "Refused." }, child, child, { hang: true }]);
  const { runId } = (await runParallel(runs, [task("a", { label: "First" })])).tasks[0];
  const again = await retryRun(runs, runId);
  expect([outcomes(again), runs.get(again.tasks[0].runId).label]).toEqual([["[a]"], "First"]);
  expect([outcomes(await retryRun(runs, runId, { prompt: "b" })), prompts()]).toEqual([["[b]"], ["a", "a", "b"]]);
  await expect(retryRun(runs, (await runs.start(task("c"))).agent_run_id)).rejects.toThrow("still running");
  await expect(retryRun(runs, "none")).rejects.toThrow("no run");
});

test("another controller may refuse a start, and ignore the signal of wait", async () => {
  const interrupted = [];
  const foreign = {
    start: async ({ prompt }) => (prompt === "a" ? Promise.reject(new Error("Full.")) : { agent_run_id: prompt }),
    wait: () => new Promise(() => {}),
    interrupt: async (id) => interrupted.push(id),
  };
  const result = await runParallel(foreign, [task("a"), task("b")], { timeoutMs: 10 });
  expect([outcomes(result), result.tasks[0].error, interrupted]).toEqual([["failed", "timed_out"], "Full.", ["b"]]);
});

test("the agent tool offers batches on request, and their runs wake nobody", async () => {
  const call = { tool: "agent", args: { action: "chain", tasks: [task("a"), task("{previous}")] } };
  const run = async (agentToolOptions) => {
    const model = scriptedModel({ agent: [call, "Done."], helper: child });
    const recipe = fixture({ subagents: ["helper"] });
    const { status } = await runRecipe({ ...recipe, modelOverride: model, agentToolOptions, prompt: "Go." });
    const { parameters } = model.requests[0].tools.find(({ name }) => name === "agent");
    return [status, "tasks" in parameters.properties, model.requests.length, model.toolResults[0].text];
  };
  expect(await run({ batches: true })).toEqual(["finished", true, 4, expect.stringMatching(/^2 of 2.*\[\[a\]\]$/s)]);
  expect((await run(undefined)).slice(0, 3)).toEqual(["finished", false, 2]);
});
