import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { runGraph } from "recipe-check/farmslot";
import { expect, test } from "vitest";
import { folderWith } from "../support.js";
import { modelServer } from "../wires/support/model-server.js";

test("the example graph runs an agent, and asserts on what it wrote", { timeout: 100_000 }, async () => {
  const model = await modelServer("openai", ({ results }) =>
    results.length > 0 ? { text: "Done." } : { tool: "bash", args: { command: "echo Hello, Ada > greeting.txt" } },
  );
  const projectRoot = resolve("examples/farmslot-agent");
  const { status, trace, artifactsDir } = await runGraph(join(projectRoot, "greeting.recipe.json"), {
    projectRoot,
    manifests: [join(projectRoot, "core.action-manifest.json")],
    artifactsDir: folderWith(),
    params: { cli: resolve("dist/cli.cjs"), base_url: model.baseUrl, model: "tiny" },
    env: { PATH: `${dirname(process.execPath)}:${process.env.PATH}`, HOME: process.env.HOME, PI_OFFLINE: "1" },
  });
  expect([status, trace.find(({ error }) => error)]).toEqual(["pass", undefined]);
  expect(readFileSync(join(artifactsDir, "temp/work/greeting.txt"), "utf8")).toBe("Hello, Ada\n");
  expect(existsSync(join(projectRoot, "temp/work"))).toBe(false);
});
