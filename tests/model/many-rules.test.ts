// The limit on matching counts steps, so these do not depend on the machine's speed.

import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";

const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const SKILLS = numbered(5000, (index) => `skills/skill-${index}`);
const GLOBS = numbered(300, (n) => [`*.tmp${n}`, `**/cache-${n}/**`, `skills/*/out${n}*`, `*draft${n}*`][n % 4]);

function messagesFor(kind, manifest, others = {}) {
  const skill = (path) => [`${path}/SKILL.md`, `---\nname: ${path.slice(7)}\ndescription: Helps.\n---\nHelp.\n`];
  const files = {
    "package.json": JSON.stringify({ name: "demo", pi: { skills: ["skills"] }, ...manifest }),
    "agents/agent.yaml": "name: agent\nai: {model: openai/gpt-5}\ntools: [read]\nskills: [skill-4321]\n",
    ...Object.fromEntries(SKILLS.map(skill)),
    ...others,
  };
  const { diagnostics } = checkRecipeFiles(snapshotOf(files), { kind, profile: "publish" });
  return diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
}

test.each(["", "/SKILL.md", "/*.md", "/**"])("5,000 skills listed in files, each as its folder%s", (suffix) => {
  const files = ["agents", ...SKILLS.filter((path) => !path.endsWith("-4321")).map((path) => path + suffix)];
  expect(messagesFor("recipe", { files })).toEqual([expect.stringContaining('without "skills/skill-4321",')]);
});

test.each([
  ["recipe", ".gitignore"],
  ["recipe", "skills/.npmignore"],
  ["pi-package", "skills/.gitignore"],
])("5,000 skills of a %s beside 300 globs in %s", (kind, path) => {
  expect(messagesFor(kind, {}, { [path]: GLOBS.join("\n") })).toEqual([]);
});

test("5,000 skills of a plain package beside 300 exclusions", () => {
  expect(messagesFor("pi-package", { pi: { skills: ["skills", ...GLOBS.map((glob) => `!${glob}`)] } })).toEqual([]);
});

test("one glob among 300 still decides", () => {
  const lines = [...GLOBS.slice(0, 150), "*ll-432[1]", ...GLOBS.slice(150)].join("\n");
  expect(messagesFor("recipe", {}, { ".npmignore": lines })).toEqual([expect.stringContaining("skill-4321")]);
});
