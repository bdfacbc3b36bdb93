import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { examplesOf } from "../docs/examples.js";

test.each(["conversations.md", "embedding.md", "extensions.md", "subagents.md", "turns.md"].flatMap(examplesOf))(
  "example %# of the pages on sessions prints what the page says",
  async ({ code, prints }) => {
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", code]);
    expect(stdout).toBe(prints);
  },
);
