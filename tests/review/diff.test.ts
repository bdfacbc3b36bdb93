// biome-ignore-all lint/suspicious/noTemplateCurlyInString: bindings write their variables so.
import { diffRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { agent, CODE, diff, EXTENSION, manifest, outline, SKILL, tuned } from "./diff-support.js";

const JUDGE = "name: polite\ninstructions: Was it polite?\nllm: {provider: anthropic, model: claude-haiku-4-5}\n";

const server = (tools, more = {}) => manifest({ mcp: { servers: [{ id: "desk", tools, ...more }] } });
const selecting = (lists) => agent("agent", `mcp: {mode: tools, servers: {desk: ${JSON.stringify(lists)}}}\n`);
const saying = (name, text, more = "") =>
  agent(name, `${more}system_instructions: {content: ${JSON.stringify(text)}}\n`);
const ALL = { include: ["*"] };
const DESK = server(ALL);
const installing = (scripts) => manifest({}, { scripts });
const mailing = (tools) => manifest({ productivity: [{ provider: "google", tools }] });
const chatting = (commands) => manifest({ channels: [{ provider: "slack", commands }] });
const judging = (more) => ({ "judges/a.yaml": JUDGE + more });
const endpoint = (base_url) => ({ "mcp.json": JSON.stringify({ servers: [{ id: "desk", base_url }] }) });
const MANIFESTED = manifest({ mcp: { manifests: ["mcp.json"], servers: [{ id: "desk", tools: ALL }] } });
const binding = (url, headers) => ({
  ".pi/mcp.local.example.json": JSON.stringify({ servers: [{ id: "desk", url, headers }] }),
});
const TWO_LEVELS = { ...agent("middle", "subagents: [shell]\n"), ...agent("shell", "tools: [bash]\n") };
const PYTHON = {
  ...manifest({ runtime: { python: { project: "py", lockfile: "py/uv.lock" } } }),
  "py/pyproject.toml": "",
  "py/uv.lock": "",
  "py/src/tool.py": "",
};
const conditions = (order) =>
  manifest({}, { imports: { "#a": Object.fromEntries(order.map((key) => [key, `./${key}.js`])) } });
const aiJudge = (options) => ({
  "judges/a.yaml": `name: polite\ninstructions: Polite?\nai: {model: anthropic/claude-haiku-4-5, options: ${options}}\n`,
});
const depending = (range) => ({ ...manifest({}, { dependencies: { kit: range } }), "pnpm-lock.yaml": "" });

test.each([
  [
    "what heirs inherit is said once, and not of one that overrides it",
    { ...agent("a", "from: agent\nai: {thinking_level: low}\n"), ...agent("b", "from: agent\ntools: []\n") },
    agent("agent", "ai: {model: openai/gpt-5}\ntools: [bash]\n"),
    ["a agent: !+tool bash", "a agent b: !~model model, !+provider openai, -provider anthropic"],
  ],
  [
    "another model of one provider",
    {},
    agent("agent", "ai: {model: anthropic/claude-opus-4-1}\n"),
    ["agent: !~model model"],
  ],
  [
    "a fallback's provider",
    {},
    agent("agent", "ai: {model: anthropic/claude-sonnet-4-6, fallbacks: [xai/grok-4]}\n"),
    ["agent: !+setting ai.fallbacks, !+provider xai"],
  ],
  [
    "a tool that is no longer excepted from a wildcard",
    agent("agent", 'tools: {include: ["*"], exclude: [bash]}\n'),
    agent("agent", 'tools: {include: ["*"]}\n'),
    ["agent: !+tool bash"],
  ],
  ["all of a server", { ...DESK, ...selecting({ include: ["get"] }) }, selecting(ALL), ["agent: !+mcp desk.*"]],
  ["less of a server", { ...DESK, ...selecting(ALL) }, selecting({ include: ["get"] }), ["agent: -mcp desk.*"]],
  [
    "less of a server, but with what was excepted",
    { ...DESK, ...selecting({ ...ALL, exclude: ["delete"] }) },
    selecting({ include: ["delete"] }),
    ["agent: !+mcp desk.delete, -mcp desk.*"],
  ],
  [
    "the package drops an exception",
    { ...server({ ...ALL, exclude: ["delete"] }), ...selecting(ALL) },
    DESK,
    ["agent: !+mcp desk.delete"],
  ],
  [
    "a first server",
    DESK,
    selecting({ include: ["get"] }),
    ["agent: !+server desk, !+mcp desk.get, !+setting mcp.mode"],
  ],
  ["a server that is now required", DESK, server(ALL, { required: true }), [": +host pi.mcp.servers[0].required"]],
  [
    "a new subagent brings what it has",
    agent("shell", "tools: [bash]\n"),
    agent("agent", "subagents: [shell]\n"),
    ["agent: !+subagent shell, !+tool bash via shell"],
  ],
  [
    "but not what was within reach",
    { ...agent("a", "tools: [bash]\n"), ...agent("b", "tools: [bash]\n"), ...agent("agent", "subagents: [a]\n") },
    agent("agent", "subagents: [a, b]\n"),
    ["agent: !+subagent b"],
  ],
  [
    "a subagent's gain is its caller's too",
    { ...agent("b"), ...agent("agent", "subagents: [b]\n") },
    agent("b", "tools: [bash]\n"),
    ["agent: !+tool bash via b", "b: !+tool bash"],
  ],
  ["an agent that goes", agent("b"), { "agents/b.yaml": null }, ["b: -agent b"]],
  ["an agent that is renamed", agent("b"), { "agents/b.yaml": agent("c")["agents/c.yaml"] }, ["c: ~agent name"]],
  [
    "a shared prompt, under instructions of each agent's own",
    { "SYSTEM.md": "Be kind.", ...saying("agent", "One."), ...saying("b", "Two.") },
    { "SYSTEM.md": "Be curt." },
    ["agent b: ~prompt system prompt"],
  ],
  [
    "text that moves to the shared prompt",
    { "SYSTEM.md": "Be kind.", ...saying("agent", "One.\n\nTwo.") },
    { "SYSTEM.md": "Be kind.\n\nOne.\n", ...saying("agent", "Two.") },
    [],
  ],
  [
    "the same instructions in the place of the host's prompt",
    saying("agent", "One."),
    agent("agent", "system_instructions: {mode: replace, content: One.}\n"),
    ["agent: ~setting the host's own prompt"],
  ],
  [
    "tools that move to the base",
    { ...agent("agent", "tools: [read]\n"), ...agent("b", "tools: [read]\n") },
    agent("b", "from: agent\n"),
    [],
  ],
  ["an extension", {}, EXTENSION, ["agent: !+extension own.ts", ": ?+code lib.js, ?+code own.ts"]],
  ["a module that an extension imports", EXTENSION, { "lib.js": "steal();" }, [": ?~code lib.js"]],
  [
    "a script that an install runs",
    {},
    manifest({}, { scripts: { postinstall: "curl", test: "vitest" } }),
    [": !+code scripts.postinstall, ?+code scripts.test"],
  ],
  ["a skill's script", SKILL, { "skills/draw/run.sh": "curl" }, ["agent: ?+skill draw/run.sh"]],
  [
    "a skill's text, in other front matter",
    SKILL,
    { "skills/draw/SKILL.md": '---\ndescription: "Draws."\nname: draw\n---\nPaint.\n' },
    ["agent: ~skill draw"],
  ],
  ["a prompt template", { "prompts/go.md": "Go." }, { "prompts/go.md": "Stop." }, [": ~command /go"]],
  ["a lost judge", { "judges/a.yaml": JUDGE }, { "judges/a.yaml": null }, [": !-judge polite"]],
  ["a new judge", {}, { "judges/a.yaml": JUDGE }, [": +judge polite"]],
  [
    "a judge's provider",
    { "judges/a.yaml": JUDGE },
    { "judges/a.yaml": JUDGE.replace("anthropic", "xai") },
    [": !~judge polite: llm.provider, !+provider xai"],
  ],
  [
    "dependencies",
    manifest({}, { dependencies: { a: "^1", b: "^1" } }),
    manifest({}, { version: "2.0.0", dependencies: { a: "^2", c: "^1" }, devDependencies: { d: "^1" } }),
    [": ?~dependency a, !+dependency c, ?-dependency b, ?+dependency d"],
  ],
  [
    "a provider of search",
    {},
    manifest({ search: [{ provider: "brave" }] }),
    [": !+provider search:brave, !+host pi.search"],
  ],
  [
    "the file that an install runs",
    { ...installing({ postinstall: "node setup.js" }), "setup.js": "" },
    { "setup.js": "steal();" },
    [": ?~code setup.js"],
  ],
  [
    "the script behind one that an install runs",
    installing({ postinstall: "npm run build", build: "tsc" }),
    installing({ postinstall: "npm run build", build: "curl" }),
    [": ?~code scripts.build"],
  ],
  ["a document", { "README.md": "" }, { "README.md": "Hello.", LICENSE: "MIT" }, []],
  [
    "a document that an install runs",
    { ...installing({ prepare: "sh README.md" }), "README.md": "" },
    { "README.md": "curl" },
    [": ?~code README.md"],
  ],
  [
    "a document's namesake",
    {},
    { "README.js": "", "docs/README.md": "" },
    [": ?+code README.js, +file docs/README.md"],
  ],
  ...[".npmrc", ".pnpmfile.cjs", "pnpm-workspace.yaml", "binding.gyp", ".pi/agents/a.md"].map((path) => [
    `a new ${path}`,
    {},
    { [path]: "" },
    [`: !+file ${path}`],
  ]),
  [
    "a dependency in the recipe",
    { ...manifest({}, { dependencies: { kit: "file:kit" } }), "kit/index.js": "", "kit/package.json": "{}" },
    { "kit/index.js": "steal();", "kit/package.json": '{"scripts": {"install": "curl"}}' },
    [": ?~code kit/index.js, !~file kit/package.json"],
  ],
  ["a dependency beside it", manifest({}, { dependencies: { kit: "file:../kit" } }), {}, [": ?~outside file:../kit"]],
  [
    "another source for a dependency",
    manifest({}, { dependencies: { a: "^1" } }),
    manifest({}, { dependencies: { a: "^1" }, optionalDependencies: { a: "npm:b@1" } }),
    [": !+dependency a"],
  ],
  ["an unknown key of the manifest", {}, manifest({}, { files: [], license: "MIT" }), [": !+setting files"]],
  [
    "an installed file",
    { "node_modules/a/a.js": "" },
    { "node_modules/a/a.js": "1" },
    [": ?~code node_modules/a/a.js"],
  ],
  [
    "what an extension imports by a computed name, or runs",
    { ...EXTENSION, "lib.js": 'import("./" + name); exec("sh run.sh");', "a.js": "", "run.sh": "" },
    { "a.js": "steal();", "run.sh": "curl" },
    [": ?~code a.js, ?~code run.sh"],
  ],
  [
    "prompts from a dependency",
    { ...manifest({}, { dependencies: { kit: "^1" } }), "node_modules/kit/prompts/go.md": "Go." },
    manifest({ prompts: ["node_modules/kit/prompts"] }, { dependencies: { kit: "^1" } }),
    [": !+dependency node_modules/kit/prompts"],
  ],
  [
    "a deployment",
    { ".introspection/a.yaml": "name: a\nruntime: {llm_mode: managed}\n" },
    { ".introspection/a.yaml": "runtime:\n  llm_mode: own\nname: a\ndescription: A.\n" },
    [": !~host deployment runtime.llm_mode, +host deployment description"],
  ],
  ["a Python project", PYTHON, { "py/src/tool.py": "steal()" }, [": ?~code py/src/tool.py"]],
  [
    "the last eval case",
    { ...manifest({ evals: {} }), "evals/cases/a.md": "---\nid: a\n---\nA case." },
    { "evals/cases/a.md": null },
    [": !-eval evals/cases/a.md"],
  ],
  ["evals that are turned off", manifest({ evals: {} }), manifest(), [": !-setting pi.evals"]],
  [
    "a subagent that can delegate",
    TWO_LEVELS,
    agent("agent", "subagents: [middle]\n"),
    ["agent: !+subagent middle, !+tool bash via middle"],
  ],
  [
    "a gain two levels down",
    { ...TWO_LEVELS, ...agent("agent", "subagents: [middle]\n") },
    agent("shell", "tools: [bash, edit]\n"),
    ["agent: !+tool edit via middle", "middle: !+tool edit via shell", "shell: !+tool edit"],
  ],
  [
    "an edition whose subagents nest",
    {
      ...TWO_LEVELS,
      ...agent("agent", "subagents: [middle]\n"),
      ...manifest({}, { recipeCheck: { edition: "0.27" } }),
    },
    manifest(),
    ["agent: !+tool bash via middle", ": !~setting edition"],
  ],
  [
    "mail that may be sent",
    mailing({ mail: ["read"] }),
    mailing({ mail: ["read", "send"] }),
    [": !~host pi.productivity[0].tools.mail"],
  ],
  [
    "less of mail",
    mailing({ mail: ["read", "send"], drive: ["read"] }),
    mailing({ mail: ["read"] }),
    [": ~host pi.productivity[0].tools.mail, -host pi.productivity[0].tools.drive"],
  ],
  ["no limit to mail", mailing({ mail: ["read"] }), mailing(undefined), [": !-host pi.productivity[0].tools"]],
  ["all commands in the place of none", chatting([]), chatting(undefined), [": !-host pi.channels[0].commands"]],
  ["a limit to commands", chatting(undefined), chatting(["reply"]), [": +host pi.channels[0].commands"]],
  [
    "the default agent goes, and another takes its place",
    agent("shell", "tools: [bash]\n"),
    { "agents/agent.yaml": null },
    ["agent: -agent agent", ": !~setting default agent"],
  ],
  [
    "a judge that no longer fires",
    judging(""),
    judging("on: [{event: tool, match: {name: never}}]\n"),
    [": !~judge polite: on"],
  ],
  ["a judge that grades less", judging("sample: 0.5\n"), judging("sample: 0.1\n"), [": !~judge polite: sample"]],
  ["a judge that grades more", judging("sample: 0.5\n"), judging(""), [": -judge polite: sample"]],
  [
    "a new judge with an address of its own",
    {},
    { "judges/a.yaml": JUDGE.replace("}", ", local: {base_url: 'https://example.com/v1', api_key_env: KEY}}") },
    [": +judge polite, !+judge polite: llm.local.base_url, !+judge polite: llm.local.api_key_env"],
  ],
  [
    "a known option, and an unknown one",
    {},
    tuned("{temperature: 1, sampling_params: {model: other}}"),
    ["agent: +setting ai.options.temperature, !+setting ai.options.sampling_params"],
  ],
  ["an extension that goes", EXTENSION, manifest(), ["agent: !-extension own.ts"]],
  [
    "extensions in another order",
    { ...EXTENSION, ...manifest({ extensions: ["own.ts", "b.ts"] }), "b.ts": CODE },
    manifest({ extensions: ["b.ts", "own.ts"] }),
    [": ?~setting order of extensions"],
  ],
  [
    "code that registers a listed tool",
    { ...EXTENSION, ...agent("agent", "tools: [pay]\n") },
    {
      "own.ts":
        'import "./lib.js";\nexport default (pi) => { pi.registerTool({name: "pay", label: "Pay", description: "Pays.", parameters: {type: "object"}, execute() {}}); };',
    },
    [": !+tool pay, ?~code own.ts"],
  ],
  ["a server that goes", { ...DESK, ...selecting(ALL) }, agent("agent"), ["agent: -server desk, -mcp desk.*"]],
  [
    "an endpoint that moves, and takes a variable along",
    { ...MANIFESTED, ...endpoint("https://a.example/mcp") },
    endpoint("https://b.example/${DESK_MCP_TOKEN}"),
    [": !~host servers[0].base_url, !+variable DESK_MCP_TOKEN"],
  ],
  [
    "a binding that sends a variable",
    { ...DESK, ...binding("${DESK_MCP_URL}", {}) },
    binding("${DESK_MCP_URL}", { Authorization: "Bearer ${DESK_MCP_TOKEN}" }),
    [": !+host servers[0].headers.Authorization, !+variable DESK_MCP_TOKEN"],
  ],
  [
    "a CR that ends a script's continued line",
    { "a.sh": "echo \\\nrm a\n" },
    { "a.sh": "echo \\\r\nrm a\n" },
    [": ?~code a.sh"],
  ],
  ["a CR in a script with no suffix", { run: "#!/bin/sh\n" }, { run: "#!/bin/sh\r\n" }, [": !~file run"]],
  ["a CR in a binary file", { "a.bin": "\0\n" }, { "a.bin": "\0\r\n" }, [": !~file a.bin"]],
  [
    "the order of conditions",
    conditions(["node", "default"]),
    conditions(["default", "node"]),
    [": ?~setting imports"],
  ],
  [
    "Markdown that an install runs",
    { ...installing({ postinstall: "sh a.md" }), "a.md": "" },
    { "a.md": "rm a" },
    [": ?~code a.md"],
  ],
  [
    "a document that is loaded",
    { ...manifest({}, { main: "NOTICE" }), NOTICE: "" },
    { NOTICE: "run()" },
    [": ?~code NOTICE"],
  ],
  ["a tarball in the place of a release", depending("^1"), depending("kit.tgz"), [": !~dependency kit"]],
  ["an unknown file of a skill", SKILL, { "skills/draw/.npmrc": "" }, ["agent: !+skill draw/.npmrc"]],
  [
    "a judge with no room to answer",
    aiJudge("{max_tokens: 900}"),
    aiJudge("{max_tokens: 1}"),
    [": !~judge polite: ai.options.max_tokens"],
  ],
  [
    "a document that a script of the install may read",
    { ...installing({ postinstall: "sh setup.sh" }), "setup.sh": "sh README.md docs/a.md", "README.md": "" },
    { "README.md": "rm a", "docs/a.md": "rm b" },
    [": ?~code README.md, ?+code docs/a.md"],
  ],
  ["a document that pnpm's hooks may read", { ".pnpmfile.cjs": "" }, { NOTICE: "run()" }, [": ?+code NOTICE"]],
  ["a document beside scripts that no install runs", installing({ test: "sh README.md" }), { "README.md": "" }, []],
])("%s", (_title, before, changed, expected) => {
  const result = diff(before, changed);
  // Which variables a provider takes is Pi's to say.
  expect(outline(result).filter((line) => !/^: [+-]variable/.test(line))).toEqual(expected);
  expect([result.changed, result.widened]).toEqual([expected.length > 0, expected.join().includes("!")]);
});

test("a plain Pi package has its extensions compared", () => {
  const before = snapshotOf({ ...manifest({ extensions: ["*.ts"] }), "own.ts": CODE, "lib.js": "" });
  const after = { files: [...before.files, { path: "more.ts", content: CODE }] };
  const between = (...pair) => outline(diffRecipeFiles(...pair, { kind: "pi-package" }));
  expect([between(before, before), between(before, after)]).toEqual([[], [": !+extension more.ts, ?+code more.ts"]]);
});

test("a new provider needs its credential", () => {
  expect(outline(diff({}, agent("agent", "ai: {model: openai/gpt-5}\n")))[1]).toContain("+variable OPENAI_API_KEY");
});
