import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { connect, libraryRecipe, mcpOptions } from "./support/fixtures.js";
import { eventually, keepToLoopback } from "./support/loopback.js";
import { mcpServer, takes, text } from "./support/mcp-server.js";

keepToLoopback();

const TOKEN = "s3cret-t0ken-of-the-library";
const string = { type: "string" };
const TOOLS = {
  search: {
    description: "Finds books.\nMore on that.",
    inputSchema: takes({ query: string, limit: { type: "integer" }, tags: { type: "array", items: string } }, [
      "query",
    ]),
  },
  count: { outputSchema: takes({}), run: () => ({ content: [], structuredContent: { books: 2 } }) },
  fail: { run: () => ({ ...text("No such book."), isError: true }) },
  erase: {},
};

async function shell(tools = TOOLS) {
  const server = await mcpServer(tools, { token: TOKEN, json: true });
  const recipe = libraryRecipe({ mode: "cli", select: { exclude: ["erase"] }, workspaceFiles: { "q.txt": "é\r\n" } });
  const bindings = { servers: [{ id: "library", url: server.url, headers: { Authorization: `Bearer ${TOKEN}` } }] };
  const mcp = await connect(mcpOptions(recipe, {}, { bindings }));
  const env = mcp.shellEnv(recipe.env);
  const sh = (command, signal = undefined) =>
    new Promise((resolve) => {
      execFile("sh", ["-c", command], { cwd: recipe.cwd, env, signal }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  return { server, mcp, env, sh };
}

test("list and search show only the allowed tools", async () => {
  const { sh, mcp } = await shell();
  const search = "library.search(query: string, limit?: integer, tags?: string[])\n";
  expect(mcp.tools).toEqual([]);
  expect((await sh("mcp list")).stdout).toBe("library: 3 tool(s)\n");
  expect((await sh("mcp list library")).stdout).toBe(`${search}library.count()\nlibrary.fail()\n`);
  expect((await sh("mcp list library.count --schema")).stdout).toMatch(/^input: \{.*\noutput: \{/m);
  expect((await sh("mcp search books or erase")).stdout).toBe(`${search}  Finds books.\n`);
});

test.each([
  ["query=007 limit=3 tags=a", { query: "007", limit: 3, tags: ["a"] }],
  [`query=12 tags='["a","b"]'`, { query: "12", tags: ["a", "b"] }],
  ["query=@q.txt", { query: "é\r\n" }],
  ["query=@@me=x", { query: "@me=x" }],
  [`--json '{"query":"a=@b"}' limit=1`, { query: "a=@b", limit: 1 }],
  [`--json - <<'X'\n{"query":"it's"}\nX`, { query: "it's" }],
])("mcp call library.search %s", async (args, sent) => {
  const { code, stdout } = await (await shell()).sh(`mcp call library.search ${args}`);
  expect([code, JSON.parse(stdout)]).toEqual([0, sent]);
});

test("a result is printed whole, and a tool's error exits 1", async () => {
  const { sh } = await shell({ ...TOOLS, long: { run: () => text("x".repeat(300_000)) } });
  expect((await sh("mcp call library.count")).stdout).toBe('{\n  "books": 2\n}\n');
  expect(JSON.parse((await sh("mcp call library.count --output raw")).stdout).structuredContent).toEqual({ books: 2 });
  expect((await sh("mcp call library.long | cat")).stdout).toHaveLength(300_001);
  expect(await sh("mcp call library.fail")).toEqual({ code: 1, stdout: "", stderr: "No such book.\n" });
});

test.each([
  ["call library.erase", "not among the tools"],
  ["list library.erase --schema", "not among the tools"],
  ["call other.search", "not among the servers"],
  ["call library.search", "required properties query"],
  ["call library.search query=a limit=many", "/limit must be integer"],
  ["call library.search query=a query=b", "given twice"],
  ["call library.search query=@gone.txt", "gone.txt"],
  ["call library.search --json []", "one JSON object"],
  ["call library.search --config x", "Unknown option"],
  ["run", "Use `mcp call`"],
])("mcp %s exits 2, and sends nothing", async (args, message) => {
  const { sh, server } = await shell();
  expect(await sh(`mcp ${args}`)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(server.calls).toEqual([]);
});

test("a server is first asked by the command, which exits 1 if it is down", async () => {
  const { sh, server } = await shell();
  expect(server.sessions.size).toBe(0);
  server.close();
  expect(await sh("mcp list")).toMatchObject({ code: 1, stderr: expect.stringContaining("library cannot be used") });
});

test("a command that is killed cancels its call", async () => {
  let seen: AbortSignal;
  const { sh } = await shell({ slow: { run: (_args, signal) => new Promise(() => (seen = signal)) } });
  const killer = new AbortController();
  sh("exec mcp call library.slow", killer.signal);
  await eventually(() => expect(seen).toBeDefined());
  killer.abort();
  await eventually(() => expect(seen.aborted).toBe(true));
});

test("the shell gets a private folder with no address or credential, until disposal", async () => {
  const { env, mcp, server } = await shell();
  const [folder] = env.PATH.split(delimiter);
  const visible = [JSON.stringify(env), ...readdirSync(folder).map((name) => readFileSync(join(folder, name)))].join();
  expect([visible.includes(TOKEN), visible.includes(server.url)]).toEqual([false, false]);
  expect(statSync(folder).mode & 0o077).toBe(0);
  const port = /port: (\d+)/.exec(visible)[1];
  const body = JSON.stringify({ argv: ["list"], stdin: "", files: {} });
  await expect(fetch(`http://127.0.0.1:${port}`, { method: "POST", body })).rejects.toThrow("fetch failed");
  await mcp.dispose();
  expect(existsSync(folder)).toBe(false);
});
