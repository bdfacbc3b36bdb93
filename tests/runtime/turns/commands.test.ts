// The same results and bounds from `recipe-check run` and from the real `pi` command.

import { once } from "node:events";
import { text as readAll } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { IS_FULL } from "../../../scripts/setup/sample.js";
import { cli } from "../commands/support.js";
import { start as startPi } from "../pi-support.js";
import { recipeWith } from "../support.js";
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

  test.runIf(IS_FULL)("with a local server gives bash only the secrets that are named", async () => {
    const bash = { tools: [{ tool: "bash", args: { command: 'echo "$GITHUB_TOKEN,$LOCAL_API_KEY,$NPM_TOKEN"' } }] };
    const { baseUrl, requests } = await billingServer(inOrder({ agent: [bash, { text: "Done." }] }));
    const flags = ["--base-url", baseUrl, "--model", "small", "--expose-env", "NPM_TOKEN"];
    await cli(["run", team({ tools: ["bash"] }), "-p", "Go.", ...flags], {
      env: { GITHUB_TOKEN: "a", NPM_TOKEN: "b" },
    });
    expect(requests[1].last.content).toBe(",,b\n");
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
    const home = { ".pi/agent/models.json": JSON.stringify({ providers: { local } }) };
    return { ...startPi(["--recipe", team({ session: undefined }), ...args], { home }), requests };
  }

  test.each([
    ["a blank reply", { agent: [{ text: " " }] }, "no answer", 1, []],
    [
      "a looping child",
      { agent: [{ tools: [start("kid")] }, { text: "Waiting." }], kid: [READ] },
      "4 times in a row",
      6,
      ["--max-repeats", "4"],
    ],
  ])("in print mode exits 1 after %s, and says why once", async (_name, replies, cause, asked, flags) => {
    const { child, requests } = await launch(replies, [...flags, "-p", "Go."]);
    child.stdin.end();
    const [stderr, [code]] = await Promise.all([readAll(child.stderr), once(child, "close"), readAll(child.stdout)]);
    expect([code, stderr.split(cause).length - 1, requests.length]).toEqual([1, 1, asked]);
  });

  test("an abort stops the children, also while the agent is idle, and the next prompt works", async () => {
    const status = { tools: [{ tool: "agent", args: { action: "status" } }] };
    const waiting = { tools: [start("kid", { wait: true })] };
    const agent = [waiting, { tools: [start("kid")] }, { text: "It is at work." }, status, { text: "Done." }];
    const { child, requests } = await launch({ agent, kid: [{ hang: true }] }, ["--mode", "rpc"]);
    let seen = "";
    child.stdout.on("data", (text) => (seen += text));
    const send = async (command, expected, total) => {
      seen = "";
      child.stdin.write(`${JSON.stringify(command)}\n`);
      await eventually(() => expect([seen, requests.length]).toEqual([expect.stringContaining(expected), total]));
    };
    await send({ type: "prompt", message: "Go." }, "", 2);
    await send({ type: "abort" }, '"command":"abort"', 2);
    await send({ type: "prompt", message: "In the background." }, "agent_settled", 5);
    await send({ type: "abort" }, '"command":"abort"', 5);
    await send({ type: "prompt", message: "And now?" }, "agent_settled", 7);
    expect(requests[6].last.content.match(/\[\w+\]/g)).toEqual(["[interrupted]", "[interrupted]"]);
  });
});
