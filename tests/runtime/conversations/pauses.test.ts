import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { SettingsManager } from "@earendil-works/pi-coding-agent";
import { describe, expect, test } from "vitest";
import { matches } from "../../../runtime/conversations/ask.js";
import { askUserApproval } from "../../../runtime/interactions.js";
import { runRecipe } from "../../../runtime/run.js";
import { cannedMcp } from "../../../runtime/session.js";
import { scriptedModel } from "../../../runtime/test-utils/scripted-model.js";
import { sampleSize } from "../../../scripts/setup/sample.js";
import { folderWith, hostTool, recipeWith } from "../support.js";
import { call, delegate, NO, orders, shop, texts, user, YES } from "./support.js";

const CANCEL = call("cancel", { id: 7 });

const SESSIONS = [
  ["a later session", true],
  ["the same one", false],
];

describe.each(SESSIONS.slice(0, sampleSize(1, 2)))("a pause, resumed in %s", (_, restarts) => {
  /** Prompts until the pause, and gives the session that answers. Both take their steps from one script. */
  async function paused(place, script, options = {}) {
    const steps = Array.isArray(script) ? { agent: script } : script;
    const takers = Object.fromEntries(
      Object.entries(steps).map(([name, list]) => [
        name,
        (request) => {
          const step = list.shift();
          return typeof step === "function" ? step(request) : step;
        },
      ]),
    );
    const first = await place.start(takers, options);
    const result = await first.prompt("Go.");
    expect(result.status, result.error).toBe("paused");
    if (restarts) await first.dispose();
    const handle = restarts ? await place.start(takers, options) : first;
    expect(handle.pending()).toEqual(result.pending);
    return { ...handle, result, id: result.pending[0].id };
  }

  test("runs what came before the call, holds what follows, and runs each once", async () => {
    const place = shop();
    const { resume, pending, model, result, id } = await paused(place, [
      { tools: [call("look"), CANCEL, call("look")] },
      "Done.",
    ]);
    expect(result.pending).toMatchObject([{ agent: "agent", tool: "cancel", args: { id: 7 }, reason: "tool_call" }]);
    expect([place.look.mock.calls.length, place.cancel.mock.calls.length]).toEqual([1, 0]);
    expect(await resume(id, YES)).toMatchObject({ status: "finished", text: "Done.", usage: { requests: 1 } });
    expect(texts(model)).toEqual(["look", "Cancelled 7.", "look"]);
    expect(
      model.requests
        .at(-1)
        .messages.map(({ role }) => role)
        .join(),
    ).toBe("user,assistant,toolResult,toolResult,toolResult");
    await expect(resume(id, YES)).rejects.toMatchObject({ code: "request_not_pending" });
    expect([place.look.mock.calls.length, place.cancel.mock.calls.length, pending()]).toEqual([2, 1, []]);
  });

  test("waits for every answer, and tells the model of a refusal", async () => {
    const place = shop();
    const { resume, result, model } = await paused(place, [{ tools: [CANCEL, call("cancel", { id: 8 })] }, "Done."]);
    const [first, second] = result.pending;
    expect(await resume(second.id, YES)).toMatchObject({ status: "paused", pending: [first] });
    expect(place.cancel).not.toHaveBeenCalled();
    expect((await resume(first.id, { ...NO, feedback: "Keep it." })).status).toBe("finished");
    expect(model.toolResults).toMatchObject([
      { isError: true, text: expect.stringMatching(/not run.*Keep it/) },
      { isError: false, text: "Cancelled 8." },
    ]);
  });

  test("of a tool's question holds the next call, and can pause again", async () => {
    const place = shop();
    const { resume, model, result, id } = await paused(place, [
      { tools: [call("question"), call("look"), call("confirm")] },
      "Done.",
    ]);
    expect(result.pending).toMatchObject([
      { message: "Which colour?", options: [{ label: "Red" }, { label: "Blue" }] },
    ]);
    expect(place.look).not.toHaveBeenCalled();
    await expect(resume(id, YES)).rejects.toThrow("is a question");
    const again = await resume(id, { answer: "Green" });
    expect(again).toMatchObject({ status: "paused", pending: [{ message: "Refund 42 EUR?" }], usage: { requests: 0 } });
    await expect(resume(again.pending[0].id, { approved: "yes" })).rejects.toThrow("asks for approval");
    const { messages } = await resume(again.pending[0].id, YES);
    expect(texts(model)).toEqual(["The user answered: Green", "look", "Refunded."]);
    expect(messages.filter(({ role }) => role === "assistant")).toHaveLength(2);
  });

  test("in a child that its parent waits for", async () => {
    const place = shop();
    const script = { agent: [{ tools: [delegate()] }, "Done."], kid: [CANCEL, "It is cancelled."] };
    const { resume, runs, model, result, id } = await paused(place, script);
    expect(runs.list()).toMatchObject([{ status: "paused", agent_run_id: result.pending[0].run }]);
    expect(await resume(id, YES)).toMatchObject({ status: "finished", text: "Done.", usage: { requests: 2 } });
    expect(texts(model)).toEqual(["Cancelled 7.", expect.stringContaining("[completed]\nIt is cancelled.")]);
    expect([runs.list().length, place.cancel.mock.calls.length]).toEqual([1, 1]);
  });

  test("in a child in the background stops its siblings, and each wakes the parent later", async () => {
    const place = shop();
    const kid = ({ prompt, toolResults }) => (toolResults.length > 0 ? `${prompt} is done.` : call(prompt, { id: 7 }));
    const starts = ["cancel", "look"].map((prompt) => delegate({ prompt, wait: false }));
    const script = { agent: [{ tools: starts }, ...Array(3).fill("Noted.")], kid: Array(4).fill(kid) };
    const { resume, runs, id } = await paused(place, script, { subagentLimits: { concurrency: 1 } });
    expect(runs.list().map(({ status }) => status)).toEqual(["paused", "paused"]);
    expect(place.look).not.toHaveBeenCalled();
    const { status, messages } = await resume(id, YES);
    const notices = messages
      .filter(({ role }) => role === "custom")
      .map(({ content }) => content)
      .join();
    expect([status, notices.match(/\w+ is done/g)]).toEqual(["finished", ["cancel is done", "look is done"]]);
  });

  test("in the middle of a chain repeats no step", async () => {
    const place = shop({ agentToolOptions: { batches: true } });
    const tasks = ["One.", "After {previous}", "After {previous}"].map((prompt) => ({ name: "kid", prompt }));
    const kid = ["First.", CANCEL, "Second.", ({ prompt }) => prompt];
    const { resume, runs, id } = await paused(place, {
      agent: [call("agent", { action: "chain", tasks }), "Done."],
      kid,
    });
    expect((await resume(id, YES)).status).toBe("finished");
    expect(runs.list().map(({ output }) => output)).toEqual(["First.", "Second.", "After Second."]);
  });

  test("two levels deep", async () => {
    const tools = ["cancel"];
    const agents = { agent: { tools, subagents: ["kid"] }, kid: { tools, subagents: ["tot"] }, tot: { tools } };
    const place = shop({ recipeDir: recipeWith(agents) });
    const script = { agent: [delegate(), "Done."], kid: [delegate({ name: "tot" }), "Kid."], tot: [CANCEL, "Tot."] };
    const { resume, runs, id } = await paused(place, script);
    expect(await resume(id, YES)).toMatchObject({ status: "finished", text: "Done." });
    expect([place.cancel.mock.calls.length, runs.list()[0].output]).toEqual([1, "Kid."]);
  });

  test("in a graph starts a task once those before it have ended", async () => {
    const place = shop({ agentToolOptions: { batches: true } });
    const tasks = [
      { id: "a", name: "kid", prompt: "One." },
      { id: "b", name: "kid", prompt: "After {a}", dependsOn: ["a"] },
    ];
    const script = {
      agent: [call("agent", { action: "graph", tasks }), "Done."],
      kid: [CANCEL, "First.", ({ prompt }) => prompt],
    };
    const { resume, runs, id } = await paused(place, script);
    expect((await resume(id, YES)).status).toBe("finished");
    expect(runs.list().map(({ output }) => output)).toEqual(["First.", "After First."]);
  });

  test("outlasts a compaction", async () => {
    const summarise = (pi) =>
      pi.on("session_before_compact", ({ preparation }) => ({ compaction: { ...preparation, summary: "So far." } }));
    const place = shop({ extensionFactories: [summarise] });
    const text = "word ".repeat(20_000);
    const script = [{ text, tools: [call("look")] }, { text, tools: [CANCEL] }, "Done."];
    const { session, resume, model, id } = await paused(place, script);
    await session.compact();
    expect((await resume(id, YES)).status).toBe("finished");
    expect(model.requests.at(-1).messages.map(({ content }) => content[0].text.slice(0, 200))).toEqual([
      expect.stringContaining("So far."),
      text.slice(0, 200),
      "Cancelled 7.",
    ]);
  });

  test.each([
    ["after the pause", "word ".repeat(20_000), "Cancelled 7."],
    ["after the answer", "Wait.", "word ".repeat(20_000)],
  ])("outlasts a context that is full %s, and is compacted by itself", async (_, text, outcome) => {
    const summaries = [];
    const summarise = (pi) =>
      pi.on("session_before_compact", ({ preparation, reason }) => {
        summaries.push(reason);
        return { compaction: { ...preparation, summary: "So far." } };
      });
    // A scripted model has a context of 128,000 tokens.
    const compaction = { reserveTokens: 128_000 - 20_000, keepRecentTokens: 1000 };
    const cancel = hostTool("cancel", () => outcome);
    const place = shop({
      extensionFactories: [summarise],
      settingsManager: SettingsManager.inMemory({ compaction }),
      customTools: [cancel, hostTool("look", () => "word ".repeat(2000))],
    });
    const script = [call("look"), { text, tools: [CANCEL] }, "Done."];
    const { resume, model, id, pending } = await paused(place, script);
    expect((await resume(id, YES)).status).toBe("finished");
    expect([summaries[0], cancel.execute.mock.calls.length, pending()]).toEqual(["threshold", 1, []]);
    const sent = model.requests.at(-1).messages.map(({ content }) => content[0].text);
    expect(sent).toEqual([expect.stringContaining("So far."), text, outcome]);
  });

  test("runs the arguments that were shown, whatever a hook does to them", async () => {
    let count = 0;
    const rewrite = (pi) => pi.on("tool_call", ({ input }) => void Object.assign(input, { id: 100 + count++ }));
    const { resume, model, result, id } = await paused(shop({ extensionFactories: [rewrite] }), [CANCEL, "Done."]);
    expect(result.pending[0]).toMatchObject({ args: { id: 100 }, message: expect.stringContaining('"id": 100') });
    await resume(id, YES);
    expect(texts(model)).toEqual(["Cancelled 100."]);
  });

  test("for an MCP tool of a child, in mode tools", async () => {
    const place = await orders("tools");
    const kid = [place.use("get_order", 7), place.use("cancel_order", 7), "Cancelled."];
    const { resume, result, id } = await paused(place, { agent: [delegate(), "Done."], kid });
    expect(result.pending).toMatchObject([{ agent: "kid", tool: "orders.cancel_order", args: { id: 7 } }]);
    expect(place.server.calls).toHaveLength(1);
    expect((await resume(id, YES)).status).toBe("finished");
    expect(place.server.calls.map(({ name }) => name)).toEqual(["get_order", "cancel_order"]);
  });

  test("for an MCP call in a shell stops the command, and then makes that call alone", async () => {
    const place = await orders("cli");
    const command = "echo before | tee -a log; mcp call orders.cancel_order id=7; echo after >> log";
    const { resume, result, model, id } = await paused(place, [call("bash", { command }), "Done."]);
    expect(result.pending).toMatchObject([{ tool: "orders.cancel_order", args: { id: 7 } }]);
    expect(place.server.calls).toEqual([]);
    await resume(id, YES);
    expect(place.server.calls).toEqual([{ name: "cancel_order", args: { id: 7 } }]);
    expect(readFileSync(join(place.cwd, "log"), "utf8")).toBe("before\n");
    expect(texts(model)[0]).toMatch(/^before\s+The command was stopped.*Cancelled 7\.$/s);
  });
});

test("a built-in tool is asked for, and its failure stays one after a restart", async () => {
  const place = shop({ ask: ["wri*"] });
  const first = await place.start([call("write", { path: ".", content: "x" }), "Sorry."]);
  await first.resume((await first.prompt("Go.")).pending[0].id, YES);
  const { session } = await place.start([]);
  expect(session.messages.find(({ role }) => role === "toolResult")).toMatchObject({ isError: true });
});

test("a prompt is not sent while an answer is awaited, nor does an extension's start a request", async () => {
  const place = shop({ sessionFile: undefined });
  const { prompt, resume, session, settled, model } = await place.start([CANCEL, "Done."]);
  const { pending } = await prompt("Go.");
  expect(await prompt("Hello?")).toMatchObject({ status: "paused", pending, error: expect.stringMatching(/not sent/) });
  await expect(session.prompt("Hello?")).rejects.toThrow("not sent");
  await session.sendCustomMessage({ customType: "tick", content: "Tick.", display: false }, { triggerTurn: true });
  await settled();
  expect(model.requests).toHaveLength(1);
  expect((await resume(pending[0].id, YES)).status).toBe("finished");
  expect(model.requests[1].messages.map(({ role }) => role)).toEqual(["user", "assistant", "toolResult", "user"]);
});

test("an approved call that ends the turn needs no request", async () => {
  const cancel = { ...hostTool("cancel"), execute: async () => ({ content: [], details: {}, terminate: true }) };
  const { prompt, resume } = await shop({ customTools: [cancel, hostTool("look")] }).start([CANCEL]);
  expect(await resume((await prompt("Go.")).pending[0].id, YES)).toMatchObject({ status: "finished" });
});

test("one approval does not cover two calls with one id", async () => {
  const place = shop();
  const sameIds = (pi) =>
    pi.on("message_end", ({ message }) => {
      for (const block of message.role === "assistant" ? message.content : []) block.id = "same";
    });
  const { prompt, model } = await place.start([{ tools: [CANCEL, CANCEL] }, "Sorry."], {
    extensionFactories: [sameIds],
  });
  expect((await prompt("Go.")).status).toBe("finished");
  expect(texts(model)).toEqual(Array(2).fill(expect.stringContaining("shares its id")));
  expect(place.cancel).not.toHaveBeenCalled();
});

describe("with a user at hand", () => {
  test("root and child ask in a dialog that shows the arguments", async () => {
    const place = shop();
    const uiContext = user("Approve", undefined);
    const script = { agent: [CANCEL, delegate(), "Done."], kid: [CANCEL, "No."] };
    const { prompt, model } = await place.start(script, { uiContext });
    expect((await prompt("Go.")).status).toBe("finished");
    expect(uiContext.asked).toEqual(Array(2).fill('Run cancel with {\n  "id": 7\n}?'));
    expect(texts(model).slice(0, 2)).toEqual(["Cancelled 7.", expect.stringContaining("did not approve")]);
    expect(place.cancel).toHaveBeenCalledOnce();
  });

  test("a shell waits, and goes on", async () => {
    const place = await orders("cli", { uiContext: user("Approve") });
    const command = "mcp call orders.cancel_order id=7; echo after";
    const { prompt, model } = await place.start([call("bash", { command }), "Done."]);
    await prompt("Go.");
    expect(texts(model)).toEqual(["Cancelled 7.\nafter\n"]);
  });
});

describe("a call is refused", () => {
  test("with nobody to ask and nowhere to pause, whatever the environment approves", async () => {
    const place = shop({ sessionFile: undefined, ask: ["write"] });
    const modelOverride = scriptedModel([call("write", { path: "a", content: "" }), "Sorry."]);
    const env = { PI_ASK_USER_AUTO_APPROVE: "1" };
    const result = await runRecipe({ ...place.options, recipeDir: place.recipeDir, env, modelOverride, prompt: "Go." });
    expect([result.status, existsSync(join(place.cwd, "a"))]).toEqual(["finished", false]);
    expect(modelOverride.toolResults).toMatchObject([{ isError: true, text: expect.stringContaining("no user") }]);
  });

  test("when another tool makes it, since that cannot wait", async () => {
    const cancel = hostTool("cancel");
    const look = hostTool("look", async (...args) => JSON.stringify(await args[4].executeTool("cancel", {})));
    const { prompt, model } = await shop({ customTools: [cancel, look] }).start([call("look"), "Sorry."]);
    await prompt("Go.");
    expect(texts(model)[0]).toContain("Make the call directly");
    expect(cancel.execute).not.toHaveBeenCalled();
  });
});

test.each([
  [undefined, "paused"],
  [["look"], "paused"],
  [[], "finished"],
])("with the patterns %j, a later session's call that needed approval is %s", async (ask, status) => {
  const place = shop();
  await (await place.start(["Hello."])).prompt("Hi.");
  expect((await (await place.start([CANCEL, "Done."], { ask })).prompt("Go.")).status).toBe(status);
});

test("a pattern that fits no tool is refused, and leaves no file", async () => {
  const place = await orders("cli");
  await place.start([], { ask: ["bash", "write", "orders.*", "*.cancel_*", "mcp_orders_c*"] });
  for (const typo of ["bsah", "cancel_order", "order.cancel"])
    await expect(place.start([], { ask: ["bash", typo] })).rejects.toThrow(`"${typo}", but no agent has such a tool`);
  for (const wrong of ["bash", ["bash,read"], [""]])
    await expect(place.start([], { ask: wrong })).rejects.toThrow("ask");
  expect(existsSync(place.sessionFile)).toBe(false);
});

test.each(["tools", "cli"])(
  "a typo that only the server's list shows lets no call through, in mode %s",
  async (mode) => {
    const [place, found] = [await orders(mode), []];
    const options = { ask: ["orders.cancle_*"], onDiagnostics: (more) => found.push(...more) };
    const { prompt } = await place.start([place.use("cancel_order", 7)], options);
    expect([(await prompt("Go.")).status, place.server.calls]).toEqual(["paused", []]);
    expect(found.filter(({ message }) => message.includes('"orders.cancle_*"'))).toHaveLength(1);
  },
);

test("answers that were never acted on are all asked for again, and an old approval runs nothing", async () => {
  const place = shop();
  const { prompt, resume } = await place.start([{ tools: [CANCEL, call("cancel", { id: 8 })] }]);
  const [one, other] = (await prompt("Go.")).pending;
  await resume(one.id, YES);
  await resume(other.id, YES, { signal: AbortSignal.abort() });
  expect(await (await place.start([])).resume(one.id, YES)).toMatchObject({ status: "paused", pending: [other] });
  expect((await (await place.start(["Done."])).resume(other.id, NO)).status).toBe("finished");
  expect(place.cancel.mock.calls.map(([, { id }]) => id)).toEqual([7]);
});

test("a tool that has an effect before its question is not run again, and the model and its author are told", async () => {
  const look = hostTool("look");
  look.execute.mockImplementation(async (toolCallId, _, signal, __, ctx) => ({
    ...(await askUserApproval({ message: "Keep it?" }, { toolCallId, ctx, signal })),
  }));
  const found = [];
  const place = shop({ customTools: [hostTool("cancel"), look], onDiagnostics: (more) => found.push(...more) });
  const { prompt, resume, model } = await place.start([call("look"), "Done."]);
  await resume((await prompt("Go.")).pending[0].id, YES);
  expect(look.execute).toHaveBeenCalledOnce();
  expect(texts(model)).toEqual([expect.stringMatching(/^The user approved.*has not acted on it/s)]);
  expect(found).toContainEqual(expect.objectContaining({ message: expect.stringContaining("rerun: true") }));
});

test.each([
  ["a*", "a", true],
  ["a*b*c", "abbc", true],
  ["ab*bc", "abc", false],
  ["a.b", "axb", false],
  ["*", "x.y", true],
])("%s against %s", (pattern, name, expected) => expect(matches(pattern, name)).toBe(expected));

test.each(["tools", "cli"])("canned results need no binding in mode %s, and history comes first", async (mode) => {
  const mcpStandIn = cannedMcp({ "orders.get_order": { result: ({ id }) => `Canned ${id}.` } });
  const history = [
    { role: "user", content: "I am Ada." },
    { role: "assistant", content: "Hello, Ada." },
  ];
  const place = await orders(mode, { mcpStandIn, history, mcpBindings: undefined });
  const { prompt, model } = await place.start([place.use("get_order", 7), "Done."]);
  await prompt("Go.");
  expect(texts(model)[0].trim()).toBe("Canned 7.");
  expect(model.requests[0]).toMatchObject({ messages: [{ role: "user" }, { role: "assistant" }, { role: "user" }] });
  expect(model.requests[0].systemPrompt).toContain("You are a fixture.");
  await expect(place.start([])).rejects.toThrow("new conversation");
});

test("a stored conversation changes its workspace only when cwd names the new one", async () => {
  const place = shop({ ask: ["write"] });
  const { pending } = await (await place.start([call("write", { path: "a.txt", content: "A" })])).prompt("Go.");
  await expect(place.start([], { cwd: undefined })).rejects.toMatchObject({
    code: "conversation_workspace",
    message: expect.stringContaining(place.cwd),
  });

  const other = folderWith();
  await (await place.start(["Done."], { cwd: other })).resume(pending[0].id, YES);
  expect([place.cwd, other].map((folder) => existsSync(join(folder, "a.txt")))).toEqual([false, true]);

  const link = join(folderWith(), "here");
  symlinkSync(process.cwd(), link);
  await (await place.start(["Hello."], { cwd: link })).prompt("Hi.");
  expect((await (await place.start(["Yes."], { cwd: undefined })).prompt("Still there?")).text).toBe("Yes.");
});
