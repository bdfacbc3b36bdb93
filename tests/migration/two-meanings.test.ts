// A recipe that is valid in two editions, and differs between them, is neither run nor rewritten until it has chosen.

import { readFileSync } from "node:fs";
import { checkRecipeFiles, fixRecipeFiles, inspectRecipeFiles, resolveRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { folderWith, run } from "../support.js";

const BASE = `name: base
description: Answers customers.
model: {name: openai/gpt-5, thinking_level: low}
tools: [read]
system_instructions: {content: Never promise a refund.}
`;
const FILES = {
  "package.json": '{"name": "demo", "description": "A demo.", "pi": {"agents": ["agents"]}}',
  "agents/base.yaml": BASE,
  "agents/agent.yaml": "name: agent\nfrom: base\nsystem_instructions: {content: Be kind.}\n",
};
const DIFFERENCE = '"Be kind." in 0.13, and "Never promise a refund.\\n\\nBe kind." in 0.27';

function withRules(rules) {
  return { ...FILES, "package.json": JSON.stringify({ ...JSON.parse(FILES["package.json"]), recipeCheck: { rules } }) };
}

test.each([
  ["as it is", FILES],
  ["with its warnings turned off", withRules({ "edition.outdated": "off", "edition.ambiguous": "off" })],
])("resolve refuses it %s, and shows the difference", (_name, files) => {
  expect(() => resolveRecipeFiles(snapshotOf(files))).toThrow(DIFFERENCE);
  expect(inspectRecipeFiles(snapshotOf(files)).agents).toEqual(["agent", "base"]);
});

test.each([
  ["as it is", FILES],
  ["with an error that a migration mends", { ...FILES, "agents/base.yaml": BASE.replace(", thinking_level: low", "") }],
  ["with outdated places as errors", withRules({ "edition.outdated": "error" })],
])("migrate refuses it %s, and writes nothing", (_name, files) => {
  const root = folderWith(files);
  const { status, stdout, stderr } = run(root, ["migrate"]);
  expect(status).toBe(1);
  expect(stdout + stderr).toContain(DIFFERENCE);
  expect(readFileSync(`${root}/agents/agent.yaml`, "utf8")).toBe(files["agents/agent.yaml"]);
  expect(run(root, ["migrate", "--edition", "0.13"]).status).toBe(0);
});

test.each([FILES, withRules({})])("each of the warning's choices pins one meaning, and no fix picks one", (files) => {
  const [{ choices }] = checkRecipeFiles(snapshotOf(files)).diagnostics;
  const prompts = choices.map(({ edits: [{ path, span, text }] }) => {
    const pinned = files[path].slice(0, span.column - 1) + text + files[path].slice(span.end_column - 1);
    const { edition, systemPrompt, report } = resolveRecipeFiles(snapshotOf({ ...files, [path]: pinned }));
    return [edition, systemPrompt.text, report.diagnostics];
  });
  expect(prompts).toEqual([
    ["0.13", "Be kind.", []],
    ["0.27", "Never promise a refund.\n\nBe kind.", []],
  ]);
  expect(fixRecipeFiles(snapshotOf(files), { unsafe: true }).files).toEqual([]);
});
