import { once } from "node:events";
import { expect, test } from "vitest";
import { AGENT, agent, Client, MANIFEST, RECIPE } from "./client.js";

const REVIEW = "agents/review.yaml";
const range = (line, start, end) => ({ start: { line, character: start }, end: { line, character: end } });

test.each(["\n", "\r\n"])("a mistake after an emoji is underlined, fixed and cleared, with %j", async (newline) => {
  const client = await Client.start();
  const sound = '{name: agent, ai: {model: a/b}, tools: [read],\n description: "😀", subagents: [reviewer]}\n';
  await client.open(AGENT, sound.replaceAll("\n", newline));
  await client.expectCodes(AGENT, []);

  await client.replace(AGENT, "reviewer", "reveiwer");
  const [diagnostic] = await client.expectCodes(AGENT, ["agent.subagent_missing"]);
  expect(diagnostic).toMatchObject({ range: range(1, 32, 40), severity: 1, source: "recipe-check" });
  expect(diagnostic.message).toMatch(/"reveiwer".*\nhelp: .*"reviewer"/);

  const [action] = await client.actions(AGENT, range(1, 35, 35));
  expect(action).toMatchObject({ kind: "quickfix", isPreferred: false, diagnostics: [diagnostic] });
  await client.edit(AGENT, action.edit.changes[client.uri(AGENT)]);
  expect(client.text(AGENT)).toBe(sound.replaceAll("\n", newline));
  await client.expectCodes(AGENT, []);
});

test("renaming an agent in unsaved text shows the other file's error, until that text is dropped", async () => {
  const client = await Client.start();
  await client.open("package.json", MANIFEST);
  await client.open(REVIEW, RECIPE[REVIEW]);
  await client.replace(REVIEW, "reviewer", "critic");
  const [diagnostic] = await client.expectCodes(AGENT, ["agent.subagent_missing"]);
  expect(diagnostic.range).toEqual(range(3, 12, 20));
  await client.close(REVIEW);
  await client.expectCodes(AGENT, []);
});

test("a clash shows its other place", async () => {
  const client = await Client.start();
  await client.open("agents/second.yaml", agent("reviewer"));
  await expect.poll(() => client.diagnostics("agents/second.yaml"), { timeout: 20_000 }).toHaveLength(1);
  const [{ location }] = client.diagnostics("agents/second.yaml")[0].relatedInformation;
  expect(location).toEqual({ uri: client.uri(REVIEW), range: range(0, 6, 14) });
});

test("fixes come from the text as it is now, with its version", async () => {
  const capabilities = { workspace: { workspaceEdit: { documentChanges: true } } };
  const client = await Client.start(RECIPE, { capabilities });
  await client.open(AGENT, agent("agent", "subagents: [reveiwer]\n"));
  const diagnostics = await client.expectCodes(AGENT, ["agent.subagent_missing"]);
  expect(await client.actions(AGENT, range(3, 0, 0))).toEqual([]);
  expect(await client.actions(AGENT, range(3, 0, 0), { diagnostics })).toHaveLength(1);
  expect(await client.actions(AGENT, diagnostics[0].range, { only: ["source"] })).toEqual([]);

  await client.replace(AGENT, "[rev", "[ rev");
  const [action] = await client.actions(AGENT, diagnostics[0].range, { diagnostics });
  const edits = [{ range: range(3, 13, 21), newText: "reviewer" }];
  expect(action.edit).toEqual({ documentChanges: [{ textDocument: { uri: client.uri(AGENT), version: 2 }, edits }] });
  await client.edit(AGENT, edits);
  expect(await client.actions(AGENT, diagnostics[0].range, { diagnostics })).toEqual([]);
});

test("a safe fix is preferred", async () => {
  const client = await Client.start();
  await client.open("package.json", MANIFEST.replace("]}", "],}"));
  const [action] = await client.actions("package.json", client.rangeOf("package.json", ","));
  expect(action.isPreferred).toBe(true);
  await client.edit("package.json", action.edit.changes[client.uri("package.json")]);
  expect(client.text("package.json")).toBe(MANIFEST);
});

test("a skill's name is completed in a file that does not parse, and leads to the skill", async () => {
  const client = await Client.start();
  await client.open(AGENT, 'name: agent\r\nskills: ["😀", "res');
  const [item, ...others] = await client.ask("completion", AGENT, "res");
  expect(others).toEqual([]);
  expect(item).toMatchObject({ label: "research", detail: "Finds [sources](x)", filterText: '"research"' });
  await client.edit(AGENT, [item.textEdit]);
  expect(client.text(AGENT)).toBe('name: agent\r\nskills: ["😀", "research"');
  expect(await client.ask("definition", AGENT, "res")).toEqual([
    { uri: client.uri("skills/research/SKILL.md"), range: range(1, 6, 14) },
  ]);
});

test.each([
  ["plaintext", /^agent "reviewer".*\n<img src=x onerror=alert\(1\)> ``` \*\*bold\*\*\n/s],
  ["markdown", /^````text\nagent "reviewer".*\n<img src=x onerror=alert\(1\)> ``` \*\*bold\*\*\n.*\n````$/s],
])("markup stays text in %s", async (kind, pattern) => {
  const client = await Client.start(RECIPE, { capabilities: { textDocument: { hover: { contentFormat: [kind] } } } });
  await client.open(AGENT, RECIPE[AGENT]);
  expect(await client.ask("hover", AGENT, "review")).toEqual({
    range: range(3, 12, 20),
    contents: { kind, value: expect.stringMatching(pattern) },
  });
});

test("a byte-order mark shifts nothing, and is still reported where the host refuses it", async () => {
  const files = { ...RECIPE, [AGENT]: "\ufefffrom: reveiwer\nname: agent\n", "package.json": `\ufeff${MANIFEST}` };
  const client = await Client.start(files);
  await client.open("package.json", MANIFEST);
  await client.expectCodes("package.json", ["package.manifest_malformed"]);
  expect(await client.actions("package.json", range(0, 0, 0))).toEqual([]);
  client.write("package.json", MANIFEST);
  expect((await client.expectCodes(AGENT, ["agent.from_missing"]))[0].range).toEqual(range(0, 6, 14));

  await client.open(AGENT, files[AGENT].slice(1));
  expect((await client.ask("completion", AGENT, "rev"))[0].textEdit.range).toEqual(range(0, 6, 14));
  await client.close(AGENT);
  await client.open(AGENT, files[AGENT]);
  expect((await client.ask("completion", AGENT, "rev"))[0].textEdit.range).toEqual(range(0, 7, 15));
});

test("options come from the editor, or else from the command line", async () => {
  const offersAi = async (settings) => {
    const client = await Client.start(RECIPE, settings);
    await client.open(AGENT, "a");
    return (await client.ask("completion", AGENT, "a")).some(({ label }) => label === "ai");
  };
  expect(await offersAi({ flags: ["--stdio", "--edition", "0.13"] })).toBe(false);
  expect(await offersAi({ flags: ["--edition", "0.13"], options: { edition: "latest" } })).toBe(true);
  await expect(Client.start(RECIPE, { options: { profile: "strict" } })).rejects.toThrow(/profile/);
});

test("the server ends cleanly", async () => {
  const client = await Client.start();
  await client.open(AGENT, RECIPE[AGENT]);
  await client.expectCodes(AGENT, []);
  await client.connection.sendRequest("shutdown");
  const exited = once(client.process, "exit");
  await client.connection.sendNotification("exit");
  expect(await exited).toEqual([0, null]);
});
