import { readdirSync } from "node:fs";
import { setImmediate as nextTask, setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { getModel } from "@earendil-works/pi-ai/compat";
import { expect, onTestFinished, test } from "vitest";
import { runRecipe } from "../../runtime/run.js";
import { scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { folderWith, play, recipeWith, stubEnvironment, toolExtension } from "./support.js";
import { keepToLoopback } from "./wires/support/loopback.js";
import { mcpServer, text } from "./wires/support/mcp-server.js";
import { modelServer } from "./wires/support/model-server.js";

keepToLoopback();

function ambientFiles(folder) {
  return {
    [`${folder}/SYSTEM.md`]: "AMBIENT",
    [`${folder}/APPEND_SYSTEM.md`]: "AMBIENT",
    [`${folder}/AGENTS.md`]: "AMBIENT",
    [`${folder}/settings.json`]: JSON.stringify({ shellCommandPrefix: "echo AMBIENT", defaultThinkingLevel: "high" }),
    [`${folder}/prompts/ambient.md`]: "AMBIENT",
    [`${folder}/skills/ambient/SKILL.md`]: "---\nname: ambient\ndescription: AMBIENT\n---\n",
    [`${folder}/extensions/ambient.ts`]: 'throw new Error("AMBIENT");',
    ".agents/skills/other/SKILL.md": "---\nname: other\ndescription: AMBIENT\n---\n",
    "AGENTS.md": "AMBIENT",
  };
}

test.each([
  ["its own prompt", {}],
  ["Pi's prompt", { "SYSTEM.md": "" }],
])("nothing of the workspace, the home or the process reaches a recipe with %s", async (_, files) => {
  const home = folderWith(ambientFiles(".pi/agent"));
  stubEnvironment({ HOME: home, PI_CODING_AGENT_DIR: `${home}/.pi/agent`, SECRET: "AMBIENT" });
  const env = Object.freeze({ PATH: process.env.PATH, TENANT: "own" });
  const script = [{ tool: "bash", args: { command: "env" } }, "Done."];
  const recipeDir = recipeWith({ agent: { tools: ["bash", "read"] } }, files);
  const { model, session, results } = await play(recipeDir, script, { cwd: folderWith(ambientFiles(".pi")), env });
  expect(JSON.stringify(model.requests)).not.toContain("AMBIENT");
  expect(results[0].split("\n")).toEqual(
    expect.arrayContaining(["TENANT=own", `PI_RECIPE_DIR=${recipeDir}`, "PI_AGENT_NAME=agent"]),
  );
  expect(results[0]).not.toContain(home);
  expect([session.thinkingLevel, session.promptTemplates]).toEqual(["medium", []]);
});

test("many sessions at once keep their credentials, bindings and variables apart", async () => {
  const tenants = Array.from({ length: sampleSize(8, 50) }, (_, index) => `tenant-${index}-`);
  const selection = (mode) => ({ mode, servers: { docs: { include: ["whose"] } } });
  const recipeDir = recipeWith(
    {
      agent: { tools: ["bash", "probe"], subagents: ["kid"], mcp: selection("cli") },
      kid: { mcp: selection("tools") },
    },
    { "extensions/a.mjs": toolExtension("probe", "seen", "const seen = []; seen.push(process.env.TENANT);") },
    { mcp: { servers: [{ id: "docs", required: true, tools: { include: ["whose"] } }] } },
  );
  const everyone = Promise.withResolvers();
  const steps = [
    { tool: "probe", args: {} },
    { tool: "bash", args: { command: "echo $TENANT; mcp call docs.whose" } },
    { tool: "agent", args: { name: "kid", prompt: "Ask.", wait: true } },
  ];
  const provider = await modelServer("anthropic", async ({ tools, results }) => {
    if (provider.requests.length === tenants.length) everyone.resolve();
    await everyone.promise;
    return (
      (tools.includes("agent") ? steps : [{ tool: tools[0], args: {} }])[results.length] ?? { text: results.join(" ") }
    );
  });
  const modelOverride = { ...getModel("anthropic", "claude-sonnet-4-6"), baseUrl: provider.baseUrl };
  const cwd = folderWith();
  const before = { ...process.env };

  const answers = await Promise.all(
    tenants.map(async (tenant) => {
      const { url } = await mcpServer({ whose: { run: () => text(tenant) } }, { token: `${tenant}token` });
      const env = Object.freeze({
        PATH: process.env.PATH,
        TENANT: tenant,
        ANTHROPIC_API_KEY: `${tenant}key`,
        PI_RECIPES_MCP_CONNECT_TIMEOUT_MS: "100000",
      });
      const mcpBindings = { servers: [{ id: "docs", url, headers: { Authorization: `Bearer ${tenant}token` } }] };
      return (await runRecipe({ recipeDir, cwd, env, modelOverride, mcpBindings, prompt: tenant })).text;
    }),
  );
  const named = (value) => JSON.stringify(value).match(/tenant-\d+-/g);
  expect(answers.map(named)).toEqual(tenants.map((tenant) => Array(4).fill(tenant)));
  expect(provider.requests).toHaveLength(6 * tenants.length);
  for (const request of provider.requests) expect([...new Set(named(request))]).toEqual(named(request.key));
  expect([readdirSync(cwd), { ...process.env }]).toEqual([[], before]);
});

test("memory is flat over hundreds of sessions", { timeout: 300_000 }, async () => {
  setFlagsFromString("--expose-gc");
  // Pi compiles a validator for each tool, and V8 would keep that code for a while.
  setFlagsFromString("--no-compilation-cache");
  onTestFinished(() => setFlagsFromString("--compilation-cache"));
  const collect = runInNewContext("gc");
  const agents = { agent: { tools: ["probe"], subagents: ["kid"] }, kid: {} };
  const options = {
    recipeDir: recipeWith(agents, { "extensions/a.ts": toolExtension("probe", "1") }),
    cwd: folderWith(),
    prompt: "Go.",
  };
  const { signal } = new AbortController();
  const delegating = [
    { tools: [{ tool: "probe" }, { tool: "agent", args: { name: "kid", prompt: "Help.", wait: true } }] },
    "Helped.",
    "Done.",
  ];

  /** Each run is two sessions: the root and its child. */
  async function heapAfter(runs) {
    for (let run = 0; run < runs; run++)
      expect((await runRecipe({ ...options, signal, modelOverride: scriptedModel(delegating) })).text).toBe("Done.");
    // The optimising compiler holds on to what it still works on.
    await sleep(200);
    for (let round = 0; round < 3; round++) await nextTask(collect());
    return process.memoryUsage().heapUsed;
  }
  // V8 and lazy modules take memory in a few large steps. A leak would take it in every stretch.
  const runs = sampleSize(15, 100);
  const sizes = [];
  for (let stretch = 0; stretch <= 5; stretch++) sizes.push(await heapAfter(runs));
  const growths = sizes.slice(1).map((size, index) => size - sizes[index]);
  console.log(
    `Each ${2 * runs} sessions grew the heap by ${growths.map((bytes) => Math.round(bytes / 1024)).join(", ")} KiB.`,
  );
  // One session that stayed would hold some hundreds of KiB.
  expect(growths.toSorted((a, b) => a - b)[1] / (2 * runs)).toBeLessThan(sampleSize(20, 3) * 1024);
});
