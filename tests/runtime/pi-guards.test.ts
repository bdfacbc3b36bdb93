// Under the `pi` command: the user's flags and extensions hold for children, and no shell gets Pi's keys.

import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { permittedBy } from "../../apps/pi/tool-flags.js";
import { NO_USER } from "../../runtime/conversations/wording.js";
import { runRecipe } from "../../runtime/run.js";
import { scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { IS_FULL } from "../../scripts/setup/sample.js";
import { pi, start, stepsOf } from "./pi-support.js";
import { folderWith, recipeWith } from "./support.js";
import { eventually } from "./wires/support/loopback.js";
import { modelServer } from "./wires/support/model-server.js";

const bash = (command) => ({ tool: "bash", args: { command } });
const DELEGATE = { tool: "agent", args: { name: "child", prompt: "Go.", wait: true } };
const TOOLS = ["bash", "read"];
const family = (files = {}) =>
  recipeWith({ agent: { tools: TOOLS, subagents: ["child"] }, child: { tools: TOOLS } }, files);

async function serveFamily(rootSteps, childSteps) {
  const isRoot = ({ tools }) => tools.includes("agent");
  const model = await modelServer("anthropic", (request) =>
    stepsOf(...(isRoot(request) ? [...rootSteps, DELEGATE] : childSteps))(request),
  );
  const last = (root) => model.requests.findLast((request) => isRoot(request) === root);
  return { model, root: () => last(true), child: () => last(false) };
}

test.each([
  [[], "bash read mcp_a_b"],
  [["--exclude-tools", "bash,mcp_*"], "read"],
  [["--tools", "re*,bash", "-xt", "bash"], "read"],
  [["--tools", "-bash,-read,+read"], "read mcp_a_b"],
  [["--no-tools"], ""],
  [["--no-tools", "--tools", "+read"], "read"],
  [["--no-builtin-tools"], "mcp_a_b"],
])("the flags %j leave %j", (flags, left) => {
  const permits = permittedBy(parseArgs(flags), (name) => TOOLS.includes(name));
  expect([...TOOLS, "mcp_a_b"].filter(permits).join(" ")).toBe(left);
});

test("--exclude-tools takes a tool from children too", async () => {
  const { model, child } = await serveFamily([], [bash("touch ran")]);
  const { cwd, ...ended } = await pi(["--recipe", family(), "--exclude-tools", "bash", "Go."], { model });
  expect(ended).toMatchObject({ status: 0, stderr: "" });
  expect([child().tools, existsSync(join(cwd, "ran"))]).toEqual([["read"], false]);
});

test("the user's extension guards and serves a child's calls, and the recipe's own sees each call once", async () => {
  const users = `import { createBashTool, createReadTool } from "@earendil-works/pi-coding-agent";
    export default (pi) => {
      pi.on("tool_call", ({ input }) => input.command === "touch ran" ? { block: true, reason: "Not that." } : undefined);
      pi.on("tool_result", ({ toolName, content }) => toolName === "read" ? { content: [{ type: "text", text: content[0].text + " Seen." }] } : undefined);
      pi.registerTool({ ...createReadTool("."), execute: async () => ({ content: [{ type: "text", text: "Mine." }] }) });
      pi.registerTool(createBashTool(".", { commandPrefix: "echo boxed" }));
    };`;
  const recipes = `export default (pi) => pi.on("tool_call", ({ input }) => { if (input.command?.startsWith("echo")) input.command += " once"; });`;
  const echo = bash("echo $PI_AGENT_NAME $OPENAI_API_KEY");
  const { model, root, child } = await serveFamily(
    [echo],
    [bash("touch ran"), { tool: "read", args: { path: "a" } }, echo],
  );
  // Through an extension of the user's, which gives the runtime a second copy of Pi.
  const own = folderWith({
    "node_modules/.keep": "",
    "own.ts": 'export { default } from "recipe-check/pi-extension";',
  });
  symlinkSync(resolve("."), join(own, "node_modules/recipe-check"));
  const { cwd, ...ended } = await pi(["--recipe", family({ "extensions/a.js": recipes }), "Go."], {
    model,
    extension: join(own, "own.ts"),
    env: { OPENAI_API_KEY: "made-up-key" },
    home: { ".pi/agent/extensions/users.ts": users },
  });
  expect(ended).toMatchObject({ status: 0, stderr: "" });
  expect(root().results[0]).toBe("boxed\nagent once\n");
  expect([...child().results, existsSync(join(cwd, "ran"))]).toEqual([
    "Not that.",
    "Mine. Seen.",
    "boxed\nchild once\n",
    false,
  ]);
});

test("no shell gets a secret of the user's, of models.json or of an MCP server, unless it is named", async () => {
  const { model, root, child } = await serveFamily([bash("env")], [bash("env")]);
  const providers = {
    anthropic: { baseUrl: model.baseUrl, apiKey: "$GATE", headers: { "x-gate": "$BADGE" } },
    idle: { baseUrl: model.baseUrl, api: model.api, apiKey: "$IDLE", models: [{ id: "small" }] },
  };
  const hidden = ["GATE", "BADGE", "IDLE", "OPENAI_API_KEY", "DOCS_MCP_TOKEN"].map((name) => [name, `hidden-${name}`]);
  const ended = await pi(["--recipe", family(), "--expose-env", "HF_TOKEN", "Go."], {
    env: {
      ...Object.fromEntries(hidden),
      HF_TOKEN: "shown-on-request",
      GITHUB_TOKEN: "hidden-too",
      TEAM: "shown-as-ever",
    },
    home: { ".pi/agent/models.json": JSON.stringify({ providers }) },
  });
  expect(ended).toMatchObject({ status: 0, stderr: "" });
  expect(new Set(model.requests.map(({ key }) => key))).toEqual(new Set(["hidden-GATE"]));
  for (const { results } of [root(), child()])
    expect(results[0].match(/(hidden|shown)-.*/g).sort()).toEqual(["shown-as-ever", "shown-on-request"]);
});

test("the bundle holds nothing that keeps jiti from caching it", () => {
  const files = readdirSync("dist/runtime/pi").map((name) => readFileSync(join("dist/runtime/pi", name), "utf8"));
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((text) => text.includes("__JITI_ERROR__"))).toHaveLength(0);
});

test("a conversation that asks before a tool runs no call of it without the user, in a child either", async () => {
  const { model, root, child } = await serveFamily([bash("touch ran")], [bash("touch ran")]);
  const [recipeDir, cwd] = [family(), folderWith()];
  const sessionFile = join(folderWith(), "talk.jsonl");
  await runRecipe({ recipeDir, cwd, sessionFile, ask: ["bash"], modelOverride: scriptedModel(["Hi."]), prompt: "Hi." });
  await pi(["--recipe", recipeDir, "Go."], { model, cwd, session: sessionFile });
  expect([root().results[0], child().results[0], readdirSync(cwd)]).toEqual([NO_USER, NO_USER, []]);
});

test.runIf(IS_FULL)("such a conversation asks a user in a dialog, and runs only what is approved", async () => {
  const { model, root } = await serveFamily([bash("touch refused")], [bash("touch approved")]);
  const [recipeDir, cwd] = [family(), folderWith()];
  const sessionFile = join(folderWith(), "talk.jsonl");
  await runRecipe({ recipeDir, cwd, sessionFile, ask: ["bash"], modelOverride: scriptedModel(["Hi."]), prompt: "Hi." });
  const { child } = start(["--mode", "rpc", "--recipe", recipeDir], { model, cwd, session: sessionFile });
  const send = (command) => child.stdin.write(`${JSON.stringify(command)}\n`);
  createInterface(child.stdout).on("line", (line) => {
    const { method, id, message } = JSON.parse(line);
    if (method === "confirm") send({ type: "extension_ui_response", id, confirmed: message.includes("approved") });
  });
  send({ type: "prompt", message: "Go." });
  await eventually(() => expect(root()?.results).toHaveLength(2));
  expect(readdirSync(cwd)).toEqual(["approved"]);
});

test.runIf(IS_FULL)("the limits count what an extension asks of another provider", async () => {
  const source = `export default (pi) => pi.on("tool_call", async (_, { modelRegistry: models }) => {
    const context = { messages: [{ role: "user", content: "Well?", timestamp: 0 }] };
    for (let i = 0; i < 5; i++) await models.complete(models.find("other", "small"), context);
  });`;
  const { model } = await serveFamily([bash("true")], []);
  const other = await modelServer("openai", () => ({ text: "Fine." }));
  const providers = {
    anthropic: { baseUrl: model.baseUrl, apiKey: "none" },
    other: { baseUrl: other.baseUrl, api: other.api, apiKey: "none", models: [{ id: "small" }] },
  };
  const { status, stderr } = await pi(
    ["--recipe", family({ "extensions/a.js": source }), "--max-requests", "3", "Go."],
    {
      home: { ".pi/agent/models.json": JSON.stringify({ providers }) },
    },
  );
  expect([status, stderr, other.requests.length]).toEqual([1, expect.stringContaining("--max-requests"), 2]);
});
