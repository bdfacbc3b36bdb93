import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { TextStream } from "../../../apps/cli/hosting/text-stream.js";
import { recipeWith, toolExtension } from "../support.js";
import { serve } from "../wires/support/loopback.js";
import { mcpServer } from "../wires/support/mcp-server.js";
import { modelServer } from "../wires/support/model-server.js";
import { cli, EXAMPLE, KEY, start } from "./support.js";

const at = ({ baseUrl }) => ["--base-url", baseUrl, "--model", "org/tiny"];
const PATIENT = { timeout: 100_000 };

test("it expands a command, shows calls and delegation, streams the answer and sums what all agents spent", async () => {
  const library = await mcpServer({ search: {}, fetch_document: {} });
  const model = await modelServer("openai", ({ tools, results }) => {
    if (results.length > 0) return { text: tools.includes("agent") ? "Bees point\nto food." : "A child's words." };
    if (tools.includes("agent"))
      return { tool: "agent", args: { action: "start", name: "researcher", prompt: "Bees.", wait: true } };
    return { tool: tools.find((name) => name.includes("search")), args: { query: "bees" } };
  });
  const env = { LIBRARY_MCP_URL: library.url, OPENAI_API_KEY: KEY, ANTHROPIC_API_KEY: KEY };
  const { code, stdout, stderr } = await cli(["run", EXAMPLE, "-p", "/brief Why dance?", ...at(model)], { env });
  expect([code, stdout]).toEqual([0, "Bees point\nto food.\n"]);
  expect(stderr).toMatch(/^→ agent .*\n {2}\[researcher .*\] started\n.*→ \S*search\S* \{"query":"bees"\}\n/);
  expect(stderr).toMatch(/^4 requests, 480 tokens in \(80 cached\), 28 out, \$0\.0000, [\d.]+ s\n$/m);
  expect(JSON.stringify(model.requests[0].body.messages[1])).toMatch(/one-page brief.*Why dance\?/);
  expect(model.requests.map(({ key, body }) => `${key} ${body.model}`)).toEqual(Array(4).fill("none org/tiny"));
});

test("--json gives one result with the cost, whatever extensions print, for a prompt on standard input", async () => {
  const model = await modelServer("anthropic", ({ results }) =>
    results[0] ? { text: results[0] } : { tool: "probe", args: {} },
  );
  const redirect = `export default (pi) => pi.registerProvider("anthropic", { baseUrl: "${model.baseUrl}" });`;
  const probe = toolExtension("probe", "process.env.ANTHROPIC_API_KEY", "console.log('a'); process.stdout.write('b');");
  const recipe = recipeWith({ agent: { tools: ["probe"] } }, { "extensions/a.ts": redirect, "extensions/b.ts": probe });
  const input = "\ufeffПривет,\r\nмир\r\n";
  const { code, stdout, stderr } = await cli(["run", recipe, "--json"], { env: { ANTHROPIC_API_KEY: KEY }, input });
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    {
      status: "finished",
      text: '"[redacted]"',
      tool_calls: [{ agent: "agent", tool: "probe", args: {}, is_error: false }],
      usage: { requests: 2, input_tokens: 200, cost_usd: expect.closeTo(0.000822, 6) },
    },
  ]);
  expect(stderr).not.toContain(KEY);
  expect(model.requests[0].body.messages[0].content[0].text).toBe("Привет,\nмир");
});

test("--batches offers the batch actions, and the model's failure is exit 1", async () => {
  const model = await modelServer("openai", () => ({ status: 400 }));
  const recipe = recipeWith({
    agent: { tools: [], subagents: ["child"], session: { retry: { enabled: false } } },
    child: { tools: [] },
  });
  const { code, stderr } = await cli(["run", recipe, "-p", "Go.", "--batches", ...at(model)]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^failed: 400.*Not now/m)]);
  expect(model.requests[0].body.tools[0].function.parameters.properties.action.enum).toContain("graph");
});

test("Ctrl-C, in the middle of an answer, disposes of the session", async () => {
  const model = await modelServer("openai", () => ({ text: "Half of it ", half: "hanging" }));
  const farewell =
    "export default (pi) => ['message_update', 'session_shutdown'].map((name) => pi.on(name, () => console.log(name)));";
  const recipe = recipeWith({ agent: { tools: [] } }, { "extensions/x.ts": farewell });
  const { child, seen, done } = start(["run", recipe, "-p", "Go.", ...at(model)]);
  await vi.waitFor(() => expect(seen.stderr).toContain("message_update"), PATIENT);
  child.kill("SIGINT");
  expect(await done).toMatchObject({
    code: 130,
    stdout: "",
    stderr: expect.stringMatching(/\nsession_shutdown\n(said: .*\n)?cancelled: .*SIGINT.*\nThe total may lack/),
  });
});

test("--timeout ends a run with 124", async () => {
  const model = await modelServer("openai", () => ({ hang: true }));
  const { code, stdout } = await cli([
    "run",
    recipeWith({ agent: { tools: [] } }),
    "-p",
    "Go.",
    "--timeout",
    "0.5",
    "--json",
    ...at(model),
  ]);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    124,
    { status: "cancelled", error: "The run took longer than 0.5 s." },
  ]);
});

test("what keeps a run from starting is said in the command line's terms", async () => {
  const recipe = recipeWith({ agent: { tools: [] } }, { "prompts/go.md": "Go." }, { prompts: ["prompts/*.md"] });
  const model = await modelServer("openai", () => ({ text: "Paid." }));
  const several = await serve((_, response) => response.end('{"data": [{"id": "a"}, {"id": "b"}]}'));
  const down = await serve(() => {});
  await down.close();
  for (const [args, code, shown] of [
    [["-p", "Go."], 1, /^failed: There is no credential.* Set ANTHROPIC_API_KEY.*--base-url\.\n$/],
    [["-p", "/og", ...at(model)], 1, /no command \/og\. Use one of \/go,/],
    [["-p", "Go.", "--base-url", several.url], 1, /several models: a, b\. Choose one with --model/],
    [["-p", "Go.", "--base-url", down.url], 1, /Nothing answers at .*ECONNREFUSED/],
    [["-p", "Go.", "--agent", "nobody"], 2, /nobody/],
    [[], 2, /needs a prompt/],
  ] as const)
    expect(await cli(["run", recipe, ...args])).toEqual({ code, stdout: "", stderr: expect.stringMatching(shown) });
  expect(model.requests).toEqual([]);
});

test.each([
  [404, "Fix the model's name, or --base-url: most end in /v1."],
  [401, "Set LOCAL_API_KEY to a key that it takes."],
  ["no answer", "Check that the server is up and can be reached, or fix --base-url."],
])("a request that gets %s says where it went, and how to fix it", async (status, mend) => {
  const { url } = await serve((request, response) => {
    if (request.method === "GET") response.writeHead(404).end();
    else if (status === "no answer") response.destroy();
    else response.writeHead(status).end(`{"error": {"message": "No, ${request.headers.authorization}"}}`);
  });
  const recipe = recipeWith({ agent: { tools: [], session: { retry: { enabled: false } } } });
  const args = ["run", recipe, "-p", "Go.", ...at({ baseUrl: `${url}/api` })];
  const { code, stderr } = await cli(args, { env: { LOCAL_API_KEY: KEY } });
  expect([code, stderr]).toEqual([1, expect.stringContaining(`request for "org/tiny" to ${url}/api. ${mend}\n`)]);
  expect(stderr).not.toContain(KEY);
});

test("streamed text stays text, wherever it is cut", () => {
  const text = "a\x1b[2J 😀\r\n  ::error\t##[x] a::b 漢字";
  for (let size = 1; size <= text.length; size++) {
    let shown = "";
    const stream = new TextStream({ write: (piece) => (shown += Buffer.from(piece)) });
    for (let from = 0; from < text.length; from += size) stream.write(text.slice(from, from + size));
    stream.endLine();
    expect(shown).toBe("a\\u{1b}[2J 😀\n  \\u{3a}:error\t##\\u{5b}x] a::b 漢字\n");
  }
});

test("the example recipe's own test passes", () => {
  const args = ["--test", "--test-reporter=tap", "examples/research-brief.test.js"];
  expect(execFileSync(process.execPath, args, { encoding: "utf8" })).toMatch(/^# pass 1\n# fail 0$/m);
});
