// The same results and bounds from `recipe-check run` and from the real `pi` command.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { cli } from "../commands/support.js";
import { folderWith, recipeWith } from "../support.js";
import { eventually } from "../wires/support/loopback.js";
import { billingServer, inOrder, named, start } from "./support.js";

const team = (agent = {}, files = {}) =>
  recipeWith(
    { agent: named("agent", { subagents: ["kid"], ...agent }), kid: named("kid", { tools: ["read"] }) },
    files,
  );
const READ = { tools: [{ tool: "read", args: { path: "gone" } }] };

describe("run", () => {
  async function run(replies, args = [], recipe = team()) {
    const { baseUrl, requests } = await billingServer(inOrder(replies));
    return {
      requests,
      ...(await cli(["run", recipe, "-p", "Go.", "--base-url", baseUrl, "--model", "small", ...args])),
    };
  }

  test("gives a pipe only the answer, and tells the author of warnings and of a tool with no result", async () => {
    const bare = `export default (pi) => pi.registerTool({ name: "bare", label: "bare", description: "Bare.",
      parameters: { type: "object", properties: {} }, execute: async () => "Refunded." });`;
    const recipe = team(
      { tools: ["bare"], ai: { model: "local/small", fallbacks: ["local/b"] } },
      { "extensions/bare.ts": bare },
    );
    const agent = [{ text: "An aside.", tools: [{ tool: "bare" }] }, { text: "7", cut: true }, { text: "42" }];
    const { code, stdout, stderr } = await run({ agent }, [], recipe);
    expect([code, stdout]).toEqual([0, "42\n"]);
    expect(stderr).toMatch(/^note: the recipe has \d+ warnings? \(.*edition\.undeclared.*\nsaid: An aside\.\n/);
    expect(stderr.match(/edition\.undeclared/g)).toHaveLength(1);
    expect(stderr).toContain('note: The tool "bare" returned a string');
  });

  test("fails for a reply that is cut off, and prints none of it as the answer", async () => {
    expect(await run({ agent: [{ text: "The sum is", finish: "length" }] })).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("failed: The reply was cut off"),
    });
  });

  test("stops at a limit, and names its flag", async () => {
    const replies = { agent: [{ tools: [start("kid", { wait: true })] }], kid: [READ] };
    const { code, stdout, requests } = await run(replies, ["--max-requests", "3", "--max-repeats", "none", "--json"]);
    expect([code, requests.length, JSON.parse(stdout)]).toMatchObject([
      1,
      3,
      { status: "failed", limit: "requests", error: expect.stringContaining("--max-requests"), usage: { requests: 3 } },
    ]);
    expect(await run(replies, ["--max-cost", "$5"])).toMatchObject({ code: 2, requests: [] });
  });
});

describe("pi", () => {
  async function launch(replies, args) {
    const { baseUrl, requests } = await billingServer(inOrder(replies));
    const local = { baseUrl, api: "openai-completions", apiKey: "none", models: [{ id: "small", maxTokens: 10 }] };
    const HOME = folderWith({ ".pi/agent/models.json": JSON.stringify({ providers: { local } }) });
    const command = resolve("node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
    const recipe = team({ session: undefined });
    const child = spawn(process.execPath, [command, "-e", resolve("."), "--no-session", "--recipe", recipe, ...args], {
      cwd: folderWith(),
      env: {
        PATH: process.env.PATH,
        HOME,
        PI_OFFLINE: "1",
        PI_TELEMETRY: "0",
        NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      },
    });
    onTestFinished(() => void child.kill());
    return { child, requests };
  }

  test.each([
    ["a blank reply", { agent: [{ text: " " }] }, "no answer", 1],
    [
      "a looping child",
      { agent: [{ tools: [start("kid")] }, { text: "Waiting." }], kid: [READ] },
      "10 times running",
      12,
    ],
  ])("in print mode exits 1 after %s, and says why once", async (_name, replies, cause, asked) => {
    const { child, requests } = await launch(replies, ["-p", "Go."]);
    child.stdin.end();
    const [stderr, [code]] = await Promise.all([readAll(child.stderr), once(child, "close"), readAll(child.stdout)]);
    expect([code, stderr.split(cause).length - 1, requests.length]).toEqual([1, 1, asked]);
  });

  test("an abort stops the children, and the next prompt works", async () => {
    const status = { tools: [{ tool: "agent", args: { action: "status" } }] };
    const agent = [{ tools: [start("kid", { wait: true })] }, status, { text: "Done." }];
    const { child, requests } = await launch({ agent, kid: [{ hang: true }] }, ["--mode", "rpc"]);
    let seen = "";
    child.stdout.on("data", (text) => (seen += text));
    const send = (command) => child.stdin.write(`${JSON.stringify(command)}\n`);
    send({ type: "prompt", message: "Go." });
    await eventually(() => expect(requests).toHaveLength(2));
    send({ type: "abort" });
    await eventually(() => expect(seen).toContain('"command":"abort"'));
    send({ type: "prompt", message: "And now?" });
    await eventually(() => expect(requests).toHaveLength(4));
    expect(requests[3].last.content).toContain("[interrupted]");
  });
});
