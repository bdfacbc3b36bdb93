import { describe, expect, test } from "vitest";
import { at } from "./caret.js";

const FROM_BASE = "(from agents/base.yaml)";

describe("hover", () => {
  test("a field has its description, what it accepts and its default", () => {
    const expected = [
      '"system_instructions.mode": whether the content follows SYSTEM.md or takes its place',
      'Accepts "append" or "replace". Default: "append".',
    ];
    expect(at("system_instructions:\n  mo‸de: replace").hover()).toEqual(expected);
    expect(at("system_instructions:\n  mode: rep‸lace").hover()).toEqual(expected);
    expect(at('{"p‸i": {}}', { path: "package.json" }).hover()[1]).toBe("Accepts an object. Required.");
  });

  test("its span is the word, also after an emoji, with CRLF, and in a file that does not parse", () => {
    expect(at('name: "x\r\nskills: ["😀", wri‸ting\r\n').hovered()).toBe("writing");
  });

  test("an agent's name shows what it resolves to, and from where", () => {
    const [title, description, resolution] = at("subagents: [rev‸iewer]").hover();
    expect(title).toBe('agent "reviewer", in agents/review.yaml');
    expect(description).toBe("Reviews <b>changes</b>");
    expect(resolution.split("\n  ")).toEqual([
      "Resolves to:",
      `ai.model: "openai/gpt-5" ${FROM_BASE}`,
      `ai.thinking_level: "low" ${FROM_BASE}`,
      `tools: "read" and "bash" ${FROM_BASE}`,
      'skills: "research"',
      `system_instructions.content ${FROM_BASE}`,
      `ai.options.temperature: 0.2 ${FROM_BASE}`,
      `ai.options.max_tokens: 100 ${FROM_BASE}`,
      `session.retry.enabled: true ${FROM_BASE}`,
      `session.retry.max_retries: 2 ${FROM_BASE}`,
    ]);
    expect(at("fr‸om: reviewer").hover()).toContain(resolution);
    expect(at("name: ag‸ent\nfrom: reviewer").hover().at(-1)).toContain('skills: "research" (from agents/review.yaml)');
  });

  test("a merged block says what it inherits and what it overrides", () => {
    expect(at("from: base\nai:\n  opt‸ions: {temperature: 1}").hover().slice(2)).toEqual([
      `Inherits:\n  ai.options.max_tokens: 100 ${FROM_BASE}`,
      `Overrides:\n  ai.options.temperature: 0.2 ${FROM_BASE}`,
    ]);
    expect(at("from: base\nses‸sion:\n  retry: {enabled: false}").hover().slice(2)).toEqual([
      `Inherits:\n  session.retry.max_retries: 2 ${FROM_BASE}`,
      `Overrides:\n  session.retry.enabled: true ${FROM_BASE}`,
    ]);
    expect(at("from: base\nto‸ols: []").hover()[2]).toBe(`Overrides:\n  tools: "read" and "bash" ${FROM_BASE}`);
  });

  test("naming a model drops the base's settings under the latest edition only", () => {
    const files = { "agents/base.yaml": "name: base\nmodel: {name: a/b, temperature: 1}" };
    const hover = (edition) => at("from: base\nmo‸del: {name: c/d}", { files, edition }).hover();
    expect(hover("latest")[2]).toMatch(/^Overrides:.*model.name.*model.temperature/s);
    expect(hover("0.13")[2]).toBe(`Inherits:\n  model.temperature: 1 ${FROM_BASE}`);
  });

  test("skills, tools and servers", () => {
    expect(at("skills: [‸research]").hover()).toEqual([
      'skill "research", in skills/research/SKILL.md',
      "Finds sources",
    ]);
    expect(at("tools: [read‸]").hover()).toEqual(['tool "read"', "built into Pi", "Reads a file."]);
    expect(at("mcp:\n  servers:\n    lin‸ear: {}").hover()).toEqual(['server "linear", in package.json']);
  });

  test("no credential is shown", () => {
    const token = `ghp_${"a1B2".repeat(9)}`;
    const base = `name: base
description: see https://me:hunter2@example.com and ${token}
ai:
  model: ${token}
  options: {api_key: &key hunter2, headers: {a: hunter2}, pin: 271828, other: [hunter2]}
  thinking_level: *key
`;
    for (const text of ["from: ba‸se", "from: base\na‸i: {model: a/b}"]) {
      const shown = at(text, { files: { "agents/base.yaml": base } }).hover();
      expect(shown.join()).toContain("ai.options.api_key");
      expect(shown.join()).not.toMatch(/hunter2|271828|ghp_/);
    }
  });

  test.each(["# na‸me", "name: a # b‸", "description: some pr‸ose", "unk‸nown: 1", "skills: [abs‸ent]", "ai: {}\n‸"])(
    "nothing at %j",
    (text) => expect(at(text).hover()).toEqual([]),
  );
});

describe("definition", () => {
  test.each([
    ["from: ba‸se", ["agents/base.yaml base"]],
    ["subagents:\n  - ‸reviewer", ["agents/review.yaml reviewer"]],
    ['skills: ["😀", "research‸"\r\n', ["skills/research/SKILL.md research"]],
    ["tools: [look‸up]", ['extensions/tools.ts "lookup"']],
    ["mcp:\n  servers:\n    docs‸-site: {}", ['package.json "Docs Site"']],
    ["mcp:\n  servers:\n    linear: {include: [list_‸issues]}", ['mcp.json "list_issues"']],
    ["tools: [re‸ad]", []],
    ["from: abs‸ent", []],
    ["description: ba‸se", []],
  ])("%j", (text, places) => expect(at(text).definitions()).toEqual(places));

  test("under 0.13 a file's stem names its agent too", () => {
    expect(at("from: rev‸iew", { edition: "0.13" }).definitions()).toEqual(["agents/review.yaml reviewer"]);
    expect(at("from: rev‸iew").definitions()).toEqual([]);
  });
});

test("a circle of bases through a file that does not parse has an end", () => {
  const files = { "agents/base.yaml": "name: base\nfrom: agent\n" };
  expect(at("name: agent\nai:\nai: {}\nfrom: ba‸se\n", { files }).hovered()).toBe("base");
});
