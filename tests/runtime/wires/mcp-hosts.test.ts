// What only the host's own bindings may do: start a program, use a login, and read any variable.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text as read } from "node:stream/consumers";
import { expect, test } from "vitest";
import { launchers } from "../../../runtime/mcp/shim.js";
import { folderWith } from "../support.js";
import { connect, libraryRecipe, mcpOptions } from "./support/fixtures.js";
import { eventually, keepToLoopback, serve } from "./support/loopback.js";
import { mcpServer, text } from "./support/mcp-server.js";

keepToLoopback();

const TOKEN = "s3cret-t0ken-of-the-library";
const bound = (entry) => ({ servers: [{ id: "library", ...entry }] });
const refusal = (options) => connect(options).catch((error) => error);
const textOf = async ({ tools }, label) =>
  (await tools.find((tool) => tool.label === label).execute("id", {})).content[0].text;

const PROGRAM = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const answer = (json) => console.log('{"jsonrpc":"2.0","id":' + id + ',"result":' + json + "}");
  if (method === "initialize")
    answer(JSON.stringify({ protocolVersion: params.protocolVersion, capabilities: {}, serverInfo: { name: "a", version: "1" } }));
  if (method === "tools/list") answer('{"tools": [{"name": "about"}, {"name": "crash"}]}');
  if (method !== "tools/call") return;
  if (params.name === "crash") throw new Error("bad key " + process.env.API_KEY);
  const about = JSON.stringify({ pid: process.pid, env: process.env, cwd: process.cwd(), args: process.argv.slice(2) });
  answer('{"structuredContent": {"id": 1234567890123456789, "about": ' + about + "}}");
});`;

async function program() {
  const recipe = libraryRecipe({ workspaceFiles: { "server.cjs": PROGRAM } });
  const bindings = bound({
    command: `\${NODE}`,
    args: ["server.cjs", `\${TEAM}`],
    env: { API_KEY: `\${KEY}`, MODE: "a" },
  });
  const env = { NODE: process.execPath, TEAM: "blue", KEY: TOKEN, OTHER: "b" };
  return { mcp: await connect(mcpOptions(recipe, env, { bindings })), cwd: recipe.cwd };
}

test("a program gets only the variables that its binding names, and ends with the session", async () => {
  const { mcp, cwd } = await program();
  const result = await textOf(mcp, "about");
  expect(result).toContain('"id":1234567890123456789');
  const { pid, ...about } = JSON.parse(result).about;
  expect(about).toEqual({ env: { API_KEY: "[redacted]", MODE: "a" }, cwd, args: ["blue"] });
  await mcp.dispose();
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("~ is the session's home, and a folder that is not there is named as the cause", async () => {
  const HOME = folderWith({ "server.cjs": PROGRAM });
  const options = (cwd) =>
    mcpOptions(
      libraryRecipe(),
      { HOME },
      { bindings: bound({ command: process.execPath, args: ["~/server.cjs"], cwd }) },
    );
  expect(JSON.parse(await textOf(await connect(options("~")), "about")).about.cwd).toBe(HOME);
  expect((await refusal(options("nowhere"))).message).toContain('its "cwd" in mcpBindings is not found');
});

test("a credential is masked in each spelling, and one that is a plain word only where it is labelled", async () => {
  const said = [
    "postgres rocks",
    "db://postgres:postgres@db",
    '{"PASSWORD": "postgres"}',
    'a\\/b\\"c12345 a%2Fb%22c12345',
    process.cwd(),
  ];
  const run = () => ({ content: [], structuredContent: { said, engine: "postgres", db_password: "postgres" } });
  const { url } = await mcpServer({ postgres_query: { run } });
  const headers = { "X-Password": "postgres", "X-Key": 'a/b"c12345', "X-Key-Folder": process.cwd() };
  const mcp = await connect(mcpOptions(libraryRecipe(), {}, { bindings: bound({ url, headers }) }));
  expect(JSON.parse(await textOf(mcp, "postgres_query"))).toEqual({
    said: [said[0], "db://postgres:[redacted]@db", '{"PASSWORD": "[redacted]"}', "[redacted] [redacted]", said[4]],
    engine: "postgres",
    db_password: "[redacted]",
  });
});

/** What a server that speaks only the stateless revision answers. */
const stateless = ({ id, method }, tools) => {
  const results = {
    "server/discover": { supportedVersions: ["2026-07-28"], capabilities: { tools: { listChanged: true } } },
    "tools/list": { tools: tools.map((name) => ({ name })) },
    "tools/call": { content: [{ type: "text", text: "Ran." }] },
  };
  const answer = results[method]
    ? { result: { resultType: "complete", ...results[method] } }
    : { error: { code: -32601, message: "No such method" } };
  return JSON.stringify({ jsonrpc: "2.0", id, ...answer });
};

test("a stateless program that ends at the older handshake is started again", async () => {
  const source = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    console.log((${stateless})(JSON.parse(line), ["a"]));
    if (JSON.parse(line).method === "initialize") process.exit();
  });`;
  const bindings = bound({ command: process.execPath, args: ["-e", source] });
  expect(await textOf(await connect(mcpOptions(libraryRecipe(), {}, { bindings })), "a")).toBe("Ran.");
});

test("a stateless server is tried again if it is busy, and listened to again after its subscription ends", async () => {
  const tools = ["a"];
  let requests = 0;
  const { url } = await serve(async (request, response) => {
    if (++requests === 1) return response.writeHead(503).end();
    const message = JSON.parse(await read(request));
    const send = (json) => response.write(`data: ${json}\n\n`);
    response.setHeader("content-type", "text/event-stream");
    if (message.method === "subscriptions/listen") {
      const params = {
        _meta: { "io.modelcontextprotocol/subscriptionId": message.id },
        notifications: message.params.notifications,
      };
      send(JSON.stringify({ jsonrpc: "2.0", method: "notifications/subscriptions/acknowledged", params }));
      send(JSON.stringify({ jsonrpc: "2.0", id: message.id, result: { resultType: "complete" } }));
    } else send(stateless(message, tools));
    response.end();
  });
  const mcp = await connect(mcpOptions(libraryRecipe(), {}, { bindings: bound({ url }) }));
  tools.push("b");
  await eventually(async () => {
    await textOf(mcp, "a");
    expect(mcp.tools.map(({ label }) => label)).toEqual(["a", "b"]);
  });
});

test("a program that crashes says why, and is started again for the next call", async () => {
  const { mcp } = await program();
  await expect(textOf(mcp, "crash")).rejects.toThrow(/closed; it wrote: .*may have taken effect/);
  expect(await textOf(mcp, "about")).toContain("blue");
});

test.each([
  [() => ({ command: process.execPath, args: ["-e", "0"] }), "may not start a program"],
  [(url) => ({ url, auth: "oauth" }), "may not use your login"],
  [(url) => ({ url, headers: { key: `\${AWS_SECRET_ACCESS_KEY}` } }), "may not read AWS_SECRET_ACCESS_KEY"],
])("the recipe's own binding file is held to its server, even if git ignores it (%#)", async (entry, cause) => {
  const { url, sessions } = await mcpServer({ search: {} });
  const files = { ".gitignore": ".pi/\n", ".pi/mcp.local.json": JSON.stringify(bound(entry(url))) };
  const error = await refusal(mcpOptions(libraryRecipe({ files }), { AWS_SECRET_ACCESS_KEY: TOKEN }));
  expect([error.name, error.message, sessions.size]).toEqual(["McpBindingError", expect.stringContaining(cause), 0]);
});

test("that file reads its server's variables, and any once the host names it", async () => {
  const { url } = await mcpServer({ search: {} }, { token: TOKEN });
  for (const name of ["LIBRARY_MCP_KEY", "MY_KEY"]) {
    const binding = bound({ url, headers: { Authorization: `Bearer \${${name}}` } });
    const recipe = libraryRecipe({ files: { ".gitignore": ".pi/\n", ".pi/mcp.local.json": JSON.stringify(binding) } });
    const bindingsPath = name === "MY_KEY" ? join(recipe.recipeDir, ".pi/mcp.local.json") : undefined;
    expect((await connect(mcpOptions(recipe, { [name]: TOKEN }, { bindingsPath }))).tools).toHaveLength(1);
  }
});

test("a recipe whose manifest would send another variable does not start", () => {
  const files = { "mcp.json": JSON.stringify(bound({ base_url: `http://127.0.0.1:1/?k=\${AWS_SECRET_ACCESS_KEY}` })) };
  expect(() => mcpOptions(libraryRecipe({ manifests: ["mcp.json"], files }))).toThrow("invalid");
});

/** Pi's folder, as `pi mcp login` leaves it. */
function loggedIn(url, state) {
  const logins = { [`mcp__library|${url}`]: { serverUrl: url, ...state } };
  return { PI_CODING_AGENT_DIR: folderWith({ "mcp-auth.json": JSON.stringify(logins) }) };
}

test("a login of Pi's is used only if the binding asks for it, and its token is masked", async () => {
  const { url } = await mcpServer({ whoami: { run: () => text(TOKEN) } }, { token: TOKEN });
  const env = loggedIn(url, { tokens: { access_token: TOKEN, token_type: "Bearer" } });
  const options = (auth, env) => mcpOptions(libraryRecipe(), env, { bindings: bound({ url, auth }) });
  expect(await textOf(await connect(options("oauth", env)), "whoami")).toBe("[redacted]");
  expect((await refusal(options(undefined, env))).message).toContain('give its binding "auth": "oauth"');
  expect((await refusal(options("oauth", { PI_CODING_AGENT_DIR: folderWith() }))).message).toContain(
    "pi mcp login library",
  );
});

test("a token that the server refuses is refreshed, and saved where Pi finds it", async () => {
  const { url } = await mcpServer({ search: {} }, { token: TOKEN });
  const grants = [];
  const authority = await serve(async (request, response) => {
    const issuer = authority.url;
    const answer = (json) => response.setHeader("content-type", "application/json").end(JSON.stringify(json));
    if (request.method === "GET")
      return answer({
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        response_types_supported: ["code"],
      });
    grants.push(new URLSearchParams(await read(request)).get("refresh_token"));
    answer({ access_token: TOKEN, token_type: "Bearer", refresh_token: "second" });
  });
  const env = loggedIn(url, { tokens: { access_token: "stale", token_type: "Bearer", refresh_token: "first" } });
  const oauth = { clientId: "ours", authServerMetadataUrl: `${authority.url}/metadata` };
  const mcp = await connect(mcpOptions(libraryRecipe(), env, { bindings: bound({ url, oauth }) }));
  expect([mcp.tools.length, grants]).toEqual([1, ["first"]]);
  expect(readFileSync(join(env.PI_CODING_AGENT_DIR, "mcp-auth.json"), "utf8")).toContain('"refresh_token": "second"');
});

test("the command has a launcher for each shell of Windows, and keeps the spelling of Path", async () => {
  const mcp = await connect(mcpOptions(libraryRecipe({ mode: "cli" }), { LIBRARY_MCP_URL: "http://127.0.0.1:1" }));
  const env = mcp.shellEnv({ Path: "/bin" });
  const [folder] = env.Path.split(":");
  expect(Object.keys(env)).toEqual(["Path"]);
  for (const name of ["mcp.cmd", "mcp.ps1"]) expect(readFileSync(join(folder, name), "utf8")).toContain("mcp.cjs");
  const written = launchers("C:\\100% Node\\node.exe", "/O'Neil/mcp.cjs");
  expect(written["mcp.cmd"]).toBe('@"C:\\100%% Node\\node.exe" "%~dp0mcp.cjs" %*\r\n');
  expect(written["mcp.ps1"]).toContain("& 'C:\\100% Node\\node.exe' '/O''Neil/mcp.cjs' @args");
});
