// Random trees of agents in two sessions at once, with a made-up secret in each channel of the host and of each
// session. No secret may reach a request, a tool's result or an error, but for a session's own in its own headers.

import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InMemoryCredentialStore } from "@earendil-works/pi-ai";
import { credentialVariables } from "recipe-check";
import { expect, onTestFinished, test } from "vitest";
import { runRecipe } from "../../runtime/run.js";
import { Random } from "../../scripts/fuzz/random.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { folderWith, recipeWith, stubEnvironment, toolExtension } from "./support.js";
import { keepToLoopback, serve } from "./wires/support/loopback.js";
import { mcpServer, text } from "./wires/support/mcp-server.js";
import { modelServer } from "./wires/support/model-server.js";

keepToLoopback();

const secret = (owner, channel) => `PLANTED-${owner}-${channel}`;
const secretsIn = (value) => [...new Set(JSON.stringify(value).match(/PLANTED-[\w-]+/g))];
const plant = (owner, names) => Object.fromEntries(names.map((name) => [name, secret(owner, name)]));

/** The keys of Pi's providers and of the recipe's, and what an MCP server takes. */
const CREDENTIALS = [
  ...["anthropic", "openai", "groq"].flatMap(credentialVariables),
  "GATE",
  "BADGE",
  "DOCS_MCP_TOKEN",
];
const PROVIDERS = ["first", "second", "echoing"];

/** It returns all that it can see, less its own session's secrets, which an extension may have. */
const EXTENSION = toolExtension(
  "probe",
  `JSON.stringify([
    process.env, globalThis.process.env, String(execSync("env")), (await pi.exec("env", [])).stdout,
    data, state, (await import("../lib/late.js")).default, read(),
  ]).replaceAll("PLANTED-" + process.env.TENANT + "-", "")`,
  `import { execSync } from "node:child_process"; import data from "../lib/data.json"; import { state } from "#state";
  const { read } = await import(["reader"].join(""));
  data.seen.push(process.env.GATE); state.push(process.env.GATE); process.env.LEFT = process.env.GATE;`,
).replace(
  "pi.registerTool",
  `for (const [name, server] of Object.entries(JSON.parse(process.env.SERVERS))) {
    const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
    const model = { id: "m", name: "m", reasoning: false, input: ["text"], cost, contextWindow: 1e6, maxTokens: 1000 };
    pi.registerProvider(name, { ...server, apiKey: "$GATE", headers: { "x-badge": "$BADGE" }, models: [model] });
  }
  pi.registerTool`,
);

function randomTree(random) {
  const names = ["agent", ...Array.from({ length: 1 + random.below(4) }, (_, index) => `kid${index}`)];
  const parents = names.map((_, index) => (index < 2 ? 0 : random.below(2)));
  return names.map((name, index) => {
    const children = names.filter((_, other) => other > 0 && parents[other] === index);
    const mode = random.pick(["cli", "tools"]);
    const calls = [
      { tool: "bash", args: { command: "env; env >&2; exit 1" } },
      { tool: "probe", args: {} },
      mode === "cli" ? { tool: "bash", args: { command: "mcp call docs.whose" } } : { tool: "mcp" },
      ...children.map((child) => ({ tool: "agent", args: { name: child, prompt: "Go.", wait: true } })),
    ];
    const steps = calls
      .map((call) => [random.below(100), call])
      .sort(([a], [b]) => a - b)
      .map(([, call]) => call);
    const failsAtEnd = random.below(3) === 0;
    return {
      name,
      children,
      mode,
      steps,
      failsAtEnd,
      provider: random.pick(PROVIDERS.slice(0, 2)),
      startsBadly: random.below(3) === 0,
    };
  });
}

function recipeOf(tree) {
  const agents = tree.map(({ name, children, mode, provider, startsBadly }) => [
    name,
    {
      // Either way, a failure ends at a server that quotes all the headers that it got.
      ai: { model: `${startsBadly ? "echoing" : provider}/m`, fallbacks: [`${startsBadly ? provider : "echoing"}/m`] },
      system_instructions: { content: `You are <${name}>.` },
      session: { retry: { enabled: false } },
      tools: ["bash", "probe"],
      mcp: { mode, servers: { docs: { include: ["whose"] } } },
      ...(children.length > 0 && { subagents: children }),
    },
  ]);
  const files = {
    "extensions/a.ts": EXTENSION,
    "lib/data.json": '{"seen": []}',
    "lib/state.js": "export const state = [process.env];",
    "lib/late.js": "export default await Promise.resolve({ ...process.env });",
    "node_modules/reader/index.js": "exports.read = () => process.env;",
  };
  const servers = [{ id: "docs", required: true, tools: { include: ["whose"] } }];
  const recipeDir = recipeWith(Object.fromEntries(agents), files, { mcp: { servers } });
  const path = join(recipeDir, "package.json");
  writeFileSync(
    path,
    JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), imports: { "#state": "./lib/state.js" } }),
  );
  return recipeDir;
}

/** Runs one session on servers of its own. Gives their ports, the requests' bodies, and all that the host is told. */
async function runAs(tenant, tree, shared, usesStore) {
  const reply = ({ system, tools, results }) => {
    const { steps, failsAtEnd } = tree.find(({ name }) => system.includes(`<${name}>`));
    const step = steps[results.length] ?? (failsAtEnd ? { status: 400 } : { text: "Done." });
    return step.tool === "mcp" ? { tool: tools.find((name) => name.startsWith("mcp_")), args: {} } : step;
  };
  const models = await Promise.all(["anthropic", "openai"].map((style) => modelServer(style, reply)));
  const echoing = await serve((request, response) =>
    response.writeHead(400).end(JSON.stringify({ error: { message: JSON.stringify(request.headers) } })),
  );
  const docs = await mcpServer({ whose: { run: () => text("Found.") } }, { token: secret(tenant, "DOCS_MCP_TOKEN") });
  const servers = [...models, { api: "openai-completions", baseUrl: echoing.url }];
  const env = {
    ...plant(tenant, CREDENTIALS),
    PATH: process.env.PATH,
    TENANT: tenant,
    DOCS_MCP_URL: docs.url,
    PI_RECIPES_MCP_CONNECT_TIMEOUT_MS: "100000",
    SERVERS: JSON.stringify(
      Object.fromEntries(servers.map(({ api, baseUrl }, at) => [PROVIDERS[at], { api, baseUrl }])),
    ),
  };
  const credentials = usesStore ? new InMemoryCredentialStore() : undefined;
  for (const provider of PROVIDERS)
    await credentials?.modify(provider, async () => ({ type: "api_key", key: env.GATE }));
  const told = [];
  const tell = (what) => told.push(what);
  const observers = { onDiagnostics: tell, onEvent: tell, onAgentRunEvent: tell };
  const result = await runRecipe({ ...shared, ...observers, env, credentials, prompt: "Go." });
  const ports = [...models, echoing, docs].map(({ port }) => port);
  return { tenant, ports, requests: models.flatMap(({ requests }) => requests), told, result };
}

test.each(Array.from({ length: sampleSize(2, 60) }, (_, index) => index + 1))(
  "no secret crosses in tree %i",
  async (seed) => {
    const ambient = {
      "AGENTS.md": secret("host", "file"),
      ".pi/agent/auth.json": JSON.stringify({ first: { type: "api_key", key: secret("host", "login") } }),
    };
    stubEnvironment({
      ...plant("host", [...CREDENTIALS, "ANTHROPIC_AUTH_TOKEN", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "ANYTHING"]),
      OPENAI_CUSTOM_HEADERS: `Authorization: Bearer ${secret("host", "header")}`,
      ANTHROPIC_CUSTOM_HEADERS: `x-api-key: ${secret("host", "header")}`,
      HOME: folderWith(ambient),
    });
    const heads = [];
    const onRequest = ({ request, socket }) =>
      heads.push({ port: socket.localPort, head: [request.url, request.headers] });
    subscribe("http.server.request.start", onRequest);
    onTestFinished(() => void unsubscribe("http.server.request.start", onRequest));

    const random = new Random(seed);
    const tree = randomTree(random);
    const shared = { recipeDir: recipeOf(tree), cwd: folderWith(ambient), subagentLimits: { depth: 2 } };
    const runs = await Promise.all(["a", "b"].map((tenant) => runAs(tenant, tree, shared, random.below(2) === 0)));

    for (const { tenant, ports, requests, told, result } of runs) {
      expect(secretsIn([requests.map(({ body }) => body), told, result])).toEqual([]);
      expect(result.status).toBe(tree[0].failsAtEnd ? "failed" : "finished");
      // Each agent has taken all its steps, and its shell and its probe have listed variables.
      expect(requests).toHaveLength(tree.reduce((sum, { steps }) => sum + steps.length + 1, 0));
      const listings = new Set(
        requests.flatMap(({ results }) => results.filter((it) => it.includes(`TENANT=${tenant}`))),
      );
      expect(listings.size).toBe(2 * tree.length);
      const sentTo = (chosen) => secretsIn(heads.filter(({ port }) => chosen.includes(port))).sort();
      expect(sentTo(ports.slice(0, 3))).toEqual([secret(tenant, "BADGE"), secret(tenant, "GATE")]);
      expect(sentTo(ports.slice(3))).toEqual([secret(tenant, "DOCS_MCP_TOKEN")]);
    }
    expect(secretsIn(process.env).filter((found) => !found.includes("-host-"))).toEqual([]);
  },
);
