// What an extension is given: modules of its own, those of the host, a theme, and the user's answers.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { askUserApproval, autoResolveInteractions, formatInteractionResume } from "../../runtime/interactions.js";
import { scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { open, play, recipeWith, stubEnvironment, toolExtension } from "./support.js";

const withProbe = (expression, prelude, files = {}) =>
  recipeWith(
    { agent: { tools: ["probe"] } },
    { "extensions/a.ts": toolExtension("probe", expression, prelude), ...files },
  );
const probe = async (recipeDir, options = {}) =>
  JSON.parse((await play(recipeDir, [{ tool: "probe" }, "Done."], options)).results[0]);

describe("each session has its own", () => {
  test("JSON files, however they are loaded", async () => {
    const prelude = `import data from "../lib/data.json"; import { createRequire } from "node:module";
      const again = createRequire(import.meta.url)("../lib/data.json");`;
    const recipeDir = withProbe("[++data.count, ++again.count]", prelude, { "lib/data.json": '{"count": 0}' });
    for (const _ of [1, 2]) expect(await probe(recipeDir)).toEqual([1, 2]);
  });

  test.each(["#state", "fixture/state"])("module behind %s", async (specifier) => {
    stubEnvironment({ WHOSE: "host" });
    const recipeDir = withProbe("[++state.count, state.whose]", `import { state } from "${specifier}";`, {
      "lib/state.js": "export const state = { count: 0, whose: process.env.WHOSE };",
    });
    const path = join(recipeDir, "package.json");
    const maps = { imports: { "#state": "./lib/state.js" }, exports: { "./state": "./lib/state.js" } };
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...maps }));
    for (const WHOSE of ["a", "b"]) expect(await probe(recipeDir, { env: { WHOSE } })).toEqual([1, WHOSE]);
  });
});

test("the default import of a CommonJS module or a JSON file is the very value", async () => {
  const files = { "lib/one.cjs": "module.exports = () => 1;", "lib/list.json": "[2]" };
  const prelude = 'import one from "../lib/one.cjs"; import list from "../lib/list.json";';
  expect(await probe(withProbe("[one(), list]", prelude, files))).toEqual([1, [2]]);
});

test("two imports of a module with top-level await both wait for it, or both fail", async () => {
  const both = (name) =>
    `await Promise.all([1, 2].map(() => import("../lib/${name}.js").then((it) => it.value, (e) => e.message)))`;
  const wait = "await new Promise((resolve) => setTimeout(resolve));";
  const recipeDir = withProbe(`[${both("late")}, ${both("bad")}]`, "", {
    "lib/late.js": `import "./cycle.js"; ${wait} export const value = 1;`,
    "lib/cycle.js": `import "./late.js"; ${wait}`,
    "lib/bad.js": `${wait} throw new Error("No."); export const value = 1;`,
  });
  expect(await probe(recipeDir)).toEqual([
    [1, 1],
    ["No.", "No."],
  ]);
});

test("any file of typebox and of Pi's packages can be imported", async () => {
  const prelude = `import { Format } from "typebox/format"; import { Guard } from "@sinclair/typebox/guard";
    import { Value } from "typebox/value"; import { truncateHead } from "@earendil-works/pi-coding-agent/core/tools/truncate.js";
    Format.Set("probed", (text) => text === "yes");`;
  const checks = '["yes", "no"].map((text) => Value.Check({ type: "string", format: "probed" }, text))';
  const recipeDir = withProbe(`[${checks}, Guard.IsString(""), typeof truncateHead]`, prelude);
  expect(await probe(recipeDir)).toEqual([[true, false], true, "function"]);
});

test.each([
  ['import { resolveRecipe as it } from "@introspection-ai/recipes";', '"@introspection-ai/recipes"'],
  [
    'import { bindRecipeExtensionFactory as it } from "@introspection-ai/recipes/extensions";',
    "bindRecipeExtensionFactory",
  ],
])("the session says what it does not supply: %s", async (line, what) => {
  const recipeDir = recipeWith({ agent: {} }, { "extensions/a.ts": `${line} export default () => it();` });
  await expect(open(recipeDir, { modelOverride: scriptedModel([]) })).rejects.toThrow(
    `recipe-check does not supply ${what}`,
  );
});

test.each([[undefined], [{ select: async () => undefined }]])(
  "ctx.ui has a theme at the start, with the dialogs %j",
  async (uiContext) => {
    const source = toolExtension("probe", "seen", "let seen;").replace(
      "pi.registerTool",
      'pi.on("session_start", (_, { ui }) => ui.setStatus("a", (seen = ui.theme.fg("dim", "Ready.")))); pi.registerTool',
    );
    const recipeDir = recipeWith({ agent: { tools: ["probe"] } }, { "extensions/a.ts": source });
    expect(await probe(recipeDir, { uiContext })).toContain("Ready.");
  },
);

describe("an approval", () => {
  const nobody = { toolCallId: "1", ctx: { hasUI: false }, env: {} };

  test("shows its title, its message and its body", async () => {
    const select = vi.fn();
    const request = { title: "Refund", message: "Send 42 EUR?", body: "To Ann." };
    await askUserApproval(request, { ...nobody, ctx: { hasUI: true, ui: { select } } });
    expect(select.mock.calls[0][0]).toBe("Refund\n\nSend 42 EUR?\n\nTo Ann.");
  });

  test("is automatic only for a value that says yes", async () => {
    const outcomes = ["1", "TRUE", " yes", "on", "no", "off", "never", "2"].map(
      async (value) =>
        (await askUserApproval({}, { ...nobody, env: { PI_ASK_USER_AUTO_APPROVE: value } })).outcome.type,
    );
    expect(await Promise.all(outcomes)).toEqual([...Array(4).fill("approved"), ...Array(4).fill("unavailable")]);
  });

  test("is automatic within autoResolveInteractions, and not after it", async () => {
    const ask = async () => (await askUserApproval({}, nobody)).outcome.type;
    expect([await autoResolveInteractions(ask), await ask()]).toEqual(["approved", "unavailable"]);
  });

  test.each([
    [{ payload: { approved: true } }, "The user approved."],
    [{ payload: { approved: false, feedback: " Less. " } }, "wants changes: Less."],
    [{ payload: { answer: "Red" } }, "answered: Red"],
    [{ payload: { answers: ["a", " a", 1] } }, 'answered: ["a"]'],
    [{ status: "cancelled", payload: { approved: true } }, "no approval"],
    [{ status: "resolved", payload: { approved: "yes" } }, "no approval"],
  ])("is resumed with %j", (response, text) => {
    expect(formatInteractionResume(response)).toContain(text);
  });
});
