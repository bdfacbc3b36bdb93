import { describe, expect, test } from "vitest";
import { TextPositions } from "../../bindings/shared/positions.js";
import { snapshotOf } from "../../scripts/setup/files.js";
import { at, CARET, editor } from "./caret.js";
import { KIND_FILES, KIND_SAMPLES } from "./kind-samples.js";

const inKind = (kind, path, marked) => at(marked, { kind, path, files: KIND_FILES });

test.each(KIND_SAMPLES)("$kind: $path completes and describes $key", ({ kind, path, text, key, meaning }) => {
  for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
    const caret = inKind(kind, path, saved.replace(key, key + CARET));
    expect(caret.labels()).toContain(key);
    expect(caret.hover()[0]).toContain(meaning);
  }
});

test.each(KIND_SAMPLES)("$kind: every operation answers wherever $path is cut off", ({ kind, path, text }) => {
  let completions = 0;
  for (let end = 0; end <= text.length; end++) {
    const snapshot = snapshotOf({ ...KIND_FILES, [path]: text.slice(0, end) });
    const caret = { path, ...new TextPositions(text).positionAt(end) };
    if (editor.complete(snapshot, caret, { kind })) completions++;
    editor.hover(snapshot, caret, { kind });
    expect(editor.definition(snapshot, caret, { kind })).toEqual([]);
    expect(editor.references(snapshot, caret, { kind })).toEqual([]);
  }
  expect(completions).toBeGreaterThan(0);
});

describe("a plain package", () => {
  const manifest = (text) => inKind("pi-package", "package.json", text);

  test("its manifest has Pi's lists, and no agents", () => {
    expect(manifest('{"pi": {"‸"}}').labels()).toEqual(["extensions", "skills", "prompts", "themes"]);
    expect(manifest('{"pi": {"agents": ["agents/‸"]}}').labels()).toEqual([]);
  });

  test("its lists complete paths, and tell what Pi finds there", () => {
    expect(manifest('{"pi": {"themes": ["themes/‸"]}}').labels()).toEqual(["themes/dusk.json"]);
    expect(manifest('{"pi": {"themes": ["the‸mes"]}}').hover()).toEqual(['Matches "themes/dusk.json".']);
    expect(manifest('{"pi": {"themes": ["themes", "!du‸sk.json"]}}').hover()).toEqual([]);
  });

  test("its settings complete rule codes", () => {
    expect(manifest('{"recipeCheck": {"rules": {"‸"}}}').labels()).toContain("pi_package.key_misspelt");
  });

  test("a theme completes its choices, and the colours that it lacks", () => {
    const theme = (text) => inKind("pi-package", "themes/dusk.json", text);
    expect(theme('{"appearance": "‸"}').labels()).toEqual(["dark", "light"]);
    const colours = theme('{"colors": {"accent": 1, "‸"}}').labels();
    expect(colours).toContain("border");
    expect(colours).not.toContain("accent");
  });
});

describe("a template", () => {
  const manifest = (text) => inKind("template", "template.yaml", text);

  test("template.yaml completes keys and types", () => {
    expect(manifest("name: a\n‸").labels()).toEqual(["version", "description", "variables"]);
    const variable = "variables:\n  - name: a\n    ";
    expect(manifest(`${variable}‸`).labels()).toEqual(["type", "default", "prompt", "choices", "when"]);
    expect(manifest(`${variable}type: ‸`).labels()).toEqual(["string", "boolean", "integer", "choice"]);
    expect(manifest(`${variable}ty‸pe: choice`).hover()[1]).toContain('Default: "string"');
  });

  test("no comment silences a warning there, so none is completed", () => {
    expect(manifest("# recipe-check-ignore ‸\nname: a\n").labels()).toEqual([]);
  });
});

describe("farmslot", () => {
  const graph = (text) => inKind("farmslot", "recipes/smoke.recipe.json", text).labels();
  const step = (text) => graph(`{"workflow": {"nodes": {"a": ${text}}}}`);

  test("a step's keys follow its action", () => {
    expect(step('{"action": "‸"}')).toEqual(["end", "call"]);
    expect(step('{"action": "end", "‸"}')).toEqual(["status"]);
    expect(step('{"action": "end", "status": "‸"}')).toEqual(["pass", "fail", "unknown"]);
    expect(step('{"action": "call", "‸"}')).toContain("ref");
    expect(step('{"action": "wait", "next": "b", "‸"}')).toEqual(["intent", "proves", "default"]);
  });

  test("a parameter schema completes at every level", () => {
    const schema = (text) => graph(`{"paramsSchema": ${text}}`);
    expect(schema('{"‸"}')).toEqual(["type", "properties", "required", "additionalProperties"]);
    expect(schema('{"properties": {"‸"}}')).toEqual([]);
    expect(schema('{"properties": {"properties": {"‸"}}}')).toContain("minimum");
    expect(schema('{"properties": {"a": {"items": {"type": "‸"}}}}')).toContain("boolean");
    expect(schema('{"properties": {"a": {"default": {"‸"}}}}')).toEqual([]);
  });

  test.each(['"schema": {"‸"}', '"adapter_schemas": {"web": {"‸"}}'])("so does an action's %s", (entry) => {
    const caret = inKind("farmslot", "shared.action-manifest.json", `{"actions": {"ui.press": {${entry}}}}`);
    expect(caret.labels()).toContain("additionalProperties");
  });

  test("the rest of project.json is left alone", () => {
    expect(inKind("farmslot", "project.json", '{"recipe": {}, "‸"}').labels()).toEqual([]);
  });
});
