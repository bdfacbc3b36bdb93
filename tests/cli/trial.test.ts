// What `run` and `doctor` do before they have the runtime. The rest is in tests/runtime/commands/.

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { CLI } from "../../scripts/setup/cli.js";
import { ROOT, run } from "../support.js";

const AS_NODE_20 = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.1.0" })';

test.each(["run", "doctor"])("%s says which Node it needs, and its help that it runs code", (command) => {
  const args = ["--import", AS_NODE_20, CLI, command, "examples/research-brief"];
  expect(spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^recipe-check: .*needs Node 22\.19 or newer, and this is 20\.1\.0.*\n$/),
  });
  expect(run(ROOT, [command, "--help"]).stdout).toContain("runs the recipe's code");
});

test.each([
  [["What is this?"], "a prompt goes after --prompt"],
  [["--timeout", "2m"], "a number of seconds"],
  [["--model", "qwen3"], "add --base-url"],
  [["--base-url", "localhost:8080"], "a whole URL"],
  [["--base-url", "http://me:hunter2@127.0.0.1/v1"], "LOCAL_API_KEY"],
  [["--cwd", "SYSTEM.md"], "not a folder"],
])("run %j is refused", (args, says) => {
  const { status, stderr } = run(`${ROOT}/examples/research-brief`, ["run", ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(says)]);
  expect(stderr).not.toContain("hunter2");
});
