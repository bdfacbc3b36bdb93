import { describe, expect, test } from "vitest";
import { scriptedModel } from "../../../runtime/test-utils/index.js";
import { hostTool, open, recipeWith } from "../support.js";
import { keepToLoopback } from "../wires/support/loopback.js";
import { billingServer, inOrder, named, start } from "./support.js";

keepToLoopback();

const REFUND = { tools: [{ tool: "refund" }] };
const team = () => recipeWith({ agent: { subagents: ["kid"], tools: ["refund"] }, kid: { tools: ["refund"] } });

async function served(replies, options = {}, agent = {}) {
  const server = await billingServer(typeof replies === "function" ? replies : inOrder(replies));
  const recipe = recipeWith({
    agent: named("agent", { subagents: ["kid"], tools: ["refund"], ...agent }),
    kid: named("kid", { tools: ["refund"] }),
  });
  const refund = hostTool("refund");
  const modelOverride = { ...server.options.modelOverride, ...options.modelOverride };
  const handle = await open(recipe, { ...server.options, customTools: [refund], ...options, modelOverride });
  return { server, refund, ...handle };
}

test("by default a looping model is stopped after 500 requests", async () => {
  // Each child keeps its transcript short, and the test quick.
  const step = ({ agent, messages }) =>
    agent === "agent" ? start("kid", { wait: true }) : messages.length < 40 ? { tool: "refund" } : "Done.";
  const model = scriptedModel(step);
  const { prompt } = await open(team(), { modelOverride: model, customTools: [hostTool("refund")] });
  expect(await prompt("Go.")).toMatchObject({ status: "failed", limit: "requests", usage: { requests: 500 } });
  expect(model.requests).toHaveLength(500);
});

test.each([
  [{ requests: 3 }, "3 requests", 3, 2],
  [{ tokens: 300 }, "300 tokens", 3, 1],
  [{ tokens: 220 }, "220 tokens", 2, 1],
  [{ costUsd: 0.3 }, "$0.3", 3, 1],
])("%j holds over the tree, and anew for each prompt", async (limits, said, requests, refunds) => {
  const replies = { agent: [{ tools: [start("kid", { wait: true })] }], kid: [REFUND] };
  const { prompt, server, refund, runs } = await served(replies, { limits });
  for (const round of [1, 2]) {
    const error = `The turn reached its limit of ${said}.`;
    expect(await prompt("Go.")).toMatchObject({ status: "failed", limit: Object.keys(limits)[0], error });
    expect([server.requests.length, refund.execute.mock.calls.length]).toEqual([round * requests, round * refunds]);
    expect(runs.list().at(-1)).toMatchObject({ status: "failed", error });
  }
});

test("a turn may use its limit to the full, and a prompt may have its own", async () => {
  const { prompt } = await served({ agent: [REFUND, { text: "Done." }] }, { limits: { requests: 1, tokens: 220 } });
  expect(await prompt("Go.", { limits: { requests: 2 } })).toMatchObject({ status: "finished" });
});

test("work that the host starts in other ways has the limits too, and is reported", async () => {
  const diagnostics = [];
  const onDiagnostics = (found) => diagnostics.push(...found.filter(({ type }) => type === "error"));
  const options = { limits: { requests: 2 }, onDiagnostics };
  const { session, runs, server } = await served({ agent: [REFUND], kid: [REFUND] }, options);
  await session.prompt("Go.");
  await session.prompt("Again.");
  for (const _ of [1, 2]) {
    const { agent_run_id } = await runs.start({ name: "kid", prompt: "Go." });
    expect(await runs.wait(agent_run_id)).toMatchObject({ status: "failed" });
  }
  expect(server.requests).toHaveLength(8);
  expect(diagnostics.map(({ message }) => message)).toEqual(Array(4).fill("The turn reached its limit of 2 requests."));
});

test("an extension that prompts again after each run cannot outrun a limit", async () => {
  const again = (pi) => pi.on("agent_settled", ({ aborted }) => void (aborted || pi.sendUserMessage("More.")));
  const options = { limits: { requests: 4 }, extensionFactories: [again] };
  const { prompt, server } = await served({ agent: [{ text: "Done." }] }, options);
  expect([(await prompt("Go.")).limit, server.requests.length]).toEqual(["requests", 4]);
});

describe("usage and limits include", () => {
  const twice = (first) => ({ agent: [first, { text: "Done." }] });
  const asking = (pi) =>
    pi.on("agent_start", (_event, { modelRegistry, model }) => {
      const messages = [{ role: "user", content: "I am agent. A title?", timestamp: 0 }];
      void modelRegistry.complete(model, { messages });
    });
  const long = { ...REFUND, text: "Long. ".repeat(200), tokens: [199_000, 10] };
  test.each([
    ["a retry", () => twice({ text: "7", cut: true }), {}, {}],
    [
      "a client's own retry",
      () => twice({ status: 503 }),
      {},
      { ai: { model: "local/small", options: { max_retries: 2 } } },
    ],
    ["a fallback", () => twice({ status: 401 }), {}, { ai: { model: "local/small", fallbacks: ["local/other"] } }],
    ["an extension's request", () => twice({ text: "Done." }), { extensionFactories: [asking] }, {}],
    [
      "a compaction",
      () => (request) => (request.last.content === "refund" || !request.agent ? { text: "Done." } : long),
      {},
      { session: { compaction: { keep_recent_tokens: 1 } } },
    ],
  ])("%s", async (name, replies, options, agent) => {
    const free = await served(replies(), options, agent);
    const { requests, bill } = free.server;
    expect(await free.prompt("Go.")).toMatchObject({ text: "Done.", usage: { requests: requests.length } });
    expect(free.usage()).toMatchObject(bill);
    expect(requests.length).toBeGreaterThan(1);
    expect(requests.some(({ agent }) => !agent)).toBe(name === "a compaction");
    const bound = await served(replies(), { ...options, limits: { requests: 1 } }, agent);
    expect(await bound.prompt("Go.")).toMatchObject({ limit: "requests", usage: { requests: 1 } });
    expect(bound.server.requests.length).toBeLessThan(2);
  });
});

test("no cache is kept warm after the result, unless that was asked for", async () => {
  const modeOf = async (agent) =>
    (
      await open(recipeWith({ agent }), { modelOverride: scriptedModel([]) })
    ).session.settingsManager.getCacheWarmingMode();
  expect([await modeOf({}), await modeOf({ session: { cache: { warming: "idle" } } })]).toEqual(["streaming", "idle"]);
});

test("a model with no price cannot keep a cost limit, nor one that tells no usage a limit of tokens", async () => {
  const modelOverride = { cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } };
  const { prompt, server } = await served({ agent: [{ text: "Done.", untold: true }] }, { modelOverride });
  expect(await prompt("Go.", { limits: { costUsd: 5 } })).toMatchObject({
    limit: "costUsd",
    error: expect.stringContaining("No price is known for local/small"),
  });
  expect(server.requests).toEqual([]);
  expect(await prompt("Go.", { limits: { tokens: 5000 } })).toMatchObject({ limit: "tokens" });
  expect(await prompt("Go.")).toMatchObject({ status: "finished" });
});

test.each([
  ["the same way", () => "Declined.", () => ({}), 10],
  ["in turn with another call", () => "Declined.", (n) => ({ order: n % 2 }), 19],
  ["in other ways", (n) => `Declined ${n}.`, () => ({}), undefined],
  ["with other arguments", () => "Declined.", (n) => ({ order: n }), undefined],
  ["between successes", (n) => (n % 9 ? "Declined." : undefined), () => ({}), undefined],
])("a child's call that keeps failing %s", async (_name, errorOf, argsOf, stopsAfter) => {
  let calls = 0;
  const refund = hostTool("refund", () => (errorOf(++calls) ? Promise.reject(new Error(errorOf(calls))) : "Paid."));
  const modelOverride = scriptedModel({
    agent: [start("kid", { wait: true }), "Done."],
    kid: () => (calls < 22 ? { tool: "refund", args: argsOf(calls) } : "Done."),
  });
  const { limit, error } = await (await open(team(), { modelOverride, customTools: [refund] })).prompt("Go.");
  expect([limit, calls]).toEqual(stopsAfter ? ["repeatedFailures", stopsAfter] : [undefined, 22]);
  expect(error).toBe(stopsAfter && 'The same call of "refund" failed in the same way 10 times in a row: Declined.');
});

test.each([{ request: 5 }, { requests: 0 }, { tokens: 1.5 }, { costUsd: "1" }, { costUsd: Number.NaN }, 5])(
  "the limits %j are refused",
  async (limits) => {
    await expect(open(team(), { limits })).rejects.toMatchObject({ code: "usage" });
  },
);

test("few children keep their session, and a message reopens one with its transcript", async () => {
  let [alive, most] = [0, 0];
  const count = (pi) => {
    pi.on("session_start", () => {
      most = Math.max(most, ++alive);
    });
    pi.on("session_shutdown", () => void alive--);
  };
  const modelOverride = scriptedModel({
    agent: ({ messages }) => (messages.length === 1 ? { tools: Array(40).fill(start("kid")) } : "Done."),
    kid: ({ messages }) => `${messages.length} messages.`,
  });
  const options = { modelOverride, extensionFactories: [count], customTools: [hostTool("refund")] };
  const { prompt, runs, dispose } = await open(team(), options);
  expect(await prompt("Go.")).toMatchObject({ status: "finished" });
  expect(runs.list().map(({ status }) => status)).toEqual(Array(40).fill("completed"));
  // The root, 16 that have settled, 4 at work, and 4 more whose end has begun.
  expect(most).toBeLessThanOrEqual(25);
  const first = runs.list()[0].agent_run_id;
  await runs.message(first, "More.");
  expect((await runs.wait(first)).output).toBe("3 messages.");
  await dispose();
  expect(alive).toBe(0);
});
