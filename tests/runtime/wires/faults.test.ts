// Each fault gives its stated result, and leaves no process, socket, timer or temporary file.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SettingsManager } from "@earendil-works/pi-coding-agent";
import { describe, expect, test } from "vitest";
import { mcpToolName } from "../../../runtime/mcp/names.js";
import { runRecipe } from "../../../runtime/run.js";
import { libraryRecipe } from "./support/fixtures.js";
import { watchForLeaks } from "./support/leaks.js";
import { eventually, keepToLoopback, serve } from "./support/loopback.js";
import { mcpServer } from "./support/mcp-server.js";
import { modelServer, STYLES } from "./support/model-server.js";
import { KEYS, modelAt, open, runIdIn } from "./support/sessions.js";

keepToLoopback();

const never = () => new Promise(() => {});
const inTurn =
  (...replies) =>
  () =>
    replies.length > 1 ? replies.shift() : replies[0];

/** An agent with bash, a subagent and an MCP server, whose model is tried three times. */
async function stage({ reply, style = "anthropic", mode = "cli", run = never, retryDelay = 1 }) {
  const model = await modelServer(style, reply);
  const library = await mcpServer({ slow: { run } });
  const recipe = libraryRecipe({ mode, subagents: ["helper"] });
  const events = [];
  const options = {
    ...recipe,
    ...modelAt(model),
    env: { ...recipe.env, ...KEYS, LIBRARY_MCP_URL: library.url },
    settingsManager: SettingsManager.inMemory({ retry: { maxRetries: 2, baseDelayMs: retryDelay } }),
    onEvent: ({ type }) => events.push(type),
  };
  return { model, library, events, options, expectNoLeaks: watchForLeaks(model, library) };
}

describe.each(Object.keys(STYLES))("a model in the style of %s", (style) => {
  const FAULTS = [
    [{ status: 429 }, "429"],
    [{ status: 500 }, "500"],
    [{ text: "Half of this.", half: "ending" }, "tream ended"],
    [{ text: "Half of this.", half: "dropping" }, "terminated"],
  ];

  test.each(FAULTS)("that always gives %j fails the run after its retries", async (fault, error) => {
    const { options, model, expectNoLeaks } = await stage({ style, reply: () => fault });
    const result = await runRecipe({ ...options, prompt: "Go." });
    expect([result.status, String(result.error)]).toEqual(["failed", expect.stringContaining(error)]);
    expect(model.requests).toHaveLength(3);
    await expectNoLeaks();
  });

  test.each(FAULTS)("that gives %j once is tried again", async (fault) => {
    const { options, expectNoLeaks } = await stage({ style, reply: inTurn(fault, { text: "Done." }) });
    expect(await runRecipe({ ...options, prompt: "Go." })).toMatchObject({ status: "finished", text: "Done." });
    await expectNoLeaks();
  });

  test("that stops in the middle of a call does not get it run", async () => {
    const call = { tool: "bash", args: { command: `touch ran; ${"true; ".repeat(20)}` }, half: "ending" };
    const { options, expectNoLeaks } = await stage({ style, reply: () => call });
    expect((await runRecipe({ ...options, prompt: "Go." })).status).toBe("failed");
    expect(existsSync(join(options.cwd, "ran"))).toBe(false);
    await expectNoLeaks();
  });

  test.each([{ hang: true }, { text: "Half.", half: "hanging" }])("that hangs, %j, is timed out", async (fault) => {
    const { options, expectNoLeaks } = await stage({ style, reply: () => fault });
    expect((await runRecipe({ ...options, prompt: "Go.", timeoutMs: 300 })).status).toBe("cancelled");
    await expectNoLeaks();
  });
});

const MCP_CALLS = {
  tools: { tool: mcpToolName("library", "slow"), args: {} },
  cli: { tool: "bash", args: { command: "mcp call library.slow" } },
};

test.each(["tools", "cli"])("an MCP server that dies in mid-call fails that call alone, in mode %s", async (mode) => {
  const restarted = [];
  const reply = async ({ results }) => {
    if (results.length === 1) restarted.push(await mcpServer({ slow: {} }, { port: library.port }));
    return results.length < 2 ? MCP_CALLS[mode] : { text: "Done." };
  };
  const run = () => new Promise(() => setImmediate(library.close));
  const { options, model, library, expectNoLeaks } = await stage({ mode, reply, run });
  expect(await runRecipe({ ...options, prompt: "Go." })).toMatchObject({ status: "finished", text: "Done." });
  expect(model.requests.at(-1).results).toEqual([
    expect.stringMatching(/library\.slow failed.*may have taken effect/),
    expect.stringContaining("{}"),
  ]);
  expect([library.calls.length, restarted[0].calls.length, restarted[0].sessions.size]).toEqual([1, 1, 0]);
  restarted[0].close();
  await expectNoLeaks();
});

const isChild = ({ system }) => system.includes("instructions of helper");
const delegating = (then) => (request) => {
  if (isChild(request)) return { hang: true };
  return request.results.length === 0 ? { tool: "agent", args: { name: "helper", prompt: "Count." } } : then(request);
};
const pidFile = ({ options }) => join(options.cwd, "pid");
const calls = ({ library }) => library.calls.length > 0;
const asked = (count) => (scene) => scene.model.requests.length >= count;

/** What the session is doing, how to get it there, and how to tell that it is. */
const STAGES = [
  ["waits for the model", { reply: () => ({ hang: true }) }, asked(1)],
  [
    "reads a reply",
    { reply: () => ({ text: "Half.", half: "hanging" }) },
    ({ events }) => events.includes("message_update"),
  ],
  [
    "waits to retry",
    { reply: () => ({ status: 500 }), retryDelay: 50_000 },
    ({ events }) => events.includes("auto_retry_start"),
  ],
  [
    "runs a command",
    { reply: () => ({ tool: "bash", args: { command: "sleep 100 & echo $! > tmp; mv tmp pid; wait" } }) },
    (scene) => existsSync(pidFile(scene)),
  ],
  ["calls an MCP tool", { mode: "tools", reply: () => MCP_CALLS.tools }, calls],
  ["runs mcp call", { reply: () => MCP_CALLS.cli }, calls],
  [
    "waits for a child",
    { reply: delegating(({ results }) => ({ tool: "agent", args: { action: "wait", id: runIdIn(results[0]) } })) },
    asked(3),
  ],
  [
    "is idle while a child runs",
    { reply: delegating(() => ({ text: "Started." })) },
    (scene) => asked(3)(scene) && scene.events.includes("agent_end"),
  ],
];

/** A killed process that nobody has collected yet still has its id. */
function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

async function expectAllEnded(scene, requests) {
  await scene.expectNoLeaks();
  expect([scene.model.requests.length, scene.library.sessions.size]).toEqual([requests, 0]);
  if (existsSync(pidFile(scene)))
    await eventually(() => expect(isAlive(Number(readFileSync(pidFile(scene), "utf8")))).toBe(false));
}

describe.each(STAGES)("while the session %s", (_name, setting, isThere) => {
  test("an abort cancels the run", async () => {
    const scene = await stage(setting);
    const aborter = new AbortController();
    const result = runRecipe({ ...scene.options, prompt: "Go.", signal: aborter.signal });
    await eventually(() => expect(isThere(scene)).toBe(true));
    const requests = scene.model.requests.length;
    aborter.abort();
    expect((await result).status).toBe("cancelled");
    await expectAllEnded(scene, requests);
  });

  test("dispose(), called twice at once and again later, ends the turn", async () => {
    const scene = await stage(setting);
    const handle = await open(scene.options);
    const turn = handle.session.prompt("Go.");
    await eventually(() => expect(isThere(scene)).toBe(true));
    const requests = scene.model.requests.length;
    await Promise.all([handle.dispose(), handle.dispose(), turn]);
    await handle.dispose();
    await expectAllEnded(scene, requests);
  });
});

test("an abort before the run sends nothing", async () => {
  const scene = await stage({ reply: () => ({ text: "Done." }) });
  expect((await runRecipe({ ...scene.options, prompt: "Go.", signal: AbortSignal.abort() })).status).toBe("cancelled");
  await expectAllEnded(scene, 0);
});

test("an abort while a server is being connected to does not wait for it", async () => {
  const aborter = new AbortController();
  const silent = await serve(() => aborter.abort());
  const scene = await stage({ mode: "tools", reply: () => ({ text: "Done." }) });
  const env = { ...scene.options.env, LIBRARY_MCP_URL: silent.url, PI_RECIPES_MCP_CONNECT_TIMEOUT_MS: "1000000" };
  expect((await runRecipe({ ...scene.options, env, prompt: "Go.", signal: aborter.signal })).status).toBe("cancelled");
  await expectAllEnded(scene, 0);
  await eventually(() => expect(silent.open.size).toBe(0));
});

test("an abort as the session starts sends nothing", async () => {
  const aborter = new AbortController();
  const scene = await stage({ reply: () => ({ text: "Done." }) });
  const extensionFactories = [(pi) => pi.on("session_start", () => aborter.abort())];
  const result = await runRecipe({ ...scene.options, extensionFactories, prompt: "Go.", signal: aborter.signal });
  expect(result.status).toBe("cancelled");
  await expectAllEnded(scene, 0);
});

test("an abort between the prompt and its first request sends nothing", async () => {
  const aborter = new AbortController();
  const scene = await stage({ reply: () => ({ hang: true }) });
  const extensionFactories = [(pi) => pi.on("before_agent_start", async () => aborter.abort())];
  const result = await runRecipe({ ...scene.options, extensionFactories, prompt: "Go.", signal: aborter.signal });
  expect(result.status).toBe("cancelled");
  await expectAllEnded(scene, 0);
});

test.each(["tools", "cli"])("a session that cannot be built leaves nothing of mode %s", async (mode) => {
  const scene = await stage({ mode, reply: () => ({ text: "Done." }) });
  const extensionFactories = [(pi) => pi.on("session_start", () => Promise.reject(new Error("Not today.")))];
  await expect(runRecipe({ ...scene.options, extensionFactories, prompt: "Go." })).rejects.toThrow("Not today.");
  await expectAllEnded(scene, 0);
});
