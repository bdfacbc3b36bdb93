import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { AGENT, editor } from "./caret.js";
import { applied } from "./refactoring.js";

const manifest = (pi, rest) => JSON.stringify({ name: "acme", version: "1.0.0", description: "A", pi, ...rest });
const agent = (rest = {}) =>
  Object.entries({
    name: "agent",
    description: "Helps",
    model: "{name: openai/gpt-5, thinking_level: low}",
    tools: "[read]",
    skills: "[]",
    subagents: "[]",
    system_instructions: "{content: Help.}",
    ...rest,
  })
    .map(([key, value]) => `${key}: ${value}\n`)
    .join("");
const SOUND = { "package.json": manifest({ agents: ["agents"] }), [AGENT]: agent() };

/** Takes the one action of a file, which must leave no diagnostic. */
function take(files, path, options) {
  const { actions } = editor.actions(snapshotOf(files), { path }, options);
  expect(actions).toHaveLength(1);
  const after = applied(files, actions[0]);
  expect(editor.actions(snapshotOf(after), { path }, options).report.diagnostics).toEqual([]);
  return { ...actions[0], after };
}

const MISSING = [
  [{ skills: "[digging]" }, "skills/digging/SKILL.md"],
  [{ subagents: "[helper]" }, "agents/helper.yaml"],
  [{ from: "base" }, "agents/base.yaml"],
];
const PATTERNS = [{ agents: ["agents/*.yaml"] }, { agents: [AGENT], skills: [] }];

for (const edition of ["0.13", "0.27", "latest"]) {
  test.each(MISSING)(`under ${edition}, %j is answered by making %s`, (fields, path) => {
    for (const pi of PATTERNS) {
      const files = { "package.json": manifest(pi), [AGENT]: agent(fields) };
      expect(take(files, AGENT, { edition }).creates).toBe(path);
    }
  });
}

test.each(["agents/x.yaml", "agents/X.yaml"])("no file is made over %s, or for a name that is a path", (taken) => {
  const files = { ...SOUND, [AGENT]: agent({ subagents: "[x, ../y]" }), [taken]: agent({ name: "z" }) };
  expect(editor.actions(snapshotOf(files), { path: AGENT }, { edition: "latest" }).actions).toEqual([]);
});

test("a warning is silenced by a comment above its line, with the file's line breaks", () => {
  const files = { ...SOUND, [AGENT]: agent({ tools: "\n  - frobnicate" }).replaceAll("\n", "\r\n") };
  expect(take(files, AGENT, { edition: "latest" }).after[AGENT]).toContain(
    "\r\n  # recipe-check-ignore agent.tool_unknown\r\n  - frobnicate",
  );
});

test.each([
  ["---\nname: a\ndescription: A\ndisable-model-invocaton: true\n---\nText.\n", "# recipe-check-ignore"],
  ["---\nname: a\ndescription: A\n---\nSee [it](gone.md).\n", "<!-- recipe-check-ignore"],
])("in Markdown, %j gets the comment that is read there", (text, comment) => {
  const path = "skills/a/SKILL.md";
  const files = { ...SOUND, [AGENT]: agent({ skills: "[a]" }), [path]: text };
  expect(take(files, path, { edition: "latest" }).after[path]).toContain(comment);
});

test.each([undefined, {}, { rules: {} }])("JSON has no comments, so the rule goes off in %j", (recipeCheck) => {
  const files = { ...SOUND, "package.json": manifest({ agents: ["agents"] }, { version: 1, recipeCheck }) };
  expect(take(files, "package.json", { edition: "latest" }).title).toContain("for the whole recipe");
});

test("Silence says how many warnings it hides", () => {
  const files = { ...SOUND, [AGENT]: agent({ tools: "[crm_lookup, crm_write,\n  crm_delete]" }) };
  const { actions } = editor.actions(snapshotOf(files), { path: AGENT }, { edition: "latest" });
  expect(actions.map(({ title }) => title)).toEqual(
    ["2 warnings of ", "2 warnings of ", ""].map((count) => `Silence ${count}agent.tool_unknown on this line`),
  );
});
