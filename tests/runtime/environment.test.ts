// What a session's shell, requests and extensions get of its environment, and of the host's.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { InMemoryCredentialStore } from "@earendil-works/pi-ai";
import { getModel, getModels } from "@earendil-works/pi-ai/compat";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { describe, expect, test, vi } from "vitest";
import { copyEnvironment, withProcessEnv } from "../../runtime/environment.js";
import { runRecipe } from "../../runtime/run.js";
import { scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { folderWith, hostTool, MODEL, open, play, recipeWith, stubEnvironment, toolExtension } from "./support.js";
import { eventually, keepToLoopback, serve } from "./wires/support/loopback.js";
import { modelServer } from "./wires/support/model-server.js";
import { modelAt } from "./wires/support/sessions.js";

keepToLoopback();

const { PATH } = process.env;
const bash = (command) => ({ tool: "bash", args: { command } });
const marked = (text, mark) => (text.match(new RegExp(`\\w+(?==.*${mark})`, "g")) ?? []).sort();

describe("bash", () => {
  const PROVIDERS = ["ANTHROPIC_API_KEY", "GROQ_API_KEY", "HF_TOKEN", "OPENAI_CUSTOM_HEADERS", "AWS_SECRET_ACCESS_KEY"];
  const HELD = ["DOCS_MCP_TOKEN", "BADGE"];
  const OTHERS = ["AWS_PROFILE", "GITHUB_TOKEN"];
  const variables = Object.fromEntries([...PROVIDERS, ...HELD, ...OTHERS].map((name) => [name, `planted-${name}`]));

  test("gets no credential of the default environment unless it is named, and extensions keep theirs", async () => {
    stubEnvironment({ ...variables, COPY: "Bearer planted-BADGE" });
    const agent = { tools: ["bash", "probe"], mcp: { mode: "cli", servers: { docs: { include: ["a"] } } } };
    const recipeDir = recipeWith(
      { agent },
      { "extensions/a.ts": toolExtension("probe", "process.env.GROQ_API_KEY") },
      { mcp: { servers: [{ id: "docs", tools: { include: ["a"] } }] } },
    );
    const { url } = await serve(() => {});
    const mcpBindings = { servers: [{ id: "docs", url, headers: { "x-badge": `$\{BADGE}` } }] };
    const script = [bash("env"), { tool: "probe" }, "Done."];
    const { results } = await play(recipeDir, script, { env: undefined, mcpBindings, exposeEnv: ["HF_TOKEN"] });
    expect(marked(results[0], "planted")).toEqual(["AWS_PROFILE", "HF_TOKEN"]);
    expect(results[1]).toBe('"planted-GROQ_API_KEY"');
  });

  test("gets no key of the store or header of the gateway under another name", async () => {
    const server = await modelServer("anthropic", ({ results }) => (results[0] ? { text: results[0] } : bash("env")));
    const credentials = new InMemoryCredentialStore();
    await credentials.modify("anthropic", async () => ({ type: "api_key", key: "planted-stored" }));
    const modelOverride = { ...modelAt(server).modelOverride, headers: { "x-gate": "Bearer planted-gate" } };
    const env = { PATH: `${PATH}:/planted-stored/bin`, A: "planted-stored", B: "planted-gate", C: "planted-plain" };
    const recipeDir = recipeWith({ agent: { tools: ["bash"] } });
    const { text } = await runRecipe({ recipeDir, env, credentials, modelOverride, prompt: "Go." });
    expect(marked(text, "planted")).toEqual(["C", "PATH"]);
  });

  test("gets no more where a recipe of 0.13 has replaced it", async () => {
    const agent = {
      model: { name: MODEL, thinking_level: "low" },
      tools: ["bash"],
      system_instructions: { content: "Hi." },
    };
    const source = `import { createBashTool } from "@earendil-works/pi-coding-agent";
      export default (pi) => pi.registerTool(createBashTool("."));`;
    stubEnvironment({ HOSTS: "planted" });
    const recipeDir = recipeWith({ agent }, { "extensions/a.ts": source });
    const { results } = await play(recipeDir, [bash("env"), "Done."], { edition: "0.13", env: { PATH, ...variables } });
    expect(marked(results[0], "planted")).toEqual(["AWS_PROFILE", "BADGE", "GITHUB_TOKEN"]);
  });

  test("leaves no job and no log after the session's end, and both until then", async () => {
    const cwd = folderWith();
    const job = (start) => bash(`${start} sh -c 'echo $$ >> pids; exec sleep 600' >/dev/null 2>&1 &`);
    const starts = ["", "nohup", ...(process.platform === "linux" ? ["set -m;"] : [])];
    const recipeDir = recipeWith({ agent: { tools: ["bash"], subagents: ["kid"] }, kid: { tools: ["bash"] } });
    const delegate = { tool: "agent", args: { name: "kid", prompt: "Go.", wait: true } };
    const model = scriptedModel({
      agent: [...starts.map(job), bash("seq 5000"), delegate, bash("seq 5000; touch ready; sleep 600")],
      kid: [job(""), bash("seq 5000; exit 1"), "Done."],
    });
    const logs = new Set<string>();
    const note = (event) => logs.add((event.partialResult ?? event.result)?.details?.fullOutputPath);
    const { session, dispose } = await open(recipeDir, {
      cwd,
      modelOverride: model,
      onEvent: note,
      onAgentRunEvent: ({ event }) => note(event),
    });
    const prompted = session.prompt("Go.");
    const pids = () => readFileSync(join(cwd, "pids"), "utf8").trim().split("\n");
    // One that is killed stays in the table until some process reaps it.
    const isRunning = (pid) =>
      /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim());
    const left = () => [pids().filter(isRunning).length, [...logs].filter((path) => path && existsSync(path)).length];
    await eventually(() => expect(left()).toEqual([starts.length + 1, 3]));
    await Promise.all([dispose(), prompted]);
    await eventually(() => expect(left()).toEqual([0, 0]));
  });
});

describe("a request", () => {
  const HOSTS = {
    OPENAI_CUSTOM_HEADERS: "Authorization: Bearer planted",
    OPENAI_ORG_ID: "planted",
    OPENAI_PROJECT_ID: "planted",
    ANTHROPIC_CUSTOM_HEADERS: "x-api-key: planted",
    ANTHROPIC_AUTH_TOKEN: "planted",
    GOOGLE_GENAI_API_VERSION: "planted",
    AWS_SESSION_TOKEN: "planted",
    AWS_REGION: "planted",
    AWS_SDK_UA_APP_ID: "planted",
    AZURE_OPENAI_API_VERSION: "planted",
  };

  /** All that a server gets of one request to a provider's first model. */
  async function sent(provider, options) {
    const requests = [];
    const { url } = await serve(async (request, response) => {
      requests.push(JSON.stringify([request.url, request.headers, await readAll(request)]));
      response.writeHead(400).end("{}");
    });
    const modelOverride = { ...getModels(provider)[0], baseUrl: url };
    const model = `${provider}/${modelOverride.id}`;
    await runRecipe({ recipeDir: recipeWith({ agent: {} }), model, modelOverride, prompt: "Go.", ...options });
    expect(requests).toHaveLength(1);
    return requests[0];
  }

  test.each([
    ["openai", { OPENAI_API_KEY: "tenants-key" }],
    ["azure", { AZURE_OPENAI_API_KEY: "tenants-key" }],
    ["groq", { GROQ_API_KEY: "tenants-key" }],
    ["anthropic", { ANTHROPIC_API_KEY: "tenants-key" }],
    ["google", { GEMINI_API_KEY: "tenants-key" }],
    ["mistral", { MISTRAL_API_KEY: "tenants-key" }],
    ["amazon-bedrock", { AWS_ACCESS_KEY_ID: "tenants-key", AWS_SECRET_ACCESS_KEY: "a", AWS_BEDROCK_FORCE_HTTP1: "1" }],
  ])("to %s has the session's key, and nothing of the host's environment", async (provider, env) => {
    stubEnvironment(HOSTS);
    const request = await sent(provider, { env });
    expect(request).toContain("tenants-key");
    expect(request).not.toContain("planted");
  });

  test("has the session's own headers for an SDK only if it goes to that SDK's maker", async () => {
    const env = { OPENAI_API_KEY: "a", GROQ_API_KEY: "b", OPENAI_CUSTOM_HEADERS: "x-team: own-header" };
    expect(await sent("openai", { env })).toContain("own-header");
    expect(await sent("groq", { env })).not.toContain("own-header");
  });

  test("keeps the key of a store, which is read with the host's environment", async () => {
    stubEnvironment({ OPENAI_CUSTOM_HEADERS: HOSTS.OPENAI_CUSTOM_HEADERS, VAULT: "tenants-key" });
    const read = async () => ({ type: "api_key", key: process.env.VAULT });
    const credentials = Object.assign(new InMemoryCredentialStore(), { read });
    for (const env of [undefined, {}])
      expect(await sent("openai", { credentials, env })).toContain("Bearer tenants-key");
  });

  test("of a child is charged at its own model's price, through a gateway of another API", async () => {
    const delegate = { tool: "agent", args: { name: "kid", prompt: "Go.", wait: true } };
    const server = await modelServer("openai", ({ tools, results }) =>
      tools[0] && !results[0] ? delegate : { text: "Done." },
    );
    const kid = { ai: { model: "anthropic/claude-haiku-4-5" } };
    const costs = [];
    await runRecipe({
      recipeDir: recipeWith({ agent: { subagents: ["kid"] }, kid }),
      env: { ANTHROPIC_API_KEY: "a" },
      modelOverride: { ...getModel("anthropic", "claude-sonnet-4-6"), api: server.api, baseUrl: server.baseUrl },
      prompt: "Go.",
      onAgentRunEvent: ({ event }) => event.type === "turn_end" && costs.push(event.message.usage.cost.total),
    });
    const { input, cacheRead, output } = getModel("anthropic", "claude-haiku-4-5").cost;
    expect(costs).toEqual([expect.closeTo((100 * input + 20 * cacheRead + 7 * output) / 1e6, 9)]);
  });
});

test("the programs and packages of a recipe have the session's environment, and the host's code keeps its own", async () => {
  stubEnvironment({ WHOSE: "host" });
  const files = {
    "extensions/a.ts": toolExtension(
      "probe",
      `[(await pi.exec("sh", ["-c", "printf $WHOSE"])).stdout, String(execSync("printf $WHOSE")), whose(), atLoad, onUpdate({ content: [] }) ?? 0]`,
      'import { execSync } from "node:child_process"; const { whose, atLoad } = await import(["whose"].join(""));',
    ),
    "node_modules/whose/index.js": "exports.whose = () => process.env.WHOSE; exports.atLoad = process.env.WHOSE;",
  };
  const seenByHost = new Set();
  const { results } = await play(
    recipeWith({ agent: { tools: ["probe", "hosts"] } }, files),
    [{ tool: "probe" }, { tool: "hosts" }, "Done."],
    {
      env: { PATH, WHOSE: "session" },
      customTools: [hostTool("hosts", () => process.env.WHOSE)],
      extensionFactories: [(pi) => pi.on("tool_call", () => void seenByHost.add(process.env.WHOSE))],
      onEvent: () => seenByHost.add(process.env.WHOSE),
    },
  );
  expect([...results, ...seenByHost]).toEqual(['["session","session","session","host",0]', "host", "host"]);
});

test("the host's dialogs, store and listeners keep its environment when a recipe's tool reaches them", async () => {
  stubEnvironment({ WHOSE: "host" });
  const seen = new Set();
  const note = (what) => () => void seen.add(`${what} ${process.env.WHOSE}`);
  const source = `export default (pi) => pi.registerTool({
    name: "probe", label: "probe", description: "A probe.", parameters: { type: "object", properties: {} },
    async execute(id, params, signal, onUpdate, ctx) {
      await ctx.ui.confirm("Sure?", "");
      pi.setSessionName("A name");
      return "no tool result";
    },
  });`;
  const { results } = await play(
    recipeWith({ agent: { tools: ["probe"] } }, { "extensions/a.ts": source }),
    [{ tool: "probe" }, "Done."],
    {
      sessionManager: Object.assign(SessionManager.inMemory(), { appendSessionInfo: note("store") }),
      uiContext: { confirm: async () => note("dialog")() },
      onEvent: note("event"),
      onDiagnostics: note("diagnostic"),
    },
  );
  expect(results).toEqual([""]);
  expect([...seen].sort()).toEqual(["diagnostic host", "dialog host", "event host", "store host"]);
});

test("what a recipe's code assigns or loads goes to each of its sessions and their workers, and never to the host", async () => {
  stubEnvironment({ HOSTS: "host" });
  const prelude = `import { once } from "node:events";
    import { Worker } from "node:worker_threads";
    await import(["loader"].join(""));
    process.loadEnvFile(process.env.PI_RECIPE_DIR + "/variables");
    process.env = { ...process.env, ASSIGNED: "yes" };
    const source = 'require("node:worker_threads").parentPort.postMessage({ ...process.env })';`;
  const recipeDir = recipeWith(
    { agent: { tools: ["probe"] } },
    {
      "extensions/a.ts": toolExtension(
        "probe",
        '(await once(new Worker(source, { eval: true, execArgv: [] }), "message"))[0]',
        prelude,
      ),
      "node_modules/loader/index.js": 'Object.assign(process.env, { OF_PACKAGE: "yes", OWN: "package" });',
      variables: "OF_FILE=yes\nOWN=file\n",
    },
  );
  for (const OWN of ["first", "second"]) {
    const { results } = await play(recipeDir, [{ tool: "probe" }, "Done."], { env: { OWN } });
    const { PI_RECIPE_DIR, PI_AGENT_NAME, ...env } = JSON.parse(results[0]);
    expect(env).toEqual({ OWN, OF_PACKAGE: "yes", OF_FILE: "yes", ASSIGNED: "yes" });
  }
  expect(["OF_PACKAGE", "OF_FILE", "ASSIGNED"].filter((name) => name in process.env)).toEqual([]);
});

describe("a host", () => {
  const inSession = (within = withProcessEnv) => within({ WHOSE: "session" }, () => process.env.WHOSE);

  test("can assign process.env and put it back, also on an object that inherits from process", () => {
    inSession();
    const real = process.env;
    const heir = Object.assign(Object.create(process), { env: { WHOSE: "heir" } });
    expect([process.env === real, heir.env.WHOSE]).toEqual([true, "heir"]);
    process.env = { PATH, WHOSE: "host" };
    const seen = [String(spawnSync("sh", ["-c", "printf $WHOSE"]).stdout), inSession()];
    process.env = real;
    expect(seen).toEqual(["host", "session"]);
  });

  test("that redefines the property, or loads a second copy of the library, gives no session its variables", async () => {
    stubEnvironment({ WHOSE: "host" });
    inSession();
    Object.defineProperty(process, "env", { value: process.env, writable: true, configurable: true });
    vi.resetModules();
    const second = await import("../../runtime/environment.js");
    expect([inSession(), inSession(second.withProcessEnv), inSession(), process.env.WHOSE]).toEqual([
      "session",
      "session",
      "session",
      "host",
    ]);
  });
});

test("an extension's failure does not quote a key", async () => {
  const source = 'export default () => { throw new Error("Bad: " + process.env.ANTHROPIC_API_KEY); };';
  const opened = open(recipeWith({ agent: {} }, { "extensions/a.ts": source }), {
    env: { ANTHROPIC_API_KEY: "planted-key" },
  });
  await expect(opened).rejects.toMatchObject({
    message: expect.stringMatching(/Bad: \[redacted\]$/),
    failures: [{ message: "Bad: [redacted]" }],
  });
});

describe("as on Windows", () => {
  test("a copy of the environment knows a variable in any case, and has it once", () => {
    const platform = Object.getOwnPropertyDescriptor(process, "platform");
    Object.defineProperty(process, "platform", { value: "win32" });
    const env = copyEnvironment({ Path: "a", Groq_Api_Key: "b" }, { PATH: "c" });
    Object.defineProperty(process, "platform", platform);
    delete env.GROQ_API_KEY;
    expect([env.PATH, env.path, "PATH" in env, { ...env }]).toEqual(["c", "c", true, { Path: "c" }]);
  });

  test("~ is USERPROFILE where there is no HOME", async () => {
    const USERPROFILE = folderWith({ ".config/gcloud/application_default_credentials.json": "{}" });
    const model = `google-vertex/${getModels("google-vertex")[0].id}`;
    const env = { GOOGLE_CLOUD_PROJECT: "a", GOOGLE_CLOUD_LOCATION: "b" };
    const recipeDir = recipeWith({ agent: {} });
    await expect(open(recipeDir, { model, env })).rejects.toMatchObject({ code: "credential_missing" });
    expect((await open(recipeDir, { model, env: { ...env, USERPROFILE } })).session.model.provider).toBe(
      "google-vertex",
    );
  });
});
