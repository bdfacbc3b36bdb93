import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { AGENT, eventually, folderWith, jsonLines, recipe, start, writeFiles } from "../support.js";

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
