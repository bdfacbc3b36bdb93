import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkRecipe, inspectRecipe, loadRecipeDir, recipeSchema, resolveRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { folderWith, run } from "../support.js";
import { TEAM } from "./team.js";

test("resolve shows each value with its file and line", () => {
  const { status, stdout } = run(folderWith(TEAM), ["resolve", "--agent", "reviewer"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^ {2}ai\.model +openai\/gpt-5 +agents\/agent\.yaml:3$/m);
  expect(stdout).toMatch(/^ {2}ai\.thinking_level +high +agents\/reviewer\.yaml:3$/m);
  expect(stdout).toMatch(/^ {2}session\.retry\.max_retries +2 +agents\/agent\.yaml:9$/m);
  expect(stdout).toMatch(/^ {2}subagents +none +agents\/reviewer\.yaml:4$/m);
  expect(stdout).toContain(`
System prompt
  the host's own prompt
  agents/agent.yaml:11
  │ Be brief.
  agents/reviewer.yaml:6
  │ Review.
  │ Then stop.
`);
});

test.each([
  ["model: {name: a/b, max_tokens: 5}", "model.max_tokens"],
  ["ai: {model: a/b, options: {max_tokens: 5}}", "ai.options.max_tokens"],
  ["ai: {model: openrouter/b, providers: {openrouter: {routing: {zdr: true}}}}", "ai.providers.openrouter.routing.zdr"],
])("resolve spells a key of %s as it is written", (setting, key) => {
  const root = folderWith({ "package.json": '{"name": "a", "pi": {}}', "agents/a.yaml": `name: a\n${setting}\n` });
  expect(run(root, ["resolve", "--edition", "0.27"]).stdout).toContain(`\n  ${key} `);
});

test("columns line up after wide characters", () => {
  const agent = "name: ab\ndescription: 漢\nai: {model: a/b}\n";
  const { stdout } = run(folderWith({ "package.json": '{"name": "a", "pi": {}}', "agents/a.yaml": agent }), [
    "resolve",
  ]);
  expect(/ 漢( +)agents/.exec(stdout)[1]).toBe(/ ab( +)agents/.exec(stdout)[1]);
});

test("inspect says that one variable for each provider is enough", () => {
  const root = folderWith({
    "package.json": '{"name": "a", "pi": {}}',
    "agents/a.yaml": "name: a\nai: {model: anthropic/b, fallbacks: [openai/c]}\n",
  });
  expect(run(root, ["inspect"]).stdout).toContain(`
  a credential for anthropic  ANTHROPIC_API_KEY or ANTHROPIC_OAUTH_TOKEN
  a credential for openai     OPENAI_API_KEY
`);
});

test("resolve shows the MCP tools that both policies allow, and both places", () => {
  const root = folderWith({
    "package.json": '{"name": "a", "pi": {"mcp": {"servers": [{"id": "db", "tools": {"include": ["*"]}}]}}}',
    "agents/a.yaml": 'name: a\nai: {model: a/b}\nmcp: {mode: tools, servers: {db: {include: ["*"], exclude: [drop]}}}',
  });
  expect(run(root, ["resolve"]).stdout).toMatch(/^ {2}db +all but drop +agents\/a\.yaml:3, package\.json:1$/m);
});

test("--json is the library's answer, under the command line's options", () => {
  const root = folderWith(TEAM);
  const resolved = resolveRecipeFiles(loadRecipeDir(root), { profile: "ci" });
  expect(JSON.parse(run(root, ["resolve", "--json", "--profile", "ci"]).stdout)).toEqual(resolved);
  expect(JSON.parse(run(root, ["inspect", root, "--json"]).stdout)).toEqual(inspectRecipe(root));
});

test("inspect shows needs, inheritance and delegation", () => {
  const root = folderWith(TEAM);
  const { stdout } = run(root, ["inspect"]);
  expect(stdout).toMatch(/a credential for openai +OPENAI_API_KEY/);
  expect(stdout).toContain(`
  agent (default)  openai/gpt-5  agents/agent.yaml
  │  delegates to reviewer
  └─ reviewer  openai/gpt-5  agents/reviewer.yaml
`);
  expect(run(root, ["inspect", "--mermaid"]).stdout).toBe(`flowchart TD
  a0["agent<br>openai/gpt-5"]
  a1["reviewer<br>openai/gpt-5"]
  a0 -- delegates to --> a1
  a1 -. inherits from .-> a0
`);
});

test("an author's text stays text", () => {
  const odd = '"]\u001b[2J\n<b>`%%\u202e';
  const agent = { name: "a", description: odd, ai: { model: `a/${odd}` }, system_instructions: { content: odd } };
  const root = folderWith({
    "package.json": JSON.stringify({ name: odd, description: odd, pi: {} }),
    "agents/a.yaml": JSON.stringify(agent),
  });
  for (const args of [["resolve"], ["resolve", "--json"], ["inspect"]]) {
    const { status, stdout } = run(root, args);
    expect(status).toBe(0);
    expect([...stdout].filter((character) => "\u001b\u202e".includes(character))).toEqual([]);
  }
  expect(run(root, ["inspect", "--mermaid"]).stdout).toMatch(/^flowchart TD\n {2}a0\["a<br>a\/[\w#;]+"\]\n$/);
});

test.each(["resolve", "inspect"])("%s gives an invalid recipe's Report, and exit 1", (command) => {
  const root = folderWith({ ...TEAM, "agents/reviewer.yaml": "name: reviewer\nfrom: nobody\n" });
  expect(run(root, [command])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("from_missing"),
  });
  expect(JSON.parse(run(root, [command, root, "--json"]).stdout)).toEqual(checkRecipe(root));
});

test.each([
  [["resolve", "--agent", "reveiwer"], 'did you mean "reviewer"?'],
  [["inspect", "--json", "--mermaid"], "not both"],
  [["schema"], '"agent", "judge", "manifest" or "policy"'],
  [["schema", "agent", "--edition", "1"], "the edition must be"],
])("%j cannot be answered", (args, words) => {
  expect(run(folderWith(TEAM), args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});

test("schema prints the edition's schema", () => {
  expect(JSON.parse(run(".", ["schema", "judge", "--edition", "0.13"]).stdout)).toEqual(recipeSchema("judge", "0.13"));
});

test.each([
  ['My "Helper"', "my-helper"],
  ["日本語", "my-recipe"],
])("init in %s is clean under every profile", (folder, name) => {
  const root = folderWith();
  expect(run(root, ["init", `new/${folder}`]).status).toBe(0);
  for (const profile of ["local", "ci", "publish"]) {
    expect(checkRecipe(join(root, "new", folder), { profile })).toMatchObject({ package_name: name, diagnostics: [] });
  }
});

test.each(["package.json", "SYSTEM.md", "agents/agent.yaml", "agents"])("init writes nothing beside %s", (path) => {
  const root = folderWith({ [path]: "mine" });
  const before = readdirSync(root, { recursive: true });
  expect(run(root, ["init"])).toMatchObject({ status: 2, stderr: expect.stringContaining(`"${path}" is there`) });
  expect(readdirSync(root, { recursive: true })).toEqual(before);
});

test("init does not write through a link", () => {
  const [root, elsewhere] = [folderWith(), folderWith()];
  symlinkSync(elsewhere, join(root, "agents"));
  expect(run(root, ["init"]).status).toBe(2);
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("init says what an npm package lacks, and not so to a recipe", () => {
  expect(run(folderWith({ "package.json": "{}" }), ["init"]).stderr).toContain('add "pi": {}');
  expect(run(folderWith(TEAM), ["init"]).stderr).toMatch(/nothing was written\n$/);
});

test("init writes a .gitignore, but keeps one that is there", () => {
  const [fresh, own] = [folderWith(), folderWith({ ".gitignore": "mine" })];
  expect(run(fresh, ["init"]).status).toBe(0);
  expect(run(own, ["init"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^kept +\.gitignore.*\.env/m) });
  const [written, kept] = [fresh, own].map((root) => readFileSync(join(root, ".gitignore"), "utf8"));
  expect([written, kept]).toEqual(["node_modules\n.env\n.pi/mcp.local.json\n", "mine"]);
});

test("a file stands for its recipe, and an agent's file for that agent", () => {
  const root = folderWith(TEAM);
  const chosen = (...args) => JSON.parse(run(root, ["resolve", "--json", ...args]).stdout).agentName;
  expect(chosen("agents/reviewer.yaml")).toBe("reviewer");
  expect(chosen("agents/reviewer.yaml", "--agent=agent")).toBe("agent");
  expect(chosen("ext/a.ts")).toBe("agent");
  expect(run(root, ["inspect", "package.json"]).status).toBe(0);
});

test.each([[["reviewer"]], [[".", "reviewer"]]])("resolve %j points to --agent", (args) => {
  expect(run(folderWith(TEAM), ["resolve", ...args]).stderr).toContain("--agent reviewer");
});
