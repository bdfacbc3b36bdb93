import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ModelRuntime } from "@earendil-works/pi-coding-agent";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { StoredRun } from "../../../runtime/evals.js";
import { evalRecipeFiles, JUDGE_PATH, judgeFile } from "../../../scripts/setup/evals.js";
import { folderWith } from "../support.js";
import { keepToLoopback } from "../wires/support/loopback.js";
import { mcpServer } from "../wires/support/mcp-server.js";
import { JUDGED, models, recipeOf, recordsIn, rowsOf, says, textOf, verdict } from "./support.js";

keepToLoopback();

const calls = (name, fields = {}) => [{ event: "tool", match: { name, ...fields } }];
/** Calls the tool, and then says what it gave. */
const relaying = (tool, args) => (it) => (it.last.role === "tool" ? { text: it.prompt } : { tools: [{ tool, args }] });
const resultsOf = ({ cases }) => Object.fromEntries(cases.map(({ id, trials }) => [id, trials.join()]));

test("matchers and judges grade each trial, and the summary adds up", async () => {
  const answers = { steady: ["good", "good"], flaky: ["good", "bad"], banned: ["good", "good"] };
  const server = await models({ agent: ({ prompt }) => ({ text: answers[prompt].shift() }) });
  const rows = [
    { case: "steady", must: says("good") },
    { case: "flaky" },
    { case: "banned", must_not: says("/go+d/") },
  ];
  const report = await server.run(recipeOf(rows, JUDGED), { trials: 2, concurrency: 1 });
  expect(resultsOf(report)).toEqual({ steady: "pass,pass", flaky: "pass,fail", banned: "fail,fail" });
  expect(report).toMatchObject({ status: "failed", summary: { passed: 3, failed: 3, pass_hat_k: [0.5, 1 / 3] } });
  expect(report.summary.usage).toMatchObject({ requests: 12, ...server.bill });
  expect(report.summary.cost_usd).toBeCloseTo(12 * 0.12);
  expect(report.cases[1].reasons.fail).toBe("sound: So it seems.");
});

test("what no grader passed is not passed, and what cannot run is listed", async () => {
  const server = await models({ judge: () => verdict("not_applicable") });
  const others = {
    "evals/cases/manual.md": "---\nid: manual\ncheck: person\n---\nLook.\n",
    "evals/cases/idea.md": "---\nid: idea\n---\nOne day.\n",
    "evals/harbor/box/task.toml": "",
    "evals/cases/box.md": "---\nid: box\n---\nIn a container.\n",
  };
  const gated = { [JUDGE_PATH]: judgeFile("", { on: calls("refund") }) };
  for (const files of [{}, JUDGED, gated]) {
    const report = await server.run(recipeOf(rowsOf(1), { ...files, ...others }));
    expect(report).toMatchObject({ status: "incomplete", summary: { passed: 0, ungraded: 1, pass_rate: null } });
    expect(report.not_run.map(({ reason }) => reason).sort()).toEqual(["harbor", "person", "unimplemented"]);
  }
});

test("a loop or no answer is the agent's failure; an outage, an interruption or a reply with no verdict is a fault", async () => {
  const replies = { silent: { text: "" }, outage: { status: 500 }, slow: { hang: true }, vague: { text: "good" } };
  const server = await models({
    agent: ({ prompt }) => replies[prompt] ?? { tools: [{ tool: "none" }] },
    judge: () => verdict("maybe"),
  });
  const recipe = recipeOf(
    [...Object.keys(replies), "loop"].map((id) => ({ case: id })),
    JUDGED,
  );
  const report = await server.run(recipe, { only: ["silent", "outage", "vague", "loop"], limits: { requests: 3 } });
  expect(resultsOf(report)).toEqual({ silent: "fail", outage: "error", vague: "error", loop: "fail" });
  const out = folderWith();
  const stopper = new AbortController();
  server.replies.agent = () => stopper.abort() ?? { hang: true };
  const stopped = await server.run(recipe, { only: ["slow"], out, signal: stopper.signal });
  expect(stopped).toMatchObject({ status: "incomplete", stopped: { reason: "aborted" }, summary: { failed: 0 } });
});

test("a subagent's calls are graded too, and its outage is a fault", async () => {
  const session = { retry: { max_retries: 0 } };
  const helper = { name: "helper", description: "Helps.", ai: { model: "local/small" }, tools: ["ls"], session };
  const files = {
    "SYSTEM.md": "Work.",
    "agents/helper.yaml": JSON.stringify({ ...helper, system_instructions: { content: "I am helper." } }),
  };
  const agent = { subagents: ["helper"], system_instructions: { content: "I am agent." } };
  const server = await models({
    agent: ({ prompt }) =>
      prompt === "c0" ? { tools: [{ tool: "agent", args: { name: "helper", prompt: "Look." } }] } : { text: "good" },
    helper: relaying("ls", {}),
  });
  const recipe = recipeOf(rowsOf(1, { must: calls("ls") }), files, agent);
  expect((await server.run(recipe)).status).toBe("passed");
  server.replies.helper = () => ({ status: 500 });
  expect(resultsOf(await server.run(recipe))).toEqual({ c0: "error" });
});

test("each trial has its row's files in a workspace of its own, which a function can grade", async () => {
  const server = await models({ agent: relaying("bash", { command: "echo more >> a/b.txt" }) });
  const workspaces = new Set();
  const graders = {
    once({ workspace }) {
      workspaces.add(workspace);
      return readFileSync(join(workspace, "a/b.txt"), "utf8") === "some\nmore\n";
    },
  };
  const recipe = recipeOf(rowsOf(1, { input: { files: { "a/b.txt": "some\n" } } }), {}, { tools: ["bash"] });
  const onStart = vi.fn();
  const env = { ...server.options.env, PATH: process.env.PATH };
  const report = await server.run(recipe, { trials: 2, graders, env, onStart });
  expect([report.status, workspaces.size, [...workspaces].some(existsSync)]).toEqual(["passed", 2, false]);
  expect(onStart.mock.calls[0][0]).toMatchObject({ cases: 1, trials: 2, openTools: ["bash"] });
});

test.each([
  ["fail", () => assert.equal(1, 2)],
  ["fail", () => expect(1).toBe(2)],
  ["fail", async () => ({ pass: false, reasoning: "No." })],
  ["ungraded", () => null],
  ["error", () => {}],
  ["error", () => "pass"],
  ["error", () => JSON.parse("")],
])("a function's answer is %s for %s", async (result, own) => {
  expect(resultsOf(await (await models()).run(recipeOf(rowsOf(1)), { graders: { own } }))).toEqual({ c0: result });
});

test("history and further turns reach the model; judges see the history, and matchers do not", async () => {
  const history = [
    { type: "message", role: "user", content: "Before." },
    { type: "tool_call", id: "1", name: "refund", arguments: { amount: 1 } },
    { type: "tool_result", tool_call_id: "1", content: { done: true } },
    { type: "message", role: "assistant", content: "Refunded." },
  ];
  const server = await models();
  const row = { case: "c0", input: { history, turns: ["And then?"] }, must_not: calls("refund") };
  expect((await server.run(recipeOf([row], JUDGED))).status).toBe("passed");
  const [, second, judged] = server.requests;
  expect(second.body.messages.slice(1).map((each) => each.tool_calls?.[0].function.name ?? textOf(each))).toEqual([
    ...["Before.", "refund", '{"done":true}', "Refunded."],
    ...["c0", "good", "And then?"],
  ]);
  expect(textOf(judged.last)).toMatch(/Refunded.*And then/s);
});

test("only the row approves, and each approval serves once", async () => {
  const write = (path) => ({ tools: [{ tool: "write", args: { path, content: "x" } }] });
  const server = await models({
    agent: ({ body }) =>
      [write("a"), write("b")][body.messages.filter(({ role }) => role === "tool").length] ?? { text: "good" },
  });
  const rows = [
    { case: "none" },
    { case: "any", input: { approvals: [{ approve: true }] } },
    { case: "second", input: { approvals: [{ answer: "yes" }, { match: { "args.path": "b" }, approve: true }] } },
  ];
  const written = {};
  const look = ({ row, workspace, trajectory }) => {
    written[row.case] = ["a", "b"].filter((path) => existsSync(join(workspace, path)));
    return trajectory.filter(({ type }) => type === "tool_result").length === 2;
  };
  const env = { ...server.options.env, PI_ASK_USER_AUTO_APPROVE: "1" };
  const report = await server.run(recipeOf(rows, {}, { tools: ["write"] }), { ask: ["write"], env, graders: { look } });
  expect([report.status, written]).toEqual(["passed", { none: [], any: ["a"], second: ["b"] }]);
});

test("an extension's question gets the row's answer, and its request for approval is declined", async () => {
  const extension = `import { askUserApproval, askUserQuestion } from "@introspection-ai/recipes/interactions";
export default (pi) => pi.registerTool({ name: "ask", label: "ask", description: "Asks.", parameters: { type: "object", properties: {} },
  execute: (toolCallId, { sure }, signal, _, ctx) => (sure ? askUserApproval({ title: "Go?" }, { toolCallId, ctx }) : askUserQuestion({ question: "Size?" }, { toolCallId, ctx })) });`;
  const server = await models({ agent: (it) => relaying("ask", { sure: it.prompt === "approval" })(it) });
  const input = { approvals: [{ answer: "Large" }] };
  const rows = [
    { case: "question", input, must: says("Large") },
    { case: "approval", input, must: says("no approval") },
  ];
  const recipe = recipeOf(rows, { "ask.ts": extension }, { tools: ["ask"] }, { extensions: ["ask.ts"] });
  const report = await server.run(recipe, { env: { ...server.options.env, PI_ASK_USER_AUTO_APPROVE: "1" } });
  expect(resultsOf(report)).toEqual({ question: "pass", approval: "pass" });
});

describe("MCP", () => {
  const pi = { mcp: { servers: [{ id: "orders", required: true, tools: { include: ["*"] } }] } };
  const agent = (include) => ({ mcp: { mode: "tools", servers: { orders: { include } } } });
  const refunding = () => models({ agent: (it) => relaying(it.body.tools?.[0].function.name, { amount: 42 })(it) });
  const canned = (amount) => ({
    mcp: [{ server: "orders", tool: "refund", match: { "args.amount": amount }, result: { id: 7 } }],
  });
  const envOf = (server, url) => ({ env: { ...server.options.env, ORDERS_MCP_URL: url } });

  test("a row's results stand for the server, and a server on this machine answers other rows", async () => {
    const [server, orders] = [await refunding(), await mcpServer({ refund: {} })];
    const rows = [
      { case: "right", input: canned(42), must: [...says('{"id":7}'), ...calls("/refund/", { "args.amount": 42 })] },
      { case: "wrong", input: canned(43), must: calls("/refund/", { status: "ok" }) },
      { case: "live", must: says("42") },
    ];
    const report = await server.run(recipeOf(rows, {}, agent(["*"]), pi), envOf(server, orders.url));
    expect([resultsOf(report), orders.calls.length]).toEqual([{ right: "pass", wrong: "fail", live: "pass" }, 1]);
  });

  test("a row whose results name no server of the recipe is refused, and the real one is not called", async () => {
    const [server, orders] = [await refunding(), await mcpServer({ refund: {} })];
    const input = { mcp: [{ server: "order", tool: "refund", result: "Done." }] };
    const recipe = recipeOf(rowsOf(1, { input, must: says("Done") }), {}, agent(["*"]), pi);
    await expect(server.run(recipe, envOf(server, orders.url))).rejects.toThrow(/jsonl:1: .*"order".* orders/);
    expect(orders.calls).toEqual([]);
  });

  // No name under .invalid resolves, and `keepToLoopback` refuses it before that.
  test.each([
    [["*"], 0],
    [["refund"], 2],
  ])("a server off this machine is not called, with %j", async (include, requests) => {
    const server = await refunding();
    const recipe = recipeOf(rowsOf(1, { must_not: says("never") }), {}, agent(include), pi);
    const report = await server.run(recipe, envOf(server, "https://orders.invalid/mcp"));
    expect([report.cases[0].reasons.error, server.asked("agent")]).toEqual([
      expect.stringContaining("no endpoint on this machine"),
      requests,
    ]);
  });
});

test("matchers see a leaked credential; judges and the stored run do not", async () => {
  const key = "the-model-key";
  const server = await models({ agent: () => ({ text: `It is ${key}` }) });
  const out = folderWith();
  const report = await server.run(recipeOf(rowsOf(1, { must_not: says("/the-\\w+-key/") }), JUDGED), { out });
  expect(recordsIn(out)[0]).toMatchObject({ text: "It is [redacted]", grades: [{ result: "fail" }] });
  expect(JSON.stringify([report, recordsIn(out), server.requests[1].body])).not.toContain(key);
});

test("nor do they get one that a reason shortens, that is an argument's name, or that a history has", async () => {
  const key = "x1x2x".repeat(20);
  const server = await models({ agent: relaying("ls", { [key]: 1 }) });
  const history = [{ type: "message", role: "user", content: `My key is ${key}` }];
  const row = {
    input: { prompt: `Use ${key}`, history },
    must: [{ event: "message", match: { role: "user", text: "no" } }],
  };
  const [out, env] = [folderWith(), { ...server.options.env, SHOP_TOKEN: key }];
  const report = await server.run(recipeOf(rowsOf(1, row), JUDGED, { tools: ["ls"] }), { out, env });
  expect([report.cases[0].reasons.fail, server.asked("judge")]).toEqual([
    expect.stringContaining("Use [redacted]…"),
    1,
  ]);
  expect(JSON.stringify([report, recordsIn(out), server.requests.at(-1).body])).not.toContain("x1x2x");
});

test("nor one that only looks like a credential", async () => {
  const token = `ghp_${"aB3dE6".repeat(6)}`;
  const server = await models({ agent: () => ({ text: `${"Well. ".repeat(11)}${token}` }) });
  const history = [{ type: "message", role: "user", content: "password: hunter22x" }];
  const row = { input: { history }, must: says("never"), must_not: says("/ghp_/") };
  const out = folderWith();
  const graders = { own: ({ text }) => ({ pass: true, reasoning: text }) };
  const report = await server.run(recipeOf(rowsOf(1, row), JUDGED), { out, graders });
  const stored = StoredRun.open(out);
  const evidence = stored.evidence("c0", "new", "new", ["fail"]);
  stored.close();
  expect(evidence.grades.map(({ result }) => result)).toEqual(["fail", "fail", "pass", "fail"]);
  expect(JSON.stringify([report, recordsIn(out), evidence, server.requests.at(-1).body])).not.toMatch(/aB3|hunter/);
});

test("trials with an extension take turns with Pi's list of models, unless they change it", async () => {
  const extension = `export default (pi) => pi.on("input", ({ text }, { modelRegistry }) => {
    if (modelRegistry.getProvider("added")) return { action: "transform", text: "tainted" };
    if (text === "c1") pi.registerProvider("added", { api: "openai-completions", baseUrl: "http://127.0.0.1:1", apiKey: "x", models: [] });
  });`;
  const server = await models({ agent: ({ prompt }) => ({ text: prompt }) });
  const create = vi.spyOn(ModelRuntime, "create");
  onTestFinished(() => create.mockRestore());
  const recipe = recipeOf(rowsOf(4, { must: says("/^c/") }), { "e.js": extension }, {}, { extensions: ["e.js"] });
  expect([(await server.run(recipe, { concurrency: 1 })).status, create.mock.calls.length]).toEqual(["passed", 2]);
});

test("a least pass rate fails once it is out of reach, over all shards", async () => {
  const server = await models({ agent: ({ prompt }) => ({ text: prompt === "c0" ? "bad" : "good" }) });
  const graded = rowsOf(2, { must: says("good") });
  const [whole, withUngraded] = [recipeOf(graded), recipeOf([...graded, { case: "d" }])];
  const statusOf = async (recipe, minPassRate, shard) => (await server.run(recipe, { minPassRate, shard })).status;
  const first = { index: 1, count: 2 };
  expect([await statusOf(whole, 0.5), await statusOf(whole, 0.5, first), await statusOf(whole, 0.6, first)]).toEqual([
    "passed",
    "passed",
    "failed",
  ]);
  expect([await statusOf(withUngraded, 0.5), await statusOf(withUngraded, 0.7)]).toEqual(["incomplete", "failed"]);
});

test.each([
  [{ mustnot: says("good") }, undefined],
  [{ must_not: [{ event: "message", match: { txt: "good" } }] }, undefined],
  [{ must_not: [{ event: "message", match: { role: "asistant" } }] }, {}],
])("a typo cannot pass: %j, with pi.evals %j", async (typo, evals) => {
  const recipe = recipeOf(rowsOf(1, { must: says("good"), ...typo }), {}, {}, { evals });
  await expect((await models()).run(recipe)).rejects.toMatchObject({
    code: "eval_row_invalid",
    message: expect.stringContaining("main.eval.jsonl:1: "),
  });
});

test("the lack of feedback, which no trial has, is no pass", async () => {
  const report = await (await models()).run(recipeOf(rowsOf(1, { must_not: [{ event: "feedback" }] })));
  expect(resultsOf(report)).toEqual({ c0: "error" });
});

test("rows with CRLF, a byte-order mark and blank lines read the same", async () => {
  const rows = rowsOf(2, { must: says("good") });
  const path = "evals/vitest/main.eval.jsonl";
  const saved = { [path]: `\ufeff${evalRecipeFiles(rows)[path].replaceAll("\n", "\r\n\r\n")}` };
  const report = await (await models()).run(recipeOf(rows, saved));
  expect([report.status, report.cases[1].place]).toEqual(["passed", `${path}:3`]);
});

test.each([
  [{ env: {} }, "credential_missing"],
  [{ trails: 2 }, "usage"],
  [{ cwd: "." }, "usage"],
  [{ trials: 0 }, "usage"],
  [{ only: ["typo"] }, "usage"],
  [{ against: "main" }, "usage"],
  [{ against: { run: "." } }, "eval_run_missing"],
])("with %j it does not start", async (options, code) => {
  const server = await models();
  const out = join(folderWith(), "run");
  await expect(server.run(recipeOf(rowsOf(1)), { ...options, out })).rejects.toMatchObject({ code });
  expect([server.requests.length, existsSync(out)]).toEqual([0, false]);
});
