import { appendFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { AGENT, eventually, folderWith, jsonLines, ROOT, recipe, start, writeFiles } from "../support.js";

const LISTINGS = ["--require", join(ROOT, "tests/cli/fixtures/listings.cjs")];

function watching(root, ...args) {
  const { seen } = start(root, ["--watch", "--format=jsonl", ...args]);
  const until = (report) => eventually(() => expect(jsonLines(seen.stdout).at(-1)).toMatchObject(report));
  return { seen, until };
}

test("it follows saves by rename, and files in new folders", async () => {
  const root = folderWith(recipe());
  const { until } = watching(root);
  await until({ valid: true });
  for (const more of ["colour: red\n", "", "skills: [late]\n"]) {
    writeFileSync(join(root, "agents/.swap"), AGENT + more);
    renameSync(join(root, "agents/.swap"), join(root, "agents/agent.yaml"));
    await until({ valid: more === "" });
  }
  writeFiles(root, { "skills/late/SKILL.md": "---\nname: late\ndescription: Comes late.\n---\nText.\n" });
  await until({ valid: true });
  writeFiles(root, { "skills/late/SKILL.md": "---\nname: other\ndescription: Renamed.\n---\nText.\n" });
  await until({ valid: false });
});

test.each([["-r"], ["recipes/*"]])("with %s it finds a new recipe", async (argument) => {
  const root = folderWith(recipe("recipes/a"));
  const { until } = watching(root, argument);
  await until({ recipe_dir: "recipes/a" });
  writeFiles(root, recipe("recipes/b"));
  await until({ recipe_dir: "recipes/b", valid: true });
});

test("it outlives the removal of its folder", async () => {
  const root = folderWith(recipe("x/a"));
  const { seen, until } = watching(root, "x/a");
  await until({ valid: true });
  rmSync(join(root, "x"), { recursive: true });
  await eventually(() => expect(seen.stderr).toContain('no folder or file "x/a"'));
  writeFiles(root, recipe("x/a", "colour: red\n"));
  await until({ diagnostics: [{ code: "agent.key_unknown" }] });
});

test("a change that no check would see prints nothing", async () => {
  const root = folderWith({ ...recipe(), "run.log": "" });
  const { seen, until } = watching(root);
  await until({ valid: true });
  writeFiles(root, { "run.log": "more" });
  await delay(400);
  expect(jsonLines(seen.stdout)).toHaveLength(1);
});

test("it outlives the removal of the folder that it runs in", async () => {
  const root = join(folderWith(recipe("a")), "a");
  const { seen, until } = watching(root);
  await until({ valid: true });
  rmSync(root, { recursive: true });
  await eventually(() => expect(seen.stderr).toContain("no such file"));
  writeFiles(root, recipe(".", "colour: red\n"));
  await until({ diagnostics: [{ code: "agent.key_unknown" }] });
  writeFiles(root, recipe());
  await until({ valid: true });
});

test("it follows a skill in node_modules", async () => {
  const skill = (name) => ({ "node_modules/x/s/SKILL.md": `---\nname: ${name}\ndescription: Helps.\n---\nText.\n` });
  const root = folderWith({
    ...recipe(".", "tools: [read]\nskills: [s]\n"),
    "package.json": '{"name": "demo", "dependencies": {"x": "1"}, "pi": {"skills": ["node_modules/x/s"]}}',
    ...skill("s"),
  });
  const { until } = watching(root);
  await until({ valid: true });
  await delay(500);
  writeFiles(root, skill("other"));
  await until({ valid: false });
});

test.each([[[]], [["-r"]]])("with %j a folder that cannot be listed does not stop it", async (args) => {
  const root = folderWith({ ...recipe(), "data/private/a": "" });
  const { seen } = start(root, ["--watch", "--format=jsonl", ...args], LISTINGS);
  await eventually(() => expect(seen.stdout).toContain('"valid":true'));
  writeFiles(root, recipe(".", "colour: red\n"));
  await eventually(() => expect(seen.stdout).toContain('"valid":false'));
});

test("a growing log starts no check", async () => {
  const root = folderWith({ ...recipe(), "run.log": "" });
  const { seen } = start(root, ["--watch", "--format=jsonl"], LISTINGS);
  await eventually(() => expect(seen.stdout).toContain('"valid":true'));
  for (let line = 0; line < 20; line++) {
    appendFileSync(join(root, "run.log"), "more\n");
    await delay(80);
  }
  // The start takes a look, a check, and a second look once the watches stand.
  expect(seen.stderr.match(/^listing .*agents$/gm).length).toBeLessThanOrEqual(3);
});
