import { checkRecipeFiles, resolveRecipeFiles } from "recipe-check";
import { describe, expect, test } from "vitest";
import { faultsOf, migrate } from "../../scripts/compare/migration-meaning.js";
import { datedRecipes } from "../../scripts/compare/migration-recipes.js";
import { BASE, MODULE, recipe } from "./recipe.js";

const servers = ["docs", "chat"].map((id) => ({ id, tools: { include: ["*"] } }));

/** The text of a file after a migration that kept the recipe's meaning. */
function textAfter(path: string, ...parts: Parameters<typeof recipe>) {
  const snapshot = recipe(...parts);
  const migrated = migrate(snapshot, { edition: "0.13" });
  expect(faultsOf(snapshot, migrated)).toEqual([]);
  return migrated.result.files.find((file) => file.path === path)?.content ?? "";
}

describe("an heir", () => {
  const base = `${BASE}mcp:\n  docs:\n    include: [search]\n  chat:\n    include: [post]\n`;
  test.each([
    [
      "whose instructions replaced its base's takes over the inherited fields",
      "from: agent # the lead\nmcp: {}\nprompt: |\n  Help.\n",
      `# the lead
system_instructions:
  content: |
    Help.
description: Leads.
model:
  name: openai/gpt-5
  thinking_level: high
  temperature: 0.2 # steady
tools: [read]
mcp:
  servers:
    docs:
      include: [search]
    chat:
      include: [post]
`,
    ],
    [
      "that names a model restates the settings",
      "from: agent\nmodel:\n  name: openai/o3\n  thinkingLevel: low\n",
      "from: agent\nmodel:\n  name: openai/o3\n  thinking_level: low\n  temperature: 0.2 # steady\n",
    ],
    [
      "with an MCP block restates what merged into it",
      "from: agent\nmcp: {Docs: {exclude: [x, x]}}\n",
      "from: agent\nmcp:\n  servers: {Docs: {exclude: [x], include: [search]}, chat: {include: [post]}}\n",
    ],
    [
      "keeps its base where inheritance means the same",
      "from: agent\nmodel: {reasoning_effort: low}\nsystemInstructions: {mode: replace, content: Help.}\n",
      "from: agent\nmodel: {thinking_level: low}\nsystem_instructions: {mode: replace, content: Help.}\n",
    ],
    [
      "loses repeats, the agent tool and an idle selection, and no comment",
      "from: agent\ntools:\n  - agent # delegate\nsubagents: [agent, agent]\nextensions: {include: ['*']}\n",
      "from: agent\ntools: []\n  # delegate\nsubagents: [agent]\n",
    ],
  ])("%s", (_title, before, expected) => {
    const files = { "agents/agent.yaml": base, "agents/heir.yaml": `name: heir\n${before}` };
    expect(textAfter("agents/heir.yaml", files, { mcp: { servers } })).toBe(`name: heir\n${expected}`);
  });
});

test("names become kebab case, and references follow", () => {
  const files = {
    "agents/agent.yaml": `${BASE.replace("name: agent", "name: Main")}subagents: ['Code_Review']\n`,
    "agents/Code_Review.yaml": "\uFEFFfrom: Main\r\nsubagents: []\r\n",
  };
  expect(textAfter("agents/agent.yaml", files)).toBe(`${BASE}subagents: ['code-review']\n`);
  expect(textAfter("agents/Code_Review.yaml", files)).toBe(
    "\uFEFFname: code-review\r\nfrom: agent\r\nsubagents: []\r\n",
  );
});

test("the default thinking level is written out", () => {
  const { result } = migrate(recipe({ "agents/agent.yaml": BASE.replace("  thinking_level: high\n", "") }));
  expect(resolveRecipeFiles(result).thinkingLevel).toBe("low");
});

test("a chain is cut where hosts after 0.13 would refuse it", () => {
  const links = Array.from({ length: 130 }, (_, at) => [
    `agents/a${at}.yaml`,
    `name: a${at}\nfrom: ${at === 0 ? "agent" : `a${at - 1}`}\n`,
  ]);
  expect(textAfter("agents/a127.yaml", Object.fromEntries(links))).toBe(BASE.replace("agent", "a127"));
});

test("a judge's key is renamed", () => {
  const rest = "llm: {model: gpt-5}\ninstructions: Grade.\n";
  expect(textAfter("judges/j.yaml", { "judges/j.yaml": `judge: kind\n${rest}` })).toBe(`name: kind\n${rest}`);
});

describe("the manifest", () => {
  const files = {
    "prompts/a.md": "A",
    "x/a.ts": MODULE,
    "x/b.js": MODULE,
    "x/c.ts": MODULE,
    "m.json": '{"servers":[]}',
  };
  test.each([
    [{ prompts: [] }, { prompts: ["prompts"] }],
    [{ prompts: ["prompts/*.txt", "prompts", "prompts"] }, { prompts: ["prompts"] }],
    [{ extensions: ["x/c.ts", "x/a.*"] }, { extensions: ["x/a.*", "x/c.ts"] }],
    [{ extensions: ["x/*.ts", "x/*.js"] }, { extensions: ["x/a.ts", "x/b.js", "x/c.ts"] }],
    [{ mcp: "m.json" }, { mcp: { manifests: ["m.json"] } }],
    [{ mcp: ["m.json"] }, { mcp: { manifests: ["m.json"] } }],
    [{ mcp: { manifest: "m.json" } }, { mcp: { manifests: ["m.json"] } }],
    [{ evals: { suites: [] } }, {}],
  ])("%j becomes %j", (before, expected) => {
    expect(JSON.parse(textAfter("package.json", files, before)).pi).toEqual({ agents: ["agents"], ...expected });
  });

  test("pins the edition only where nothing else decides it", () => {
    const pinAfter = (...parts: Parameters<typeof recipe>) =>
      JSON.parse(textAfter("package.json", ...parts)).recipeCheck;
    expect(pinAfter({})).toEqual({ edition: "0.27" });
    expect(pinAfter({}, {}, { recipeCheck: { edition: "0.13" } })).toEqual({ edition: "0.27" });
    expect(
      pinAfter({ "agents/agent.yaml": `${BASE}mcp: {docs: {include: [a]}}\n` }, { mcp: { servers } }),
    ).toBeUndefined();
  });
});

describe("what has no equivalent", () => {
  const agent = (text: string) => ({ "agents/agent.yaml": text });
  const suite = { name: "s", type: "registry", dataset: "d", version: "1.0" };
  const management = "  providers: {anthropic: {context_management: auto}}\ntools:";
  test.each([
    [
      "agents/agent.yaml",
      /leaves out "x.ts"/,
      recipe({ ...agent(`${BASE}extensions: {exclude: [x]}`), "x.ts": MODULE }, { extensions: ["x.ts"] }),
    ],
    ["package.json", /a build may make/, recipe({}, { extensions: ["dist/*.js"] })],
    [
      "package.json",
      /a build may make/,
      recipe({}, { extensions: ["extensions/*.js"] }, { scripts: { build: "tsc" } }),
    ],
    ["agents/agent.yaml", /not UTF-8/, recipe(agent(`# caf\ufffd\n${BASE}mcp: {}\n`))],
    [
      "node_modules/x/a.yaml",
      /belongs to a dependency/,
      recipe({ "node_modules/x/a.yaml": "from: agent\n" }, { agents: ["agents", "node_modules/x/a.yaml"] }),
    ],
    ["package.json", /pinned suites/, recipe({}, { evals: { suites: [suite] } })],
    ["agents/agent.yaml", /context_management/, recipe(agent(BASE.replace("tools:", management)))],
    [
      "judges/j.yaml",
      /another judge/,
      recipe({ "judges/j.yaml": "judge: Is Kind\nllm: {model: m}\ninstructions: Grade." }),
    ],
    ["agents/A_b.yaml", /no free name/, recipe({ "agents/A_b.yaml": "from: agent", "agents/a-b.yaml": "from: agent" })],
    ["package.json", /for hosts after 0.13/, recipe({}, { mcp: { servers: [{ id: "a" }, { id: "A" }] } })],
  ])("blocks at %s: %s", (path, message, snapshot) => {
    const { outcome, files, remarks } = migrate(snapshot);
    expect({ outcome, files }).toEqual({ outcome: "blocked", files: [] });
    expect(remarks.filter(({ blocks }) => blocks)).toMatchObject([{ path, message: expect.stringMatching(message) }]);
  });

  test("an npm lockfile and an old runtime range are only reported", () => {
    const devDependencies = { "@introspection-ai/recipes": "^0.13.0" };
    const { remarks, after, result } = migrate(recipe({ "package-lock.json": "{}" }, {}, { devDependencies }));
    expect(remarks).toMatchObject([{ blocks: false, message: expect.stringContaining("^0.13.0") }]);
    expect(after.diagnostics).toMatchObject([{ code: "package.lockfile_not_pnpm", path: "package-lock.json" }]);
    expect(checkRecipeFiles(result)).toEqual(after);
  });
});

test("generated recipes keep their meaning and their comments", { timeout: 60_000 }, () => {
  for (const snapshot of datedRecipes(100, 7))
    expect(faultsOf(snapshot, migrate(snapshot, { edition: "0.13" }))).toEqual([]);
});
