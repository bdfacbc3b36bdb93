import { describe, expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { at, editor, RECIPE } from "./caret.js";

const AI_KEYS = ["model", "thinking_level", "fallbacks", "options", "providers"];
const SKILLS = ["research", "writing"];
const JUDGE = { path: "judges/tone.yaml" };
const MANIFEST = { path: "package.json" };

describe("keys", () => {
  test.each([
    ["ai:\n  mod‸", AI_KEYS],
    ["ai:\n  ‸\ntools: []", AI_KEYS],
    ["ai:\n      ‸", AI_KEYS],
    ["ai: {‸", AI_KEYS],
    ["ai: {model: a/b, th‸}", AI_KEYS.slice(1)],
    ["ai:\n  ‸\n  model: a/b\n", AI_KEYS.slice(1)],
    ["ai:\r\n  model: a/b\r\n  ‸ # next\r\n", AI_KEYS.slice(1)],
    ["ai:\n  mo‸del: a/b\n", AI_KEYS],
    ["tools: [read\nname: 'x\nai:\n  ‸", AI_KEYS],
    ["ai:\n  providers:\n    anthropic:\n      betas: []\n    ‸", ["openrouter", "vercel_ai_gateway"]],
    ["mcp:\n  servers:\n    linear: {}\n    ‸", ["Docs Site"]],
  ])("%j", (text, labels) => expect(at(text).labels()).toEqual(labels));

  test("an empty file offers the edition's top-level keys", () => {
    for (const text of ["‸", "\ufeff‸", "\ufeffna‸", "---\n‸", "# note\n‸"]) {
      expect(at(text).labels()).toEqual(expect.arrayContaining(["name", "from", "ai", "session"]));
    }
    expect(at("‸").labels()).not.toContain("model");
    expect(at("‸").labels()).not.toContain("extensions");
    const early = at("‸", { edition: "0.13" }).labels();
    expect(early).toEqual(expect.arrayContaining(["model", "extensions"]));
    expect(early).not.toContain("ai");
  });

  test("front matter need not be closed yet, and then ends at a blank line", () => {
    const labels = (text) => at(text, { path: "skills/new/SKILL.md" }).labels();
    for (const text of ["---\n‸", "---\nname: new\nde‸", "---\r\nname: new\r\n‸\r\n\r\nProse: [torn"])
      expect(labels(text)).toContain("description");
    expect(labels("---\nname: new\n‸")).not.toContain("name");
    for (const text of ["--‸-\n", "---\nname: new\n\nde‸"]) expect(labels(text)).toEqual([]);
  });

  test("servers are keys of mcp itself under 0.13", () => {
    expect(at("mcp:\n  ‸", { edition: "0.13" }).labels()).toEqual(["linear", "Docs Site"]);
    expect(at("mcp:\n  ‸").labels()).toEqual(["mode", "servers"]);
  });

  test("a key that would be refused is left out", () => {
    expect(at("model: {name: a/b}\n‸").labels()).not.toContain("ai");
    expect(at("ai:\n  options:\n    ‸").labels()).not.toContain("api_key");
    expect(at("questions: {}\n‸", JUDGE).labels()).not.toContain("instructions");
  });

  test("a judge's keys follow its type", () => {
    expect(at("type: mission\n‸", JUDGE).labels()).toEqual(["name", "description", "attributes", "questions"]);
    expect(at("‸", JUDGE).labels()).toContain("llm");
    expect(at("on:\n  - event: tool\n    ‸", JUDGE).labels()).toEqual(["match"]);
  });

  test("the other files with tables", () => {
    const deployment = { path: ".introspection/app.yaml" };
    expect(at("runtime:\n  resources:\n    ‸", deployment).labels()).toEqual(["requests", "limits"]);
    expect(at("‸", deployment).labels()).toEqual([]);
    expect(at('{"servers": [{"id": "linear", ‸}]}', { path: "mcp.json" }).labels()).toEqual(["base_url", "tools"]);
    expect(at('{"servers": [{"‸', { path: ".pi/mcp.local.json" }).labels()).toContain("headers");
    expect(at('{"pi": {‸}}', { ...MANIFEST, kind: "pi-package" }).labels()).toContain("themes");
  });
});

describe("values", () => {
  test.each([
    ["system_instructions:\n  mode: ‸", ["append", "replace"]],
    ["session:\n  retry:\n    enabled: t‸", ["true", "false"]],
    ["from: ‸", ["base", "reviewer"]],
    ["skills: [res‸", SKILLS],
    ["skills: [res‸\ntools: [read]\n", SKILLS],
    ["skills: [research, ‸]", ["writing"]],
    ["skills: [\n  writing,\n  ‸\n]", ["research"]],
    ["skills:\n  - ‸", SKILLS],
    ["skills:\n- writing\n- ‸\n", ["research"]],
    ["skills:\n  ‸\n  - writing\n", ["research"]],
    ["subagents: [‸]", ["base", "reviewer"]],
    ["mcp:\n  servers:\n    linear:\n      include: [‸", ["list_issues", "*"]],
    ["mcp:\n  servers:\n    docs-site:\n      exclude: [‸", ["search", "fetch"]],
    ["tools:\n  defer: [‸]", ["*"]],
  ])("%j", (text, labels) => expect(at(text).labels()).toEqual(labels));

  test("tools are the extensions' and the host's", () => {
    expect(at("tools: [read, ‸]").items().slice(0, 2)).toEqual([
      { label: "lookup", kind: "tool", detail: "registered by extensions/tools.ts", text: "lookup" },
      { label: "bash", kind: "tool", detail: "built into Pi", text: "bash" },
    ]);
    expect(at("mcp:\n  servers:\n    linear:\n      behind: [‸]").labels()).toContain("lookup");
  });

  test("a base is never an heir", () => {
    expect(at("name: base\nfrom: ‸", { path: "agents/base.yaml" }).labels()).toEqual([]);
  });

  test("choices follow the edition, and come from every variant", () => {
    expect(at("model:\n  thinking_level: ‸", { edition: "0.13" }).labels()).not.toContain("max");
    expect(at("ai:\n  thinking_level: ‸").labels()).toContain("max");
    expect(at("type: ‸", JUDGE).labels()).toEqual(["online", "mission"]);
  });

  test("the package's policy and a binding name servers and their tools", () => {
    const policy = RECIPE["package.json"].replace('"delete_issue"', '"‸"');
    expect(at(policy, MANIFEST).labels()).toEqual(["list_issues", "delete_issue"]);
    expect(at('{"servers": [{"id": "‸', { path: ".pi/mcp.local.json" }).labels()).toEqual(["linear", "Docs Site"]);
  });

  test("a name that looks like a credential is not offered", () => {
    const files = { "agents/x.yaml": `name: ghp_${"a1B2".repeat(9)}\n` };
    expect(at("from: ‸", { files }).labels()).toEqual(["base", "reviewer"]);
  });
});

describe("the text that is put in", () => {
  test.each([
    ["ai:\n  mod‸", "model", "ai:\n  model: "],
    ["ai:\n  mo‸x: a/b", "model", "ai:\n  model: a/b"],
    ["a‸", "ai", "ai:"],
    ["skills:\n  - writing\n  re‸\n", "research", "skills:\n  - writing\n  - research\n"],
    ['skills: ["😀", re‸s]\r\n', "research", 'skills: ["😀", research]\r\n'],
    ['skills: ["re‸"]', "research", 'skills: ["research"]'],
    ["skills: ['re‸", "research", "skills: ['research'"],
    ["tools:\n  include: [‸]", "*", 'tools:\n  include: ["*"]'],
    ["mcp:\n  servers:\n    D‸", "Docs Site", 'mcp:\n  servers:\n    "Docs Site":'],
  ])("%j", (text, label, result) => expect(at(text).choose(label)).toBe(result));

  test.each([
    ['{"pi": {"ag‸', "agents", '{"pi": {"agents": '],
    ['{"pi": {"ag‸}}', "agents", '{"pi": {"agents": }}'],
    ['{"pi": {"ag‸, "skills": []}}', "agents", '{"pi": {"agents": , "skills": []}}'],
    ['{"pi": {"‸": []}}', "agents", '{"pi": {"agents": []}}'],
    ['{\n  "name": "😀"\n  p‸\n}', "pi", '{\n  "name": "😀"\n  "pi": \n}'],
    ['{"recipeCheck": {"edition": ‸}}', "0.13", '{"recipeCheck": {"edition": "0.13"}}'],
    ['{"pi":{"mcp":{"servers":[{"required":‸', "true", '{"pi":{"mcp":{"servers":[{"required":true'],
  ])("%j", (text, label, result) => expect(at(text, MANIFEST).choose(label)).toBe(result));
});

test.each([
  "# ‸",
  "#‸",
  "from: base # b‸",
  "skills: [ # ‸\n]",
  "description: ‸",
  "description: Use skills: [‸",
  "description: |\n  skills:\n    - ‸",
  "description: >\n  Some text\n  ‸\n  and more",
  "description: Some text\n  ‸",
  'description: "Some text\n  ‸\n  and more"',
  "system_instructions:\n  content: |\n    ‸",
  "ai: ‸",
  "from:‸",
  "unknown:\n  ‸",
])("nothing is offered at %j", (text) => expect(at(text).labels()).toEqual([]));

test("nothing is offered in a file without a table", () => {
  expect(at("‸", { path: "SYSTEM.md" }).labels()).toEqual([]);
  expect(editor.complete(snapshotOf(RECIPE), { path: "absent.yaml", line: 1, column: 1 })).toBeNull();
});

test.each([{ line: 0 }, { column: 1.5 }, { path: null }])("a caret with %j is refused", (fault) => {
  const caret = { path: "package.json", line: 1, column: 1, ...fault };
  expect(() => editor.complete(snapshotOf(RECIPE), caret)).toThrow(/a caret needs/);
});
