// Random trees of agents, with aborts, limits, cut replies and faults at random moments. The server is the oracle.

import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { sampleSize } from "../../../scripts/setup/sample.js";
import { hostTool, open, recipeWith } from "../support.js";
import { keepToLoopback } from "../wires/support/loopback.js";
import { billingServer, named, PRICE, start } from "./support.js";

keepToLoopback();

const SEEDS = sampleSize(10, 600);

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  return { below, pick: (choices) => choices[below(choices.length)] };
}

/** Each agent may delegate to some of those after it. */
function randomTree({ below }) {
  const names = ["agent", "a", "b", "c"].slice(0, 2 + below(3));
  const entries = names.map((name, index) => {
    const subagents = names.slice(index + 1).filter((_, place) => place === 0 || below(2));
    const ai = { model: "local/small", ...(below(3) === 0 && { fallbacks: ["local/other"] }) };
    return [name, named(name, { ai, tools: ["work"], ...(subagents.length > 0 && { subagents }) })];
  });
  return Object.fromEntries(entries);
}

function randomReply({ below, pick }, subagents, isLate) {
  const answer = { text: `Answer ${below(1e9)}.`, isAnswer: true };
  const delegate = () => ({
    tools: Array.from({ length: 1 + below(3) }, () => start(pick(subagents), { wait: below(2) === 0 })),
  });
  const faults = [
    { text: "Half", finish: "length" },
    { text: "7", cut: true },
    { text: "" },
    { thinking: "Hmm." },
    { status: 500 },
    { status: 401 },
  ];
  const work = { text: "An aside.", tools: [{ tool: "work" }] };
  const good = isLate ? [answer] : [answer, work, ...(subagents ? [delegate(), delegate(), delegate()] : [])];
  return { tokens: [1 + below(200), 10], ...pick(below(5) === 0 ? faults : good) };
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))("tree %i", async (seed) => {
  const random = randomFrom(seed);
  const { below, pick } = random;
  const agents = randomTree(random);
  let turn = { isOver: true };
  /** Each request, call and event is a moment at which the turn may be aborted. */
  const moment = () => {
    if (turn.isOver || --turn.abortIn !== 0) return;
    turn.isAborted = true;
    turn.abort();
  };
  const server = await billingServer(async ({ agent, body }) => {
    const reply = randomReply(random, body.tools.length > 1 && agents[agent].subagents, ++turn.asked > 12);
    if (agent === "agent") turn.lastOfRoot = reply;
    moment();
    if (below(3) === 0) await setTimeout(below(8));
    return reply;
  });
  // What the client sends is counted too, since an aborted request may reach the server later, or never.
  let sent = 0;
  const counter = (pi) => pi.on("before_provider_request", () => void sent++);
  const work = hostTool("work", () => {
    moment();
    return below(4) ? "Worked." : Promise.reject(new Error("Failed."));
  });
  const handle = await open(recipeWith(agents), {
    ...server.options,
    edition: "latest",
    customTools: [work],
    extensionFactories: [counter],
    subagentLimits: { concurrency: 1 + below(3), open: below(3) },
    onEvent: moment,
    onAgentRunEvent: moment,
  });

  for (const _ of [1, 2]) {
    const aborter = new AbortController();
    const abort = pick([() => aborter.abort(), () => void handle.session.abort()]);
    const limits = pick([{}, {}, {}, { requests: 1 + below(10) }, { tokens: 1 + below(1200) }]);
    turn = { asked: 0, abort, abortIn: below(3) === 0 ? 1 + below(90) : -1 };
    const before = { ...server.bill, total: handle.usage().requests };
    const { status, text, usage, limit } = await handle.prompt("Go.", { signal: aborter.signal, limits });
    turn.isOver = true;
    const atResult = [sent, work.execute.mock.calls.length, handle.usage()];
    expect(handle.runs.list().filter((run) => run.status === "running")).toEqual([]);
    await setTimeout(25);
    expect([sent, work.execute.mock.calls.length, handle.usage()], "nothing follows the result").toEqual(atResult);

    const billed = ["input_tokens", "output_tokens"].map((key) => server.bill[key] - before[key]);
    const tokens = usage.input_tokens + usage.output_tokens;
    if (usage.aborted_requests === 0)
      expect([usage.requests, usage.input_tokens, usage.output_tokens]).toEqual([turn.asked, ...billed]);
    expect(usage.requests).toBeGreaterThanOrEqual(turn.asked);
    expect(usage.requests - usage.aborted_requests).toBeLessThanOrEqual(turn.asked);
    expect(tokens).toBeLessThanOrEqual(billed[0] + billed[1]);
    expect(usage.requests).toBeLessThanOrEqual(limits.requests ?? 500);
    expect(handle.usage().requests - before.total).toBe(usage.requests);
    expect(usage.cost_usd).toBeLessThanOrEqual((billed[0] * PRICE.input + billed[1] * PRICE.output) / 1e6 + 1e-9);

    if (limit) expect(limit === "tokens" ? tokens : usage.requests).toBeGreaterThanOrEqual(limits[limit]);
    const isGood = turn.lastOfRoot?.isAnswer && !limit && tokens <= (limits.tokens ?? Infinity);
    // A failure that came first stands.
    if (turn.isAborted) expect(isGood ? ["cancelled"] : ["cancelled", "failed"]).toContain(status);
    else expect(status).toBe(isGood ? "finished" : "failed");
    if (status === "finished") expect(text).toBe(turn.lastOfRoot.text);
    for (const run of handle.runs.list()) if (run.status === "completed") expect(run.output).toMatch(/^Answer \d+\.$/);
  }
});
