import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeSnapshot } from "../../scripts/setup/files.js";
import { folderWith, run } from "../support.js";
import { BASE, recipe } from "./recipe.js";

function onDisk(...parts: Parameters<typeof recipe>) {
  const snapshot = recipe(...parts);
  const cwd = folderWith();
  writeSnapshot(cwd, snapshot);
  return {
    run: (...args: string[]) => run(cwd, args),
    changed: () =>
      snapshot.files
        .filter(({ path, content }) => readFileSync(join(cwd, path), "utf8") !== content)
        .map(({ path }) => path),
  };
}

const HEIR = { "agents/heir.yaml": "name: heir\nfrom: agent\nprompt: Help.\n" };

test("writes the files, and has nothing to do the second time", () => {
  const { run, changed } = onDisk(HEIR);
  expect(run("migrate")).toMatchObject({ status: 0, stdout: expect.stringContaining("Changed 2 files") });
  expect(changed()).toEqual(["package.json", "agents/heir.yaml"]);
  expect(JSON.parse(run("--json").stdout)).toMatchObject({ valid: true, edition: "0.27" });
  expect(run("migrate")).toMatchObject({ status: 0, stdout: expect.stringContaining("the edition is 0.27, ") });
});

test("--diff writes nothing, and masks a credential that is copied", () => {
  const base = BASE.replace("tools:", "  providers: {anthropic: {context_management: {token: hunter2}}}\ntools:");
  const { run, changed } = onDisk({ ...HEIR, "agents/agent.yaml": base });
  const { status, stdout, stderr } = run("migrate", "--diff");
  expect(status).toBe(0);
  expect(stdout).toContain("-from: agent\n");
  expect(stdout).toContain("token: *******");
  expect(stdout + stderr).not.toContain("hunter2");
  expect(changed()).toEqual([]);
});

test.each([
  ["agent.from_missing", { "agents/lost.yaml": "name: lost\nfrom: nobody\n" }],
  ["judges/j.yaml:1:8", { "judges/j.yaml": "judge: Is Kind\nllm: {model: m}\ninstructions: Grade.\n" }],
])("shows %s and writes nothing", (shown, files) => {
  const { run, changed } = onDisk({ ...HEIR, ...files });
  expect(run("migrate")).toMatchObject({ status: 1, stdout: expect.stringContaining(shown) });
  expect(changed()).toEqual([]);
});

test("an invalid recipe is shown only the errors that stop its migration", () => {
  const { stdout } = onDisk({ "agents/agent.yaml": "name: agent\nmodel: {name: openai/gpt-5}\n" }).run("migrate");
  expect(stdout).not.toMatch(/thinkingLevel_missing|warning\[/);
  expect(stdout).toContain(`fix ${stdout.match(/^error\[/gm)?.length} errors, then`);
});

test("the note of a new name mentions prompts", () => {
  const { stdout } = onDisk({ "agents/other.yaml": "name: Code_Reviewer\nfrom: agent\n" }).run("migrate");
  expect(stdout).toMatch(/"Code_Reviewer" is now named "code-reviewer"\n.*\n.*prompts that name it/);
});
