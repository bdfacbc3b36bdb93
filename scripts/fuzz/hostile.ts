// Recipes built to exhaust time or memory, each with the code that must come of it ("" for a valid Report).

import type { Options, Snapshot } from "../../bindings/shared/types.js";
import { agent, range, recipeOf } from "../bench/recipes.js";

type Hostile = [name: string, code: string, make: () => Snapshot, options?: Options];

const DEEP = 100_000;
const EARLY: Options = { edition: "0.13" };

const lines = (count: number, line: (index: number) => string): string => range(count, line).join("\n");
const files = (count: number, file: (index: number) => [string, string]): Record<string, string> =>
  Object.fromEntries(range(count, file));
const withAgent = (extra: string): Snapshot =>
  recipeOf({ "agents/agent.yaml": `name: agent\nai: {model: a/b}\n${extra}\n` });
const withCode = (code: string, more = {}): Snapshot =>
  recipeOf({ "x.ts": `export default () => {};\n${code}`, ...more }, { extensions: ["x.ts"] });
const withSkill = (text: string): Snapshot => recipeOf({ "skills/s/SKILL.md": text });
const withRegex = (body: string): Snapshot =>
  recipeOf({
    "judges/j.yaml": `name: j\ninstructions: x\nllm: {model: m}\non: [{event: tool, match: {a: '/${body}/'}}]`,
  });
const inheriting = (count: number, base: (index: number) => string, extra = ""): Record<string, string> =>
  files(count, (i) => [`agents/a${i}.yaml`, `name: a${i}\nfrom: ${base(i)}\n${extra}`]);
const chain = (count: number, top: string): Snapshot =>
  recipeOf(inheriting(count, (i) => (i === 0 ? top : `a${i - 1}`)));
const bomb = (leaf: string): string =>
  `k0: &k0 ${leaf}\n${lines(30, (i) => `k${i + 1}: &k${i + 1} [${`*k${i},`.repeat(9)}]`)}`;
const TOOL_RECIPE = "---\nname: recipe/s\ndescription: d\nrecipe: {language: sh, tested_with: []}\n---\n```sh\n```\n";

export const HOSTILE: Hostile[] = [
  ["an alias bomb", "agent.yaml_malformed", () => withAgent(bomb("x"))],
  ["an alias bomb of empty lists", "limit.values", () => withAgent(bomb("[]"))],
  ["nested YAML brackets", "limit.nesting", () => withAgent(`x: ${"[".repeat(DEEP)}`)],
  ["nested YAML lists", "limit.nesting", () => withAgent(`x:\n${"- ".repeat(DEEP)}`)],
  ["nested YAML keys", "limit.nesting", () => withAgent(`x:\n ${"? ".repeat(DEEP)}`)],
  ["nested JSON", "limit.nesting", () => recipeOf({ "package.json": "[".repeat(DEEP) })],
  ["nested front matter", "limit.nesting", () => withSkill(`---\nx: ${"{a: ".repeat(DEEP)}\n---\n`)],
  ["nested Markdown", "", () => withSkill(TOOL_RECIPE + "> - ".repeat(DEEP))],
  ["nested regex groups", "judge.on.regex_invalid", () => withRegex("(".repeat(DEEP))],
  ["nested regex classes", "judge.on.regex_invalid", () => withRegex("[".repeat(DEEP))],
  ["nested code", "", () => withCode(`${"(".repeat(DEEP)}${")".repeat(DEEP)}`)],
  ["nested templates in code", "extension.syntax_invalid", () => withCode("`${".repeat(DEEP))],
  ["a line of 50 MB", "limit.file_size", () => withAgent(`description: ${"x".repeat(50e6)}`)],
  ["a line of 15 MB", "", () => withAgent(`description: ${"x".repeat(15e6)}`)],
  ["15 MB of at signs and colons", "", () => withAgent(`# ${"key:a@".repeat(2.5e6)}`)],
  ["5 million comments", "limit.values", () => withAgent("#\n".repeat(5e6))],
  ["80 MB of files", "limit.total_size", () => recipeOf(files(8, (i) => [`prompts/p${i}.md`, "x".repeat(10e6)]))],
  [
    "60 MB of small values",
    "limit.total_size",
    () => recipeOf(files(64, (i) => [`judges/j${i}.yaml`, `x: [${"1,".repeat(450_000)}]`])),
  ],
  ["300,000 paths", "limit.paths", () => recipeOf(files(300_000, (i) => [`data/${i}`, ""]))],
  ["a path of 10,000 folders", "limit.paths", () => recipeOf({ [`${"a/".repeat(10_000)}x`]: "" })],
  [
    "**/**/**/…",
    "package.prompts_unmatched",
    () => recipeOf({ [`${"a/".repeat(60)}x`]: "" }, { prompts: [`${"**/".repeat(DEEP)}y`] }),
  ],
  [
    "*a*a*a*…",
    "package.prompts_unmatched",
    () => recipeOf({ [`${"a".repeat(4000)}`]: "" }, { prompts: [`${"*a".repeat(1000)}b`] }),
  ],
  [
    "10,000 globs over 10,000 files",
    "limit.patterns",
    () =>
      recipeOf(
        files(10_000, (i) => [`p/${i}.md`, ""]),
        { prompts: range(10_000, (i) => `p/*${i}x*`) },
      ),
  ],
  [
    "10,000 ways to name one folder",
    "",
    () =>
      recipeOf(
        files(10_000, (i) => [`p/${i}.md`, ""]),
        { prompts: range(4000, (i) => `p${"/".repeat(i + 1)}`) },
      ),
  ],
  ["a chain of 10,000 agents", "agent.from_depth", () => chain(10_000, "agent")],
  ["the same under 0.13", "limit.inheritance", () => chain(10_000, "agent"), EARLY],
  ["a cycle of 10,000 agents", "agent.from_cycle", () => chain(10_000, "a9999")],
  [
    "10,000 agents that inherit 50,000 tools and subagents",
    "limit.diagnostics",
    () =>
      recipeOf({
        ...inheriting(10_000, () => "agent"),
        "agents/agent.yaml": `name: agent\nai: {model: a/b}\ntools: [${range(50_000, (i) => `t${i}`)}]\nsubagents: [${range(10_000, (i) => `a${i}`)}]`,
      }),
  ],
  [
    "10,000 agents that inherit 50,000 options",
    "",
    () =>
      recipeOf({
        ...inheriting(10_000, () => "agent", "ai: {model: a/c}"),
        "agents/agent.yaml": `name: agent\nai: {model: a/b, options: {${range(50_000, (i) => `o${i}: 1`)}}}`,
      }),
  ],
  ["100,000 unknown keys", "limit.diagnostics", () => withAgent(lines(100_000, (i) => `tool${i}: 1`))],
  [
    "100,000 unknown keys on one line",
    "limit.diagnostics",
    () => recipeOf({}, Object.fromEntries(range(100_000, (i) => [`é${i}`, 1]))),
  ],
  [
    "9,000 missing names among 10,000",
    "agent.subagent_missing",
    () =>
      recipeOf({
        ...files(10_000, (i) => [`agents/a${i}.yaml`, agent(`a-long-name-${i}`, "", 0)]),
        "agents/agent.yaml": agent("agent", `subagents: [${range(9000, (i) => `b-long-game-x${i}`)}]\n`),
      }),
  ],
  [
    "50,000 skills of one name",
    "agent.skill_ambiguous",
    () =>
      recipeOf({
        ...files(50_000, (i) => [`skills/${i}/SKILL.md`, "---\nname: s\ndescription: d\n---\n"]),
        "agents/agent.yaml": agent("agent", "skills: [s]\n"),
      }),
  ],
  [
    "50,000 servers",
    "",
    () =>
      recipeOf(
        {
          "agents/agent.yaml": agent(
            "agent",
            `mcp:\n  servers:\n${lines(50_000, (i) => `    s${i}: {include: [t]}`)}\n`,
          ),
        },
        { mcp: { servers: range(50_000, (i) => ({ id: `s${i}`, tools: { include: ["*"] } })) } },
      ),
  ],
  [
    "a chain of 10,000 imports",
    "limit.imports",
    () =>
      withCode(
        'import "./m0.ts";',
        files(10_000, (i) => [`m${i}.ts`, `import "./m${i + 1}.ts";`]),
      ),
  ],
  [
    "200,000 imports, each of its own dependency",
    "",
    () =>
      withCode(
        lines(200_000, (i) => `import "d${i}";`),
        {
          "package.json": JSON.stringify({
            name: "x",
            pi: { extensions: ["x.ts"] },
            dependencies: files(200_000, (i) => [`d${i}`, "1"]),
          }),
        },
      ),
  ],
  [
    "5 million hash signs in a preset's quotes",
    "",
    () => recipeOf({ ".pi/brl-subagent/presets/p.md": `---\nname: p\ndescription: "${" #".repeat(5e6)} "\n---\n` }),
  ],
  [
    "a loop of links",
    "package.symlink_dangling",
    () => ({
      files: [...recipeOf({}, { skills: ["a"] }).files, { path: "a", symlink: "b" }, { path: "b", symlink: "a" }],
    }),
  ],
  [
    "links that each hold 1,000 more",
    "limit.patterns",
    () => ({
      files: [
        ...recipeOf({}, { skills: ["l"] }).files,
        ...range(50_000, (i) => ({ path: `l/${i}`, symlink: `${"../l/".repeat(800)}${i + 1}` })).slice(0, 5000),
      ],
    }),
  ],
  [
    "100,000 ignore rules",
    "limit.patterns",
    () =>
      recipeOf({ ".gitignore": lines(100_000, (i) => `*a*${i}*`), ...files(2000, (i) => [`prompts/p${i}.md`, "x"]) }),
  ],
  [
    "keys such as __proto__",
    "agent.key_unknown",
    () => withAgent("__proto__: {polluted: true}\nconstructor: 1\ntoString: 2"),
  ],
];
