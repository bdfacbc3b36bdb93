import { expect, test } from "vitest";
import { AGENT, Client, inFolder, RECIPE } from "./client.js";

const workspaceEdit = { documentChanges: true, resourceOperations: ["create", "rename"] };
const capabilities = { workspace: { workspaceEdit }, textDocument: { rename: { prepareSupport: true } } };
const REVIEW = "agents/review.yaml";
const SKILL = "skills/research/SKILL.md";

async function start(files = RECIPE, settings = { capabilities }) {
  const client = await Client.start(files, settings);
  for (const path of [AGENT, REVIEW]) await client.open(path, RECIPE[path]);
  return client;
}

test("references, with or without the definition", async () => {
  const client = await start();
  const ask = (includeDeclaration) => client.ask("references", AGENT, "reviewer", { context: { includeDeclaration } });
  const use = { uri: client.uri(AGENT), range: client.rangeOf(AGENT, "reviewer") };
  expect(await ask(false)).toEqual([use]);
  expect(await ask(true)).toEqual([use, { uri: client.uri(REVIEW), range: client.rangeOf(REVIEW, "reviewer") }]);
});

test("a rename edits files, moves the folder, edits what it holds, and tells what is left", async () => {
  const client = await start({ ...RECIPE, "SYSTEM.md": "Do research.\n" });
  const told = new Promise((resolve) => client.connection.onNotification("window/showMessage", resolve));
  const range = client.rangeOf(REVIEW, "research");
  expect(await client.ask("prepareRename", REVIEW, "research")).toEqual({ range, placeholder: "research" });
  expect((await client.ask("rename", REVIEW, "research", { newName: "digging" })).documentChanges).toMatchObject([
    { textDocument: { uri: client.uri(REVIEW), version: 1 }, edits: [{ range, newText: "digging" }] },
    { kind: "rename", oldUri: client.uri("skills/research"), newUri: client.uri("skills/digging") },
    { textDocument: { uri: client.uri("skills/digging/SKILL.md"), version: null }, edits: [{ newText: "digging" }] },
  ]);
  expect((await told).message).toContain("SYSTEM.md:1");
});

test("unsaved text is edited before its folder moves", async () => {
  const client = await start();
  await client.open(SKILL, `${RECIPE[SKILL]}More.\n`);
  const { documentChanges } = await client.ask("rename", REVIEW, "research", { newName: "digging" });
  expect(documentChanges.slice(1)).toMatchObject([
    { textDocument: { uri: client.uri(SKILL), version: 1 } },
    { kind: "rename" },
  ]);
});

test("a clash is refused, and so is a move in an editor that has none", async () => {
  const client = await start(RECIPE, {});
  await expect(client.ask("rename", AGENT, "reviewer", { newName: "agent" })).rejects.toThrow("clashes");
  await expect(client.ask("rename", REVIEW, "research", { newName: "x" })).rejects.toThrow("cannot move files");
  const { changes } = await client.ask("rename", AGENT, "reviewer", { newName: "critic" });
  expect(Object.keys(changes)).toEqual([client.uri(AGENT), client.uri(REVIEW)]);
});

test("symbols of a file, and of the workspace's recipes though none is open", async () => {
  const client = await Client.start({ ...inFolder("a", RECIPE), ...inFolder("b", RECIPE) }, { opensRoot: true });
  const found = await client.connection.sendRequest("workspace/symbol", { query: "RSch" });
  expect(found.map(({ location }) => location.uri)).toEqual([client.uri(`a/${SKILL}`), client.uri(`b/${SKILL}`)]);
  await client.open(`a/${REVIEW}`, RECIPE[REVIEW]);
  expect(await client.ask("documentSymbol", `a/${REVIEW}`, "name")).toMatchObject([{ name: "reviewer" }]);
});

test("an action makes a missing skill: first the file, then its text", async () => {
  const client = await start();
  await client.replace(REVIEW, "research", "digging");
  const [action] = await client.actions(REVIEW, client.rangeOf(REVIEW, "digging"));
  const uri = client.uri("skills/digging/SKILL.md");
  expect(action.edit.documentChanges).toMatchObject([
    { kind: "create", uri },
    { textDocument: { uri }, edits: [{ newText: expect.stringContaining("name: digging") }] },
  ]);
});
