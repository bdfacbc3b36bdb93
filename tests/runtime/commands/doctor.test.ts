import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, recipeWith, toolExtension } from "../support.js";
import { serve } from "../wires/support/loopback.js";
import { mcpServer } from "../wires/support/mcp-server.js";
import { modelServer } from "../wires/support/model-server.js";
import { cli, EXAMPLE, KEY } from "./support.js";

const TOKEN = "made-up-token-9876543210";
const withKey = { env: { ANTHROPIC_API_KEY: KEY } };

async function doctor(args: string[], options = withKey as object) {
  const { code, stdout, stderr } = await cli(["doctor", ...args, "--json"], options);
  expect(stdout + stderr).not.toMatch(/made-up-/);
  const result = JSON.parse(stdout);
  const rows = result.agents.map(({ name, capabilities }) => [
    name,
    Object.fromEntries(capabilities.map((each) => [`${each.kind} ${each.name}`, each])),
  ]);
  return { code, stderr, ...result, of: Object.fromEntries(rows) };
}

const statuses = (capabilities) =>
  Object.fromEntries(Object.entries(capabilities).map(([name, { status }]) => [name, status]));

test("the example is ready with a key and its server, and no tool is called", async () => {
  const server = await mcpServer({ search: {}, fetch_document: {} }, { token: TOKEN });
  const env = { ANTHROPIC_API_KEY: KEY, LIBRARY_MCP_URL: server.url, LIBRARY_MCP_TOKEN: TOKEN };
  const { code, ready, agents, of } = await doctor([EXAMPLE], { env });
  expect([code, ready, server.calls]).toEqual([0, true, []]);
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
  expect(stdout).toMatch(/failed +credential +anthropic .*agents\/agent\.yaml\n.*\n +mend: Set ANTHROPIC_API_KEY/);
  expect(stdout).toMatch(/failed +MCP server +library .*agents\/researcher\.yaml\n.*\n +mend: Start the server/);
  expect(stdout).toMatch(/unknown +MCP tool +library\.search/);
  expect(stdout).toMatch(/verified +tool +find_quote/);
  expect(stdout.match(/Each request starts with about [\d,]+ tokens/g)).toHaveLength(3);
  expect(stdout).toContain("Not ready: 2 required capabilities failed.");
  expect(stdout).not.toMatch(/made-up-/);
});

test("a server that lacks a selected tool fails, for the agent that is named", async () => {
  const { url } = await mcpServer({ search: {} });
  const { code, of } = await doctor([EXAMPLE, "--agent", "researcher"], {
    env: { ...withKey.env, LIBRARY_MCP_URL: url },
  });
  expect([code, Object.keys(of)]).toEqual([1, ["researcher"]]);
  expect(of.researcher["mcp_tool library.search"].status).toBe("verified");
  expect(of.researcher["mcp_tool library.fetch_document"]).toMatchObject({ status: "failed", required: true });
});

test("an optional server that is not bound fails without failing the host", async () => {
  const mcp = { mode: "tools", servers: { notes: { include: ["find"] } } };
  const pi = { mcp: { servers: [{ id: "notes", required: false, tools: { include: ["find"] } }] } };
  const { code, of } = await doctor([recipeWith({ agent: { tools: [], mcp } }, {}, pi)]);
  expect([code, of.agent["mcp_server notes"]]).toMatchObject([0, { status: "failed", required: false }]);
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
  const { code, of } = await doctor([recipe]);
  expect([code, of.child["tool probe"].status]).toEqual([1, "verified"]);
  expect(statuses(of.agent)).toMatchObject({
    "model anthropic/claude-0": "failed",
    "tool probe": "failed",
    "runtime python import json": "verified",
    "runtime python import not_a_module": "failed",
  });
});

test("a model that fails is laid on the file that names it", async () => {
  const files = { "agents/other.yaml": "name: other\nfrom: agent\n" };
  const { of } = await doctor([recipeWith({ agent: { ai: { model: "anthropic/claude-0" } } }, files)]);
  expect(of.other["model anthropic/claude-0"]).toMatchObject({ status: "failed", path: "agents/agent.yaml" });
});

test("a tool with no execute loads, as it does in Pi", async () => {
  const bare = `export default (pi) => pi.registerTool({ name: "bare", description: "A.", parameters: { type: "object" } });`;
  const { code, of } = await doctor([recipeWith({ agent: { tools: ["bare"] } }, { "extensions/a.ts": bare })]);
  expect([code, of.agent["tool bare"].status]).toEqual([0, "verified"]);
});

test("no model is called, even if an extension starts a turn", async () => {
  const model = await modelServer("openai", () => ({ text: "Paid." }));
  const eager = `export default (pi) => pi.on("session_start", async () => {
    pi.sendUserMessage("Go.");
    await new Promise((done) => setTimeout(done, 500));
  });`;
  const recipe = recipeWith({ agent: { tools: [] } }, { "extensions/eager.ts": eager });
  const { code, of } = await doctor([recipe, "--base-url", model.baseUrl, "--model", "tiny"], {});
  expect([code, of.agent["model local/tiny"].status, model.requests]).toEqual([0, "unknown", []]);
});

test.each([
  ["/v1", "tiny", "declared", /lists it/],
  ["/v1", "tyni", "unknown", /name one of tiny, big/],
  ["", "tiny", "unknown", /lists no model.*most end in \/v1/],
])("a local server at %j is asked whether it has the model %s", async (path, model, status, says) => {
  const server = await serve(({ url }, response) =>
    url === "/v1/models" ? response.end('{"data": [{"id": "tiny"}, {"id": "big"}]}') : response.writeHead(404).end(),
  );
  const { of } = await doctor([recipeWith({ agent: {} }), "--base-url", server.url + path, "--model", model], {});
  const found = of.agent[`model local/${model}`];
  expect([found.status, `${found.cause} ${found.mend}`]).toEqual([status, expect.stringMatching(says)]);
});

test("an agent's file chooses that agent, for doctor and for run", async () => {
  const file = join(recipeWith({ agent: {}, writer: { tools: ["read"] } }), "agents/writer.yaml");
  expect(Object.keys((await doctor([file])).of)).toEqual(["writer"]);
  const model = await modelServer("openai", ({ tools }) => ({ text: tools.join() }));
  expect((await cli(["run", file, "-p", "Go.", "--base-url", model.baseUrl, "--model", "tiny"])).stdout).toBe("read\n");
});

test.each([
  ["never ends", "await new Promise(() => {})", /failed +extension +extensions\/x\.ts.*\n.*not built in 1 s/],
  ["ends the process", "process.exit(0)", /ended the process/],
])("an extension that %s is no pass", async (_what, code, shown) => {
  const recipe = recipeWith({ agent: { tools: [] } }, { "extensions/x.ts": `export default async () => { ${code}; }` });
  const timeout = code.includes("exit") ? "60" : "1";
  const { code: exit, stdout, stderr } = await cli(["doctor", recipe, "--timeout", timeout], withKey);
  expect([exit, stdout + stderr]).toEqual([1, expect.stringMatching(shown)]);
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
  const { code, of, agents } = await doctor([recipe]);
  const [listing, bare] = agents.map(({ request }) => request.system_prompt_characters);
  expect([code, of.agent["skill recipe/sum"].status]).toEqual([0, "declared"]);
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
