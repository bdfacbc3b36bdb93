import { expect, test } from "vitest";
import { Client } from "./client.js";

test("a plain package is found by its keyword, with no key for Pi", async () => {
  const [path, text] = ["prompts/a.md", "---\nargument-hint: a\n---\nGo.\n"];
  const files = { "package.json": '{"name": "a", "keywords": ["pi-package"]}', [path]: text };
  const client = await Client.start(files, { options: { kind: "pi-package" } });
  await client.open(path, text);
  expect((await client.ask("hover", path, "argument")).contents.value).toContain("argument-hint");
});
