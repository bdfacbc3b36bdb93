import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { mcpServer, text } from "./support/mcp-server.js";

const examples = ["embedding-mcp", "telemetry", "testing"].flatMap((page) =>
  [...readFileSync(`docs/${page}.md`, "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => [page, code]),
);

test.each(examples)("an example of docs/%s.md runs, and prints what it says (%#)", async (_page, code) => {
  const { url } = await mcpServer({ search: { run: () => text("Sales rose.") }, fetch_document: {} });
  const env = { ...process.env, LIBRARY_MCP_URL: url, LIBRARY: url, TOKEN: "token" };
  const args = ["--test-reporter=tap", "--input-type=module", "--eval", code];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  const printed = /^console\.log\(.*; \/\/ (.*)$/m.exec(code)?.[1];
  expect(stdout).toEqual(printed ? `${printed}\n` : expect.stringMatching(/^# pass [1-9].*\n# fail 0$/m));
});
