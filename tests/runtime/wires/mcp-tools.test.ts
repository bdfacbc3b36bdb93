import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mcpToolName } from "../../../runtime/mcp/names.js";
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
    {
      search: { description: "Use before `erase`, erase_all or fetch, to see what to erase." },
      fetch: {},
      erase: {},
      erase_all: {},
      admin: {},
      other: {},
    },
    { declare: { tools: { include: ["*"], exclude: ["admin"] } }, select: { exclude: ["erase", "erase_all"] } },
  );
  expect(mcp.tools.map(({ label }) => label)).toEqual(["search", "fetch", "other"]);
  expect(mcp.tools[0].description).toBe(
    "Use before `[unavailable MCP tool]`, [unavailable MCP tool] or fetch, to see what to erase.",
  );
});

test("only tools that are read-only and idempotent run in parallel", async () => {
  const both = { annotations: { readOnlyHint: true, idempotentHint: true } };
  const { mcp } = await library({ both, one: { annotations: { readOnlyHint: true } }, none: {} });
  expect(mcp.tools.map(({ executionMode }) => executionMode)).toEqual(["parallel", "sequential", "sequential"]);
});

test("references are written out, and names or data that look like keywords are kept", () => {
  const properties = { a: { $ref: "#/$defs/a~1b", title: "A" }, definitions: { default: { $ref: "x" } } };
  expect(schemaForModel({ ...takes(properties), $defs: { "a/b": { type: "string" } } }).parameters).toEqual(
    takes({ a: { type: "string", title: "A" }, definitions: { default: { $ref: "x" } } }),
  );
});

test("a schema that would grow without bound is written out only in part", () => {
  const twice = (n) => [n, takes({ a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } })];
  const $defs = { ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => twice(n))), 40: {} };
  const { parameters } = schemaForModel({ $ref: "#/$defs/0", $defs });
  expect([Object.keys(parameters.properties), JSON.stringify(parameters).length < 150_000]).toEqual([["a", "b"], true]);
});

test("a tool that is missing draws a warning, and is fatal if it is eager", async () => {
  const include = ["good", "gone"];
  const { mcp } = await library({ good: {} }, { select: { include } });
  expect(mcp.tools.map(({ label }) => label)).toEqual(["good"]);
  expect(mcp.diagnostics.map(({ message }) => /"(.*?)"/.exec(message)[1])).toEqual(["library.gone"]);
  await expect(library({ good: {} }, { select: { include, defer: ["*"], eager: ["gone"] } })).rejects.toMatchObject({
    name: "McpConnectionError",
    message: expect.stringContaining("library.gone"),
  });
});

test("arguments that do not fit are not sent", async () => {
  const { call, server } = await library({ search: { inputSchema: takes({ query: { type: "string" } }, ["query"]) } });
  await expect(call("search", { query: 1 })).rejects.toThrow("/query must be string");
  expect(server.calls).toEqual([]);
});

test.each([
  ["as JSON", { b: 1, a: 2 }, ['{"a": 2, "b": 1}', "A note."], []],
  ["as the one field of an object", { result: "Two\nlines." }, ["Two\nlines."], []],
  ["an item at a time", { result: [1, { a: 2 }] }, ["1", '{"a": 2}'], []],
  ["without the name of its field", { deleted: 3 }, ["3"], ['{"deleted":3}']],
  ["in part", { total: 2, more: true }, ["2"], ['{"total":2,"more":true}']],
  ["nowhere", { a: 1 }, [], ['{"a":1}']],
])("structured content that the text repeats %s is given once", async (_how, structuredContent, texts, added) => {
  const blocks = (all) => all.map((text) => ({ type: "text", text }));
  const { call } = await library({ get: { run: () => ({ structuredContent, content: blocks(texts) }) } });
  expect(await call("get")).toMatchObject({ content: blocks([...added, ...texts]), details: { structuredContent } });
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
  expect(await call("fail")).toMatchObject({ ...text("No such book."), isError: true });
});

test("a long result is cut in the middle, keeps its images, and lies whole in a file until disposal", async () => {
  const image = { type: "image", data: "iVBORw0KGgoA", mimeType: "image/png" };
  const run = ({ size }) => ({ content: [{ type: "text", text: `first ${"é".repeat(size)} last` }, image] });
  const { call, mcp } = await library({ long: { run } });
  expect((await call("long", { size: 25_000 })).content).toEqual(run({ size: 25_000 }).content);
  const { content, details } = await call("long", { size: 40_000 });
  expect(content).toEqual([{ type: "text", text: expect.stringMatching(/first é+….*truncated…é+ last/) }, image]);
  expect(content[0].text).toContain(details.fullOutputPath);
  expect(readFileSync(details.fullOutputPath, "utf8")).toBe(run({ size: 40_000 }).content[0].text);
  await mcp.dispose();
  expect(existsSync(details.fullOutputPath)).toBe(false);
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
  expect(mcp.tools.filter(({ exposure }) => exposure !== "deferred").map(({ name }) => name)).toEqual([
    mcpToolName("library", "ping"),
    "tool_search",
    "mcp_search",
  ]);
  expect((await call("tool_search", { query })).details.loaded).toEqual(
    found.map((name) => mcpToolName("library", name)),
  );
});
