import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { AGENT, editor } from "./caret.js";
import { applied, caretIn, rename } from "./refactoring.js";

const manifest = (pi, rest) => JSON.stringify({ name: "acme", pi: { ...PI, ...pi }, ...rest }, null, 2);
const PI = {
  extensions: ["extensions"],
  mcp: { manifests: ["mcp.json"], servers: [{ id: "Linear", tools: { include: ["search"] } }, { id: "docs-site" }] },
};
const SKILL = "skills/research/SKILL.md";
const TOOLS = "extensions/tools.ts";
const FILES = {
  "package.json": manifest(),
  "mcp.json": '{"servers": [{"id": "linear", "tools": [{"name": "search"}]}]}',
  [AGENT]: `name: agent
ai: {model: openai/gpt-5}
tools: [read, lookup]
skills: ['research']
subagents: ["reviewer"] # who checks
mcp:
  servers:
    linear: {include: [search]}
`,
  "agents/reviewer.yaml": "name: reviewer\nfrom: agent\nsubagents: []\n",
  [SKILL]: "---\nname: research\ndescription: Finds sources\n---\nSearch.\n",
  "prompts/go.md": "---\ndescription: Go\nsuggest: [reviewer]\n---\nGo.\n",
  "judges/used.yaml": `name: used
on:
  - {event: tool, match: {name: [lookup, bash]}}
  - {event: tool, match: {name: agent, args.name: reviewer}}
  - {event: message, match: {name: lookup}}
`,
  [TOOLS]: "const NAME = 'lookup';\nexport default (pi) => pi.registerTool({ name: NAME, parameters: {} });\n",
};

const references = (path, word, files = FILES) =>
  editor
    .references(snapshotOf(files), caretIn(files, path, word))
    .map((use) => `${use.path}:${use.span?.line}${use.is_definition ? "!" : ""}`);

test.each([
  ["reviewer", [`${AGENT}:5`, "agents/reviewer.yaml:1!", "judges/used.yaml:4", "prompts/go.md:3"]],
  ["research", [`${AGENT}:4`, `${SKILL}:2!`]],
  ["lookup", [`${AGENT}:3`, `${TOOLS}:1!`, "judges/used.yaml:3"]],
  ["linear", [`${AGENT}:8`, "mcp.json:1", "package.json:13!"]],
  ["search]", [`${AGENT}:8`, "mcp.json:1!", "package.json:16"]],
  ["gpt", []],
])("the references of %s", (word, places) => {
  expect(references(AGENT, word)).toEqual(places);
});

test("references are found from a definition, in code and in front matter too", () => {
  expect(references(TOOLS, "lookup")).toEqual(references(AGENT, "lookup"));
  expect(references(SKILL, "research")).toEqual(references(AGENT, "research"));
});

test("symbols are the definitions", () => {
  expect(editor.symbols(snapshotOf(FILES)).map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    "agent agent",
    "agent reviewer",
    "tool lookup",
    "tool search",
    "server linear",
    "server docs-site",
    "skill research",
  ]);
});

test.each([
  ["'", 0],
  ['"crm', 3],
])("a name whose quote is never closed, as in %s, has a span that runs forwards", (written, length) => {
  const manifest = `{"pi": {"mcp": {"servers": [{"id": ${written}\n}]}}}`;
  const [{ span }] = editor.symbols(snapshotOf({ "package.json": manifest }));
  expect(span.end_column - span.column).toBe(length);
});

test("a rename keeps quotes and comments, and moves the agent's file", () => {
  const answer = rename(FILES, AGENT, "reviewer", "critic");
  const after = applied(FILES, answer);
  expect(after[AGENT]).toContain('subagents: ["critic"] # who checks');
  expect(after["agents/critic.yaml"]).toContain("name: critic");
  expect(JSON.stringify(after)).not.toContain("reviewer");
  expect(answer.notes).toEqual([]);
});

test("a name that YAML would read as a number is quoted", () => {
  expect(applied(FILES, rename(FILES, AGENT, "reviewer", "007"))["agents/007.yaml"]).toContain('name: "007"');
});

test("paths follow a skill's folder", () => {
  const files = {
    ...FILES,
    "package.json": manifest({ skills: ["./skills/research", "skills/other"] }, { files: ["!skills/research/x.md"] }),
    "skills/other/SKILL.md": "---\nname: other\ndescription: d\n---\nSee [it](../research/data.json).\n",
    "skills/research/data.json": "{}",
    [TOOLS]: `import data from "../skills/research/data.json";\nconsole.log(data);\n${FILES[TOOLS]}`,
  };
  expect(JSON.stringify(applied(files, rename(files, AGENT, "research", "digging")))).not.toContain("research");
});

test.each([
  ["a glob needs the name", { "package.json": manifest({ skills: ["skills/res*"] }) }, '"skills/res*" depends'],
  ["an ignore file names it", { ".gitignore": "skills/research/.env\n" }, '".gitignore" depends'],
  ["git would ignore it", { ".gitignore": "dist\n" }, "git ignores only one"],
])("a folder stays when %s", (_, more, reason) => {
  const answer = rename({ ...FILES, ...more }, AGENT, "research", "dist");
  expect(answer.moves).toEqual([]);
  expect(answer.notes[0]).toContain(reason);
});

test("a server's own variables are renamed with it, and another's are not", () => {
  const servers = ["notes", "mail"].map((id) => ({ id, tools: { include: ["*"] } }));
  const manifest = (id) =>
    JSON.stringify({
      servers: [id, "mail"].map((id) => ({ id, base_url: `https://\${${id.toUpperCase()}_MCP_HOST:-a.test}/mcp` })),
    });
  const files = {
    "package.json": JSON.stringify({ name: "demo", pi: { mcp: { manifests: ["mcp.json"], servers } } }),
    "mcp.json": manifest("notes"),
  };
  const change = rename(files, "package.json", "notes", "wiki");
  expect(applied(files, change)["mcp.json"]).toBe(manifest("wiki"));
  expect(change.notes[0]).toContain("WIKI_MCP_");
});

test("what is left to the author is told", () => {
  const files = { ...FILES, "SYSTEM.md": "Be brief.\nAsk the reviewer.\n" };
  expect(rename(files, AGENT, "reviewer", "critic").notes).toEqual(['"reviewer" still stands in "SYSTEM.md:2"']);
  expect(rename(FILES, AGENT, "linear", "tracker").notes[0]).toContain("TRACKER_MCP_URL");
});

test.each([
  ["reviewer", "agent", {}, "clashes"],
  ["reviewer", "../x", {}, "must be lower-case"],
  ["reviewer", "", {}, "must be"],
  ["reviewer", "x".repeat(65), {}, "at most 64"],
  ["reviewer", "critic", { "agents/critic.yaml": "name: other\n" }, '"agents/critic.yaml" exists'],
  ["reviewer", "critic", { "agents/Critic.yaml": "name: other\n" }, '"agents/Critic.yaml" exists'],
  ["reviewer", "critic", { "agents/x.yaml": "name: x\nfrom: [" }, '"agents/x.yaml" cannot be read'],
  ["reviewer", "critic", { "agents/x.yaml": "name: reviewer\n" }, "more than once"],
  ["reviewer", "critic", { "agents/x.yaml": "from: &a reviewer\ndescription: *a\n" }, "anchor"],
  ["reviewer", "critic", { "agents/x.yaml": "subagents: &a [reviewer]\nskills: *a\n" }, "anchor"],
  ["read", "look", {}, "named by the host"],
  ["lookup", "bash", {}, "reserve"],
  ["lookup", "find_it", { [TOOLS]: "export default () => {};" }, "no file of the recipe defines"],
  ["search]", "find", {}, "named by its MCP server"],
  ["linear", "docs_site", {}, "clashes"],
  ["linear", "servers", {}, "reserve"],
])("%j cannot become %j (%#)", (word, name, more, reason) => {
  expect(rename({ ...FILES, ...more }, AGENT, word, name).refusal).toContain(reason);
});

test("the default name can be given up and taken again, and a note says what that means", () => {
  const away = rename(FILES, AGENT, "agent\n", "main");
  expect(away.notes[0]).toContain("callers must select one");
  const renamed = applied(FILES, away);
  const back = rename(renamed, "agents/main.yaml", "main", "agent");
  expect(back.notes[0]).toContain("is now the default agent");
  expect(applied(renamed, back)).toEqual(FILES);
});

test("a dependency's skill keeps its name", () => {
  const { [SKILL]: skill, ...rest } = FILES;
  const files = {
    ...rest,
    "package.json": manifest({}, { dependencies: { kit: "1.0.0" } }),
    "node_modules/kit/package.json": '{"pi": {"skills": ["skills"]}}',
    [`node_modules/kit/${SKILL}`]: skill,
  };
  expect(rename(files, AGENT, "research", "digging").refusal).toContain("dependency");
});

test("a tool recipe keeps its prefix, and its needs follow a tool", () => {
  const path = "skills/count/SKILL.md";
  const files = { ...FILES, [path]: "---\nname: recipe/count\nrecipe: {}\nrequires_tools: [lookup]\n---\n" };
  expect(rename(files, path, "count", "tally").refusal).toContain('start with "recipe/"');
  const after = applied(files, rename(files, path, "count", "recipe/tally"));
  expect(after["skills/tally/SKILL.md"]).toContain("name: recipe/tally");
  expect(applied(files, rename(files, AGENT, "lookup", "find_it"))[path]).toContain("[find_it]");
});
