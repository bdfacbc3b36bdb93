import { join } from "node:path";
import { createEventBus, SessionManager } from "@earendil-works/pi-coding-agent";
import { describe, expect, test, vi } from "vitest";
import * as runtime from "../../runtime/session.js";
import { scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { folderWith, hostTool, open, play, recipeWith, toolExtension } from "./support.js";

const scripted = () => ({ modelOverride: scriptedModel([]) });
const refusal = (recipeDir, options = {}) =>
  open(recipeDir, { ...scripted(), ...options }).then(expect.unreachable, (error) => error);
const skill = (name) => `---\nname: ${name}\ndescription: How to ${name}.\n---\nSteps.\n`;

describe("it fails closed", () => {
  test("on an invalid recipe, with its Report", async () => {
    const error = await refusal(recipeWith({ agent: { tols: [] } }));
    expect(error).toBeInstanceOf(runtime.RecipeResolutionError);
    expect(error.message).toMatch(/agents\/agent.yaml:1: .*"tools"/);
    expect(error.report.diagnostics).toMatchObject([{ code: "agent.key_unknown", path: "agents/agent.yaml" }]);
  });

  test("on a listed tool that nobody provides", async () => {
    const error = await refusal(recipeWith({ agent: { tools: ["read", "upload"] } }));
    expect(error).toBeInstanceOf(runtime.RecipeToolError);
    expect(error).toMatchObject({ tools: ["upload"], message: expect.stringContaining("agents/agent.yaml") });
  });

  test("on a required server that only a child uses, unless the host runs the children", async () => {
    const agents = {
      agent: { subagents: ["kid"] },
      kid: { mcp: { mode: "tools", servers: { docs: { include: ["*"] } } } },
    };
    const recipeDir = recipeWith(
      agents,
      {},
      { mcp: { servers: [{ id: "docs", required: true, tools: { include: ["*"] } }] } },
    );
    expect(await refusal(recipeDir)).toMatchObject({ name: "McpBindingError", servers: ["docs"] });
    await open(recipeDir, { ...scripted(), runController: null });
  });

  test.each([
    ["phases", { phases: ["plan"] }, {}],
    ["preprocess", { preprocess: "builder" }, {}],
    ["resources", { resources: { memory: "2Gi" } }, {}],
    ["tools.mode", { tools: { mode: "codemode", include: ["read"] } }, {}],
    ["pi.channels", {}, { channels: [{ provider: "slack" }] }],
    ["pi.search", {}, { search: [{ provider: "exa" }] }],
  ])("on %s, unless the host provides it", async (setting, agent, pi) => {
    const recipeDir = recipeWith({ agent }, {}, pi);
    const error = await refusal(recipeDir, { edition: "latest" });
    expect(error).toBeInstanceOf(runtime.RecipeUnsupportedError);
    expect(error.settings).toEqual([setting]);
    await open(recipeDir, { ...scripted(), edition: "latest", hostProvides: [setting] });
  });

  test.each([
    [{ recipeDir: undefined }, "recipeDir"],
    [{ cwd: "no/such/folder" }, "cwd"],
    [{ model: "sonnet" }, "provider/model-id"],
    [{ systemPrompt: "Text." }, "systemPrompt"],
    [{ modelOveride: {} }, 'no option "modelOveride"'],
    [{ modelOverride: "openai/gpt-5" }, 'a name goes in "model"'],
    [{ mcpMode: "host" }, "mcpMode"],
    [{ subagentLimits: { concurrency: 0 } }, "concurrency"],
    [{ subagentLimits: { timeoutMs: 2 ** 40 } }, "timeoutMs"],
  ])("on the option %j", async (options, word) => {
    expect((await refusal(recipeWith({ agent: {} }), options)).message).toContain(word);
  });
});

describe("the prompt", () => {
  const instructions = (mode) => ({ system_instructions: { mode, content: "Be brief." } });
  const promptOf = async (...args) => (await play(args[0], ["Done."], args[1])).model.requests[0].systemPrompt;

  test("is SYSTEM.md and the agent's instructions", async () => {
    expect(await promptOf(recipeWith({ agent: instructions("append") }))).toMatch(
      /^You are a fixture.\n\nBe brief.\n\n</,
    );
    expect(await promptOf(recipeWith({ agent: instructions("replace") }))).toMatch(/^Be brief.\n\n</);
  });

  test("keeps Pi's own where there is no SYSTEM.md", async () => {
    const prompt = await promptOf(recipeWith({ agent: instructions("append") }, { "SYSTEM.md": "" }));
    expect(prompt).toMatch(/^You are a coding assistant.*Be brief\./s);
  });

  test("goes through the host's function, and has the host's skills", async () => {
    const recipeDir = recipeWith(
      { agent: { tools: ["read"], skills: ["own"] } },
      { "skills/own/SKILL.md": skill("own") },
    );
    const hosts = [join(folderWith({ "other/SKILL.md": skill("other") }), "other/SKILL.md")];
    const added = await promptOf(recipeDir, { additionalSkillPaths: hosts, systemPrompt: (text) => `${text} Truly.` });
    expect(added).toMatch(/^You are a fixture. Truly.*How to own.*How to other/s);
    const replaced = await promptOf(recipeDir, { skillPaths: hosts });
    expect([replaced.includes("How to own"), replaced.includes("How to other")]).toEqual([false, true]);
  });

  test("of the user may name a template", async () => {
    const model = scriptedModel(["Done."]);
    const { session } = await open(recipeWith({ agent: {} }, { "prompts/sum.md": "Sum up $1." }), {
      modelOverride: model,
    });
    await session.prompt("/sum bees");
    expect(model.requests[0].prompt).toBe("Sum up bees.");
  });
});

test.each(["0.13", "0.27", "latest"])("edition %s runs", async (edition) => {
  const agent = {
    model: { name: "anthropic/claude-sonnet-4-6", thinking_level: "high" },
    tools: ["read"],
    subagents: ["kid"],
    system_instructions: { content: "Hi." },
  };
  const { model, recipe } = await play(recipeWith({ agent, kid: { ...agent, subagents: [] } }), ["Done."], { edition });
  expect(recipe.edition).toBe(edition);
  expect(model.requests[0]).toMatchObject({
    options: { reasoning: "high" },
    tools: [{ name: "read" }, { name: "agent" }],
  });
});

test("only listed tools can be called, whoever provides them", async () => {
  const [listed, unlisted] = [hostTool("listed"), hostTool("unlisted")];
  const files = { "extensions/a.ts": toolExtension("hidden", "1"), "extensions/b.ts": toolExtension("mcp__a__b", "1") };
  const calls = ["listed", "unlisted", "hidden", "mcp__a__b", "bash"].map((tool) => ({
    tool,
    args: { command: "true" },
  }));
  const { model, session } = await play(
    recipeWith({ agent: { tools: ["listed"] } }, files),
    [{ tools: calls }, "Done."],
    {
      customTools: [listed, unlisted],
    },
  );
  expect(model.toolResults.map(({ isError }) => isError)).toEqual([false, true, true, true, true]);
  expect(unlisted.execute).not.toHaveBeenCalled();
  expect(session.getAllTools().map(({ name }) => name)).toEqual(["listed"]);
});

test("the host's transcript, bus and observers are used, and a faulty observer does no harm", async () => {
  const sessionManager = SessionManager.inMemory();
  const eventBus = createEventBus();
  const [heard, onDiagnostics] = [vi.fn(), vi.fn()];
  const onEvent = vi.fn(() => expect.unreachable());
  eventBus.on("hello", heard);
  const recipeDir = recipeWith(
    { agent: {} },
    { "extensions/a.ts": 'export default (pi) => pi.events.emit("hello", 1);' },
  );
  await (await play(recipeDir, ["First."], { sessionManager, eventBus, onEvent, onDiagnostics })).dispose();
  expect(heard).toHaveBeenCalledExactlyOnceWith(1);
  expect(onEvent).toHaveBeenCalledWith(expect.objectContaining({ type: "agent_end" }));
  expect(onDiagnostics).toHaveBeenCalledExactlyOnceWith([]);

  const { model } = await play(recipeDir, ["Second."], { sessionManager });
  expect(model.requests[0].messages.map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
});

test("with mcpMode inherit, the host's own command stays on the PATH", async () => {
  const agent = { tools: ["bash"], mcp: { servers: { docs: { include: ["*"] } } } };
  const recipeDir = recipeWith(
    { agent },
    {},
    { mcp: { servers: [{ id: "docs", required: true, tools: { include: ["*"] } }] } },
  );
  const { results } = await play(recipeDir, [{ tool: "bash", args: { command: "echo $PATH" } }, "Done."], {
    mcpMode: "inherit",
    env: { PATH: "/hosts/bin" },
  });
  expect(results[0].trim()).toBe("/hosts/bin");
});

test("a disposed session sends no request", async () => {
  const { session, dispose, model } = await play(recipeWith({ agent: {} }), ["First.", "Second."]);
  await Promise.all([dispose(), dispose()]);
  await session.prompt("Again.").catch(() => {});
  expect(model.requests).toHaveLength(1);
});
