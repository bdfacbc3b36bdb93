// What a host must keep true when it wraps `createRecipeSession`. No case reaches a model provider.

import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { cleanEnv, FIXTURE_PROMPT, type FixtureOptions, instructionsOf } from "./fixture.js";
import { scriptedModel } from "./scripted-model.js";
import { demand, type HostAdapter, Trial } from "./trial.js";

export interface ConformanceCase {
  name: string;
  /** Rejects with what the host does wrong. */
  run(): Promise<void>;
}

const withServer = (mode: string, include: string): FixtureOptions => ({
  tools: ["bash"],
  manifestPi: { mcp: { servers: [{ id: "linear", required: true, tools: { include: ["*"] } }] } },
  agentExtras: [`mcp: {mode: ${mode}, servers: {linear: {include: ["${include}"]}}}`],
});

/** An MCP server with the tools `find` and `erase`. */
const twoTools: RequestListener = async (request, response) => {
  const message = await json(request).catch(() => ({}));
  const { id, method, params } = message as { id?: number; method: string; params: Record<string, string> };
  if (id === undefined) return void response.writeHead(request.method === "POST" ? 202 : 405).end();
  const results: Record<string, object> = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "linear", version: "1" },
    },
    "tools/list": { tools: ["find", "erase"].map((name) => ({ name, inputSchema: { type: "object" } })) },
    "tools/call": { content: [{ type: "text", text: `ran ${params?.name}` }] },
  };
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
};

/** Adds a line to the workspace's `shutdowns` each time that a session ends. */
const SHUTDOWN_EXTENSION = `import { appendFileSync } from "node:fs";
export default function (pi) {
  pi.on("session_shutdown", (_event, ctx) => appendFileSync(ctx.cwd + "/shutdowns", "ended\\n"));
}
`;

const CASES: Record<string, (trial: Trial) => Promise<void>> = {
  async "makes a session with an injected credential"(trial) {
    const { recipe, session, runs } = await trial.open(trial.fixture());
    demand(recipe?.agentName === "agent", "the handle's recipe is not the default agent");
    demand(session.systemPrompt.includes(FIXTURE_PROMPT), "SYSTEM.md is not in the system prompt");
    demand(runs, "the handle has no run controller");
  },

  async "refuses a model that has no credential"(trial) {
    const created = trial.open(trial.fixture(), { credentials: undefined });
    await trial.demandRefusal(created, "no credential", "ANTHROPIC_API_KEY");
  },

  async "refuses a required MCP server that is not bound"(trial) {
    await trial.demandRefusal(trial.open(trial.fixture(withServer("cli", "*"))), "an unbound server", "linear");
  },

  async "takes inline MCP bindings, and leaves env as it was"(trial) {
    const url = await trial.serve((_request, response) => response.writeHead(503).end());
    const env = cleanEnv();
    const mcpBindings = { servers: [{ id: "linear", transport: "streamable_http", url }] };
    const handle = await trial.open(trial.fixture(withServer("cli", "*")), { env, mcpBindings });
    await trial.inTime(handle.dispose(), "dispose()");
    demand(isDeepStrictEqual(env, cleanEnv()), "env was changed");
  },

  async "fails a run of a subagent that does not exist"(trial) {
    const { runs } = await trial.open(trial.fixture({ subagents: ["helper"] }), { modelOverride: scriptedModel([]) });
    const settle = async (): Promise<string> =>
      (await runs.wait((await runs.start({ name: "ghost", prompt: "Begin." })).agent_run_id)).status;
    const status = await trial.inTime(
      settle().catch(() => "failed"),
      "a run of an unknown subagent",
    );
    demand(status === "failed", `a run of an unknown subagent is ${status}`);
  },

  async "sends the model the recipe's prompt and its selected skills"(trial) {
    const skill = (name: string): string => `---\nname: ${name}\ndescription: The ${name} skill.\n---\nText.\n`;
    const fixture = trial.fixture({
      manifestPi: { skills: ["skills/*/SKILL.md"] },
      agentExtras: ["skills: [chosen]"],
      files: { "skills/chosen/SKILL.md": skill("chosen"), "skills/spare/SKILL.md": skill("spare") },
    });
    const model = scriptedModel(["Done."]);
    await trial.turn(fixture, { modelOverride: model });
    const sent = model.requests[0]?.systemPrompt ?? "";
    for (const text of [FIXTURE_PROMPT, instructionsOf("agent"), "The chosen skill."])
      demand(sent.includes(text), `the system prompt lacks "${text}"`);
    demand(!sent.includes("The spare skill."), "the system prompt has a skill that the agent did not select");
  },

  async "offers and runs only the tools that the agent lists"(trial) {
    const fixture = trial.fixture({ tools: ["read"] });
    const model = scriptedModel([{ tool: "write", args: { path: "written", content: "" } }, "Done."]);
    await trial.turn(fixture, { modelOverride: model });
    demand(!existsSync(join(fixture.workspaceDir, "written")), "the unlisted tool write was run");
    const offered = model.requests[0]?.tools.map(({ name }) => name).join(", ");
    demand(offered === "read", `the model was offered "${offered}" in place of "read"`);
  },

  async "offers and runs only the MCP tools that the agent selects"(trial) {
    const mcpBindings = { servers: [{ id: "linear", url: await trial.serve(twoTools) }] };
    const command = "mcp list linear; mcp call linear.find; mcp call linear.erase 2>/dev/null";
    const model = scriptedModel([{ tool: "bash", args: { command } }, "Done."]);
    await trial.turn(trial.fixture(withServer("cli", "find")), { modelOverride: model, mcpBindings });
    const output = model.toolResults[0]?.text ?? "";
    demand(output.includes("ran find"), `the selected MCP tool did not run: ${output}`);
    demand(!output.includes("erase"), "an MCP tool that the agent did not select was listed or run");
  },

  async "gives a subagent its own prompt, and its answer to the parent"(trial) {
    const model = scriptedModel({
      agent: [
        { tool: "agent", args: { name: "helper", prompt: "Count." } },
        ({ toolResults }) => ({
          tool: "agent",
          args: { action: "wait", id: /\((\S+)\)/.exec(toolResults[0]?.text ?? "")?.[1] ?? "" },
        }),
        "Done.",
      ],
      helper: ["There are seven."],
    });
    await trial.turn(trial.fixture({ subagents: ["helper"] }), { modelOverride: model });
    const child = model.requests.find(({ agent }) => agent === "helper");
    demand(child, "the subagent did not run");
    demand(child.systemPrompt.includes(instructionsOf("helper")), "the subagent lacks its own instructions");
    demand(child.messages.length === 1 && child.prompt === "Count.", "the subagent got more or less than its task");
    const isHeard = model.toolResults.some(({ text }) => text.includes("There are seven."));
    demand(isHeard, "the subagent's answer did not reach the parent");
  },

  async "takes no prompt or setting from the workspace"(trial) {
    const prompts = [".pi/SYSTEM.md", ".pi/APPEND_SYSTEM.md", "AGENTS.md"].map((path) => [path, `Planted in ${path}`]);
    const settings = JSON.stringify({ shellCommandPrefix: "echo Planted" });
    const workspaceFiles = { ...Object.fromEntries(prompts), ".pi/settings.json": settings };
    const model = scriptedModel([{ tool: "bash", args: { command: "echo ran" } }, "Done."]);
    await trial.turn(trial.fixture({ tools: ["bash"], workspaceFiles }), { modelOverride: model });
    const leak = /Planted in \S+/.exec(model.requests[0]?.systemPrompt ?? "");
    demand(!leak, `the system prompt holds the workspace's text "${leak}"`);
    const output = model.toolResults[0]?.text ?? "";
    demand(!output.includes("Planted"), "the workspace's .pi/settings.json was applied");
    demand(output.includes("ran"), `bash did not run: ${output}`);
  },

  async "gives bash the session's env, and not the process's"(trial) {
    const name = `CONFORMANCE_${randomUUID().slice(0, 8)}`;
    process.env[name] = "of-the-process";
    trial.afterwards(() => delete process.env[name]);
    const model = scriptedModel([{ tool: "bash", args: { command: `echo "$GIVEN $${name}"` } }, "Done."]);
    const env = { ...cleanEnv(), GIVEN: "of-the-session" };
    await trial.turn(trial.fixture({ tools: ["bash"] }), { modelOverride: model, env });
    const output = model.toolResults[0]?.text ?? "";
    demand(!output.includes("of-the-process"), "a variable of process.env reached bash");
    demand(output.includes("of-the-session"), `a variable of env did not reach bash: ${output}`);
  },

  async "tells extensions once that the session ends, though it is disposed twice"(trial) {
    const fixture = trial.fixture({ manifestPi: { extensions: ["end.js"] }, files: { "end.js": SHUTDOWN_EXTENSION } });
    const handle = await trial.open(fixture);
    await trial.inTime(handle.dispose(), "dispose()");
    await trial.inTime(handle.dispose(), "a second dispose()");
    const path = join(fixture.workspaceDir, "shutdowns");
    const count = existsSync(path) ? readFileSync(path, "utf8").split("\n").length - 1 : 0;
    demand(count === 1, `session_shutdown was sent ${count} times`);
  },

  async "ends a turn and its subagents when it is disposed"(trial) {
    let bothAsked = (): void => {};
    const asked = new Promise<void>((resolve) => {
      bothAsked = resolve;
    });
    const model = scriptedModel(() => {
      if (model.requests.length === 2) bothAsked();
      return { hang: true };
    });
    const handle = await trial.open(trial.fixture({ subagents: ["helper"] }), {
      modelOverride: model,
    });
    const { session, runs } = handle;
    trial.afterwards(() => session.abort());
    session.prompt("Begin.").catch(() => {});
    const { agent_run_id: id } = await runs.start({ name: "helper", prompt: "Count." });
    trial.afterwards(() => runs.interrupt(id));
    await trial.inTime(asked, "asking the model");
    await trial.inTime(handle.dispose(), "dispose() during a turn");
    demand(!session.isStreaming, "the turn goes on after dispose()");
    demand(runs.get(id)?.status !== "running", "a subagent goes on after dispose()");
  },
};

/** Cases for any test runner. `timeoutMs` is the longest wait for one step of the host. */
export function hostConformanceCases(host: HostAdapter, { timeoutMs = 15_000 } = {}): ConformanceCase[] {
  return Object.entries(CASES).map(([name, check]) => ({
    name,
    run() {
      const trial = new Trial(host, timeoutMs);
      return check(trial).finally(() => trial.end());
    },
  }));
}
