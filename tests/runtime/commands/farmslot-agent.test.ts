import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { runGraph } from "recipe-check/farmslot";
import { expect, test } from "vitest";
import { folderWith } from "../support.js";
import { modelServer } from "../wires/support/model-server.js";

test("the example graph runs an agent, and asserts on what it wrote", { timeout: 100_000 }, async () => {
  const model = await modelServer("openai", ({ results }) =>
    results.length > 0 ? { text: "Done." } : { tool: "bash", args: { command: "echo Hello, Ada > greeting.txt" } },
  );
  const bin = folderWith();
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${resolve("dist/cli.cjs")}" "$@"\n`;
  writeFileSync(join(bin, "recipe-check"), launcher, { mode: 0o755 });
  const projectRoot = resolve("examples/farmslot-agent");
  const { status, trace, artifactsDir } = await runGraph(join(projectRoot, "greeting.recipe.json"), {
    projectRoot,
    manifests: [join(projectRoot, "core.action-manifest.json")],
    artifactsDir: folderWith(),
    params: { base_url: model.baseUrl, model: "tiny" },
    env: { PATH: `${bin}:${process.env.PATH}`, HOME: process.env.HOME, PI_OFFLINE: "1" },
  });
  expect([status, trace.find(({ error }) => error)]).toEqual(["pass", undefined]);
  expect(readFileSync(join(artifactsDir, "temp/work/greeting.txt"), "utf8")).toBe("Hello, Ada\n");
  expect(existsSync(join(projectRoot, "temp/work"))).toBe(false);
});
