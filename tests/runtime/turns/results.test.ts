import { InMemoryCredentialStore } from "@earendil-works/pi-ai";
import { describe, expect, test } from "vitest";
import { runRecipe } from "../../../runtime/run.js";
import { scriptedModel } from "../../../runtime/test-utils/index.js";
import { folderWith, hostTool, open, recipeWith } from "../support.js";
import { eventually, keepToLoopback } from "../wires/support/loopback.js";
import { billingServer, inOrder, named, start } from "./support.js";

keepToLoopback();

async function served(replies, options = {}, agent = {}) {
  const server = await billingServer(inOrder(replies));
  const recipe = recipeWith({
    agent: named("agent", { subagents: ["kid"], tools: ["refund"], ...agent }),
    kid: named("kid", { tools: ["refund"] }),
  });
  const refund = hostTool("refund");
  return { server, refund, ...(await open(recipe, { ...server.options, customTools: [refund], ...options })) };
}
const REFUND = { tools: [{ tool: "refund" }] };
const team = () => recipeWith({ agent: { subagents: ["kid"] }, kid: {} });

describe("a prompt", () => {
  test("gives its own result and usage, never those of the turn before", async () => {
    const { prompt, usage } = await served({
      agent: [{ tools: [start("kid", { wait: true })] }, { text: "Refunded 42 EUR." }, { status: 401 }],
      kid: [{ text: "Yes." }],
    });
    const spent = { input_tokens: 300, output_tokens: 30, cost_usd: expect.closeTo(0.36, 9) };
    expect(await prompt("Refund.")).toMatchObject({
      status: "finished",
      text: "Refunded 42 EUR.",
      usage: { requests: 3, ...spent },
    });
    expect(await prompt("Again.")).toMatchObject({
      status: "failed",
      text: "",
      error: expect.stringContaining("401"),
      usage: { requests: 1, input_tokens: 0 },
    });
    expect(usage()).toEqual({
      requests: 4,
      aborted_requests: 0,
      cache_read_tokens: 0,
      cache_write_tokens: 0,
      ...spent,
    });
  });

  test.each([
    [{ text: "The sum is", finish: "length" }, "cut off"],
    [{ text: " \n" }, "no answer"],
    [{ thinking: "Hmm." }, "no answer"],
    [{ text: "Calling.", finish: "tool_calls" }, "no answer"],
    [{ text: "Some", finish: "content_filter" }, "content_filter"],
  ])("fails, in a parent and in a child, if it ends with %j", async (last, error) => {
    const aside = { text: "No problems so far.", ...REFUND };
    const { prompt, runs, server } = await served({
      agent: [{ text: aside.text, tools: [start("kid", { wait: true })] }, last],
      kid: [aside, last],
    });
    const result = await prompt("Go.");
    expect(result).toMatchObject({ status: "failed", error: expect.stringContaining(error) });
    expect(runs.list()).toMatchObject([{ status: "failed", error: expect.stringContaining(error) }]);
    expect(server.requests.at(-1).last.content).toContain("[failed]");
    expect(result.text + server.requests.at(-1).last.content).not.toContain(aside.text);
  });

  test("finishes with a tool that ends the turn, or with a command, but not if the prompt is swallowed", async () => {
    const submit = { ...hostTool("submit"), execute: async () => ({ content: [], terminate: true }) };
    const extension = (pi) => {
      pi.registerCommand("quiet", { handler: async () => {} });
      pi.registerCommand("broken", { handler: () => Promise.reject(new Error("No.")) });
      pi.registerCommand("ask", { handler: async () => pi.sendUserMessage("Asked.") });
      pi.on("input", ({ text }) => (text === "Secret." ? { action: "handled" } : undefined));
    };
    const { prompt } = await open(recipeWith({ agent: { tools: ["submit"] } }), {
      modelOverride: scriptedModel([{ tool: "submit" }, "Answered."]),
      customTools: [submit],
      extensionFactories: [extension],
    });
    const results = [];
    for (const text of ["Go.", "/quiet", "/broken", "Secret.", "/ask"]) results.push(await prompt(text));
    expect(results.map(({ status, text, error }) => [status, error ?? text])).toEqual([
      ["finished", ""],
      ["finished", ""],
      ["failed", "The command /broken failed: No."],
      ["failed", expect.stringContaining("No model answered")],
      ["finished", "Answered."],
    ]);
  });

  test("can time out, refuses a second at once, and leaves the session fit for the next", async () => {
    const modelOverride = scriptedModel(({ prompt }) => (prompt === "Hang." ? { hang: true } : "Done."));
    const { prompt, dispose } = await open(team(), { modelOverride });
    const slow = prompt("Hang.", { timeoutMs: 20 });
    expect(await prompt("Me too.")).toMatchObject({
      status: "failed",
      error: expect.stringContaining("still at work"),
    });
    expect(await slow).toMatchObject({ status: "cancelled", error: "The run took longer than 20 ms." });
    expect(await prompt("Go.")).toMatchObject({ status: "finished", text: "Done." });
    for (const args of [[" "], ["Go.", { timeout: 1 }], ["Go.", { timeoutMs: 0 }]])
      await expect(prompt(...args)).rejects.toMatchObject({ code: "usage" });
    await dispose();
    expect(await prompt("Go.")).toMatchObject({ status: "cancelled", usage: { requests: 0 } });
  });
});

describe.each(["handle", "session"])("session.abort(), during a prompt of the %s,", (caller) => {
  test.each([true, false])("stops the child too, with wait: %s", async (wait) => {
    const gate = Promise.withResolvers();
    const scene = await served({
      agent: [{ tools: [start("kid", { wait })] }, { text: "Waiting." }],
      kid: [() => gate.promise, { text: "Done." }],
    });
    const { session, server, runs, refund } = scene;
    const asked = wait ? 2 : 3;
    const result = caller === "handle" ? scene.prompt("Go.") : session.prompt("Go.");
    await eventually(() => expect([server.requests.length, session.isIdle]).toEqual([asked, !wait]));
    await session.abort();
    expect(runs.list()).toMatchObject([{ status: "interrupted" }]);
    gate.resolve(REFUND);
    expect((await result)?.status).toBe(caller === "handle" ? "cancelled" : undefined);
    await scene.settled();
    expect([server.requests.length, refund.execute.mock.calls]).toEqual([asked, []]);
    expect(await scene.prompt("Next.")).toMatchObject({ status: "finished", usage: { requests: 1 } });
  });
});

test("a compaction by the host leaves the children at work", async () => {
  const gate = Promise.withResolvers();
  const modelOverride = scriptedModel({ agent: [start("kid"), "Waiting.", "Done."], kid: [() => gate.promise] });
  const { session, runs, settled } = await open(team(), { modelOverride });
  await session.prompt("Go.");
  await expect(session.compact()).rejects.toThrow(/compact/i);
  gate.resolve("Helped.");
  await settled();
  expect([runs.list()[0].status, session.getLastAssistantText()]).toEqual(["completed", "Done."]);
});

test("a key that a server echoes is in no error, message or diagnostic", async () => {
  const echo = ({ headers }) => ({ status: 401, message: `No: ${headers.authorization} ${headers["x-tenant-auth"]}` });
  const server = await billingServer(
    inOrder({ agent: [{ tools: [start("kid", { wait: true })] }, echo], kid: [echo] }),
  );
  const credentials = new InMemoryCredentialStore();
  await credentials.modify("local", async () => ({ type: "api_key", key: "PLANTED-in-the-store" }));
  const seen = [];
  const result = await runRecipe({
    recipeDir: recipeWith({ agent: named("agent", { subagents: ["kid"] }), kid: named("kid") }),
    modelOverride: { ...server.options.modelOverride, headers: { "x-tenant-auth": "PLANTED-in-a-header" } },
    credentials,
    env: {},
    prompt: "Go.",
    onEvent: (event) => seen.push(JSON.stringify(event)),
  });
  expect(result.error).toContain("No: Bearer [redacted] [redacted]");
  expect(JSON.stringify([result, seen, server.requests.map(({ body }) => body)])).not.toContain("PLANTED");
});

describe("a scripted model", () => {
  const run = (modelOverride, rest = {}) =>
    runRecipe({ recipeDir: team(), cwd: folderWith(), modelOverride, prompt: "Go.", ...rest });
  const agent = [start("kid", { wait: true }), "All is well."];

  test.each([
    [{ kid: [() => expect(500).toBe(429)] }, "expected 500 to be 429"],
    [{ kid: [] }, 'no step left for "kid"'],
    [{}, 'no step left for "kid"'],
  ])("fails the whole turn if a child's script cannot answer (%#)", async (kid, error) => {
    const model = scriptedModel({ agent, ...kid });
    expect(await run(model)).toMatchObject({ status: "failed", error: expect.stringContaining(error) });
    expect(model.requests).toHaveLength(2);
    expect(model.assertDone).toThrow(error);
  });

  test("leaves an error that it was given to the parent", async () => {
    const model = scriptedModel({ agent, kid: [{ error: "Refused." }] });
    expect(await run(model)).toMatchObject({ status: "finished" });
    expect(model.assertDone).not.toThrow();
  });

  test("refuses a key that names no agent, but not one of an agent that is out of reach", async () => {
    const misspelt = run(scriptedModel({ agent: ["Done."], kidd: ["Done."] }));
    await expect(misspelt).rejects.toThrow(/steps for "kidd".*did you mean "kid"/);
    const model = scriptedModel({ agent: ["Done.", "More."], kid: ["Never."] });
    expect(await run(model, { runController: null })).toMatchObject({ status: "finished" });
    expect(model.unusedSteps).toEqual(["More.", "Never."]);
    expect(model.assertDone).toThrow("not used: 1 for agent, 1 for kid");
  });
});

test.each([
  ["Refunded.", "a string"],
  [undefined, "nothing"],
  [{ content: "Refunded." }, 'an object with no list in "content"'],
])("a tool that returns %j is reported once", async (value, kind) => {
  const diagnostics = [];
  const { prompt } = await open(recipeWith({ agent: { tools: ["refund"] } }), {
    modelOverride: scriptedModel([{ tool: "refund" }, { tool: "refund" }, "Done."]),
    customTools: [{ ...hostTool("refund"), execute: async () => value }],
    onDiagnostics: (found) => diagnostics.push(...found.filter(({ code }) => !code)),
  });
  await prompt("Go.");
  expect(diagnostics).toEqual([{ type: "warning", message: expect.stringContaining(`"refund" returned ${kind},`) }]);
});
