import { expect, test } from "vitest";
import { KIND_FILES, KIND_SAMPLES } from "../editor/kind-samples.js";
import { git } from "../review/repository.js";
import { Client } from "./client.js";

test("with no kind named, the files of a .pi are served as a Pi project, and no others", async () => {
  const client = await Client.start({ ".pi/settings.json": "{}", "notes.json": "{}" });
  await client.open("notes.json", '{"theme": 1}');
  expect(await client.ask("hover", "notes.json", "them")).toBeNull();
  await client.open(".pi/settings.json", '{"defaultThinkingLevel": "hihg"}');
  await client.expectCodes(".pi/settings.json", ["pi_project.setting_invalid"]);
  const labels = async (word) => (await client.ask("completion", ".pi/settings.json", word)).map(({ label }) => label);
  expect(await labels("default")).toContain("defaultModel");
  expect(await labels("hih")).toContain("high");
  expect((await client.ask("hover", ".pi/settings.json", "default")).contents.value).toContain("xhigh");
});

test.each([...new Set(KIND_SAMPLES.map(({ kind }) => kind))])("the kind %s has completion and hover", async (kind) => {
  const client = await Client.start(KIND_FILES, { options: { kind } });
  for (const { path, text, key, meaning } of KIND_SAMPLES.filter((sample) => sample.kind === kind)) {
    await client.open(path, text);
    const lines = text.slice(0, text.indexOf(key) + 1).split("\n");
    const position = { line: lines.length - 1, character: lines.at(-1).length };
    const items = await client.ask("completion", path, key, { position });
    expect(items.map(({ label }) => label)).toContain(key);
    expect((await client.ask("hover", path, key, { position })).contents.value).toContain(meaning);
  }
});

test("a private package that another loads has that one's dependencies", async () => {
  const files = {
    "package.json": '{"name": "kit", "dependencies": {"zod": "4"}, "pi": {"extensions": ["part"]}}',
    "part/package.json": '{"name": "part", "private": true, "pi": {"extensions": ["index.ts"]}}',
    "part/index.ts": "",
  };
  const client = await Client.start(files, { options: { kind: "pi-package" } });
  await client.open("part/index.ts", 'import "zod";\nexport default function (pi) { pi.on("session_end", f); }');
  await client.expectCodes("part/index.ts", ["extension.event_unknown"]);
});

test("a project's credential is no fault in a file that git ignores from above", async () => {
  const server = { command: "a", env: { API_KEY: "q7Lm2Xv9Rt4Kp8Zw3Nc6Hb5Jd" }, colour: "red" };
  const text = JSON.stringify({ mcpServers: { a: server } });
  const client = await Client.start({ ".gitignore": "mcp.json\n", "app/.pi/mcp.json": text });
  git(client.root, "init", "--quiet");
  await client.open("app/.pi/mcp.json", text);
  await client.expectCodes("app/.pi/mcp.json", ["pi_project.key_ignored"]);
});
