import { appendFileSync, chmodSync } from "node:fs";
import { join } from "node:path";
import { inspectRecipe } from "recipe-check";
import { expect, test } from "vitest";
import { withServer } from "../../../apps/cli/commands/doctor/examine.js";
import { faultOf } from "../../../apps/cli/hosting/advice.js";
import { examineRecipe } from "../../../runtime/doctor/index.js";
import { folderWith, recipeWith, toolExtension } from "../support.js";
import { serve } from "../wires/support/loopback.js";
import { mcpServer } from "../wires/support/mcp-server.js";
import { modelServer } from "../wires/support/model-server.js";
import { cli, EXAMPLE, KEY } from "./support.js";

const TOKEN = "made-up-token-9876543210";
const withKey = { env: { ANTHROPIC_API_KEY: KEY } };

function byAgent(agents) {
  const rows = agents.map(({ name, capabilities }) => [
    name,
    Object.fromEntries(capabilities.map((each) => [`${each.kind} ${each.name}`, each])),
  ]);
  return Object.fromEntries(rows);
}

/** What the command does for a valid recipe, in this process. */
async function examine(recipeDir: string, { env = withKey.env, timeoutMs = 60_000, ...flags } = {}) {
  const { session, modelFinding } = await withServer({ recipeDir, cwd: folderWith(), ...flags });
  const options = { ...session, env: { PATH: process.env.PATH, ...env } };
  const agents = await examineRecipe(options, { timeoutMs, advise: faultOf, modelFinding });
  return { ready: agents.every(({ ready }) => ready), agents, of: byAgent(agents) };
}

async function doctor(args: string[], options = withKey as object) {
  const { code, stdout, stderr } = await cli(["doctor", ...args, "--json"], options);
  expect(stdout + stderr).not.toMatch(/made-up-/);
  const result = JSON.parse(stdout);
  return { code, stderr, ...result, of: byAgent(result.agents) };
}

const statuses = (capabilities) =>
  Object.fromEntries(Object.entries(capabilities).map(([name, { status }]) => [name, status]));

test("a missing variable that is in a .env gets a hint, and its value is not shown", async () => {
  const cwd = folderWith({ ".env": `\ufeffANTHROPIC_API_KEY="${KEY}"\r\nexport LIBRARY_MCP_URL=made-up-url\r\n` });
  const { of } = await doctor([EXAMPLE], { cwd, env: {} });
  const mends = Object.values(of.reviewer).map(({ mend }) => mend);
  for (const name of ["ANTHROPIC_API_KEY", "LIBRARY_MCP_URL"])
    expect(mends).toContainEqual(expect.stringContaining(`${name} is in .env, which nothing loads`));
});

test("the example is ready with a key and its server, and no tool is called", async () => {
  const server = await mcpServer({ search: {}, fetch_document: {} }, { token: TOKEN });
  const env = { ANTHROPIC_API_KEY: KEY, LIBRARY_MCP_URL: server.url, LIBRARY_MCP_TOKEN: TOKEN };
  const { ready, agents, of } = await examine(EXAMPLE, { env });
  expect([ready, server.calls]).toEqual([true, []]);
  expect(of.reviewer["mcp_tool library.search"].shown_as).toBe("mcp_library_search_8f8969a438");
  expect(statuses(of.reviewer)).toEqual({
    "model anthropic/claude-sonnet-4-6": "verified",
    "credential anthropic": "declared",
    "extension extensions/find-quote.ts": "verified",
    "tool read": "verified",
    "tool find_quote": "verified",
    "skill cite-sources": "verified",
    "mcp_server library": "verified",
    "mcp_tool library.search": "verified",
    "mcp_tool library.fetch_document": "verified",
  });
  expect(agents.map(({ role, request }) => [role, request.tools])).toEqual([
    ["root", 3],
    ["subagent", 4],
    ["subagent", 4],
  ]);
});

test("with no credential and a server that is down, it shows both, and all the rest", async () => {
  const server = await mcpServer({});
  await server.close();
  const env = { LIBRARY_MCP_URL: `${server.url}?key=${KEY}`, LIBRARY_MCP_TOKEN: TOKEN };
  const { code, stdout } = await cli(["doctor", EXAMPLE], { env });
  expect(code).toBe(1);
  expect(stdout).toMatch(/failed +credential +anthropic .*agents\/agent\.yaml\n.*\n +fix: Set ANTHROPIC_API_KEY/);
  expect(stdout).toMatch(/failed +MCP server +library .*agents\/researcher\.yaml\n.*\n +fix: Start the server/);
  expect(stdout).toMatch(/unknown +MCP tool +library\.search +as mcp_library_search_8f8969a438/);
  expect(stdout).toMatch(/verified +tool +find_quote/);
  expect(stdout.match(/Each request starts with about [\d,]+ tokens/g)).toHaveLength(3);
  expect(stdout).toContain("Not ready: 2 required capabilities failed.");
  expect(stdout).not.toMatch(/made-up-/);
});

test("a server that lacks a selected tool fails, for the agent that is named", async () => {
  const { url } = await mcpServer({ search: {} });
  const { ready, of } = await examine(EXAMPLE, {
    agentName: "researcher",
    env: { ...withKey.env, LIBRARY_MCP_URL: url },
  });
  expect([ready, Object.keys(of)]).toEqual([false, ["researcher"]]);
  expect(of.researcher["mcp_tool library.search"].status).toBe("verified");
  expect(of.researcher["mcp_tool library.fetch_document"]).toMatchObject({ status: "failed", required: true });
});

test("an optional server that is not bound fails without failing the host", async () => {
  const mcp = { mode: "tools", servers: { notes: { include: ["find"] } } };
  const pi = { mcp: { servers: [{ id: "notes", required: false, tools: { include: ["find"] } }] } };
  const { ready, of } = await examine(recipeWith({ agent: { tools: [], mcp } }, {}, pi));
  expect([ready, of.agent["mcp_server notes"]]).toMatchObject([true, { status: "failed", required: false }]);
});

test("it names each extension that fails, however it fails, and hides the key that they quote", async () => {
  const recipe = recipeWith(
    { agent: { tools: ["probe", "lost"], ai: { model: "anthropic/claude-sonnet-4-6", fallbacks: ["openai/gpt-0"] } } },
    {
      "extensions/a.ts": "export default () => { throw new Error('bad ' + process.env.ANTHROPIC_API_KEY); }",
      "extensions/b.ts": "export default (pi) => pi.on('session_start', () => { throw new Error('at start'); });",
      "extensions/c.ts": "export default () => { Promise.reject(new Error('astray')); }",
      "extensions/d.ts": toolExtension(
        "probe",
        "1",
        "console.log(process.env.ANTHROPIC_API_KEY); setInterval(() => {}, 1e6);",
      ),
    },
  );
  const { code, of, stderr } = await doctor([recipe]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("[redacted]")]);
  expect(of.agent).toMatchObject({
    "extension extensions/a.ts": { status: "failed", cause: expect.stringContaining("bad [redacted]") },
    "extension extensions/b.ts": { status: "failed", cause: expect.stringContaining("at start") },
    "extension extensions/c.ts": { status: "failed", cause: expect.stringContaining("astray") },
    "extension extensions/d.ts": { status: "verified" },
    "tool probe": { status: "verified" },
    "tool lost": { status: "unknown" },
    "credential openai": { status: "failed" },
  });
});

test("a child is built as a child, and faults of models, tools and the machine are found together", async () => {
  const forChild = `import { forRecipeSession } from "@introspection-ai/recipes/extensions";
${toolExtension("probe", "1").replace("export default function", "function setup")}
export default (pi) => forRecipeSession(pi, ({ session }) => session.role === "subagent", () => setup(pi));`;
  const python = { project: "py", lockfile: "py/uv.lock", imports: ["json", "not_a_module"] };
  const recipe = recipeWith(
    {
      agent: { tools: ["probe"], subagents: ["child"], ai: { model: "anthropic/claude-0" } },
      child: { tools: ["probe"] },
    },
    { "extensions/child.ts": forChild, "py/uv.lock": "", "py/pyproject.toml": "" },
    { runtime: { python } },
  );
  const { ready, of } = await examine(recipe);
  expect([ready, of.child["tool probe"].status]).toEqual([false, "verified"]);
  expect(statuses(of.agent)).toMatchObject({
    "model anthropic/claude-0": "failed",
    "tool probe": "failed",
    "runtime python import json": "verified",
    "runtime python import not_a_module": "failed",
  });
});

test("a model that fails is laid on the file that names it", async () => {
  const files = { "agents/other.yaml": "name: other\nfrom: agent\n" };
  const { of } = await examine(recipeWith({ agent: { ai: { model: "anthropic/claude-0" } } }, files));
  expect(of.other["model anthropic/claude-0"]).toMatchObject({ status: "failed", path: "agents/agent.yaml" });
});

test("a tool with no execute loads, as it does in Pi", async () => {
  const bare = `export default (pi) => pi.registerTool({ name: "bare", description: "A.", parameters: { type: "object" } });`;
  const { ready, of } = await examine(recipeWith({ agent: { tools: ["bare"] } }, { "extensions/a.ts": bare }));
  expect([ready, of.agent["tool bare"].status]).toEqual([true, "verified"]);
});

test("no model is called, even if an extension starts a turn", async () => {
  const model = await modelServer("openai", () => ({ text: "Paid." }));
  const eager = `export default (pi) => pi.on("session_start", async () => {
    pi.sendUserMessage("Go.");
    await new Promise((done) => setTimeout(done, 500));
  });`;
  const recipe = recipeWith({ agent: { tools: [] } }, { "extensions/eager.ts": eager });
  const { of } = await examine(recipe, { baseUrl: model.baseUrl, model: "tiny" });
  expect([of.agent["extension extensions/eager.ts"].status, model.requests]).toEqual(["verified", []]);
});

test.each([
  ["/v1", "tiny", "declared", /lists it/],
  ["/v1", "tyni", "failed", /Name one of tiny, big/],
  ["", "tiny", "failed", /lists no model.*most end in \/v1/],
])("a local server at %j is asked whether it has the model %s", async (path, model, status, says) => {
  const server = await serve(({ url }, response) =>
    url === "/v1/models" ? response.end('{"data": [{"id": "tiny"}, {"id": "big"}]}') : response.writeHead(404).end(),
  );
  const { of, ready } = await examine(recipeWith({ agent: {} }), {
    baseUrl: server.url + path,
    model,
    env: { LOCAL_API_KEY: "none" },
  });
  expect(ready).toBe(status !== "failed");
  const found = of.agent[`model local/${model}`];
  expect([found.status, `${found.cause} ${found.mend}`]).toEqual([status, expect.stringMatching(says)]);
});

test("an agent's file chooses that agent, and a typo in --model is not laid on it", async () => {
  const file = join(recipeWith({ agent: {}, writer: { tools: ["read"] } }), "agents/writer.yaml");
  const { code, stdout } = await cli(["doctor", file, "--model", "anthropic/claude-0"], withKey);
  expect([code, stdout.match(/^Agent .*/gm)]).toEqual([1, ["Agent writer"]]);
  expect(stdout).toMatch(/failed +model +anthropic\/claude-0 +from the command line\n/);
});

test("an agent's file chooses that agent for run too", async () => {
  const file = join(recipeWith({ agent: {}, writer: { tools: ["read"] } }), "agents/writer.yaml");
  const model = await modelServer("openai", ({ tools }) => ({ text: tools.join() }));
  expect((await cli(["run", file, "-p", "Go.", "--base-url", model.baseUrl, "--model", "tiny"])).stdout).toBe("read\n");
});

const doing = (code) =>
  recipeWith({ agent: { tools: [] } }, { "extensions/x.ts": `export default async () => { ${code}; }` });

test("an extension that never ends is no pass", async () => {
  const { ready, of } = await examine(doing("await new Promise(() => {})"), { timeoutMs: 100 });
  expect([ready, of.agent["extension extensions/x.ts"].cause]).toEqual([false, "The session was not built in 0.1 s."]);
});

test("an extension that ends the process is no pass", async () => {
  const { code, stdout, stderr } = await cli(["doctor", doing("process.exit(0)")], withKey);
  expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(/ended the process/)]);
});

test("an invalid recipe gets its Report, and none of it runs", async () => {
  const recipe = recipeWith({ agent: { tools: 1 } }, { "extensions/x.ts": "export default () => console.log('ran');" });
  const { code, ready, agents, report, stderr } = await doctor([recipe]);
  expect([code, ready, agents, report.diagnostics[0].path, stderr]).toEqual([1, false, [], "agents/agent.yaml", ""]);
});

test("a saved report is verified only if the host was ready and no file has changed", async () => {
  const recipe = recipeWith({ agent: { tools: ["read"] } });
  const record = join(folderWith(), "doctor.json");
  const verify = async () => (await cli(["verify", record])).stdout;
  await doctor([recipe, "--save-report", record], {});
  expect(await verify()).toMatch(/^Not verified: .*host not ready/);
  await doctor([recipe, "--save-report", record]);
  expect(await verify()).toMatch(/^Verified: .*host ready/);
  appendFileSync(join(recipe, "SYSTEM.md"), "More.");
  expect(await verify()).toMatch(/^changed .*SYSTEM\.md\nNot verified/);
});

test("what only another host refuses runs here, and fails by --deny-warnings", async () => {
  const extension = 'import { Type } from "@earendil-works/pi-ai"; Type.Object({}); export default () => {};';
  const recipe = recipeWith({ agent: { tools: [] } }, { "extensions/x.ts": extension });
  const { code, ready, report } = await doctor([recipe, "--deny-warnings"]);
  expect([code, ready, report.diagnostics[0].path]).toEqual([1, true, "extensions/x.ts"]);
});

test("a tool recipe is declared, and its line counts in the size of a request", async () => {
  const skill =
    "---\nname: recipe/sum\ndescription: Adds.\nrecipe: {language: bash, tested_with: [bash 5]}\n---\n```bash\nexpr 1 + 1\n```\n";
  const both = { agent: { tools: ["read"], skills: ["recipe/sum"] }, bare: { tools: ["read"], skills: [] } };
  const recipe = recipeWith(both, { "skills/sum/SKILL.md": skill }, { skills: ["skills/*/SKILL.md"] });
  const { ready, of, agents } = await examine(recipe);
  const [listing, bare] = agents.map(({ request }) => request.system_prompt_characters);
  expect([ready, of.agent["skill recipe/sum"].status]).toEqual([true, "declared"]);
  expect(listing - bare).toBeGreaterThan(100);
});

test("a credential that is written in the recipe is not shown", async () => {
  const token = `sk-ant-api03-${"Zq8x3Lm9Tb2Vw7Kd4Hs6Np1R".repeat(4)}`;
  const extension = `const key = "${token}";\nexport default () => { throw new Error("refused " + key); };`;
  const { code, stdout } = await cli(
    ["doctor", recipeWith({ agent: { tools: [] } }, { "extensions/x.ts": extension })],
    withKey,
  );
  expect([code, stdout]).toEqual([1, expect.stringMatching(/credential_literal.*\n.*extensions\/x\.ts/)]);
  expect(stdout).not.toContain("Zq8x3Lm9");
});

const NOTES = { mcp: { servers: [{ id: "notes", required: true, tools: { include: ["find"] } }] } };

test.each([
  [[], "failed"],
  [["bash"], "verified"],
])("with the tools %j, an MCP tool in the mode cli is %s", async (tools, status) => {
  const { url } = await mcpServer({ find: {} });
  const recipe = recipeWith(
    { agent: { tools, mcp: { mode: "cli", servers: { notes: { include: ["find"] } } } } },
    {},
    NOTES,
  );
  const { ready, of } = await examine(recipe, { env: { ...withKey.env, NOTES_MCP_URL: url } });
  expect([ready, of.agent["mcp_tool notes.find"].status]).toEqual([status === "verified", status]);
});

test.each([
  [["read"], "", "verified"],
  [["write"], "", "failed"],
  [["read"], "disable-model-invocation: true\n", "declared"],
])("with the tools %j, a skill with %j is %s", async (tools, setting, status) => {
  const files = { "skills/cite/SKILL.md": `---\nname: cite\ndescription: Cites.\n${setting}---\nCite.\n` };
  const { of } = await examine(
    recipeWith({ agent: { tools, skills: ["cite"] } }, files, { skills: ["skills/*/SKILL.md"] }),
  );
  expect(of.agent["skill cite"].status).toBe(status);
});

test("grep and find are verified only where their programs are", async () => {
  const PATH = folderWith({ fdfind: "#!/bin/sh\n" });
  chmodSync(join(PATH, "fdfind"), 0o755);
  const { ready, of } = await examine(recipeWith({ agent: { tools: ["grep", "find"] } }), {
    env: { ...withKey.env, PATH },
  });
  expect([ready, of.agent["tool find"].status]).toEqual([false, "verified"]);
  expect(of.agent["tool grep"]).toMatchObject({ status: "failed", mend: expect.stringContaining("ripgrep") });
});

test("each judge's model and credential are looked up", async () => {
  const judge = (name, model, fallbacks) => [
    `judges/${name}.yaml`,
    JSON.stringify({ name, instructions: "Judge.", ai: { model, fallbacks } }),
  ];
  const judges = [
    judge("sound", "anthropic/claude-sonnet-4-6"),
    judge("typo", "anthropic/claude-0"),
    judge("keyless", "openai/gpt-4o"),
    judge("falling", "anthropic/claude-sonnet-4-6", ["openai/gpt-4o"]),
  ];
  const { of } = await examine(recipeWith({ agent: {} }, Object.fromEntries(judges)));
  expect(of.agent).toMatchObject({
    "judge sound (anthropic/claude-sonnet-4-6)": { status: "declared" },
    "judge typo (anthropic/claude-0)": { status: "failed", path: "judges/typo.yaml", mend: "Name another model." },
    "judge falling (anthropic/claude-sonnet-4-6)": { status: "failed", mend: "Set OPENAI_API_KEY." },
    "judge keyless (openai/gpt-4o)": { status: "failed", mend: "Set OPENAI_API_KEY." },
  });
});

test("a model that the command line names is the judges' too, as it is in an eval", async () => {
  const judge = JSON.stringify({ name: "tone", instructions: "Judge.", ai: { model: "openai/gpt-4o" } });
  const recipe = recipeWith({ agent: {} }, { "judges/tone.yaml": judge });
  const named = await examine(recipe, { model: "anthropic/claude-haiku-4-5" });
  expect(named.of.agent["judge tone (anthropic/claude-haiku-4-5)"].status).toBe("declared");
  const typo = await examine(recipe, { model: "anthropic/claude-0" });
  expect(typo.of.agent["judge tone (anthropic/claude-0)"]).toMatchObject({ status: "failed", path: undefined });
  const { baseUrl } = await modelServer("openai", () => ({ text: "Unused." }));
  const served = await examine(recipe, { baseUrl, model: "tiny", env: { LOCAL_API_KEY: "none" } });
  expect(served.of.agent["judge tone (local/tiny)"].status).toBe("declared");
});

test("doctor and inspect name the same variables for a server", async () => {
  const example = { servers: [{ id: "notes", url: `\${NOTES_HOST}`, headers: { key: `\${NOTES_KEY}` } }] };
  const agent = { tools: ["bash"], mcp: { servers: { notes: { include: ["find"] } } } };
  const recipe = recipeWith({ agent }, { ".pi/mcp.local.example.json": JSON.stringify(example) }, NOTES);
  const named = (text) => [...new Set(text.match(/\bNOTES_\w+/g))].sort();
  const { mend } = (await examine(recipe)).of.agent["mcp_server notes"];
  expect(named(mend)).toEqual(["NOTES_HOST", "NOTES_KEY", "NOTES_MCP_TOKEN", "NOTES_MCP_URL"]);
  expect(named((await cli(["inspect", recipe])).stdout)).toEqual(named(mend));
});

test("doctor and inspect name the variables that extension code reads", async () => {
  const files = {
    "extensions/a.ts": `import "../lib/b.ts";
      // process.env.IN_COMMENT
      const { TEAM, REGION: region = "eu", ...rest } = process.env;
      process.env.WRITTEN = "process.env.IN_TEXT";
      export default () => [\`\${process.env.SLACK_URL}\`, process.env.PI_RECIPE_DIR, process.env[region]];`,
    "lib/b.ts": 'export const key = process.env["CRM_KEY"] ?? process.env?.TEAM;',
  };
  const recipe = recipeWith({ agent: {} }, files);
  expect(inspectRecipe(recipe).extension_env).toEqual({
    "extensions/a.ts": ["REGION", "SLACK_URL", "TEAM"],
    "lib/b.ts": ["CRM_KEY", "TEAM"],
  });
  const { ready, of } = await examine(recipe, { env: { ...withKey.env, TEAM: "a" } });
  expect([ready, of.agent["variable TEAM"].status]).toEqual([true, "declared"]);
  expect(of.agent["variable CRM_KEY"]).toMatchObject({ status: "unknown", path: "lib/b.ts" });
});

test("resolve shows the name under which the model sees an MCP tool", async () => {
  const { stdout } = await cli(["resolve", EXAMPLE, "--agent", "researcher"]);
  expect(stdout).toMatch(/search is shown as +mcp_library_search_8f8969a438/);
});
