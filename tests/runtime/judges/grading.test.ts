import { mkdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  assignAll,
  forecastAssignments,
  JudgePanel,
  judgeConversations,
  loadEvals,
  readConversations,
} from "../../../runtime/evals.js";
import { Throttle } from "../../../runtime/judges/throttle.js";
import { IS_FULL } from "../../../scripts/setup/sample.js";
import { cli, start } from "../commands/support.js";
import { folderWith, play, recipeWith } from "../support.js";
import { billingServer } from "../turns/support.js";
import { serve } from "../wires/support/loopback.js";

const PASS = { text: '{"reasoning": "Fine.", "verdict": "pass"}' };
const TOKEN = `ghp_${"aB3dE6".repeat(6)}`;
const trajectory = (content) => [{ type: "message", role: "user", content }];
const HELLO = { trajectory: trajectory("Hello") };
const lines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");
const numbered = (count) =>
  lines(Array.from({ length: count }, (_, n) => ({ custom_id: `c${n}`, trajectory: trajectory(`Number ${n}`) })));
const inputOf = (text) => readConversations([{ name: "in", content: Buffer.from(text) }]);

function recipe(more = {}, files = {}) {
  const judge = { name: "polite", instructions: "Was it polite?", ai: { model: "local/small" }, ...more };
  return recipeWith({ agent: {} }, { "judges/polite.yaml": JSON.stringify(judge), ...files });
}

async function panelOf(more, options) {
  const panel = await JudgePanel.open(loadEvals(recipe(more)).judges, options);
  onTestFinished(() => panel.dispose());
  return panel;
}

async function graded(replies, more = {}, options = {}) {
  const server = await billingServer(() => (replies.length > 1 ? replies.shift() : replies[0]));
  return { ...server, grade: await (await panelOf(more, server.options)).grade("polite", HELLO, options) };
}

test("a judge is sent its instructions and settings with no tools, and repairs count in the bill", async () => {
  const { grade, requests } = await graded([{ text: "Sure!" }, PASS], {
    ai: { model: "local/small", options: { temperature: 0.5 } },
  });
  expect(grade).toMatchObject({
    status: "ok",
    verdict: "pass",
    model: "local/small",
    usage: { requests: 2, input_tokens: 200 },
  });
  expect(grade.usage.cost_usd).toBeCloseTo(0.24);
  expect(requests[0].body).toMatchObject({
    temperature: 0.5,
    messages: [{ content: expect.stringMatching(/^Was it polite\?\n\n/) }, { role: "user" }],
  });
  expect([requests[0].body.tools, requests[1].body.messages.length]).toEqual([undefined, 4]);
});

test.each([
  ["prose", { text: "pass" }, "reply", 3],
  ["no verdict", { text: "{}" }, "reply", 1],
  ["a reply at its limit", { ...PASS, finish: "length" }, "reply", 1],
  ["a broken stream", { ...PASS, cut: true }, "provider", 1],
  ["an outage that quotes the key", { status: 500, message: "Bad the-model-key" }, "provider", 1],
  ["a lasting rate limit", { status: 429 }, "rate_limit", 3],
])("%s is a fault, and no verdict", async (_, reply, fault, count) => {
  const { grade, requests } = await graded([reply]);
  expect(grade).toMatchObject({ status: "error", fault, usage: { requests: count } });
  expect([requests.length, grade.error.includes("the-model-key")]).toEqual([count, false]);
});

test("a judge is sent no credential, and can still tell which ids are equal", async () => {
  const { options, requests } = await billingServer(() => PASS);
  const [id, charge, other] = ["toolu_01A9fB3dE7gH5j", "ch_3MqLk2Lk9d8Zx7", "ch_9ZzYy1Xx2w3Vv4"];
  const events = [
    ...trajectory(`Größe 😀 ${TOKEN}, the-model-key, hunter22x. Refund ${charge}.`),
    { type: "tool_call", id, name: "refund", arguments: { charge, password: "hunter22x", api_key: 'a"swordfish' } },
    { type: "tool_result", tool_call_id: id, content: { [other]: "postgres://me:letmein@db", secret: 987654 } },
  ];
  const panel = await panelOf({}, options);
  await panel.grade("polite", { trajectory: events, system_instructions: "export SHOP_KEY=opensesame" });
  const sent = requests[0].body.messages[1].content;
  expect(sent).not.toMatch(/ghp_|the-model-key|hunter|swordfish|letmein|987654|opensesame|ch_/);
  expect([sent.split(id).length - 1, sent.includes("Größe 😀 [redacted ")]).toEqual([2, true]);
  const [, asked, refunded, another] = sent.match(/\[redacted \w+\]/g);
  expect([asked === refunded, asked === another]).toEqual([true, false]);
});

test("a judge is sent the plain words under a key that only may hold a credential", async () => {
  const { options, requests } = await billingServer(() => PASS);
  const plain = {
    headers: ["Name", "Größe", "Q1 2024"],
    prior_authorization: "denied by manager",
    key: "reports/2024/q1-summary.pdf",
    body: '{"authorization": "approved"}',
  };
  const secret = {
    headers: ["Bearer sesame", "X-Api-Key: hunter", "YWRtaWbGVtZWlu"],
    authorization: "swordfish9",
    key: "letmein-letmein-2024",
    password: "dragon",
  };
  const panel = await panelOf({}, options);
  const results = [plain, secret].map((content) => ({ type: "tool_result", tool_call_id: "a", content }));
  await panel.grade("polite", { trajectory: [...trajectory("Hello."), ...results] });
  const sent = requests[0].body.messages[1].content;
  for (const text of [...plain.headers, plain.prior_authorization, plain.key, "approved"]) expect(sent).toContain(text);
  expect(sent).not.toMatch(/sesame|hunter|YWRt|swordfish|letmein|dragon/);
});

test("a gate sees the true text, and its reason shows no part of a credential", async () => {
  const { options } = await billingServer(() => PASS);
  const conversation = { trajectory: trajectory(`${"Well. ".repeat(11)}${TOKEN}`) };
  const grade = async (text) =>
    (await panelOf({ on: [{ event: "message", match: { text } }] }, options)).grade("polite", conversation);
  expect((await grade("ghp_")).verdict).toBe("pass");
  expect((await grade("refund")).why).toMatch(/Well\. \[redacted/);
});

test("a judge whose connection drops is asked once more", async () => {
  const send = vi.spyOn(globalThis, "fetch").mockRejectedValueOnce(new TypeError("fetch failed"));
  onTestFinished(() => send.mockRestore());
  expect((await graded([PASS])).grade).toMatchObject({ verdict: "pass", usage: { requests: 2 } });
});

test("a fallback is asked after three rate limits, and a silent server ends in a fault", async () => {
  let limits = 0;
  const replies = [{ status: 429 }, { status: 429 }, { status: 429 }, PASS];
  const { grade } = await graded(
    replies,
    { ai: { model: "local/small", fallbacks: ["local/other"] } },
    { onRateLimit: () => limits++ },
  );
  expect([grade.verdict, grade.model, limits]).toEqual(["pass", "local/other", 3]);
  expect((await graded([{ hang: true }], {}, { timeoutMs: 50 })).grade).toMatchObject({
    fault: "provider",
    error: expect.stringContaining("no reply"),
  });
});

test("a judge's own server gets the key that it names, and off this machine only on request", async () => {
  const { baseUrl, requests } = await billingServer(() => PASS);
  const own = (base_url) => ({ ai: undefined, llm: { model: "m", local: { base_url, api_key_env: "MINE" } } });
  const env = { MINE: "my-own-key", OPENAI_API_KEY: "another-key" };
  expect(await (await panelOf(own(baseUrl), { env })).grade("polite", HELLO)).toMatchObject({ verdict: "pass" });
  expect(requests[0].headers.authorization).toBe("Bearer my-own-key");
  // Opening a panel sends nothing.
  await expect(panelOf(own("https://judge.invalid/v1"), { env })).rejects.toMatchObject({
    code: "judge_url_untrusted",
  });
  await expect(panelOf(own(baseUrl), { env: {} })).rejects.toMatchObject({ expectedEnvVars: ["MINE"] });
});

test("questions are put to a classifier", async () => {
  const { url } = await serve(async (request, response) => {
    const { content } = await json(request);
    const top_logprobs = [
      { id: 1, logprob: Math.log(0.75) },
      { id: 2, logprob: Math.log(0.25) },
    ];
    const tokens = content?.split(/(?<=\n)/).map((piece) => ({ Yes: 1, No: 2 })[piece] ?? 0);
    response.end(JSON.stringify({ tokens, prompt: "p", completion_probabilities: [{ top_logprobs }] }));
  });
  const { options } = await billingServer(() => PASS);
  const question = { instructions: "Polite?", criteria: { true: "It is.", false: "It is not." } };
  const more = { instructions: undefined, questions: { b: { ...question, threshold: 0.8 }, a: question } };
  const panel = await panelOf(more, { ...options, modelOverride: { ...options.modelOverride, baseUrl: `${url}/v1` } });
  expect(await panel.grade("polite", HELLO)).toMatchObject({
    verdict: "fail",
    reasoning: "a 0.75 >= 0.50; b 0.75 < 0.80",
  });
});

test("a cost limit stops a run, and later runs pay only for what is missing, torn or changed", async () => {
  const { options, requests } = await billingServer(() => PASS);
  const out = folderWith();
  const run = async (limits, more) =>
    judgeConversations(await panelOf(more, options), inputOf(numbered(5)), { out, concurrency: 1, ...limits });
  expect(await run({ maxCostUsd: 0.3 })).toMatchObject({
    stopped: true,
    stop_reason: "cost",
    counts: { pass: 3, not_run: 2 },
  });
  truncateSync(join(out, "results.jsonl"), readFileSync(join(out, "results.jsonl")).length - 20);
  const { results, stopped } = await run();
  expect([results.map(({ custom_id, reused }) => `${custom_id} ${reused ?? false}`), stopped]).toEqual([
    ["c0 true", "c1 true", "c2 false", "c3 false", "c4 false"],
    false,
  ]);
  expect([(await run()).usage.requests, requests.length]).toEqual([0, 6]);
  expect(await run({ maxRequests: 2, concurrency: 8 }, { instructions: "Kind?" })).toMatchObject({
    counts: { pass: 2, not_run: 3 },
  });
});

test("a verdict that cannot be saved is still reported, and no more are bought", async () => {
  const out = folderWith();
  const { options, requests } = await billingServer(() => {
    if (requests.length === 2) rmSync(out, { recursive: true });
    return PASS;
  });
  const report = await judgeConversations(await panelOf({}, options), inputOf(numbered(5)), { out, concurrency: 1 });
  mkdirSync(out);
  expect(report).toMatchObject({ stop_reason: "storage", counts: { pass: 2, not_run: 3 }, usage: { requests: 2 } });
});

test("a throttle halves its width at a rate limit, and begins nothing after a throw", async () => {
  const throttle = new Throttle(4);
  const widths = [];
  const work = async (item) => {
    widths.push(throttle.width);
    if (item === 0) throttle.slowDown();
    if (item === 20) throw new Error("The disk is full.");
  };
  await expect(throttle.each(Array(100).keys(), work)).rejects.toThrow("full");
  expect([widths[1], widths.at(-1), widths.length < 30]).toEqual([2, 4, true]);
});

test.each([
  [`${numbered(1)}\r\n\r\n{"a": `, "in:3: this line is not a JSON object"],
  ['{"trajectory": []}', 'in:1: it needs a "custom_id"'],
  ['{"custom_id": "a"}', 'in:1: it needs a "trajectory"'],
  ['{"custom_id": "a", "session_file": "no-such-session"}', "no-such-session cannot be read"],
  [`\ufeff${numbered(1)}\n${numbered(1)}`, 'have the "custom_id" "c0"'],
  [lines([{ type: "session", id: "s", version: 3 }]), "only be read from its file"],
  ["\n", "holds no conversation"],
])("a faulty input is refused: %#", (text, message) => {
  expect(() => inputOf(text)).toThrow(message);
});

test("a session file gives the branch that it ends in", async () => {
  const sessionManager = SessionManager.create(folderWith(), folderWith());
  const { session } = await play(recipe(), ["First.", "Lost.", "Kept."], {
    sessionManager,
  });
  const fork = sessionManager.getLeafId();
  await session.prompt("One way.");
  sessionManager.branch(fork);
  await session.prompt("Another way.");
  const [stored] = readConversations([sessionManager.getSessionFile()]);
  expect(stored.conversation_id).toBe(sessionManager.getSessionId());
  expect(stored.read().trajectory).toEqual(
    ["Go.", "First.", "Another way.", "Kept."].map((content) =>
      expect.objectContaining({ content, timestamp: expect.any(String) }),
    ),
  );
});

test("a forecast needs no credential, samples by id, and never takes an unknown price for zero", () => {
  const assignments = assignAll(
    loadEvals(recipe({ sample: 0.25, ai: { model: "anthropic/claude-sonnet-4-6" } })).judges,
    inputOf(numbered(400)),
  );
  const { planned, skipped, cost_usd } = forecastAssignments(assignments);
  expect([Math.abs(planned.length - 100) < 30, skipped[0].reason, cost_usd > 0]).toEqual([true, "sampled_out", true]);
  expect(forecastAssignments(assignments, { model: "local/small" }).cost_usd).toBeNull();
});

test("the command calibrates, keeps faults out of the figures, and shows a model's text as text", async () => {
  const { baseUrl } = await billingServer(({ last }) => {
    const verdict = /say (\w+)/.exec(JSON.stringify(last.content))[1];
    return { text: JSON.stringify({ verdict, reasoning: "\x1b[2J" }) };
  });
  const rows = [
    ["pass", "say pass"],
    ["pass", "say fail"],
    ["fail", "say fail"],
    ["fail", "say what"],
    ["fail", "quiet"],
  ].map(([expected, text]) => ({ schema_version: 2, expected, trajectory: trajectory(text) }));
  const files = { "judges/polite.eval.jsonl": lines(rows), "judges/polite.validate.jsonl": lines(rows.slice(2, 3)) };
  const folder = recipe({ on: [{ event: "message", match: { text: "SAY" } }] }, files);
  const { code, stdout, stderr } = await cli([
    "judge",
    folder,
    "--calibrate",
    "--base-url",
    baseUrl,
    "--model",
    "small",
  ]);
  expect(stdout).toMatch(
    /3 of 5 labelled rows graded.*labelled pass +1 +1 +0.*Agreement +66\.7%.*kappa +0\.400.*jsonl:2 +labelled pass, judged fail/s,
  );
  expect(stdout).toContain('gate: no message has text: "SAY" (the last has "quiet")');
  expect([code, stdout.includes("\x1b"), stderr]).toEqual([
    3,
    false,
    expect.stringContaining("validate.jsonl:1 is not held out"),
  ]);
});

test.runIf(IS_FULL)("an interrupt gives the verdicts so far, and exit code 130", async () => {
  const { baseUrl, requests } = await billingServer(() =>
    requests.length < 3 ? PASS : running.child.kill("SIGINT") && { hang: true },
  );
  const flags = ["--input", "-", "--json", "--concurrency", "1", "--base-url", baseUrl, "--model", "small"];
  const running = start(["judge", recipe(), ...flags], { input: numbered(5) });
  const { code, stdout } = await running.done;
  expect([code, JSON.parse(stdout)]).toMatchObject([130, { stopped: true, counts: { pass: 2, error: 0, not_run: 3 } }]);
});
