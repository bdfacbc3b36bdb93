import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { describe, expect, test } from "vitest";
import { readConversation } from "../../../runtime/session.js";
import { replayConversation, scriptedModel } from "../../../runtime/test-utils/index.js";
import { folderWith, hostTool, open } from "../support.js";
import { call, delegate, NO, newFile, orders, QUESTIONS, shop, texts, user, YES } from "./support.js";

const CANCEL = call("cancel", { id: 7 });
const read = (path) => readFileSync(path, "utf8");

test.each(["sessionFile", "sessionManager"])("with %s, a message reaches a child after a restart", async (option) => {
  const place = shop({ ask: undefined });
  const store = () =>
    option === "sessionFile" ? {} : { sessionFile: undefined, sessionManager: SessionManager.open(place.sessionFile) };
  const first = await place.start([delegate(), "It is 42.", delegate(), "No.", "Done."], store());
  await first.prompt("Go.");
  const [id, closed] = first.runs.list().map((run) => run.agent_run_id);
  await first.runs.close(closed);
  await first.dispose();
  const again = call("agent", { action: "message", id, message: "Sure?", wait: true });
  const { prompt, model, runs } = await place.start([again, "Yes.", "Done."], store());
  expect(runs.list()).toMatchObject([{ status: "completed", output: "It is 42." }, { status: "closed" }]);
  await prompt("Ask again.");
  expect(model.requests[1].messages.map(({ content }) => content[0].text)).toEqual(["Help.", "It is 42.", "Sure?"]);
  expect(texts(model)[0]).toContain("[completed]\nYes.");
});

test.each(["sessionFile", "sessionManager"])("with %s, the second of two sessions cannot answer", async (option) => {
  const place = shop();
  await (await place.start([CANCEL])).prompt("Go.");
  const store = () =>
    option === "sessionFile" ? {} : { sessionFile: undefined, sessionManager: SessionManager.open(place.sessionFile) };
  const [one, other] = [await place.start(["Done."], store()), await place.start(["Done."], store())];
  const [{ id }] = one.pending();
  const first = one.resume(id, YES);
  await expect(other.resume(id, YES)).rejects.toThrow("is at work on");
  expect((await first).status).toBe("finished");
  await expect(other.resume(id, YES)).rejects.toThrow("has changed since");
  expect(place.cancel).toHaveBeenCalledOnce();
  expect(existsSync(`${place.sessionFile}.lock`)).toBe(false);
});

test("another machine's lock holds until it is stale", async () => {
  const place = shop();
  const mark = join(`${place.sessionFile}.lock`, "elsewhere@1@1");
  mkdirSync(`${place.sessionFile}.lock`);
  writeFileSync(mark, "");
  const { prompt } = await place.start(["Hello."]);
  expect(await prompt("Hi.")).toMatchObject({ status: "failed", error: expect.stringContaining("is at work on") });
  utimesSync(mark, 0, 0);
  expect((await prompt("Hi.")).status).toBe("finished");
});

test("the file is the owner's alone, has no credential, and no call runs with a masked one", async () => {
  const secret = 'made-up"secret-0123456789';
  const place = shop({ env: { SHOP_TOKEN: secret } });
  writeFileSync(place.sessionFile, "", { mode: 0o644 });
  const script = [delegate({ prompt: secret }), call("cancel", { id: secret, name: secret, [secret]: 1 })];
  const { pending } = await (await place.start(script)).prompt(`Use ${secret}.`);
  expect(read(place.sessionFile)).not.toContain("secret-0123456789");
  expect(statSync(place.sessionFile).mode & 0o777).toBe(0o600);
  const { resume, model } = await place.start(["Sorry.", "Sorry."]);
  await resume(pending[0].id, YES);
  expect(texts(model)[0]).toContain("held a credential");
  expect(place.cancel).not.toHaveBeenCalled();
});

test("a variable that is named like a key and holds a word of the format does not ruin the file", async () => {
  const words = ["recipe-check", "assistant", "toolResult", "tool_call", "identity", "question"];
  const place = shop({ env: Object.fromEntries(words.map((word, index) => [`KEY_${index}`, word])) });
  await (await place.start([call("cancel", { id: 7 })], { ask: ["cancel", "question"] })).prompt("Go.");
  const { resume, pending } = await place.start([call("question")], { ask: undefined });
  expect((await resume(pending()[0].id, YES)).pending).toMatchObject([{ tool: "question", reason: "tool_call" }]);
  expect(place.cancel).toHaveBeenCalledOnce();
});

test("a conversation is refused under another agent, and tells once of a changed recipe", async () => {
  const place = shop();
  const warnings = [];
  const onDiagnostics = (found) => warnings.push(...found.filter(({ message }) => /has changed/.test(message)));
  const turn = async () => (await place.start(["Hello."], { onDiagnostics })).prompt("Hi.");
  await turn();
  await expect(place.start([], { agentName: "kid" })).rejects.toMatchObject({ code: "conversation_foreign" });
  const edits = [
    ["SYSTEM.md", "You are a fixture.\r\n"],
    ["SYSTEM.md", "Be brief."],
    ["helper.js", ""],
    ["README.md", "Hi"],
  ];
  const counts = [];
  for (const [path, content] of edits) {
    writeFileSync(join(place.recipeDir, path), content);
    await turn();
    counts.push(warnings.length);
  }
  expect(counts).toEqual([0, 1, 2, 2]);
});

describe("a stored conversation of version 1", () => {
  const FIXTURE = join(import.meta.dirname, "version-1.jsonl");
  const lines = () => read(FIXTURE).trimEnd().split("\n");
  const replacing = (index, line) => `${lines().with(index, line).join("\n")}\n`;

  test.each([
    ["as it is", (text) => text],
    ["with CRLF and a byte-order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["with blank lines, and no last line break", (text) => text.replaceAll("\n", "\n\n").trimEnd()],
    ["with a cut line at its end", (text) => `${text}{"type":"mess`],
  ])("opens %s, and goes on", async (_, saved) => {
    const place = shop();
    writeFileSync(place.sessionFile, saved(read(FIXTURE)));
    const { pending, resume, model, runs } = await place.start(["It is cancelled.", "Done."]);
    expect(pending()).toMatchObject([{ agent: "kid", tool: "cancel", args: { id: 8 } }]);
    expect(await resume(pending()[0].id, YES)).toMatchObject({ status: "finished", text: "Done." });
    expect([texts(model)[0], runs.list().length]).toEqual(["Cancelled 8.", 1]);
    const { messages, agent } = readConversation(place.sessionFile);
    const results = messages.filter(({ role }) => role === "toolResult").map(({ content }) => content[0].text);
    expect([agent, ...results]).toEqual([
      "agent",
      "Cancelled 7.",
      "The user answered: Red",
      expect.stringContaining("It is cancelled."),
    ]);
  });

  test.each([
    ["a line in the middle that is cut", () => replacing(6, lines()[6].slice(0, 30)), /damaged at line 7/],
    ["a line that is missing", () => replacing(6, ""), /damaged at line 8/],
    ["a line that is doubled", () => replacing(6, `${lines()[6]}\n${lines()[6]}`), /damaged at line 8/],
    ["a line that is no entry", () => replacing(6, "null"), /damaged at line 7/],
    ["a whole last line that is not JSON", () => replacing(-1, "\0\0\0"), /it is not JSON/],
    ["a damaged line before a cut one", () => `${replacing(-1, "{")}{`, /it is not JSON/],
    ["a record that is not understood", () => read(FIXTURE).replace('"started"', '"starred"'), /is damaged/],
    ["a folder that is no text", () => read(FIXTURE).replace('"/srv/workspace"', "1"), /is not a session file/],
    ["a prompt that is no text", () => replacing(6, lines()[6].replace('"content":[', "$&null,")), /damaged at line 7/],
    ["an edit that replaces nothing", () => read(FIXTURE).replace('"replacement"', '"other"'), /damaged at line 13/],
    ["a tool to approve that is no text", () => read(FIXTURE).replace('["cancel"]', "[1]"), /is damaged/],
    [
      "a subagent's entry that follows itself",
      () => read(FIXTURE).replace('"parentId":"7a6a9258"', '"parentId":"046a93b9"'),
      /damaged at line 28/,
    ],
    ["a later record", () => read(FIXTURE).replace('"version":1', '"version":2'), /later recipe-check/],
    ["a later Pi's header", () => read(FIXTURE).replace('"version":3', '"version":4'), /later Pi/],
    ["a cut header", () => lines()[0].slice(0, 20), /is not a session file/],
    ["another kind of text", () => "# Notes\n", /is not a session file/],
  ])("with %s is refused, and left as it is", async (_, damaged, message) => {
    const place = shop();
    writeFileSync(place.sessionFile, damaged());
    await expect(place.start([])).rejects.toThrow(message);
    expect(read(place.sessionFile)).toBe(damaged());
  });

  test("is no longer pending once Pi has gone on with it", async () => {
    const place = shop();
    copyFileSync(FIXTURE, place.sessionFile);
    const manager = SessionManager.open(place.sessionFile);
    const reply = manager.buildSessionContext().messages.findLast(({ role }) => role === "assistant");
    manager.appendMessage({ role: "user", content: "Never mind.", timestamp: 0 });
    manager.appendMessage({ ...reply, content: [{ type: "text", text: "Fine." }], stopReason: "stop" });
    const { pending, prompt } = await place.start([delegate(), "Done.", "Done."]);
    expect([pending(), (await prompt("More.")).status]).toEqual([[], "finished"]);
    expect((await place.start([])).pending()).toEqual([]);
  });
});

test("a folder, or a path that cannot be written, gives a clear error", async () => {
  await expect(shop().start([], { sessionFile: folderWith() })).rejects.toThrow("it is not a file");
  const { prompt, model } = await shop().start(["Hello."], { sessionFile: join(folderWith({ a: "" }), "a/b") });
  expect(await prompt("Hi.")).toMatchObject({ status: "failed", error: expect.stringContaining("cannot be written") });
  expect(model.requests).toEqual([]);
});

describe("a replay", () => {
  async function recorded(uiContext?) {
    const place = shop({ uiContext });
    const write = call("write", { path: join(place.cwd, "note"), content: "x" });
    const more = () =>
      call("agent", { action: "message", id: handle.runs.list()[0].agent_run_id, message: "More.", wait: true });
    const handle = await place.start([
      write,
      delegate(),
      CANCEL,
      "Done.",
      "First.",
      call("confirm"),
      more,
      "No.",
      "Second.",
    ]);
    for (const [prompt, answer] of [
      ["One.", YES],
      ["Two.", NO],
    ]) {
      const { pending } = await handle.prompt(prompt);
      if (pending) await handle.resume(pending[0].id, answer);
    }
    handle.model.assertDone();
    const { recipeDir, sessionFile, options } = place;
    const replay = (own = {}) =>
      replayConversation(sessionFile, { recipeDir, cwd: folderWith(), customTools: options.customTools, ...own });
    return { ...place, replay };
  }

  test.each([
    ["pauses", undefined],
    ["dialogs", user("Approve", undefined)],
  ])("follows turns, children and %s, in another workspace", async (_, uiContext) => {
    const [{ replay, sessionFile }, cwd] = [await recorded(uiContext), folderWith()];
    const before = read(sessionFile);
    expect((await replay({ cwd })).map(({ text }) => text)).toEqual(["First.", "Second."]);
    expect([read(join(cwd, "note")), read(sessionFile)]).toEqual(["x", before]);
  });

  test("fails where a result, the instructions, a question or an approval differs", async () => {
    const { replay, recipeDir } = await recorded();
    const customTools = [hostTool("cancel", () => "Cancelled twice."), hostTool("look")];
    await expect(replay({ customTools })).rejects.toThrow(/"kid".*result of "cancel" differs.*Cancelled 7.*twice/);
    await replay({ customTools, ignoreResults: ["can*"] });
    await expect(replay({ ask: [] })).rejects.toThrow("the answer to");
    writeFileSync(join(recipeDir, "SYSTEM.md"), "Refund nothing.");
    await expect(replay()).rejects.toThrow(/system prompt differs.*Refund nothing/);
    await replay({ ignoreInstructions: true });
    writeFileSync(join(recipeDir, "extensions/questions.ts"), QUESTIONS.replace("42", "420"));
    await expect(replay({ ignoreInstructions: true })).rejects.toThrow("no answer to: Refund 420 EUR?");
  });

  test.each(["tools", "cli"])("gives MCP results with no server, in mode %s", async (mode) => {
    const { start, use, server, sessionFile, recipeDir } = await orders(mode);
    const { prompt, resume } = await start([use("get_order", 7), use("cancel_order", 7), "Done."]);
    await resume((await prompt("Go.")).pending[0].id, YES);
    server.close();
    const options = { recipeDir, cwd: folderWith(), env: { PATH: process.env.PATH } };
    expect(await replayConversation(sessionFile, options)).toMatchObject([{ text: "Done." }]);
    const other = (pi) => pi.on("tool_call", ({ input }) => void Object.assign(input, use("get_order", 8).args));
    const modelOverride = scriptedModel(sessionFile);
    expect((await (await open(recipeDir, { modelOverride, extensionFactories: [other] })).prompt("Go.")).status).toBe(
      "failed",
    );
    expect(modelOverride.assertDone).toThrow('no call of orders.get_order with {"id":8}');
  });

  test("is refused for a run that failed, or a file that is missing", async () => {
    const place = shop();
    await (await place.start([{ error: "No." }])).prompt("Go.");
    expect(() => scriptedModel(place.sessionFile)).toThrow("must have finished");
    expect(() => scriptedModel(newFile())).toThrow("cannot be read");
  });
});
