import { expect, test } from "vitest";
import { mcpToolName } from "../../../runtime/mcp/index.js";
import { schemaForModel } from "../../../runtime/mcp/schemas.js";
import { runRecipe } from "../../../runtime/run.js";
import { scriptedModel } from "../../../runtime/test-utils/index.js";
import { connect, libraryRecipe, mcpOptions } from "./support/fixtures.js";
import { eventually, keepToLoopback, serve } from "./support/loopback.js";
import { mcpServer, takes, text } from "./support/mcp-server.js";

keepToLoopback();

async function library(tools, recipe = {}, env = {}) {
  const server = await mcpServer(tools);
  const mcp = await connect(mcpOptions(libraryRecipe(recipe), { LIBRARY_MCP_URL: server.url, ...env }));
  const call = (label, args = {}, signal = undefined) =>
    mcp.tools.find((tool) => tool.label === label).execute("id", args, signal);
  return { server, mcp, call };
}

test("names are those of other hosts", () => {
  expect(mcpToolName("library", "search")).toBe("mcp_library_search_8f8969a438");
  expect(mcpToolName("a", "-x.y z/_")).toMatch(/^mcp_a_x_y_z_[0-9a-f]{10}$/);
  expect(mcpToolName("a", "x".repeat(200))).toHaveLength(64);
  expect(mcpToolName("a", "検索")).not.toBe(mcpToolName("a", "削除"));
});

test("only what both the package and the agent allow is offered or mentioned", async () => {
  const { mcp } = await library(
    { search: { description: "Use before erase or fetch." }, fetch: {}, erase: {}, admin: {}, other: {} },
    { declare: { tools: { include: ["*"], exclude: ["admin"] } }, select: { exclude: ["erase"] } },
  );
  expect(mcp.tools.map(({ label }) => label)).toEqual(["search", "fetch", "other"]);
  expect(mcp.tools[0].description).toBe("Use before [unavailable MCP tool] or fetch.");
});

test("only tools that are read-only and idempotent run in parallel", async () => {
  const both = { annotations: { readOnlyHint: true, idempotentHint: true } };
  const { mcp } = await library({ both, one: { annotations: { readOnlyHint: true } }, none: {} });
  expect(mcp.tools.map(({ executionMode }) => executionMode)).toEqual(["parallel", "sequential", "sequential"]);
});

test("references are written out, and names or data that look like keywords are kept", () => {
  const properties = { a: { $ref: "#/$defs/a~1b", title: "A" }, definitions: { default: { $ref: "x" } } };
  expect(schemaForModel({ ...takes(properties), $defs: { "a/b": { type: "string" } } })).toEqual(
    takes({ a: { type: "string", title: "A" }, definitions: { default: { $ref: "x" } } }),
  );
});

test("a schema that would grow without bound is refused", () => {
  const twice = (n) => [n, takes({ a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } })];
  const $defs = { ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => twice(n))), 40: {} };
  expect(() => schemaForModel({ $ref: "#/$defs/0", $defs })).toThrow("over 100000 parts");
});

test("a tool that is missing or unfit draws a warning, and is fatal if it is eager", async () => {
  const tools = { good: {}, far: { inputSchema: takes({ a: { $ref: "other.json" } }) } };
  const include = ["good", "far", "gone"];
  const { mcp } = await library(tools, { select: { include } });
  expect(mcp.tools.map(({ label }) => label)).toEqual(["good"]);
  expect(mcp.diagnostics.map(({ message }) => /"(.*?)"/.exec(message)[1])).toEqual(["library.gone", "library.far"]);
  for (const name of ["far", "gone"])
    await expect(library(tools, { select: { include, defer: ["*"], eager: [name] } })).rejects.toMatchObject({
      name: "McpConnectionError",
      message: expect.stringContaining(`library.${name}`),
    });
});

test("arguments that do not fit are not sent", async () => {
  const { call, server } = await library({ search: { inputSchema: takes({ query: { type: "string" } }, ["query"]) } });
  await expect(call("search", { query: 1 })).rejects.toThrow("/query must be string");
  expect(server.calls).toEqual([]);
});

test("structured content is given once, with sorted keys, and checked against its schema", async () => {
  const run = (data) => ({ structuredContent: data, content: [...text(JSON.stringify(data)).content, note] });
  const note = { type: "text", text: "A note." };
  const outputSchema = { ...takes({ b: { $ref: "#/$defs/n" } }), $defs: { n: { type: "number" } } };
  const { call } = await library({ echo: { run, outputSchema }, bare: { outputSchema } });
  expect((await call("echo", { b: 1, a: 2 })).content).toEqual([{ type: "text", text: '{"a":2,"b":1}' }, note]);
  await expect(call("echo", { b: "x" })).rejects.toThrow("ran, but its result does not fit");
  await expect(call("bare")).rejects.toThrow("ran, but its result does not fit");
});

const manifest = (entry) => ({
  manifests: ["mcp.json"],
  files: { "mcp.json": JSON.stringify({ servers: [{ id: "Library", ...entry }] }) },
});

test("a manifest gives the endpoint, and the definitions that the model is shown", async () => {
  const server = await mcpServer({ search: { description: "Live." }, other: {} }, { token: "token" });
  const tools = [{ name: "search", description: "Pinned.", input_schema: takes({}) }];
  const recipe = libraryRecipe(manifest({ base_url: server.url, tools }));
  const mcp = await connect(mcpOptions(recipe, { LIBRARY_MCP_TOKEN: "token" }));
  expect(mcp.tools.map(({ description }) => description)).toEqual(["Pinned."]);
  expect((await mcp.tools[0].execute("id", {})).content).toEqual(text("{}").content);
});

test("a required server with a manifest must still answer, unless its discovery is deferred", async () => {
  const { url } = await serve((_request, response) => response.writeHead(503).end());
  const options = (discovery) =>
    mcpOptions(libraryRecipe({ ...manifest({ base_url: url, tools: [{ name: "search" }] }), declare: { discovery } }));
  await expect(connect(options("require"))).rejects.toThrow("503");
  await expect((await connect(options("defer"))).tools[0].execute("id", {})).rejects.toThrow(/failed.*503[^.]*\.$/);
});

test("a session shows a deferred tool from the request after the search that found it", async () => {
  const server = await mcpServer({ search: {} });
  const search = { tool: mcpToolName("library", "search") };
  const model = scriptedModel([search, { tool: "mcp_search", args: { query: "search" } }, search, "Done."]);
  const mcpBindings = { servers: [{ id: "library", url: server.url }] };
  await runRecipe({ ...libraryRecipe({ select: { defer: ["*"] } }), mcpBindings, modelOverride: model, prompt: "Go." });
  const isShown = model.requests.map(({ tools }) => tools.some(({ name }) => name === search.tool));
  expect(isShown).toEqual([false, false, true, true]);
  expect([model.toolResults.map(({ isError }) => isError), server.calls.length]).toEqual([[true, false, false], 1]);
});

test("a tool's error fails the call", async () => {
  const { call } = await library({ fail: { run: () => ({ ...text("No such book."), isError: true }) } });
  await expect(call("fail")).rejects.toThrow(/^No such book\.$/);
});

test.each([
  ["é".repeat(40_000), "é".repeat(25_600)],
  ["a\n".repeat(3000), "a\n".repeat(2000).trim()],
])("a long result is cut, says so, and keeps its images (%#)", async (long, kept) => {
  const image = { type: "image", data: "AAAA", mimeType: "image/png" };
  const { call } = await library({ long: { run: () => ({ content: [{ type: "text", text: long }, image] }) } });
  const [first, second] = (await call("long")).content;
  expect(first.text.split("\n\n[Cut here")).toEqual([kept, expect.any(String)]);
  expect(second).toEqual(image);
});

test("a call that takes too long fails, and the server is told", async () => {
  let seen: AbortSignal;
  const run = (_args, signal) => new Promise(() => (seen = signal));
  const { call } = await library({ slow: { run } }, {}, { PI_RECIPES_MCP_CALL_TIMEOUT_MS: "1500" });
  await expect(call("slow")).rejects.toThrow(/timed out.*may have taken effect/);
  await eventually(() => expect(seen.aborted).toBe(true));
});

test("a server that has forgotten the session gets the call once, in a new one", async () => {
  const { call, server } = await library({ search: {} });
  server.sessions.clear();
  expect((await call("search")).content).toEqual(text("{}").content);
  expect(server.calls).toHaveLength(1);
});

test("disposal ends the server's session, and later calls are not sent", async () => {
  const { call, server, mcp } = await library({ search: {} });
  await Promise.all([mcp.dispose(), mcp.dispose()]);
  await expect(call("search")).rejects.toThrow("aborted");
  expect([server.sessions.size, server.calls]).toEqual([0, []]);
});

test.each([
  ["invoice", ["listInvoices"]],
  ["send a message", ["post"]],
  ["isbn", ["lookup"]],
  ["книга", ["lookup"]],
  ["erase", []],
])("a search for %j switches on %j", async (query, found) => {
  const tools = {
    ping: {},
    listInvoices: {},
    post: { description: "Sends a message." },
    lookup: { description: "Книга по номеру.", inputSchema: takes({ isbn: { type: "string" } }) },
    erase: {},
  };
  const { mcp, call } = await library(tools, { select: { exclude: ["erase"], defer: ["*"], eager: ["ping"] } });
  let active = mcp.tools.map(({ name }) => name);
  mcp.attach({ getActiveToolNames: () => active, setActiveToolsByName: (names) => (active = names) });
  const atFirst = [mcpToolName("library", "ping"), "tool_search", "mcp_search"];
  expect(active).toEqual(atFirst);
  await call("Tool search", { query });
  expect(active).toEqual([...atFirst, ...found.map((name) => mcpToolName("library", name))]);
});
