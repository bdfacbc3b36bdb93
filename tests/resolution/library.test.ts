import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import {
  checkRecipe,
  fixRecipeFiles,
  inspectRecipe,
  inspectRecipeFiles,
  loadRecipeDir,
  RecipeResolutionError,
  resolveRecipe,
  resolveRecipeFiles,
  UsageError,
} from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { folderWith } from "../support.js";
import { TEAM } from "./team.js";

test("paths are absolute, and subagents are a Map", () => {
  const root = folderWith(TEAM);
  const resolved = resolveRecipe({ recipeDir: relative(".", root) });
  expect(resolved).toMatchObject({
    recipeDir: root,
    manifest: { path: root },
    skillPaths: [join(root, "skills/triage/SKILL.md")],
    extensionPaths: [join(root, "ext/a.ts")],
  });
  expect(resolved.subagents.get("reviewer").model).toEqual({ name: "openai/gpt-5", thinkingLevel: "high" });
});

test("the prompt follows the host's, unless SYSTEM.md takes its place", () => {
  const prompt = (files) => resolveRecipe({ recipeDir: folderWith({ ...TEAM, ...files }) }).systemPromptOverride;
  expect(prompt({})("Host.")).toBe("Host.\n\nBe brief.");
  expect(prompt({})()).toBe("Be brief.");
  expect(prompt({ "SYSTEM.md": "\ufeffOwn.\r\n" })("Host.")).toBe("Own.\n\nBe brief.");
  expect(prompt({ "agents/agent.yaml": "name: agent\nai: {model: a/b}" })("Host.")).toBe("Host.");
});

test("a folder and its snapshot give one inspection", () => {
  const root = folderWith(TEAM);
  expect({ ...inspectRecipe(root), report: null }).toEqual({
    ...inspectRecipeFiles(loadRecipeDir(root)),
    report: null,
  });
});

test("the error for an invalid recipe carries its Report", () => {
  const recipeDir = folderWith({ ...TEAM, "agents/reviewer.yaml": "name: [" });
  const carrying = expect.objectContaining({ name: "RecipeResolutionError", report: checkRecipe(recipeDir) });
  expect(() => resolveRecipe({ recipeDir })).toThrow(carrying);
  expect(() => inspectRecipe(recipeDir)).toThrow(carrying);
});

test.each([{ agentName: 1 }, { agent: "reviewer" }, { kind: "pi-package" }])(
  "a bad option is refused: %j",
  (options) => {
    expect(() => resolveRecipeFiles(snapshotOf(TEAM), options)).toThrow(UsageError);
  },
);

function crowd(size, base, heir) {
  const heirs = Array.from({ length: size }, (_, index) => [
    `agents/a${index}.yaml`,
    `name: a${index}\n${heir(index)}`,
  ]);
  return snapshotOf({
    "package.json": '{"name": "crowd", "pi": {}}',
    "agents/agent.yaml": `name: agent\nai: {model: openai/gpt-5}\n${base}`,
    ...Object.fromEntries(heirs),
  });
}

test("the inspection of long chains grows with the number of agents", () => {
  const heir = (index) => `from: ${index % 100 ? `a${index - 1}` : "agent"}\nsystem_instructions: {content: More.}`;
  const [small, large] = [100, 1000].map((size) => JSON.stringify(inspectRecipeFiles(crowd(size, "", heir))).length);
  expect(large).toBeLessThan(11 * small);
});

test("an answer that inheritance blows up is refused", () => {
  const names = Array.from({ length: 100 }, (_, index) => `a${index}`);
  const base = `subagents: [${names}]\nsystem_instructions: {content: ${"long ".repeat(200_000)}}`;
  const snapshot = crowd(names.length, base, () => "from: agent\nsubagents: []");
  expect(() => resolveRecipeFiles(snapshot)).toThrow(RecipeResolutionError);
  expect(resolveRecipeFiles(snapshot, { agentName: "a1" }).systemPrompt.text).toHaveLength(999_999);
});

const ON_DIRECTORY = [checkRecipe, inspectRecipe, loadRecipeDir, (recipeDir) => resolveRecipe({ recipeDir }).agent];

test("a directory may be a file: URL", () => {
  const root = folderWith(TEAM);
  const url = pathToFileURL(root);
  for (const call of ON_DIRECTORY) expect([call(url), call(url.href)]).toEqual([call(root), call(root)]);
});

test.each([[undefined], [null], [7], [{}], ["a\0b"], [new URL("data:,a")], ["git://example.invalid/a"]])(
  "%j is no directory",
  (given) => {
    for (const call of ON_DIRECTORY) expect(() => call(given)).toThrow(UsageError);
  },
);

test.each([[null], ["agent"], [7]])("%j is no object of options", (given) => {
  expect(() => resolveRecipe(given)).toThrow(UsageError);
  for (const call of [resolveRecipeFiles, fixRecipeFiles]) {
    expect(() => call(snapshotOf(TEAM), given)).toThrow(UsageError);
  }
});

const CIRCLE = {
  "package.json": '{"name": "circle", "pi": {}}',
  ...Object.fromEntries(
    Object.entries({ agent: "b", b: "c, agent", c: "d, b", d: "" }).map(([name, below]) => [
      `agents/${name}.yaml`,
      `name: ${name}\nai: {model: openai/gpt-5}\nsubagents: [${below}]\n`,
    ]),
  ),
};

test.each([
  ["latest", "host", 2, ["b", "c"]],
  ["0.27", "host", 1, ["b"]],
  ["latest", 0, 0, []],
  ["latest", 9, 9, ["b", "c", "d"]],
] as const)("in %s, a subagent depth of %s resolves each agent below once", (edition, subagentDepth, depth, names) => {
  const recipeDir = folderWith(CIRCLE);
  const agents = names.map((agentName) => resolveRecipe({ recipeDir, edition, agentName }));
  const { delegation } = resolveRecipe({ recipeDir, edition, subagentDepth });
  const comparable = (agent) => ({ ...agent, systemPromptOverride: agent.systemPromptOverride("base") });
  expect(delegation.depth).toBe(depth);
  expect(delegation.agents.map(comparable)).toEqual(agents.map(comparable));
});

test.each([-1, 1.5, "2", true, null])("%s is no subagent depth", (subagentDepth) => {
  expect(() => resolveRecipeFiles(snapshotOf(CIRCLE), { subagentDepth })).toThrow(UsageError);
});
