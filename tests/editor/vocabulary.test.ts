import { expect, test } from "vitest";
import { at } from "./caret.js";

const SKILL = { path: "skills/writing/SKILL.md" };
const PROMPT = { path: "prompts/go.md" };
const JUDGE = { path: "judges/used.yaml" };
const MANIFEST = { path: "package.json" };
const matcher = (event, rest) => `name: used\non:\n  - event: ${event}\n    match:\n      ${rest}\n`;

test.each([
  ["---\nname: writing\nde‸\n---\nText\n", SKILL, "description"],
  ["---\r\nname: writing\r\n‸\r\n---\r\n", SKILL, "disable-model-invocation"],
  ["---\nname: writing\n‸\n", SKILL, "description"],
  ["---\nsuggest: [‸]\n---\n", PROMPT, "reviewer"],
  ["---\nsuggest:\n  - re‸\n---\n", PROMPT, "reviewer"],
  ["---\nsuggest: ‸\n---\n", PROMPT, "true"],
  ["ai:\n  model: ant‸\n", {}, "anthropic/"],
  ["ai:\n  model: openai/‸\n", {}, "openai/gpt-5"],
  ["name: used\nllm:\n  provider: ‸\n", JUDGE, "anthropic"],
  [matcher("message", "‸"), JUDGE, "role"],
  [matcher("message", "role: ‸"), JUDGE, "assistant"],
  [matcher("feedback", "sentiment: [‸]"), JUDGE, "negative"],
  [matcher("tool", "name: ‸"), JUDGE, "lookup"],
  ['{"pi": {"skills": ["‸"]}}', MANIFEST, "skills"],
  ['{"pi": {"agents": ["./agents/‸"]}}', MANIFEST, "./agents/base.yaml"],
  ['{"pi": {}, "recipeCheck": {"rules": {"‸": "off"}}}', MANIFEST, "agent.tool_unknown"],
  ["# recipe-check-ignore agent.‸\nname: agent\n", {}, "agent.tool_unknown"],
])("%j offers what fits", (marked, options, label) => {
  expect(at(marked, options).labels()).toContain(label);
});

test.each([
  ["---\nname: writing\n---\nde‸\n", SKILL],
  ['{"pi": {"agents": ["../‸"]}}', MANIFEST],
  ['{"pi": {"agents": ["extensions/‸"]}}', MANIFEST],
  ["# recipe-check-ignore agent.tool_unknown: since ‸\nname: agent\n", {}],
])("%j offers nothing", (marked, options) => {
  expect(at(marked, options).labels()).toEqual([]);
});

test("only a warning's code is offered", () => {
  expect(at("# recipe-check-ignore ‸\n").labels()).not.toContain("agent.name_duplicate");
});

test.each([
  ["---\ndescri‸ption: Writes\n---\n", SKILL, "when the model should use the skill"],
  ["---\nsuggest: [revi‸ewer]\n---\n", PROMPT, "Reviews <b>changes</b>"],
  ["ai:\n  model: open‸ai/gpt-5\n", {}, "OPENAI_API_KEY"],
  [matcher("message", "ro‸le: user"), JUDGE, "who wrote the message"],
  [matcher("tool", "name: ba‸sh"), JUDGE, "Runs a shell command."],
  ['{"pi": {"skills": ["skil‸ls/*"]}}', MANIFEST, 'Matches "skills/research" and "skills/writing".'],
  ['{"pi": {}, "recipeCheck": {"rules": {"agent.name_du‸plicate": "off"}}}', MANIFEST, "Two agents have one name."],
  ["# recipe-check-ignore agent.name_du‸plicate\n", {}, "Two agents have one name."],
])("the hover of %j", (marked, options, text) => {
  expect(at(marked, options).hover().join("\n")).toContain(text);
});

test.each([
  ['{ name: "lookup", parameters: { description: "Not this" }, description: "Finds a book." }'],
  ["{ description: 'Finds ' +\n `a book.`, name: NAME, parameters: {} }"],
])("a tool's hover has the description of %s", (tool) => {
  const files = { "extensions/tools.ts": `const NAME = "lookup";\nexport default (pi) => pi.registerTool(${tool});\n` };
  expect(at("tools: [look‸up]\n", { files }).hover()).toContain("Finds a book.");
});
