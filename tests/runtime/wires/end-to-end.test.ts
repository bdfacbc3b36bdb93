// The example recipe over real HTTP: a model's API, an MCP server, and an OTLP receiver.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { runRecipe } from "recipe-check/run";
import { expect, test } from "vitest";
import { fixture } from "./support/fixtures.js";
import { keepToLoopback, serve } from "./support/loopback.js";
import { mcpServer, takes, text } from "./support/mcp-server.js";
import { modelServer, STYLES } from "./support/model-server.js";
import { KEYS, modelAt, runIdIn } from "./support/sessions.js";

keepToLoopback();

const QUOTE = "Sales rose by a tenth.";
const SOURCE = "sources/report.md";
const SEARCH = "mcp_library_search_8f8969a438";

/** Each reply follows from the results so far, so the answer proves that they travelled. */
function reply({ system, results }) {
  const last = results.at(-1);
  const delegate = (name, prompt) => () => ({ tool: "agent", args: { name, prompt } });
  const wait = () => ({ tool: "agent", args: { action: "wait", id: runIdIn(last) } });
  const researcher = [
    () => ({ tool: SEARCH, args: { query: "sales" } }),
    () => ({ tool: "write", args: { path: SOURCE, content: last } }),
    () => ({ text: results[0] }),
  ];
  const reviewer = [() => ({ tool: "find_quote", args: { path: SOURCE, quote: QUOTE } }), () => ({ text: last })];
  const root = [
    delegate("researcher", "How were sales?"),
    wait,
    delegate("reviewer", "Check the quotation."),
    wait,
    () => ({ text: [results[1], results[3]].map((block) => block.split("\n").at(-1)).join(" ") }),
  ];
  const steps = system.includes("Look up every") ? reviewer : system.includes("Search the library") ? researcher : root;
  return steps[results.length]();
}

test.each(Object.keys(STYLES))("research-brief delegates, calls its tools and answers: %s", async (style) => {
  const { cwd, env } = fixture();
  const model = await modelServer(style, reply);
  const search = { inputSchema: takes({ query: { type: "string" } }, ["query"]), run: () => text(QUOTE) };
  const library = await mcpServer({ search, fetch_document: {}, erase: {} }, { token: "the-library-token" });
  const exports = [];
  const receiver = await serve(async (request, response) => {
    exports.push(await json(request));
    response.end("{}");
  });
  const exporter = new OTLPTraceExporter({ url: `${receiver.url}/v1/traces` });
  const provider = new BasicTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });

  const result = await runRecipe({
    recipeDir: "examples/research-brief",
    cwd,
    env: { ...env, ...KEYS, LIBRARY_MCP_URL: library.url, LIBRARY_MCP_TOKEN: "the-library-token" },
    ...modelAt(model),
    otel: { tracer: provider.getTracer("host") },
    prompt: "/brief How were sales?",
  });
  await provider.shutdown();

  expect(result).toMatchObject({ status: "finished", text: `${QUOTE} Found.` });
  expect(readFileSync(join(cwd, SOURCE), "utf8")).toBe(QUOTE);
  expect([library.calls, library.sessions.size]).toEqual([[{ name: "search", args: { query: "sales" } }], 0]);
  expect(JSON.stringify(model.requests[0].body)).toContain("answers this question: How were sales?");
  expect(model.requests.map(({ key }) => key)).toEqual(Array(10).fill("the-model-key"));
  const mcpTools = `${SEARCH} mcp_library_fetch_document`;
  expect(new Set(model.requests.map(({ tools }) => tools.join(" ").replace(/(?<=document)_\w+/, "")))).toEqual(
    new Set(["read write agent", `read write ${mcpTools}`, `read find_quote ${mcpTools}`]),
  );

  const spans = exports.flatMap(({ resourceSpans }) => resourceSpans[0].scopeSpans[0].spans);
  const pathOf = ({ name, parentSpanId }) =>
    parentSpanId ? `${pathOf(spans.find(({ spanId }) => spanId === parentSpanId))} > ${name}` : name;
  const delegation = "invoke_agent agent > execute_tool agent > invoke_agent";
  expect(spans.map(pathOf)).toEqual(
    expect.arrayContaining([
      `${delegation} researcher > execute_tool ${SEARCH}`,
      `${delegation} reviewer > execute_tool find_quote`,
    ]),
  );
  // Three runs, ten requests and seven calls.
  expect([spans.length, new Set(spans.map(({ traceId }) => traceId)).size]).toEqual([20, 1]);
  const chat = spans.find(({ name }) => name.startsWith("chat"));
  expect(Object.fromEntries(chat.attributes.map(({ key, value }) => [key, Object.values(value)[0]]))).toMatchObject({
    "gen_ai.provider.name": modelAt(model).modelOverride.provider,
    "gen_ai.response.id": "reply_1",
    "gen_ai.usage.input_tokens": 120,
    "gen_ai.usage.cache_read.input_tokens": 20,
    "gen_ai.usage.output_tokens": 7,
    "gen_ai.cost.usd": expect.closeTo((100 * 3 + 20 * 0.3 + 7 * 15) / 1e6, 9),
    "server.address": "127.0.0.1",
    "server.port": model.port,
  });
  expect(JSON.stringify(exports)).not.toMatch(/sales|the-model-key|the-library-token/i);
});
