import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { CLI } from "../../scripts/setup/cli.js";
import { AGENT, folderWith, MANIFEST, recipe, run } from "../support.js";

test("SARIF keeps to 25,000 results, errors first, and says so", { timeout: 120_000 }, () => {
  const tools = `tools: [${Array.from({ length: 9000 }, (_, at) => `t${at}`)}]\n`;
  const files = ["a", "b", "c"].map((name) => recipe(name, tools));
  const { status, stdout, stderr } = run(folderWith(Object.assign(recipe("z", "colour: red\n"), ...files)), [
    "-r",
    "--format=sarif",
  ]);
  const [{ results, invocations }] = JSON.parse(stdout).runs;
  expect(results).toHaveLength(25_000);
  expect(results.at(-1).level).toBe("error");
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain("25000 of 27001");
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("25000 of 27001") });
});

test.runIf(process.platform === "linux")("under ulimit -v the command works, or names a remedy that does", () => {
  const cwd = folderWith(recipe());
  const limited = (NODE_OPTIONS) =>
    spawnSync("sh", ["-c", 'ulimit -v 4000000; exec "$@"', "sh", process.execPath, CLI], {
      cwd,
      env: { NODE_OPTIONS },
      encoding: "utf8",
    });
  const { status, stderr } = limited("");
  const remedy = status === 0 ? "" : /ulimit -v.*NODE_OPTIONS=(\S+)/.exec(stderr)[1];
  expect(limited(remedy).status).toBe(0);
});

test("a search finds a recipe whose agent's suffix is in capitals", () => {
  const manifest = MANIFEST.replace("{}", '{"prompts": []}');
  const root = folderWith({
    ...recipe("a"),
    "b/package.json": manifest,
    "b/agents/agent.YAML": `${AGENT}colour: red\n`,
  });
  expect(run(root, ["-r"])).toMatchObject({ status: 1, stdout: expect.stringContaining("agent.YAML") });
});
