import { once } from "node:events";
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { mcpToolName } from "../../runtime/mcp/names.js";
import { IS_FULL } from "../../scripts/setup/sample.js";
import { converse, pi, serving, start, stepsOf } from "./pi-support.js";
import { folderWith, MODEL, recipeWith, toolExtension } from "./support.js";
import { eventually } from "./wires/support/loopback.js";
import { mcpServer, text } from "./wires/support/mcp-server.js";
import { modelServer } from "./wires/support/model-server.js";

const EXAMPLE = resolve("examples/research-brief");
const NET = { mcp: { servers: [{ id: "net", required: true, tools: { include: ["ping"] } }] } };

test("runs the example: its prompt template, a child with MCP tools, and the wait for that child", async () => {
  const library = await mcpServer({ search: { run: () => text("Bees dance.") }, fetch_document: {}, erase: {} });
  const researcher = stepsOf({ tool: mcpToolName("library", "search"), args: {} });
  const hasAnswered = Promise.withResolvers<void>();
  const model = await modelServer("anthropic", async (request) => {
    if (request.system.includes("Search the library.")) return hasAnswered.promise.then(() => researcher(request));
    const { results, body } = request;
    if (results.length === 0) return { tool: "agent", args: { name: "researcher", prompt: "Why?" } };
    if (results.length === 2) return { text: "The brief is written." };
    if (JSON.stringify(body.messages).includes("Bees dance."))
      return { tool: "write", args: { path: "brief.md", content: "Bees dance." } };
    setTimeout(hasAnswered.resolve, 200);
    return { text: "Waiting." };
  });
  const { cwd, ...ended } = await pi(["--recipe", EXAMPLE, "/brief Why do bees dance?"], {
    model,
    env: { LIBRARY_MCP_URL: library.url },
    home: { ".pi/agent/skills/ambient/SKILL.md": "---\nname: ambient\ndescription: AMBIENT\n---\n" },
    workspace: { "AGENTS.md": "AMBIENT" },
  });
  expect(ended).toEqual({ status: 0, stdout: "The brief is written.\n", stderr: "" });
  expect(readFileSync(join(cwd, "brief.md"), "utf8")).toBe("Bees dance.");
  const [first] = model.requests;
  expect(first.tools.sort()).toEqual(["agent", "read", "write"]);
  expect(first.body.model).toBe("claude-sonnet-4-6");
  expect(first.system).toMatch(/Split the question.*cite-sources.*<cwd>/s);
  expect(first.system).not.toContain("AMBIENT");
  expect(JSON.stringify(first.body.messages)).toMatch(/^(?!.*\/brief).*Why do bees dance/);
  expect(new Set(model.requests.map(({ key }) => key))).toEqual(new Set(["from-models-json"]));
  expect([library.calls.length, library.sessions.size]).toEqual([1, 0]);
});

test("--agent runs the example's reviewer from an install that has no Pi beside it", async () => {
  const installed = join(folderWith({ "node_modules/.keep": "" }), "node_modules/recipe-check");
  for (const path of ["package.json", "dist"]) cpSync(path, join(installed, path), { recursive: true });
  for (const name of Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies))
    symlinkSync(resolve("node_modules", name), join(dirname(installed), name));
  const library = await mcpServer({ search: {}, fetch_document: {} });
  const search = mcpToolName("library", "search");
  const model = await serving({ tool: search, args: {} });
  const env = { LIBRARY_MCP_URL: library.url };
  const ended = await pi(["--recipe", EXAMPLE, "--agent", "reviewer", "Go."], { model, env, extension: installed });
  expect(ended).toMatchObject({ status: 0, stdout: "{}\n", stderr: "" });
  expect(model.requests[0].tools).toEqual(["read", "find_quote", search, mcpToolName("library", "fetch_document")]);
});

test("recipe-check/pi-extension serves in an extension of the user's, and the variables stand for the flags", async () => {
  const extension = join(folderWith({ "node_modules/.keep": "" }), "own.ts");
  symlinkSync(resolve("."), join(dirname(extension), "node_modules/recipe-check"));
  writeFileSync(extension, 'export { default } from "recipe-check/pi-extension";');
  const PI_RECIPE_DIR = recipeWith({ agent: {}, other: { system_instructions: { content: "The other one." } } });
  const model = await serving();
  const ended = await pi(["Go."], { model, extension, env: { PI_RECIPE_DIR, PI_AGENT_NAME: "other" } });
  expect(ended).toMatchObject({ status: 0, stderr: "" });
  expect(model.requests[0].system).toContain("The other one.");
});

test("changes nothing without a recipe", async () => {
  const model = await serving();
  expect(await pi(["--model", MODEL, "Go."], { model })).toMatchObject({ status: 0, stdout: "Done.\n", stderr: "" });
  expect(model.requests[0].tools).toContain("bash");
});

test("a recipe's extension gets its flag and its start, and no tool is offered that the agent does not list", async () => {
  const probe = toolExtension("probe", "seen", "let seen;").replace(
    "pi.registerTool",
    `pi.registerFlag("mood", { type: "string" });
     pi.on("session_start", () => { seen = [pi.getFlag("mood"), process.env.PI_AGENT_NAME]; });
     pi.registerTool`,
  );
  const recipe = recipeWith({ agent: { tools: ["probe"] } }, { "extensions/probe.js": probe });
  const model = await serving({ tool: "bash", args: { command: "echo ran" } }, { tool: "probe", args: {} });
  const home = { ".pi/agent/extensions/ambient.js": toolExtension("ambient", "1") };
  const ended = await pi(["--recipe", recipe, "--mood", "calm", "Go."], { model, home });
  expect(ended).toMatchObject({ status: 0, stdout: '["calm","agent"]\n', stderr: "" });
  expect(model.requests.map(({ tools }) => tools)).toEqual([["probe"], ["probe"], ["probe"]]);
  expect(model.requests[1].results[0]).toMatch(/bash not found/);
});

test("bash has the mcp command and the recipe's variables", async () => {
  const server = await mcpServer({ ping: { run: () => text("pong") } });
  const mcp = { mode: "cli", servers: { net: { include: ["ping"] } } };
  const recipe = recipeWith({ agent: { tools: ["bash"], mcp } }, {}, NET);
  const model = await serving({ tool: "bash", args: { command: "mcp call net.ping; echo $PI_RECIPE_DIR" } });
  const { stdout } = await pi(["--recipe", recipe, "Go."], { model, env: { NET_MCP_URL: server.url } });
  expect(stdout.trim()).toBe(`pong\n${recipe}`);
});

test("an MCP server is reached with the login that Pi keeps", async () => {
  const { url } = await mcpServer({ ping: { run: () => text("pong") } }, { token: "from-the-login" });
  const recipe = recipeWith({ agent: { mcp: { mode: "tools", servers: { net: { include: ["ping"] } } } } }, {}, NET);
  const login = { serverUrl: url, tokens: { access_token: "from-the-login", token_type: "Bearer" } };
  const { stdout } = await pi(["--recipe", recipe, "Go."], {
    model: await serving({ tool: mcpToolName("net", "ping"), args: {} }),
    home: { ".pi/agent/mcp-auth.json": JSON.stringify({ [`mcp__net|${url}`]: login }) },
    workspace: { "bindings.json": JSON.stringify({ servers: [{ id: "net", url, auth: "oauth" }] }) },
    env: { PI_RECIPES_MCP_LOCAL_CONFIG: "bindings.json" },
  });
  expect(stdout.trim()).toBe("pong");
});

test("each agent has its own options and fallbacks", async () => {
  const ai = {
    model: MODEL,
    thinking_level: "off",
    options: { max_tokens: 111 },
    fallbacks: ["anthropic/claude-haiku-4-5"],
  };
  const recipe = recipeWith({
    agent: { ai, subagents: ["child"] },
    child: { ai: { model: MODEL, thinking_level: "off", options: { max_tokens: 222 } } },
  });
  const root = stepsOf({ tool: "agent", args: { name: "child", prompt: "Go.", wait: true } });
  const model = await modelServer("anthropic", (request) => {
    if (request.tools.length === 0) return { text: "From the child." };
    return request.body.model.includes("haiku") ? root(request) : { status: 400 };
  });
  const { stdout, stderr } = await pi(["--recipe", recipe, "Go."], { model });
  expect(stdout).toContain("From the child.");
  expect(stderr).toContain("so anthropic/claude-haiku-4-5 is asked");
  expect(model.requests.map(({ body }) => `${body.model.split("-")[1]} ${body.max_tokens}`)).toEqual([
    "sonnet 111",
    "haiku 111",
    "sonnet 222",
    "sonnet 111",
    "haiku 111",
  ]);
});

test("--model replaces the model of every agent with one of models.json", async () => {
  const root = stepsOf({ tool: "agent", args: { name: "child", prompt: "Go.", wait: true } });
  const local = await modelServer("openai", (request) =>
    request.tools.length > 0 ? root(request) : { text: "Local." },
  );
  const providers = { local: { baseUrl: local.baseUrl, api: local.api, apiKey: "none", models: [{ id: "small" }] } };
  const home = { ".pi/agent/models.json": JSON.stringify({ providers }) };
  const recipe = recipeWith({ agent: { subagents: ["child"] }, child: {} });
  const ended = await pi(["--recipe", recipe, "--model", "local/small", "Go."], { home });
  expect(ended).toMatchObject({ status: 0, stdout: expect.stringContaining("Local."), stderr: "" });
  expect(local.requests.map(({ body }) => body.model)).toEqual(["small", "small", "small"]);
});

const withCode = (code) => recipeWith({ agent: {} }, { "extensions/bad.js": `export default (pi) => { ${code} };` });

// One fails while Pi loads its extensions, and one when the session starts.
test.each([
  ["has no such agent", () => [EXAMPLE, "--agent", "reviewr"], /did you mean "reviewer"/],
  ["lacks a child's binding", () => [EXAMPLE], /LIBRARY_MCP_URL/],
])("sends nothing, says why once and exits 1 if the recipe %s", async (_, args, reason) => {
  const model = await serving();
  const { status, stdout, stderr } = await pi(["--recipe", ...args(), "Go."], { model });
  expect(stderr).toMatch(reason);
  expect([status, stdout, stderr.match(/cannot start/g)?.length, model.requests]).toEqual([1, "", 1, []]);
});

test("a faulty recipe is reported even where Pi has no model at all", async () => {
  const { status, stderr } = await pi(["--recipe", resolve("examples/broken"), "Go."]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("agents/agent.yaml")]);
});

test("with a user, each failure is shown and nothing is sent, and /recipe reload takes up each edit", async () => {
  const recipe = join(folderWith(), "recipe");
  const become = (other) => {
    rmSync(recipe, { recursive: true, force: true });
    cpSync(other, recipe, { recursive: true });
  };
  const edit = (ai) => become(recipeWith({ agent: { tools: ["ls"], ai } }));
  const model = await serving();
  const send = converse(recipe, model);
  expect(await send("Go.")).toMatch(/--recipe must name the folder.*\/recipe reload/s);
  for (const [faulty, reason] of [
    [resolve("examples/broken"), /error agents\/agent\.yaml:\d+: .*\[agent\./],
    [withCode('throw new Error("no\\x1b[2J")'), /bad\.js failed: no\\u\{1b\}/],
    [withCode('pi.on("session_start", () => { throw 7; })'), /bad\.js failed: in session_start: 7/],
    [recipeWith({ agent: { ai: { model: "keyless/small" } } }), /no credential for "keyless"/],
    [
      recipeWith({ agent: { session: { retry: { enabled: false } } } }),
      /put \{"retry":\{"enabled":false\}\} in Pi's settings/,
    ],
  ]) {
    become(faulty);
    await send("/recipe reload");
    expect(await send("Go.")).toMatch(reason);
  }
  expect(model.requests).toEqual([]);
  for (const options of [{ temperature: 0.25 }, { max_tokens: 99 }]) {
    edit({ model: MODEL, thinking_level: "off", options });
    await send("/recipe reload");
    await send("Go.", "agent_settled");
  }
  expect(await send("/recipe")).toContain(`Agent: agent\nModel: ${MODEL}\nTools: ls`);
  expect(model.requests.map(({ body }) => body.temperature)).toEqual([0.25, undefined]);
});

test("a result wakes the idle agent, also in a new session, where bash still has the variables", async () => {
  const recipe = recipeWith({ agent: { tools: ["bash"], subagents: ["child"] }, child: {} });
  const isIdle = Promise.withResolvers<void>();
  const root = stepsOf(
    { tool: "bash", args: { command: "echo is $PI_AGENT_NAME" } },
    { tool: "agent", args: { name: "child", prompt: "Go." } },
  );
  const model = await modelServer("anthropic", (request) =>
    request.tools.length > 0 ? root(request) : isIdle.promise.then(() => ({ text: "Late." })),
  );
  const send = converse(recipe, model);
  await send({ type: "new_session" });
  await send("Go.", "agent_settled");
  isIdle.resolve();
  await eventually(() =>
    expect(JSON.stringify(model.requests.at(-1).body)).toMatch(/is agent.*agent_run_completions.*Late\./),
  );
});

test("a signal ends print mode while it waits for a child", async () => {
  const root = stepsOf({ tool: "agent", args: { name: "child", prompt: "Go." } });
  const model = await modelServer("anthropic", (request) =>
    request.tools.length > 0 ? root(request) : { hang: true },
  );
  const { child } = start(["--recipe", recipeWith({ agent: { subagents: ["child"] }, child: {} }), "-p", "Go."], {
    model,
  });
  child.stdin.end();
  await eventually(() => expect([model.requests.length, model.open.size]).toEqual([3, 1]));
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([143, null]);
});

test("a deferred MCP tool is found by the recipe's search, with the package installed in Pi", async () => {
  const server = await mcpServer({ ping: { run: () => text("pong") } });
  const mcp = { mode: "tools", servers: { net: { include: ["ping"], defer: ["*"] } } };
  const recipe = recipeWith({ agent: { mcp } }, {}, NET);
  const model = await serving(
    { tool: "tool_search", args: { query: "ping" } },
    { tool: mcpToolName("net", "ping"), args: {} },
  );
  const home = { ".pi/agent/settings.json": JSON.stringify({ packages: [resolve(".")] }) };
  const ended = await pi(["--recipe", recipe, "Go."], {
    model,
    home,
    extension: null,
    env: { NET_MCP_URL: server.url },
  });
  expect(ended).toMatchObject({ status: 0, stdout: "pong\n", stderr: "" });
  expect(model.requests[0].tools).toEqual(expect.not.arrayContaining([mcpToolName("net", "ping")]));
});

test("tool recipes are listed, and Pi's flags narrow the tools and add to the prompt", async () => {
  const model = await serving();
  const flags = ["--tools", "bash,write", "--append-system-prompt", "Be brief."];
  const ended = await pi(["--recipe", resolve("examples/librarian"), ...flags, "Go."], { model });
  expect(ended).toMatchObject({ status: 0, stderr: "" });
  expect(model.requests[0].tools).toEqual(["bash"]);
  expect(model.requests[0].system).toMatch(/Be brief\..*<tool_recipes>.*recipe\/largest-files/s);
});

test("a tool of the user's that would stand in for the recipe's is named", async () => {
  const extension = join(folderWith({ "mine.js": toolExtension("agent", "1") }), "mine.js");
  const recipe = recipeWith({ agent: { subagents: ["child"] }, child: {} });
  const { status, stderr } = await pi(["-e", resolve("."), "--recipe", recipe, "Go."], {
    model: await serving(),
    extension,
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/"agent", which .*mine\.js has taken/)]);
});

test("the recipe's template, skill and command win over the user's of the same name, who keeps the others", async () => {
  const skill = (text) => `---\nname: tidy\ndescription: Tidies.\n---\n${text}\n`;
  const command = (name, text) => `pi.registerCommand("${name}", { handler: async () => console.error("${text}") });`;
  const recipe = recipeWith(
    { agent: { tools: ["read"], skills: ["tidy"] } },
    {
      "prompts/brief.md": "Recipe's brief.",
      "prompts/plan.md": "Recipe's plan.",
      "skills/tidy/SKILL.md": skill("Recipe's skill."),
      "extensions/a.js": `export default (pi) => { ${command("ship", "Recipe's command.")} };`,
    },
    { prompts: ["prompts/*.md"], skills: ["skills/*/SKILL.md"] },
  );
  const home = {
    ".pi/agent/prompts/brief.md": "User's brief.",
    ".pi/agent/prompts/own.md": "User's own.",
    ".pi/agent/skills/tidy/SKILL.md": skill("User's skill."),
    ".pi/agent/extensions/users.js": `export default (pi) => { ${command("ship", "User's.")} ${command("plan", "User's.")} };`,
  };
  const model = await serving();
  const ended = await pi(["--recipe", recipe, "/brief", "/skill:tidy", "/plan", "/ship", "/own"], { model, home });
  expect(ended).toMatchObject({ status: 0, stderr: "Recipe's command.\n" });
  expect(JSON.stringify(model.requests.at(-1).body.messages).match(/(Recipe|User)'s \w+|\/ship/g)).toEqual([
    "Recipe's brief",
    "Recipe's skill",
    "Recipe's plan",
    "User's own",
  ]);
});

test.runIf(IS_FULL)("Escape stops a child that works while the agent is idle, unless it closes a menu", async () => {
  const root = stepsOf({ tool: "agent", args: { name: "child", prompt: "Go." } });
  const model = await modelServer("anthropic", (request) =>
    request.tools.length > 0 ? root(request) : { hang: true },
  );
  const recipe = recipeWith({ agent: { subagents: ["child"] }, child: {} });
  const { child } = start(["--recipe", recipe, "Go."], { model, inTerminal: true, env: { TERM: "xterm" } });
  let screen = "";
  child.stdout.on("data", (text) => (screen += text));
  const type = (keys, expected) => {
    screen = "";
    child.stdin.write(keys);
    return eventually(() => expect(screen).toContain(expected));
  };
  await type("", "Escape stops them");
  await type("/settings\r", "Auto-compact");
  await type("\x1b", "[Extensions]");
  expect(model.open.size).toBe(1);
  child.stdin.write("\x1b");
  await eventually(() => expect([model.requests.length, model.open.size]).toEqual([3, 0]));
});

test.runIf(IS_FULL)("takes a recipe with sequential tools, and applies its instructions for a compaction", async () => {
  const session = { tool_execution: "sequential", compaction: { instructions: "Keep each order's number." } };
  const model = await modelServer("anthropic", () => ({ text: "word ".repeat(20_000) }));
  const send = converse(recipeWith({ agent: { session } }), model);
  for (const prompt of ["One.", "Two."]) await send(prompt, "agent_settled");
  await send({ type: "compact" }, "compaction_end");
  expect(JSON.stringify(model.requests.slice(2))).toContain("Keep each order's number.");
});
