import { renameSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { AGENT, agent, Client, inFolder, MANIFEST, RECIPE } from "./client.js";

const REVIEW = "agents/review.yaml";
const MISSING = ["agent.subagent_missing"];
const FAULTY = agent("agent", "subagents: [nobody]\n");

test("each file of a monorepo gets its own recipe, and other files get nothing", async () => {
  const client = await Client.start({
    "package.json": '{"name": "monorepo"}',
    "broken/package.json": "{",
    ...inFolder("recipes/one", { ...RECIPE, [AGENT]: FAULTY }),
    ...inFolder("recipes/two", { ...RECIPE, "agents/x.yaml": agent("nobody") }),
  });
  await client.open("broken/package.json", "{");
  await client.open(AGENT, "from: x\nfr");
  const untitled = { uri: "untitled:1", languageId: "yaml", version: 1, text: "" };
  await client.connection.sendNotification("textDocument/didOpen", { textDocument: untitled });
  await client.open("recipes/one/skills/research/SKILL.md", RECIPE["skills/research/SKILL.md"]);
  await client.open(`recipes/two/${AGENT}`, FAULTY);
  await client.expectCodes(`recipes/one/${AGENT}`, MISSING);
  await client.expectCodes(`recipes/two/${AGENT}`, []);
  expect(await client.ask("completion", AGENT, "fr")).toBeNull();
  expect([...client.published.keys()].filter((uri) => !uri.includes("/recipes/"))).toEqual([]);

  await client.close("recipes/one/skills/research/SKILL.md");
  await client.expectCodes(`recipes/one/${AGENT}`, []);
});

test("changes on disk count, also in a folder that has been replaced", async () => {
  const client = await Client.start();
  await client.open("package.json", MANIFEST);
  await client.expectCodes("package.json", []);
  rmSync(client.path(REVIEW));
  await client.expectCodes(AGENT, MISSING);

  rmSync(client.path("agents"), { recursive: true });
  client.write(AGENT, agent("agent"));
  await client.expectCodes(AGENT, []);
  client.write(AGENT, FAULTY);
  await client.expectCodes(AGENT, MISSING);
});

test("a file counts before it or its folder is saved", async () => {
  const client = await Client.start({ ...RECIPE, [AGENT]: agent("agent", "skills: [writing]\n") });
  await client.open("package.json", MANIFEST);
  await client.expectCodes(AGENT, ["agent.skill_missing"]);
  await client.open("skills/writing/SKILL.md", "---\nname: writing\ndescription: Writes\n---\nWrite.\n");
  await client.expectCodes(AGENT, []);
});

test("a recipe stays one while its manifest is being rewritten", async () => {
  const client = await Client.start();
  await client.open("package.json", MANIFEST);
  await client.expectCodes("package.json", []);
  await client.replace("package.json", '"pi"', '"other"');
  await client.expectCodes("package.json", ["package.pi_missing"]);
  await client.replace("package.json", client.text("package.json"), "{");
  await client.expectCodes("package.json", ["package.manifest_malformed"]);
});

test("a recipe that is opened through a link is answered in the link's terms", async () => {
  const client = await Client.start(inFolder("real", RECIPE));
  symlinkSync("real", client.path("link"));
  await client.open(`link/${REVIEW}`, agent("critic"));
  await client.expectCodes(`link/${AGENT}`, MISSING);
  expect([...client.published.keys()].filter((uri) => uri.includes("/real/"))).toEqual([]);
});

test("a linked file's faults are on the real file, or on the link once that is open", async () => {
  const manifest = MANIFEST.replace('["agents"]', '["agents/*.yaml"]');
  const client = await Client.start({
    "package.json": manifest,
    "shared/main.yaml": FAULTY,
    [REVIEW]: agent("critic"),
  });
  symlinkSync("../shared/main.yaml", client.path(AGENT));
  await client.open("package.json", manifest);
  await client.expectCodes("shared/main.yaml", MISSING);
  await client.open(AGENT, FAULTY);
  await client.expectCodes(AGENT, MISSING);
  await client.expectCodes("shared/main.yaml", []);
  expect((await client.ask("completion", AGENT, "no")).map(({ label }) => label)).toEqual(["critic"]);
});

test("an I/O failure is shown, and the server carries on", async () => {
  const client = await Client.start(inFolder("recipe", RECIPE));
  const path = `recipe/${AGENT}`;
  await client.open(path, FAULTY);
  await client.expectCodes(path, MISSING);
  renameSync(client.path("recipe"), client.path("moved"));
  await client.replace(path, "nobody", "reviewer");
  const [failure] = await client.expectCodes(path, [undefined]);
  expect(failure.message).toMatch(/could not be checked: .*no such file/);
  expect(await client.ask("hover", path, "name")).toBeNull();

  renameSync(client.path("moved"), client.path("recipe"));
  await client.replace(path, "reviewer", "nobody");
  await client.expectCodes(path, MISSING);
});
