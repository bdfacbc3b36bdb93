import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { examineMcp } from "../../../runtime/doctor/mcp.js";
import { McpBindingError, McpSettingError } from "../../../runtime/mcp/errors.js";
import { checkMcpBindings } from "../../../runtime/mcp/selection.js";
import { planSession } from "../../../runtime/session/plan.js";
import { connect, fixture, libraryRecipe, mcpOptions } from "./support/fixtures.js";
import { keepToLoopback, serve } from "./support/loopback.js";
import { mcpServer, takes } from "./support/mcp-server.js";

keepToLoopback();

const TOKEN = "s3cret-t0ken-of-the-library";
const bound = (url, rest = {}) => ({ servers: [{ id: "library", url, ...rest }] });
const labels = async (options) => (await connect(options)).tools.map(({ label }) => label);
const refusal = (options) => connect(options).catch((error) => error);

test("the server's two variables bind it", async () => {
  const { url } = await mcpServer({ search: {} }, { token: TOKEN });
  const options = mcpOptions(libraryRecipe(), { LIBRARY_MCP_URL: url, LIBRARY_MCP_TOKEN: `${TOKEN}\n` });
  expect(await labels(options)).toEqual(["search"]);
});

test("a binding reads variables in the three forms of other hosts", async () => {
  const { origin } = await mcpServer({ search: {} }, { token: TOKEN });
  const bindings = bound(`\${UNSET:-${origin}}/\${ROUTE}`, { headers: { Authorization: "$env:AUTH" } });
  const env = { ROUTE: "mcp", AUTH: `Bearer ${TOKEN}` };
  expect(await labels(mcpOptions(libraryRecipe(), env, { bindings }))).toEqual(["search"]);
});

test("each source of bindings wins over the next", async () => {
  const names = ["inline", "path", "variable", "recipe", "url"];
  const urls = Object.fromEntries(await Promise.all(names.map(async (n) => [n, (await mcpServer({ [n]: {} })).url])));
  const file = (name) => JSON.stringify(bound(urls[name]));
  const recipe = libraryRecipe({
    files: { ".pi/mcp.local.json": file("recipe") },
    workspaceFiles: { "path.json": file("path"), "variable.json": file("variable") },
  });
  const env = { LIBRARY_MCP_URL: urls.url, PI_RECIPES_MCP_LOCAL_CONFIG: "variable.json" };
  const bindingsPath = "path.json";
  expect(await labels(mcpOptions(recipe, env, { bindingsPath, bindings: bound(urls.inline) }))).toEqual(["inline"]);
  expect(await labels(mcpOptions(recipe, env, { bindingsPath }))).toEqual(["path"]);
  expect(await labels(mcpOptions(recipe, env))).toEqual(["variable"]);
  expect(await labels(mcpOptions(recipe, { LIBRARY_MCP_URL: urls.url }))).toEqual(["recipe"]);
});

test("the workspace's binding file is not read, and the error says how to use it", async () => {
  const server = await mcpServer({ search: {} });
  const recipe = libraryRecipe({ workspaceFiles: { ".pi/mcp.local.json": JSON.stringify(bound(server.url)) } });
  const error = await refusal(mcpOptions(recipe));
  expect(error).toBeInstanceOf(McpBindingError);
  expect(error).toMatchObject({ servers: ["library"], expectedEnvVars: ["LIBRARY_MCP_URL", "LIBRARY_MCP_TOKEN"] });
  expect(error.message).toContain("is read only if mcpBindingsPath names it");
});

test.each([
  ["a byte-order mark and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["an id in another spelling", (text) => text.replace("library", " Library!")],
])("a binding file may have %s", async (_name, vary) => {
  const recipe = libraryRecipe();
  const { url } = await mcpServer({ search: {} });
  writeFileSync(join(recipe.cwd, "b.json"), vary(JSON.stringify(bound(url), null, "\t")));
  expect(await labels(mcpOptions(recipe, {}, { bindingsPath: "b.json" }))).toEqual(["search"]);
});

test.each([
  [`{"servers": ${TOKEN}`, "is not JSON"],
  [`["${TOKEN}"]`, 'has no list "servers"'],
  [`{"mcpServers": {"library": {"url": "${TOKEN}"}}}`, 'has "mcpServers" in place of'],
  [`{"servers": [{"id": "library", "headers": ["${TOKEN}"]}]}`, "faulty entry, servers[0]"],
  [`{"servers": [\n{"id": "${TOKEN}",}]}`, "is not JSON (line 2 column"],
  [`{"servers": [{"id": "books", "url": "${TOKEN}"}]}`, 'That binds ["books"]'],
  [`{"server": [{"id": "library", "url": "${TOKEN}"}]}`, 'has no list "servers"'],
  [undefined, "cannot be read (ENOENT)"],
])("a faulty binding file is named, and not quoted: %s", async (text, problem) => {
  const recipe = libraryRecipe({ workspaceFiles: text ? { "b.json": text } : {} });
  const error = await refusal(mcpOptions(recipe, {}, { bindingsPath: "b.json" }));
  expect(error).toBeInstanceOf(McpBindingError);
  expect(error.message).toContain(join(recipe.cwd, "b.json"));
  expect(error.message).toContain(problem);
  expect(error.message).not.toContain(TOKEN);
});

test.each([
  [() => ({ transport: "stdio" }), "transport"],
  [() => ({ command: "node" }), 'both a "url" and a "command"'],
  [() => ({ url: undefined, command: `no-such-program --key ${TOKEN}` }), '"command" in mcpBindings is not found'],
  [() => ({ url: undefined }), 'no "url"'],
  [() => ({ token: TOKEN }), 'the unknown key "token"'],
  [() => ({ note: "", heders: { key: TOKEN } }), '"heders". Did you mean "headers"?'],
  [() => ({ oauth: { callbackPort: 1, client_id: TOKEN } }), 'Did you mean "clientId"?'],
  [() => ({ url: TOKEN }), "not an http(s) URL"],
  [(url) => ({ url: url.replace("//", `//me:${TOKEN}@`) }), "a user or a password"],
  [() => ({ headers: { key: `${TOKEN}\nx` } }), "cannot be sent"],
  [() => ({ headers: { key: `\u001b[32m${TOKEN}` } }), 'the header "key"'],
  [() => ({ headers: { key: `\${UNSET}` } }), "Set UNSET."],
])("a binding that cannot be used says why (%#)", async (entry, cause) => {
  const { url } = await mcpServer({});
  const error = await refusal(mcpOptions(libraryRecipe(), {}, { bindings: bound(url, entry(url)) }));
  expect(error).toBeInstanceOf(McpBindingError);
  expect(error.message).toContain(cause);
  expect(error.message).not.toContain(TOKEN);
});

test("a binding may have other hosts' keys; the recipe's own, like the check, is faulted only for a typo", async () => {
  const { url } = await mcpServer({ search: {} });
  const bindings = bound(url, { httpFetch: "default", description: "Books.", $comment: "" });
  expect(await labels(mcpOptions(libraryRecipe(), {}, { bindings }))).toEqual(["search"]);
  const own = (rest) =>
    mcpOptions(libraryRecipe({ files: { ".pi/mcp.local.json": JSON.stringify(bound(url, rest)) } }));
  expect(await labels(own({ owner: "Ada" }))).toEqual(["search"]);
  expect((await refusal(own({ header: {} }))).message).toContain('Did you mean "headers"?');
});

test("a typo in an id does not lead to the server's variables, and another server's id does", async () => {
  const { url } = await mcpServer({ search: {} });
  const options = (...ids) =>
    mcpOptions(libraryRecipe(), { LIBRARY_MCP_URL: url }, { bindings: { servers: ids.map((id) => ({ id, url })) } });
  expect((await refusal(options("libary"))).message).toMatch(/"libary".*Did you mean "library"/);
  for (const ids of [
    ["literacy", "librarian", "library2"],
    ["libary", "library"],
  ])
    expect(await labels(options(...ids))).toEqual(["search"]);
});

test("an agent that selects no server needs no binding", async () => {
  const servers = [{ id: "library", required: true, tools: { include: ["*"] } }];
  const options = mcpOptions(fixture({ manifestPi: { mcp: { servers } } }));
  expect(checkMcpBindings(options)).toEqual([]);
  expect((await connect(options)).shellEnv(options.env)).toBe(options.env);
});

test("an optional server that is unbound or down draws a warning", async () => {
  const recipe = libraryRecipe({ declare: { required: false } });
  const { url } = await serve((_request, response) => response.writeHead(503).end());
  const [unbound, down] = [mcpOptions(recipe), mcpOptions(recipe, { LIBRARY_MCP_URL: url })];
  expect((await connect(unbound)).diagnostics).toEqual([
    { type: "warning", message: expect.stringContaining("Set LIBRARY_MCP_URL") },
  ]);
  expect((await connect(down)).diagnostics).toEqual([{ type: "warning", message: expect.stringContaining("503") }]);
});

test.each([
  ["refuses the token", (_request, response) => response.writeHead(401).end(), "refused the credential"],
  ["echoes the token", (request, response) => response.writeHead(500).end(request.headers.authorization), "[redacted]"],
  ["sends escapes", (_request, response) => response.writeHead(500).end("a\u001b[2J\r\nb"), "a [2J b"],
  ["hangs up", (_request, response) => response.destroy(), "fetch failed"],
  ["serves a page", (_request, response) => response.setHeader("content-type", "text/html").end("<p>"), "text/html"],
])("a required server that %s stops the session", async (_name, listener, cause) => {
  const { url } = await serve(listener);
  const error = await refusal(mcpOptions(libraryRecipe(), { LIBRARY_MCP_URL: url, LIBRARY_MCP_TOKEN: TOKEN }));
  expect(error).toMatchObject({ name: "McpConnectionError", server: "library" });
  expect(error.message).toContain(cause);
  expect(error.message).not.toContain(TOKEN);
});

test("a required server that never answers stops the session in time", async () => {
  const { url } = await serve(() => {});
  const env = { LIBRARY_MCP_URL: url, PI_RECIPES_MCP_CONNECT_TIMEOUT_MS: "50" };
  expect((await refusal(mcpOptions(libraryRecipe(), env))).name).toBe("McpConnectionError");
});

test("a redirect is followed within the origin, and never out of it", async () => {
  const server = await mcpServer({ search: {} });
  const recipe = libraryRecipe();
  const { url } = await serve((_request, response) => response.writeHead(307, { location: server.url }).end());
  expect((await refusal(mcpOptions(recipe, { LIBRARY_MCP_URL: url }))).message).toContain("307");
  expect(server.sessions.size).toBe(0);
  expect(await labels(mcpOptions(recipe, { LIBRARY_MCP_URL: `${server.origin}/moved` }))).toEqual(["search"]);
});

test.each([
  [{ mode: "codemode" }, "mcp.mode: codemode"],
  [{ select: { behind: ["bash"] } }, "mcp.servers.library.behind"],
])("%j is refused by name", async (settings, setting) => {
  const error = await refusal(mcpOptions(libraryRecipe(settings)));
  expect(error).toBeInstanceOf(McpSettingError);
  expect(error.setting).toBe(setting);
});

test("doctor reports on every server and selected tool, and calls none", async () => {
  const up = await mcpServer({
    search: {},
    loop: { inputSchema: takes({ next: { $ref: "#" } }) },
    erase: {},
    slow: { execution: { taskSupport: "required" } },
  });
  const down = await serve((_request, response) => response.writeHead(503).end());
  const servers = ["up", "down", "unbound", "unused"].map((id) => ({ id, required: true, tools: { include: ["*"] } }));
  const selected = {
    up: { include: ["search", "loop", "slow", "gone"], defer: ["search"] },
    down: { include: ["find"] },
    unbound: { include: ["*"] },
  };
  const recipe = fixture({
    manifestPi: { mcp: { servers } },
    agentExtras: [`mcp: ${JSON.stringify({ mode: "tools", servers: selected })}`],
  });
  const env = { UP_MCP_URL: up.url, DOWN_MCP_URL: down.url, UNUSED_MCP_URL: up.url };
  const plan = planSession({ ...recipe, env });
  expect((await examineMcp(plan.root, plan)).capabilities).toMatchObject([
    { name: "up", status: "verified" },
    { name: "up.search", status: "verified" },
    { name: "up.loop", status: "verified" },
    { name: "up.slow", status: "failed", required: true, cause: expect.stringContaining("MCP task") },
    { name: "up.gone", status: "failed", cause: "The server has no such tool." },
    { name: "down", status: "failed", cause: expect.stringContaining("503") },
    { name: "down.find", status: "unknown" },
    { name: "unbound", status: "failed", mend: expect.stringContaining("UNBOUND_MCP_URL") },
    { name: "unbound.*", status: "unknown" },
    { name: "unused", status: "declared" },
  ]);
  expect([up.calls, up.sessions.size]).toEqual([[], 0]);
});
