// What cannot be compared is never "no change".

import { diffRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { diff, EXTENSION, manifest, SKILL } from "./diff-support.js";

test.each([
  ["an invalid version", { "agents/agent.yaml": "name: agent\n" }, "in the new version, the recipe is invalid"],
  [
    "agents that are not installed",
    manifest({ agents: ["agents", "node_modules/kit/agents"] }, { dependencies: { kit: "^1" } }),
    "lie in a dependency",
  ],
])("%s is never no change", (_title, changed, why) => {
  expect(() => diff({}, changed)).toThrow(why);
});

test.each(["lib.js", "SYSTEM.md", "skills/draw/SKILL.md", ".npmrc"])("%s with no text is never no change", (path) => {
  const { files } = snapshotOf({ ...EXTENSION, ...SKILL, "SYSTEM.md": "Be kind.", ".npmrc": "" });
  const recipe = { files: files.map((file) => (file.path === path ? { path } : file)) };
  expect(() => diffRecipeFiles(recipe, recipe)).toThrow(`the text of "${path}" was not supplied`);
});

test("a recipe with two meanings is compared only in a given edition", () => {
  const dated = "description: Helps.\nmodel: {name: openai/gpt-5, thinking_level: low}\ntools: [read]\n";
  const recipe = snapshotOf({
    ...manifest({ agents: ["agents/*.yaml"] }, { description: "A demo." }),
    "agents/base.yaml": `name: base\n${dated}system_instructions: {content: One.}\n`,
    "agents/agent.yaml": "name: agent\nfrom: base\nsystem_instructions: {content: Two.}\n",
  });
  expect(() => diffRecipeFiles(recipe, recipe)).toThrow("read it differently");
  expect(diffRecipeFiles(recipe, recipe, { edition: "0.13" }).changed).toBe(false);
});

test("a malformed old snapshot is refused", () => {
  for (const before of [undefined, {}, { files: [1] }])
    expect(() => diffRecipeFiles(before, snapshotOf({}))).toThrow("in the old version, the snapshot");
});
