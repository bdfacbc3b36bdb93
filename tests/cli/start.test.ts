import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support.js";

test.each([
  [".", "Valid: no problems in examples/research-brief"],
  ["examples/broken", "Invalid"],
])("npm start with no arguments, typed in %s, says %s", (folder, verdict) => {
  const env = { ...process.env, INIT_CWD: join(ROOT, folder) };
  const { stdout } = spawnSync(process.execPath, ["scripts/start.mjs"], { cwd: ROOT, env, encoding: "utf8" });
  expect(stdout).toContain(verdict);
});
