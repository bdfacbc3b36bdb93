import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { forAgent, getRecipeSessionContext } from "../../runtime/extensions.js";
import { RecipeExtensionError } from "../../runtime/session.js";
import { scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { hostTool, open, play, recipeWith, toolExtension } from "./support.js";

const PROBING = { agent: { tools: ["probe"] } };
const probe = async (recipeDir, options = {}) =>
  JSON.parse((await play(recipeDir, [{ tool: "probe" }, "Done."], options)).results[0]);
const withProbe = (expression, prelude, files = {}) =>
  recipeWith(PROBING, { "extensions/a.ts": toolExtension("probe", expression, prelude), ...files });
/** Hides a name from the checker, which would refuse the recipe first. */
const hidden = (name) => `["${name}"].join("")`;

describe("modules", () => {
  test("import Pi's packages and upstream's helpers with no dependency", async () => {
    const prelude = `import { Type } from "typebox";
      import { Value } from "@sinclair/typebox/value";
      import { StringEnum } from "@earendil-works/pi-ai";
      import { Text } from "@earendil-works/pi-tui";
      import { defineTool } from "@earendil-works/pi-coding-agent";
      import { askUser } from "@introspection-ai/recipes/interactions";
      import { forAgent } from "@introspection-ai/recipes/extensions";
      import path, { join } from "node:path";`;
    const recipeDir = withProbe(
      "[Type.String, Value.Check, StringEnum, Text, defineTool, askUser, forAgent, path.join, join].map((it) => typeof it)",
      prelude,
    );
    expect(await probe(recipeDir)).toEqual(Array(9).fill("function"));
  });

  test("import the recipe's files and dependencies, in every format", async () => {
    const files = {
      "lib/typed.ts":
        'import { back } from "./cycle.js"; export enum Kind { One = 1 }; export const typed = (): number => back();',
      "lib/cycle.ts": 'import { Kind } from "./typed.js"; export const back = () => Kind.One;',
      "lib/common.cjs": 'module.exports = { two: require("./inner.cjs") };',
      "lib/inner.cjs": "#!/usr/bin/env node\nmodule.exports = 2;",
      "lib/late.mjs": "\ufeffexport default await Promise.resolve(3);\r\n",
      "lib/data.json": '{"four": 4}',
      "node_modules/five/package.json": '{"name": "five", "type": "module", "exports": "./index.js"}',
      "node_modules/five/index.js": "export default 5;",
    };
    const prelude = `import { typed } from "../lib/typed.js"; import common from "../lib/common.cjs";
      import data from "../lib/data.json"; const five = (await import(${hidden("five")})).default;`;
    const recipeDir = withProbe(
      '[typed(), common.two, (await import("../lib/late.mjs")).default, data.four, five]',
      prelude,
      files,
    );
    expect(await probe(recipeDir)).toEqual([1, 2, 3, 4, 5]);
  });

  test.each(["ts", "js", "mjs"])("of type .%s start afresh in each session", async (suffix) => {
    const recipeDir = recipeWith(PROBING, {
      [`extensions/a.${suffix}`]: toolExtension(
        "probe",
        "[++own, next()]",
        `import { next } from "../lib/count.${suffix}"; let own = 0;`,
      ),
      [`lib/count.${suffix}`]: "let count = 0; export const next = () => ++count;",
    });
    expect([await probe(recipeDir), await probe(recipeDir)]).toEqual([
      [1, 1],
      [1, 1],
    ]);
  });

  test("may declare the names that CommonJS has", async () => {
    const prelude = `import { createRequire } from "node:module";
      const require = createRequire(import.meta.url), __dirname = import.meta.dirname, process = 1;`;
    const recipeDir = withProbe('[require("../package.json").name, __dirname, process]', prelude);
    expect(await probe(recipeDir)).toEqual(["fixture", join(recipeDir, "extensions"), 1]);
  });

  test("are read again after an edit", async () => {
    const recipeDir = withProbe("1");
    expect(await probe(recipeDir)).toBe(1);
    writeFileSync(join(recipeDir, "extensions/a.ts"), toolExtension("probe", "2"));
    expect(await probe(recipeDir)).toBe(2);
  });

  test("see the session's environment, and cannot change the host's", async () => {
    const env = { TENANT: "a" };
    const recipeDir = withProbe(
      "[process.env, env.TENANT, typeof process.cwd()]",
      'import { env } from "node:process"; process.env.ADDED = "1";',
    );
    expect(await probe(recipeDir, { env })).toEqual([
      { TENANT: "a", ADDED: "1", PI_RECIPE_DIR: recipeDir, PI_AGENT_NAME: "agent" },
      "a",
      "string",
    ]);
    expect([env, process.env.ADDED, process.env.PI_RECIPE_DIR]).toEqual([{ TENANT: "a" }, undefined, undefined]);
  });
});

describe("the session's context", () => {
  test("is there at load and in tools, for the root and for a child", async () => {
    const prelude =
      'import { getRecipeSessionContext as get } from "@introspection-ai/recipes/extensions"; const loaded = get();';
    const agents = { agent: { tools: ["probe"], subagents: ["kid"] }, kid: { tools: ["probe"] } };
    const recipeDir = recipeWith(agents, {
      "extensions/a.ts": toolExtension("probe", "loaded === get() && loaded", prelude),
    });
    const { results } = await play(recipeDir, {
      agent: [{ tool: "probe" }, { tool: "agent", args: { name: "kid", prompt: "Look.", wait: true } }, "Done."],
      kid: [{ tool: "probe" }, "Done."],
    });
    expect(results.slice(0, 2).map((text) => JSON.parse(text))).toEqual([
      { recipe: { name: "fixture" }, agent: { name: "agent" }, session: { role: "root" } },
      { recipe: { name: "fixture" }, agent: { name: "kid" }, session: { role: "subagent" } },
    ]);
  });

  test("is there for the host's tools and extensions, and nowhere else", async () => {
    const [own, other] = [vi.fn(), vi.fn()];
    const { results } = await play(recipeWith(PROBING), [{ tool: "probe" }, "Done."], {
      customTools: [hostTool("probe", () => getRecipeSessionContext().agent.name)],
      extensionFactories: [(pi) => void [forAgent(pi, "agent", own), forAgent(pi, "other", other)]],
    });
    expect([results, own.mock.calls.length, other.mock.calls.length]).toEqual([["agent"], 1, 0]);
    expect(() => getRecipeSessionContext()).toThrow("No recipe session");
  });
});

describe("a session is refused", () => {
  const tool = (name) =>
    `export default (pi) => pi.registerTool({ name: ${hidden(name)}, parameters: {}, execute() {} });`;
  const command = `export default (pi) => pi.registerCommand(${hidden("go")}, { handler() {} });`;

  test.each([
    ["throws as it loads", 'throw new Error("Broken."); export default () => {};', "Broken."],
    ["throws in its factory", 'export default async () => { throw new Error("Broken."); };', "Broken."],
    [
      "throws at the start",
      'export default (pi) => pi.on("session_start", () => { throw new Error("Broken."); });',
      "in session_start: Broken.",
    ],
    ["does not parse", "export default () => { let a = 1 2; };", "b.ts:1:"],
    ["exports no function", "export default Object.freeze({});", "default export"],
    ["takes a built-in tool's name", tool("read"), 'the tool "read" belongs to the host'],
    ["takes a host's tool's name", tool("upload"), 'the tool "upload" belongs to the host'],
    ["repeats another's command", command, 'the command "go" belongs to extensions/a.ts'],
    [
      "activates an unlisted tool",
      `export default (pi) => pi.on("session_start", () => pi.setActiveTools([${hidden("bash")}]));`,
      "activates bash",
    ],
  ])("if an extension %s", async (_, source, cause) => {
    const recipeDir = recipeWith({ agent: {} }, { "extensions/a.ts": command, "extensions/b.ts": source });
    const error = await open(recipeDir, { modelOverride: scriptedModel([]), customTools: [hostTool("upload")] }).catch(
      (error) => error,
    );
    expect(error).toBeInstanceOf(RecipeExtensionError);
    expect(error.failures).toEqual([{ path: "extensions/b.ts", message: expect.stringContaining(cause) }]);
  });
});

test("the host, and a recipe of 0.13, may replace bash", async () => {
  const script = () => [{ tool: "bash", args: { command: "echo real" } }, "Done."];
  const agent = {
    model: { name: "anthropic/claude-sonnet-4-6", thinking_level: "low" },
    tools: ["bash"],
    system_instructions: { content: "Hi." },
  };
  const early = await play(recipeWith({ agent }, { "extensions/a.ts": toolExtension("bash", "13") }), script(), {
    edition: "0.13",
  });
  const atLoad = (pi) => pi.registerTool(hostTool("bash"));
  const atStart = (pi) => void pi.on("session_start", () => atLoad(pi));
  expect(early.results).toEqual(["13"]);
  for (const options of [
    { customTools: [hostTool("bash")] },
    { extensionFactories: [atLoad] },
    { extensionFactories: [atStart] },
  ])
    expect((await play(recipeWith({ agent }), script(), options)).results).toEqual(["bash"]);
});

test("extensions hear of the start and the end once, the host's last, and a later fault is reported", async () => {
  const heard = [];
  const onDiagnostics = vi.fn();
  const source = `export default (pi) => {
    for (const name of ["session_start", "session_shutdown"]) pi.on(name, () => pi.events.emit("heard", "recipe " + name));
    pi.on("turn_end", () => { throw new Error("Broken."); });
  };`;
  const hosts = (pi) => {
    pi.events.on("heard", (what) => heard.push(what));
    for (const name of ["session_start", "session_shutdown"]) pi.on(name, () => void heard.push(`host ${name}`));
  };
  const { dispose } = await play(recipeWith({ agent: {} }, { "extensions/a.ts": source }), ["Done."], {
    extensionFactories: [hosts],
    onDiagnostics,
  });
  await Promise.all([dispose(), dispose()]);
  expect(heard).toEqual([
    "recipe session_start",
    "host session_start",
    "recipe session_shutdown",
    "host session_shutdown",
  ]);
  expect(onDiagnostics).toHaveBeenLastCalledWith([
    { type: "error", message: "The extension extensions/a.ts failed: in turn_end: Broken." },
  ]);
});
