import { expect, test } from "vitest";
import { KIND_FILES, KIND_SAMPLES } from "../editor/kind-samples.js";
import { Client } from "./client.js";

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
