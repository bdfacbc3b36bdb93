import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { answersOf, answersTo } from "../../../apps/cli/commands/run/answers.js";
import { IS_FULL } from "../../../scripts/setup/sample.js";
import { cli } from "../commands/support.js";
import { converse, IN_PTY, pi } from "../pi-support.js";
import { folderWith, recipeWith } from "../support.js";
import { billingServer } from "../turns/support.js";
import { eventually } from "../wires/support/loopback.js";
import { modelServer } from "../wires/support/model-server.js";
import { call, newFile, QUESTIONS, shop, YES } from "./support.js";

const CTRL_C = "\x03";
const CTRL_D = "\x04";

/** The model calls the tool that a prompt names, and then quotes its result. */
async function desk() {
  const recipeDir = recipeWith({ agent: { tools: ["write", "question"] } }, { "extensions/a.ts": QUESTIONS });
  const server = await billingServer(({ last }) => {
    const said = last.content[0]?.text ?? last.content;
    if (last.role === "tool") return { text: `Seen: ${said}` };
    const [tool, path] = said.split(" ");
    if (tool === "write" || tool === "question") return { tools: [call(tool, path && { path, content: "\x1b[2J" })] };
    return tool === "hang" ? { hang: true } : { text: `Heard: ${JSON.stringify(said)}` };
  });
  const [cwd, file] = [folderWith(), newFile()];
  const args = ["run", recipeDir, "--cwd", cwd, "--base-url", server.baseUrl, "--model", "small", "--session", file];
  return { args, server, written: () => readdirSync(cwd) };
}

function terminal(args) {
  const child = spawn("python3", ["-c", IN_PTY, process.execPath, resolve("dist/cli.cjs"), ...args], {
    env: { PATH: process.env.PATH, PI_OFFLINE: "1", TERM: "xterm", NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE },
  });
  onTestFinished(() => void child.kill());
  let [screen, from] = ["", 0];
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  return {
    /** Types the keys, and waits for what they bring. */
    async type(keys, expected) {
      from = screen.length;
      child.stdin.write(keys);
      await eventually(() => expect(stripVTControlCharacters(screen.slice(from))).toMatch(expected));
    },
    screen: () => screen,
    exited: once(child, "close").then(([code]) => code),
  };
}

test("run pauses with its own exit code, and a dialogue on a terminal goes on from there", async () => {
  const { args, server, written } = await desk();
  const paused = await cli([...args, "--ask", "write", "--json", "-p", "write first"]);
  const { status, pending, tool_calls } = JSON.parse(paused.stdout);
  expect([paused.code, status, written()]).toEqual([3, "paused", []]);
  expect([pending, tool_calls]).toMatchObject([
    [{ args: { path: "first" } }],
    [{ result: expect.stringMatching(/asked/) }],
  ]);
  expect(paused.stderr).toContain(`--approve ${pending[0].id} or --deny`);

  const { type, exited, screen } = terminal(args);
  await type("", /"path": "first".*y or n\? $/s);
  await type("y\r", /Seen: Successfully wrote.*> $/s);
  await type("two\rlines\r", /Heard: "two\\nlines".*> $/s);

  const sent = server.requests.length;
  await type("hang\r", /Waiting for the model/);
  await eventually(() => expect(server.requests).toHaveLength(sent + 1));
  await type(CTRL_C, /cancelled: The turn was stopped by Ctrl-C.*> $/s);

  await type("write stopped\r", /y or n\? $/);
  await type(CTRL_C, /cancelled: .*> $/s);
  await type("question\r", /Which colour\?.*2\. Blue.*Number\? $/s);
  await type(CTRL_C, /cancelled: .*> $/s);
  await type("question\r", /Number\? $/);
  await type("9\r", /Number\? $/);
  await type("2\r", /Seen: The user answered: Blue.*> $/s);
  await type("write refused\r", /y or n\? $/);
  await type("\r", /y or n\? $/);
  await type("n\r", /Seen: The user did not approve.*> $/s);
  await type(CTRL_D, "");
  expect([await exited, written()]).toEqual([0, ["first"]]);
  expect(screen()).not.toContain("\x1b[2J");
  expect(JSON.stringify(server.requests.at(-1).body.messages)).toMatch(/write first.*two.*hang.*write stopped/);
});

test.runIf(IS_FULL)("--approve, --deny and --answer go on from a pause, once", async () => {
  const { args, written } = await desk();
  const pause = async (prompt) =>
    JSON.parse((await cli([...args, "--ask", "write", "--json", "-p", prompt])).stdout).pending[0].id;
  const approve = ["--approve", await pause("write yes")];
  expect(await cli([...args, "-p", "Hello?"])).toMatchObject({ code: 3, stderr: expect.stringContaining("not sent") });
  const { type, exited } = terminal(args);
  await type("", /y or n\? $/);
  await type(CTRL_C, "");
  expect(await exited).toBe(3);
  expect(await cli([...args, ...approve])).toMatchObject({ code: 0, stdout: expect.stringContaining("Successfully") });
  expect(await cli([...args, ...approve])).toMatchObject({ code: 1, stderr: expect.stringContaining("not pending") });
  expect((await cli([...args, "--deny", await pause("write no")])).stdout).toContain("did not approve");
  expect((await cli([...args, "--answer", `${await pause("question")}=a=b`])).stdout).toContain("answered: a=b");
  const single = terminal([...args.slice(0, -2), "--ask", "write", "-p", "write early"]);
  await single.type("y\r", /y or n\? $/);
  await single.type(CTRL_C, "cancelled");
  expect(await single.exited).toBe(130);
  const unstored = await cli([...args.slice(0, -2), "--ask", "write", "-p", "write nobody"]);
  expect([unstored.stdout, written()]).toEqual([expect.stringContaining("no user can be reached"), ["yes"]]);
});

test("the flags become answers, and one that does not fit is refused", () => {
  const pending = [
    { id: "a", reason: "tool_call" },
    { id: "q", reason: "input_required" },
  ];
  const answers = (flags) => answersTo(pending, answersOf({ session: "file", ...flags }));
  expect(answers({ approve: ["a"], answer: ["q=x=y"] })).toEqual([
    ["a", YES],
    ["q", { answer: "x=y" }],
  ]);
  expect(answers({ deny: ["a"], answer: ["q=x", "q=y"] })).toEqual([
    ["a", { declined: true }],
    ["q", { answers: ["x", "y"] }],
  ]);
  for (const [flags, message] of [
    [{ approve: ["a"], deny: ["a"] }, "two different"],
    [{ approve: ["q"] }, "does not answer"],
    [{ answer: ["a=yes"] }, "does not answer"],
    [{ answer: ["q="] }, "ID=TEXT"],
    [{ approve: ["b"] }, "not pending"],
    [{ approve: ["a"], session: undefined }, "needs --session"],
    [{ approve: ["a"], prompt: "Hi." }, "not both"],
  ])
    expect(() => answers(flags)).toThrow(message);
});

test.runIf(IS_FULL)(
  "we resume a session of Pi's, Pi opens ours, and no script continues ours as a coding agent",
  async () => {
    const model = await modelServer("anthropic", () => ({ text: "From Pi." }));
    const place = shop();
    const inPi = (args, own = {}) => pi([...args, "Go on."], { model, session: place.sessionFile, ...own });
    expect(await inPi(["--model", "anthropic/claude-sonnet-4-6"], { extension: "" })).toMatchObject({ status: 0 });

    const ours = await place.start([call("cancel", { id: 7 }), "From us."]);
    await ours.resume((await ours.prompt("Cancel it.")).pending[0].id, YES);
    const [{ messages, systemPrompt, tools }] = ours.model.requests;
    expect(messages.map(({ content }) => content[0].text)).toEqual(["Go on.", "From Pi.", "Cancel it."]);
    expect([systemPrompt, tools.map(({ name }) => name).join()].join()).not.toMatch(/coding assistant|bash/);

    const before = readFileSync(place.sessionFile, "utf8");
    expect(await inPi([])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`--recipe "${place.recipeDir}"`),
    });
    expect([model.requests.length, readFileSync(place.sessionFile, "utf8").startsWith(before)]).toEqual([1, true]);
    expect(await inPi([], { extension: "" })).toMatchObject({ status: 0, stdout: "From Pi.\n" });
    expect(model.requests[1].results).toEqual(["Cancelled 7."]);
  },
);

test.runIf(IS_FULL)("pi --recipe keeps its agent and children in the session, which -c then knows", async () => {
  const recipeDir = recipeWith({ agent: { tools: [], subagents: ["kid"] }, kid: { tools: [] } });
  const start = { tool: "agent", args: { name: "kid", prompt: "Help.", wait: true } };
  const model = await modelServer("anthropic", ({ tools, results }) =>
    tools.length > 0 && results.length === 0 ? start : { text: "Done." },
  );
  const [folder, cwd] = [folderWith(), folderWith()];
  const inPi = (...args) => pi(["--session-dir", folder, ...args, "Go."], { model, session: null, cwd });
  expect((await inPi("--recipe", recipeDir)).status).toBe(0);
  expect(await inPi("-c")).toMatchObject({ status: 1, stderr: expect.stringContaining('the agent "agent"') });
  expect(await inPi("-c", "--recipe", recipeDir, "--agent", "kid")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("cannot continue it"),
  });
  expect(await inPi("-c", "--recipe", recipeDir)).toMatchObject({ status: 0, stderr: "" });
  const { runs } = await shop().start([], { recipeDir, ask: [], sessionFile: join(folder, readdirSync(folder)[0]) });
  expect(runs.list()).toMatchObject([{ status: "completed", output: "Done." }]);
});

test.runIf(IS_FULL)("under pi, an extension's timer sends no request past a limit until the user goes on", async () => {
  const source = `export default (pi) => {
    pi.registerCommand("more", { handler: async () => pi.sendUserMessage("More.") });
    pi.on("agent_end", () => void setTimeout(() => {
      pi.sendUserMessage("Go on.", { deliverAs: "followUp" });
      pi.sendMessage({ customType: "more", content: "Go on." }, { triggerTurn: true });
    }, 50));
  }`;
  const model = await modelServer("anthropic", () => call("read", { path: "missing" }));
  const send = converse(recipeWith({ agent: { tools: ["read"] } }, { "extensions/a.ts": source }), model);
  for (const [index, prompt] of ["Go.", "/more", "Again."].entries()) {
    await send(prompt, "agent_settled");
    await sleep(500);
    expect(model.requests).toHaveLength(10 * (index + 1));
  }
});
