import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "recipe-check";
import { describe, expect, test, vi } from "vitest";
import { runRecipe } from "../../runtime/run.js";
import { scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { noUsage } from "../../runtime/turns/usage.js";
import { folderWith, hostTool, open, play, recipeWith } from "./support.js";
import { eventually } from "./wires/support/loopback.js";

const team = (kid = {}, more = {}) => recipeWith({ agent: { subagents: ["kid"] }, kid, ...more });
const call = (args) => ({ tool: "agent", args });
const start = (prompt = "Help.", rest = {}) => call({ name: "kid", prompt, ...rest });
/** A step that acts on the first run of the transcript. */
const act =
  (action, rest = {}) =>
  ({ messages }) =>
    call({ action, id: /agent-run-\w{8}/.exec(JSON.stringify(messages))[0], ...rest });
const notices = (model) =>
  model.requests.filter(
    ({ agent, messages }) => agent === "agent" && JSON.stringify(messages.at(-1)).includes("<agent_run_completions>"),
  );

async function runsOf(script, options = {}, recipeDir = team()) {
  const model = scriptedModel(script);
  const handle = await open(recipeDir, { modelOverride: model, ...options });
  const begin = async (prompt = "Help.") => (await handle.runs.start({ name: "kid", prompt })).agent_run_id;
  const asked = (count) => eventually(() => expect(model.requests).toHaveLength(count));
  return { ...handle, model, begin, asked };
}

describe("the agent tool", () => {
  test("starts, waits, resumes, lists and closes", async () => {
    const acknowledgeCompletions = vi.fn();
    const agent = [
      start("Help.", { label: "aid" }),
      act("wait"),
      act("message", { message: "More.", wait: true }),
      call({ action: "status" }),
      act("close"),
      act("message", { message: "More." }),
      "Done.",
    ];
    const { model, runs } = await play(
      team(),
      { agent, kid: ["One.", "Two."] },
      { agentToolOptions: { acknowledgeCompletions } },
    );
    const id = runs.list()[0].agent_run_id;
    expect(model.toolResults.map(({ text }) => text.replace(id, "ID"))).toEqual([
      "Started kid (ID) — aid [running]",
      "kid (ID) — aid [completed]\nOne.",
      "kid (ID) — aid [completed]\nTwo.",
      "kid (ID) — aid [completed]\nTwo.",
      "Closed kid (ID) — aid [closed]",
      "The run ID is closed. Start a new one.",
    ]);
    expect(model.requests.findLast(({ agent }) => agent === "kid").messages).toHaveLength(3);
    expect(model.requests[0].tools[0].description).toContain("- kid: The kid.");
    expect(acknowledgeCompletions).toHaveBeenCalledWith([id]);
    expect(notices(model)).toEqual([]);
  });

  test.each([
    [{ name: "kid" }, '"name" and "prompt"'],
    [{ name: "agent", prompt: "Help." }, "There are: kid."],
    [{ action: "wait" }, 'needs the "id"'],
    [{ action: "close", id: "other" }, 'no run "other"'],
    [{ action: "parallel", tasks: [{ name: "kid", prompt: "Help." }] }, "action"],
  ])("answers %j with an error", async (args, text) => {
    const { model, runs } = await play(team(), [call(args), "Done."]);
    expect(model.toolResults).toMatchObject([{ isError: true, text: expect.stringContaining(text) }]);
    expect(runs.list()).toEqual([]);
  });

  test("takes task for prompt, and batches on request", async () => {
    const tasks = [
      { name: "kid", prompt: "a" },
      { name: "kid", prompt: "{previous}b" },
    ];
    const agent = [call({ name: "kid", task: "x", wait: true }), call({ action: "chain", tasks }), "Done."];
    const { results, model } = await play(
      team(),
      { agent, kid: ({ prompt }) => `${prompt}!` },
      { agentToolOptions: { batches: true } },
    );
    expect(results).toEqual([expect.stringContaining("\nx!"), expect.stringContaining("\na!b!")]);
    expect(notices(model)).toEqual([]);
  });

  test("is gone with runController: null", async () => {
    expect((await play(team(), ["Done."], { runController: null })).model.requests[0].tools).toEqual([]);
  });
});

describe("an idle parent", () => {
  test("is woken once for each run", async () => {
    const gates = { a: Promise.withResolvers(), b: Promise.withResolvers() };
    const agent = [{ tools: [start("a"), start("b")] }, "Waiting.", "One.", "Both."];
    const { session, settled, model } = await runsOf({ agent, kid: ({ prompt }) => gates[prompt].promise });
    await session.prompt("Go.");
    gates.b.resolve("From b.");
    await eventually(() => expect(session.getLastAssistantText()).toBe("One."));
    gates.a.resolve({ error: "From a." });
    await settled();
    expect(notices(model).map(({ prompt }) => prompt.match(/From \w/g))).toEqual([["From b"], ["From a"]]);
    expect(session.getLastAssistantText()).toBe("Both.");
  });

  test("gets in one notice the runs that ended while it was busy, cut to size", async () => {
    const busy = () =>
      eventually(() => expect(runs.list().map(({ status }) => status)).toEqual(["completed", "completed"])).then(
        () => "Waiting.",
      );
    const { session, runs, settled, model } = await runsOf({
      agent: [{ tools: [start(), start()] }, busy, "Done."],
      kid: ["Short.", "Long. ".repeat(1000)],
    });
    await session.prompt("Go.");
    await settled();
    expect(notices(model)).toHaveLength(1);
    for (const part of ["Short.", "Cut short"]) expect(notices(model)[0].prompt).toContain(part);
  });

  test("is left alone if the host says so", async () => {
    const { model, runs } = await play(
      team(),
      { agent: [start(), "Waiting."], kid: ["Done."] },
      { agentToolOptions: { wakeParent: false } },
    );
    expect([notices(model), runs.list()[0].status]).toEqual([[], "completed"]);
  });
});

describe("the controller", () => {
  test("runs no more children at once than its limit, in order, and frees the turn of a stopped one", async () => {
    const { runs, begin, asked, model } = await runsOf(() => ({ hang: true }), { subagentLimits: { concurrency: 2 } });
    const ids = await Promise.all(["a", "b", "c", "d", "e"].map((prompt) => begin(prompt)));
    await asked(2);
    expect((await runs.interrupt(ids[2])).status).toBe("interrupted");
    expect((await runs.interrupt(ids[0])).status).toBe("interrupted");
    await asked(3);
    expect(model.requests.map(({ prompt }) => prompt).sort()).toEqual(["a", "b", "d"]);
  });

  test("steers a running child, and keeps a message for one that has not begun", async () => {
    const gate = Promise.withResolvers();
    const { runs, begin, asked, model } = await runsOf([() => gate.promise, "Steered."]);
    const id = await begin();
    await runs.message(id, "Early.");
    await asked(1);
    await runs.message(id, "Late.");
    gate.resolve("First.");
    expect((await runs.wait(id)).output).toBe("Steered.");
    expect(model.requests.map(({ prompt }) => prompt)).toEqual(["Help.\n\nEarly.", "Late."]);
  });

  test("resumes an interrupted child", async () => {
    const { runs, begin, asked } = await runsOf([{ hang: true }, "Done."]);
    const id = await begin();
    await asked(1);
    await runs.interrupt(id);
    await runs.message(id, "Go on.");
    expect(await runs.wait(id)).toMatchObject({ status: "completed", output: "Done." });
  });

  test("fails a run that takes too long, or whose child cannot be built", async () => {
    const slow = await runsOf(() => ({ hang: true }), { subagentLimits: { timeoutMs: 20 } });
    expect(await slow.runs.wait(await slow.begin())).toMatchObject({
      status: "failed",
      error: "The run took longer than 20 ms.",
    });
    const broken = await runsOf([], {}, team({ tools: ["upload"] }));
    expect(await broken.runs.wait(await broken.begin())).toMatchObject({
      status: "failed",
      error: expect.stringContaining("upload"),
    });
  });

  test("gives a child the host's tools, reports its events, and uses the recipe as it was at the start", async () => {
    const events = [];
    const recipeDir = team({ tools: ["upload"] });
    const options = { customTools: [hostTool("upload")], onAgentRunEvent: (event) => events.push(event) };
    const { runs, begin } = await runsOf([{ tool: "upload" }, "Done."], options, recipeDir);
    writeFileSync(join(recipeDir, "agents/kid.yaml"), "broken: [");
    const id = await begin();
    expect(await runs.wait(id)).toMatchObject({ status: "completed", nested_tools: [{ toolName: "upload" }] });
    expect(events[0]).toMatchObject({
      agent_run_id: id,
      parent_agent_run_id: "root",
      depth: 1,
      event: { type: "agent_start" },
    });
  });

  test.each([
    [{ edition: "0.27" }, ["kid"]],
    [{ edition: "latest" }, ["kid", "grandkid"]],
    [{ edition: "latest", subagentLimits: { depth: 1 } }, ["kid"]],
  ])("with %j, lets delegation reach %j", async (options, reached) => {
    const recipeDir = team({ subagents: ["grandkid"] }, { grandkid: { subagents: ["kid"] } });
    const step = ({ agent, tools, messages }) =>
      tools.length > 0 && messages.length === 1
        ? call({ name: agent === "kid" ? "grandkid" : "kid", prompt: "Help." })
        : "Done.";
    const { model } = await play(recipeDir, step, options);
    expect(model.requests.filter(({ messages }) => messages.length === 1).map(({ agent }) => agent)).toEqual([
      "agent",
      ...reached,
    ]);
  });

  test("ends children at every stage with the session", async () => {
    const lives = [];
    const count = (pi) =>
      void ["session_start", "session_shutdown"].map((name) => pi.on(name, () => void lives.push(name)));
    const { runs, begin, asked, dispose, model } = await runsOf(["Done.", { hang: true }], {
      extensionFactories: [count],
      subagentLimits: { concurrency: 1 },
    });
    for (const prompt of ["settled", "running", "queued"]) await begin(prompt);
    await asked(2);
    await dispose();
    expect(runs.list().map(({ status }) => status)).toEqual(["closed", "closed", "closed"]);
    expect(lives).toEqual([...Array(3).fill("session_start"), ...Array(3).fill("session_shutdown")]);
    await expect(begin()).rejects.toThrow("disposed");
    expect(model.requests).toHaveLength(2);
  });

  test("can be the host's, whose runs wake the parent and are closed at the end", async () => {
    const run = {
      agent_run_id: "remote",
      invocation_name: "kid",
      label: "aid",
      status: "completed",
      output: "From afar.",
    };
    const runController = {
      start: async () => ({ ...run, status: "running" }),
      wait: async () => run,
      get: () => run,
      list: () => [run],
      close: vi.fn(),
    };
    const { runs, model, dispose } = await play(team(), [start(), "Waiting.", "Done."], { runController });
    await dispose();
    expect(runs).toBe(runController);
    expect(notices(model)).toMatchObject([{ prompt: expect.stringContaining("From afar.") }]);
    expect(runController.close).toHaveBeenCalledExactlyOnceWith("remote");
  });
});

describe("runRecipe", () => {
  const run = (script, options = {}) =>
    runRecipe({
      recipeDir: team(),
      cwd: folderWith(),
      prompt: "Go.",
      modelOverride: scriptedModel(script),
      ...options,
    });

  test("waits for the children, and gives the answer that follows them", async () => {
    const result = await run({ agent: [start(), "Waiting.", " All done. "], kid: ["Helped."] });
    expect(result).toMatchObject({ status: "finished", text: "All done." });
    expect(JSON.stringify(result.messages)).toContain("Helped.");
  });

  test("fails with the model, without waiting for a child", async () => {
    expect(await run({ agent: [start(), { error: "Refused." }], kid: [{ hang: true }] })).toMatchObject({
      status: "failed",
      error: "Refused.",
    });
  });

  test("is cancelled while only a child works, or while an extension holds up the start", async () => {
    const controller = new AbortController();
    const onEvent = ({ type }) => type === "agent_settled" && setImmediate(() => controller.abort(new Error("Stop.")));
    const waiting = await run(
      { agent: [start(), "Waiting."], kid: [{ hang: true }] },
      { signal: controller.signal, onEvent },
    );
    expect(waiting).toMatchObject({ status: "cancelled", text: "Waiting.", error: "Stop." });
    const starting = await run([], { timeoutMs: 20, extensionFactories: [() => new Promise(() => {})] });
    expect(starting).toEqual({
      status: "cancelled",
      text: "",
      messages: [],
      usage: noUsage(),
      error: "The run took longer than 20 ms.",
    });
  });

  test("throws for a blank prompt, and for a session that cannot be built", async () => {
    await expect(run([], { prompt: " " })).rejects.toThrow(UsageError);
    await expect(run([], { agentName: "nobody" })).rejects.toMatchObject({ name: "RecipeResolutionError" });
  });
});

test("a misspelt limit of subagents is refused", async () => {
  await expect(open(team(), { subagentLimits: { timeout: 5 } })).rejects.toThrow(/no "subagentLimits\.timeout"/);
});

test("a child whose session was closed for lack of room still has its own children", async () => {
  const recipeDir = recipeWith({ agent: { subagents: ["kid"] }, kid: { subagents: ["grandchild"] }, grandchild: {} });
  const model = scriptedModel({
    kid: [
      { tool: "agent", args: { name: "grandchild", prompt: "Count.", wait: true } },
      "Counted.",
      ({ messages }) => {
        const [id] = /agent-run-\w+/.exec(JSON.stringify(messages));
        return { tool: "agent", args: { action: "message", id, message: "Again.", wait: true } };
      },
      ({ toolResults }) => toolResults[0].text,
    ],
    grandchild: ["Seven.", ({ messages }) => `I said ${messages[1].content[0].text}`],
  });
  const { runs } = await open(recipeDir, { modelOverride: model, subagentLimits: { depth: 2, open: 0 } });
  const { agent_run_id: id } = await runs.start({ name: "kid", prompt: "Go." });
  await runs.wait(id);
  await runs.message(id, "Ask again.");
  expect((await runs.wait(id)).output).toContain("I said Seven.");
});
