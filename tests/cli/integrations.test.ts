import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ENVIRONMENT } from "../../scripts/setup/cli.js";
import { repositoryWith } from "../review/repository.js";
import { folderWith, ROOT, recipe, run, writeFiles } from "../support.js";

const readYaml = (name) => parse(readFileSync(join(ROOT, name), "utf8"));
const ACTION = readYaml("action.yml");
const REPOSITORY = { ...recipe("sound one"), ...recipe("broken", "colour: red\n"), "README.md": "" };

/** Runs the action's steps as a runner does, until one fails. */
function runAction(root, inputs) {
  const input = (_, name) => inputs[name] ?? ACTION.inputs[name].default;
  const base = { ...ENVIRONMENT, GITHUB_ACTION_PATH: ROOT, GITHUB_STEP_SUMMARY: join(root, "summary.md") };
  let result: ReturnType<typeof spawnSync>;
  for (const step of ACTION.runs.steps) {
    if (step.if && !inputs[/inputs\.(\S+)/.exec(step.if)[1]]) continue;
    const own = Object.entries(step.env ?? {}).map(([key, text]) => [
      key,
      text.replace(/\$\{\{ inputs\.(\S+) }}/, input),
    ]);
    const env = { ...base, ...Object.fromEntries(own) };
    result = spawnSync("bash", ["-eo", "pipefail", "-c", step.run], { cwd: root, env, encoding: "utf8" });
    if (result.status !== 0) break;
  }
  return result;
}

test("the action fails a broken recipe, with an annotation, a summary and SARIF", () => {
  const root = folderWith(REPOSITORY);
  const { status, stdout } = runAction(root, { "sarif-file": "out.sarif" });
  expect(stdout).toMatch(/^::error title=agent.key_unknown,file=broken\/agents\/agent.yaml,line=4/);
  expect(status).toBe(1);
  expect(readFileSync(join(root, "summary.md"), "utf8")).toContain("2 recipes");
  expect(JSON.parse(readFileSync(join(root, "out.sarif"), "utf8")).runs[0].results).toHaveLength(1);
});

test.each([
  [{ paths: "sound one\n", recursive: "false", "deny-warnings": "true", "recipe-config": "false" }, 0],
  [{ paths: ".\n!broken\n" }, 0],
  [{ paths: "sound one", edition: "0.13" }, 1],
  [{ paths: "--allow-empty\nREADME.md" }, 2],
  [{ "deny-warnings": "yes" }, 2],
])("the action with %j exits %i", (inputs, status) => {
  expect(runAction(folderWith(REPOSITORY), inputs).status).toBe(status);
});

test("the action applies a policy", () => {
  const root = folderWith({ ...recipe("a", "tools: [bash]\n"), "my policy.yaml": "tools: {deny: [bash]}" });
  expect(runAction(root, { policy: "my policy.yaml" })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("policy.tool"),
  });
});

test("the action puts a diff in the summary, and fails on a widening if asked to", () => {
  const root = repositoryWith(REPOSITORY);
  writeFiles(root, recipe("sound one", "tools: [bash]\n"));
  const inputs = { paths: ".\n!broken", "diff-base": "HEAD" };
  expect(runAction(root, inputs).status).toBe(0);
  expect(readFileSync(join(root, "summary.md"), "utf8")).toContain(
    "**Widens:** `+bash` at `sound one/agents/agent.yaml:4`",
  );
  expect(runAction(root, { ...inputs, "diff-fail-on": "widening" }).status).toBe(1);
  expect(runAction(root, { ...inputs, "diff-base": "--help; $(touch made)" }).status).toBe(2);
  expect(existsSync(join(root, "made"))).toBe(false);
});

test("the action's diff takes the kinds and paths that its check takes", () => {
  const manifest = JSON.stringify({ name: "kit", version: "1.0.0", pi: { extensions: ["own.js"] } });
  const root = repositoryWith({ "kit/package.json": manifest, "kit/own.js": "export default () => {};\n" });
  writeFiles(root, { "kit/own.js": "export default () => 1;\n" });
  const inputs = { paths: join(root, "kit"), kind: "pi-package", "diff-base": "HEAD" };
  expect(runAction(root, inputs)).toMatchObject({ status: 0, stdout: expect.stringContaining("code own.js changed") });
});

test("no input of the action becomes a command", () => {
  for (const step of ACTION.runs.steps) expect(step.run).not.toContain("${{");
  const root = folderWith(REPOSITORY);
  const text = '"; touch made; $(touch made)';
  for (const name of ["paths", "profile", "recursive"]) expect(runAction(root, { [name]: text }).status).toBe(2);
  expect(existsSync(join(root, "made"))).toBe(false);
});

test.each([
  ["recipe-check", ["README.md", "broken/agents/agent.yaml", "broken/package.json"], 1],
  ["recipe-check", ["sound one/package.json"], 0],
  ["recipe-check", ["README.md"], 0],
  ["recipe-check-all", [], 1],
])("the pre-commit hook %s on %j exits %i", (id, files, status) => {
  const { entry } = readYaml(".pre-commit-hooks.yaml").find((hook) => hook.id === id);
  expect(run(folderWith(REPOSITORY), [...entry.split(" ").slice(1), ...files])).toMatchObject({ status, stderr: "" });
});
