import { json } from "node:stream/consumers";
import { InMemoryCredentialStore } from "@earendil-works/pi-ai";
import { getModel } from "@earendil-works/pi-ai/compat";
import { getBuiltinProviders } from "@earendil-works/pi-ai/providers/all";
import { SettingsManager } from "@earendil-works/pi-coding-agent";
import { inspectRecipe } from "recipe-check";
import { describe, expect, test, vi } from "vitest";
import { RecipeCredentialError, RecipeModelError, RecipeModelTransportError } from "../../runtime/session.js";
import { hostTool, MODEL, open, play, recipeWith, stubEnvironment } from "./support.js";
import { keepToLoopback, serve } from "./wires/support/loopback.js";
import { modelServer } from "./wires/support/model-server.js";

keepToLoopback();

const SONNET = getModel("anthropic", "claude-sonnet-4-6");
const plain = () => recipeWith({ agent: {} });

async function storeWith(provider, credential) {
  const store = new InMemoryCredentialStore();
  await store.modify(provider, async () => ({ type: "api_key", ...credential }));
  return store;
}

/** The request that a server gets for one prompt. */
async function sent(recipeDir, { modelOverride = SONNET, ...options }) {
  let request = {};
  const { url } = await serve(async (incoming, response) => {
    request = { headers: incoming.headers, body: await json(incoming) };
    response.writeHead(400).end();
  });
  const { session } = await open(recipeDir, { ...options, modelOverride: { ...modelOverride, baseUrl: url } });
  await session.prompt("Go.");
  return request;
}

describe("credentials", () => {
  const ofTheProcess = () => stubEnvironment({ ANTHROPIC_API_KEY: "process", ANTHROPIC_AUTH_TOKEN: "process" });

  test("are never taken from the process when there is an env", async () => {
    ofTheProcess();
    const error = await open(plain()).catch((error) => error);
    expect(error).toBeInstanceOf(RecipeCredentialError);
    expect(error.provider).toBe("anthropic");
    expect(error.expectedEnvVars[0]).toBe("ANTHROPIC_API_KEY");
    expect(error.message).toContain("Set ANTHROPIC_API_KEY");
  });

  test("are asked for by the names that inspect gives, for each provider of Pi", async () => {
    for (const provider of getBuiltinProviders()) {
      const recipeDir = recipeWith({ agent: { ai: { model: `${provider}/any` } } });
      const { expectedEnvVars } = await open(recipeDir).catch((error) => error);
      expect([provider, expectedEnvVars]).toEqual([provider, inspectRecipe(recipeDir).credential_env]);
    }
  });

  test("of an extension's provider are asked for by its own names", async () => {
    const provider = { baseUrl: "http://127.0.0.1:1", api: "openai-completions", apiKey: "$OUR_SECRET", models: [] };
    const files = {
      "extensions/a.ts": `export default (pi) => pi.registerProvider("ours", ${JSON.stringify(provider)})`,
    };
    const opening = open(recipeWith({ agent: { ai: { model: "ours/any" } } }, files));
    await expect(opening).rejects.toMatchObject({ expectedEnvVars: ["OUR_SECRET"] });
  });

  test("are not taken from env when there is a store", async () => {
    const options = { credentials: await storeWith("openai", { key: "other" }), env: { ANTHROPIC_API_KEY: "env" } };
    await expect(open(plain(), options)).rejects.toThrow(RecipeCredentialError);
    await expect(open(plain(), { ...options, credentials: await storeWith("anthropic", {}), env: {} })).rejects.toThrow(
      RecipeCredentialError,
    );
  });

  test.each([
    ["a key in env", async () => ({ env: { ANTHROPIC_API_KEY: "own" } }), { "x-api-key": "own" }],
    ["a token in env", async () => ({ env: { ANTHROPIC_AUTH_TOKEN: "own" } }), { authorization: "Bearer own" }],
    ["a store", async () => ({ credentials: await storeWith("anthropic", { key: "own" }) }), { "x-api-key": "own" }],
    [
      "a gateway's header",
      async () => ({ modelOverride: { ...SONNET, headers: { authorization: "own" } } }),
      { authorization: "own" },
    ],
  ])("come from %s alone", async (_, options, expected) => {
    ofTheProcess();
    const { headers } = await sent(plain(), await options());
    expect(headers).toMatchObject(expected);
    expect(Object.values(headers).join()).not.toContain("process");
  });

  test.each([
    ["a child", { agent: { subagents: ["kid"] }, kid: { ai: { model: "openai/gpt-5" } } }],
    ["a fallback", { agent: { ai: { model: MODEL, fallbacks: ["openai/gpt-5"] } } }],
  ])("of %s are demanded at the start", async (_, agents) => {
    const opening = open(recipeWith(agents), { env: { ANTHROPIC_API_KEY: "own" } });
    await expect(opening).rejects.toMatchObject({ provider: "openai", expectedEnvVars: ["OPENAI_API_KEY"] });
  });
});

describe("the model", () => {
  const env = { ANTHROPIC_API_KEY: "own" };

  test("must be one that Pi knows", async () => {
    const opening = open(plain(), { env, model: "anthropic/claude-sonnet-0-1" });
    await expect(opening).rejects.toThrow(RecipeModelError);
    await expect(opening).rejects.toThrow(/it has .*claude-sonnet-/);
    await expect(open(plain(), { env, model: "nobody/one" })).rejects.toThrow('no provider "nobody"');
  });

  test("is not changed by a transport", async () => {
    await expect(open(plain(), { env, modelOverride: { ...SONNET, id: "other" } })).rejects.toThrow(
      RecipeModelTransportError,
    );
  });

  test("may be a local one, for the children too", async () => {
    const server = await modelServer("openai", ({ tools, results }) =>
      tools.length > 0 && results.length === 0
        ? { tool: "agent", args: { name: "kid", prompt: "Help.", wait: true } }
        : { text: "Done." },
    );
    const { cost, contextWindow, maxTokens } = SONNET;
    const local = {
      provider: "local",
      id: "small",
      name: "Small",
      api: server.api,
      baseUrl: server.baseUrl,
      reasoning: false,
      input: ["text"],
      cost,
      contextWindow,
      maxTokens,
    };
    const recipeDir = recipeWith({ agent: { subagents: ["kid"] }, kid: {} });
    const { session } = await open(recipeDir, {
      model: "local/small",
      modelOverride: local,
      env: { LOCAL_API_KEY: "own" },
    });
    await session.prompt("Go.");
    expect(server.requests.map(({ key, body }) => [key, body.model])).toEqual(Array(3).fill(["own", "small"]));
  });

  test("is asked in the API that its transport names", async () => {
    const { api, baseUrl, requests } = await modelServer("openai", () => ({ text: "Done." }));
    const modelOverride = { ...getModel("openai", "gpt-4o"), api, baseUrl };
    const { session } = await open(plain(), { model: "openai/gpt-4o", modelOverride, env: { OPENAI_API_KEY: "own" } });
    await session.prompt("Go.");
    expect([session.getLastAssistantText(), requests[0].key]).toEqual(["Done.", "own"]);
  });

  test("of a child goes through the root's gateway", async () => {
    const server = await modelServer("anthropic", () => ({ text: "Done." }));
    const recipeDir = recipeWith({
      agent: { subagents: ["kid"] },
      kid: { ai: { model: "anthropic/claude-haiku-4-5" } },
    });
    const { runs } = await open(recipeDir, { env, modelOverride: { ...SONNET, baseUrl: server.baseUrl } });
    await runs.wait((await runs.start({ name: "kid", prompt: "Help." })).agent_run_id);
    expect(server.requests).toMatchObject([{ key: "own", body: { model: "claude-haiku-4-5" } }]);
  });
});

describe("settings", () => {
  test("of a provider come from env, also beside a store", async () => {
    const credentials = await storeWith("anthropic", { key: "own" });
    stubEnvironment({ PI_CACHE_RETENTION: "short" });
    const { body } = await sent(plain(), { credentials, env: { PI_CACHE_RETENTION: "long" } });
    expect(body.system[0].cache_control.ttl).toBe("1h");
  });

  test("reach the wire, before extensions see the payload", async () => {
    const providers = { anthropic: { betas: ["b", "c"], context_management: { edits: [] } } };
    const ai = { model: MODEL, thinking_level: "off", options: { temperature: 0.25, max_tokens: 77 }, providers };
    const modelOverride = { ...SONNET, headers: { "anthropic-beta": "a,b" } };
    const hook = (pi) =>
      pi.on("before_provider_request", ({ payload }) => ({ ...payload, seen: payload.context_management }));
    const { headers, body } = await sent(recipeWith({ agent: { ai } }), {
      env: { ANTHROPIC_API_KEY: "own" },
      modelOverride,
      extensionFactories: [hook],
    });
    expect(headers["anthropic-beta"]).toBe("a,b,c");
    expect(body).toMatchObject({
      temperature: 0.25,
      max_tokens: 77,
      context_management: { edits: [] },
      seen: { edits: [] },
    });
    expect(modelOverride.headers).toEqual({ "anthropic-beta": "a,b" });
  });

  test.each([
    ["openrouter", "openrouter", { provider: { order: ["groq"] } }],
    ["vercel-ai-gateway", "vercel_ai_gateway", { providerOptions: { gateway: { order: ["groq"] } } }],
  ])("route requests to %s", async (provider, key, expected) => {
    const ai = { model: `${provider}/some/model`, providers: { [key]: { routing: { order: ["groq"] } } } };
    const modelOverride = { ...SONNET, provider, id: "some/model", api: "openai-completions", compat: {} };
    const credentials = await storeWith(provider, { key: "own" });
    expect((await sent(recipeWith({ agent: { ai } }), { modelOverride, credentials })).body).toMatchObject(expected);
  });

  test("of the session go over the host's, which stay as they were", async () => {
    const settingsManager = SettingsManager.inMemory({
      retry: { maxRetries: 9, baseDelayMs: 5 },
      cacheWarming: "streaming",
    });
    const compaction = { reserve_tokens: 11, model_overrides: { "openai/gpt_5-mini": { keep_recent_tokens: 12 } } };
    const session = {
      tool_execution: "sequential",
      steering_mode: "all",
      retry: { max_retries: 1 },
      images: { block_images: true },
      cache: { retention: "long", warming: "off" },
      compaction,
    };
    const own = await play(recipeWith({ agent: { session } }), ["Done."], { settingsManager });
    const settings = own.session.settingsManager;
    expect(own.session.agent).toMatchObject({ toolExecution: "sequential", steeringMode: "all" });
    expect(settings.getRetrySettings()).toMatchObject({ maxRetries: 1, baseDelayMs: 5 });
    expect(settings.getCompactionSettings({ provider: "openai", id: "gpt_5-mini" })).toMatchObject({
      reserveTokens: 11,
      keepRecentTokens: 12,
    });
    expect([settings.getBlockImages(), settings.getCacheWarmingMode()]).toEqual([true, "off"]);
    expect(own.model.requests[0].options.cacheRetention).toBe("long");
    expect(settingsManager.getRetrySettings().maxRetries).toBe(9);
    const other = await play(plain(), ["Done."], { settingsManager });
    expect(other.session.settingsManager.getCacheWarmingMode()).toBe("streaming");
  });

  test("say what a summary should keep", async () => {
    const compaction = { keep_recent_tokens: 1, instructions: "Keep the order numbers." };
    const { session, model } = await play(recipeWith({ agent: { session: { compaction } } }), () =>
      "Words. ".repeat(20),
    );
    await session.prompt("More.");
    await session.compact();
    expect(model.requests.at(-1).prompt).toContain("Keep the order numbers.");
  });

  test("drop from Gemini's schemas the keyword that it refuses, but no property of that name", async () => {
    const parameters = {
      type: "object",
      properties: { additionalProperties: { type: "string" } },
      additionalProperties: false,
    };
    const recipeDir = recipeWith({ agent: { ai: { model: "gemini/gemini-2.5-pro" }, tools: ["probe"] } });
    const { model } = await play(recipeDir, ["Done."], { customTools: [{ ...hostTool("probe"), parameters }] });
    expect(model.requests[0].tools[0].parameters).toEqual({ type: "object", properties: parameters.properties });
  });
});

describe("fallbacks", () => {
  const chain = [MODEL, "anthropic/claude-haiku-4-5", "openai/gpt-5"];
  const agent = {
    ai: { model: MODEL, fallbacks: chain.slice(1), options: { temperature: 0.5 } },
    session: { retry: { enabled: false }, compaction: { enabled: false } },
  };

  test("are asked in order, with the same options, and the host is told", async () => {
    const onDiagnostics = vi.fn();
    const { model, session } = await play(recipeWith({ agent }), [{ error: "Busy." }, { error: "Gone." }, "Done."], {
      onDiagnostics,
    });
    expect(model.requests.map((request) => [request.model, request.options.temperature])).toEqual(
      chain.map((spec) => [spec, 0.5]),
    );
    expect(session.messages.filter(({ role }) => role === "assistant")).toMatchObject([
      { model: "gpt-5", stopReason: "stop" },
    ]);
    expect(onDiagnostics).toHaveBeenLastCalledWith([{ type: "warning", message: expect.stringContaining("Gone.") }]);
  });

  test("give the last error if all fail", async () => {
    const { session } = await play(recipeWith({ agent }), ({ model }) => ({ error: model }));
    expect(session.messages.at(-1)).toMatchObject({ stopReason: "error", errorMessage: "openai/gpt-5" });
  });

  test("are not asked when the context is too long", async () => {
    const { model } = await play(recipeWith({ agent }), () => ({ error: "prompt is too long: 9 tokens > 8 maximum" }));
    expect(model.requests).toHaveLength(1);
  });

  test.each([
    [{ status: 500 }, 2],
    [{ text: "Half of it.", half: "ending" }, 1],
  ])("over HTTP, after %j, make %i requests in all", async (fault, count) => {
    const server = await modelServer("anthropic", ({ body }) => (body.model === SONNET.id ? fault : { text: "Done." }));
    const recipeDir = recipeWith({ agent: { ...agent, ai: { model: MODEL, fallbacks: [chain[1]] } } });
    const { session } = await open(recipeDir, {
      env: { ANTHROPIC_API_KEY: "own" },
      modelOverride: { ...SONNET, baseUrl: server.baseUrl },
    });
    await session.prompt("Go.");
    expect(server.requests).toHaveLength(count);
    expect(session.messages.at(-1).stopReason).toBe(count === 2 ? "stop" : "error");
  });
});
