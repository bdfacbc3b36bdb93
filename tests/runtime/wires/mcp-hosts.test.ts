// What only the host's own bindings may do: start a program, use a login, and read any variable.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text as read } from "node:stream/consumers";
import { expect, test } from "vitest";
import { launchers } from "../../../runtime/mcp/shim.js";
import { folderWith } from "../support.js";
import { connect, libraryRecipe, mcpOptions } from "./support/fixtures.js";
import { keepToLoopback, serve } from "./support/loopback.js";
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
