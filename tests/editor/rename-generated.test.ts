// Any rename leaves a recipe valid, and resolving to the same thing but for the name.

import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { snapshotOf } from "../../scripts/setup/files.js";
import { core, editor } from "./caret.js";
import { applied } from "./refactoring.js";

const RUNS = Number(process.env.RENAME_RUNS ?? 40);
const AGENTS = ["alpha", "beta"];
const SKILLS = ["gamma", "delta"];
const TOOLS = ["kappa", "sigma"];
const SERVERS = ["omega", "theta"];

const uses = fc.record({ skills: fc.subarray(SKILLS), tools: fc.subarray(TOOLS), servers: fc.subarray(SERVERS) });
const plans = fc.record({
  edition: fc.constantFrom("0.13", "0.27", "latest"),
  uses: fc.tuple(uses, uses, uses),
  subagents: fc.subarray(AGENTS),
  inherits: fc.boolean(),
  layout: fc.constantFrom("named", "unlike", "nameless"),
  patterns: fc.constantFrom("folders", "globs", "paths"),
  quotes: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE"),
  style: fc.constantFrom("block", "flow"),
  newline: fc.constantFrom("\n", "\r\n"),
  constant: fc.boolean(),
  binding: fc.boolean(),
});

function recipeOf(plan) {
  const isEarly = plan.edition === "0.13";
  const yaml = (value, collectionStyle = plan.style) =>
    stringify(value, { defaultStringType: plan.quotes, defaultKeyType: "PLAIN", collectionStyle });
  const markdown = (fields) => `---\n${yaml(fields, "block")}---\nDo it 𝒳.\n`;
  const place = (name, index) => (plan.layout === "unlike" ? `n${index}` : name);
  const agents = ["agent", ...AGENTS].map((name, i) => {
    const servers = Object.fromEntries(plan.uses[i].servers.map((id) => [id, { include: ["*"] }]));
    const agent = {
      description: "é 𝒳",
      name: isEarly && plan.layout === "nameless" ? undefined : name,
      from: i === 2 && plan.inherits ? "alpha" : undefined,
      model: { name: "openai/gpt-5", thinking_level: "low" },
      tools: ["read", ...plan.uses[i].tools],
      skills: plan.uses[i].skills,
      subagents: i === 0 ? plan.subagents : [],
      mcp: plan.uses[i].servers.length === 0 ? undefined : isEarly ? servers : { servers },
      system_instructions: { content: "Help." },
    };
    return [`agents/${place(name, i)}.yaml`, yaml(agent)];
  });
  const skills = SKILLS.map((name, i) => [
    `skills/${place(name, i)}/SKILL.md`,
    markdown({ name: plan.layout === "nameless" ? undefined : name, description: "A skill" }),
  ]);
  const patterns = {
    folders: { agents: ["agents"], skills: ["skills"] },
    globs: { agents: ["agents/*.yaml"], skills: ["skills/**/SKILL.md"] },
    paths: { agents: agents.map(([path]) => `./${path}`), skills: skills.map(([path]) => path) },
  }[plan.patterns];
  const servers = SERVERS.map((id) => ({ id, tools: { include: ["*"] } }));
  const pi = { ...patterns, extensions: ["tools.ts"], mcp: { servers } };
  const calls = TOOLS.map(
    (name, i) => `pi.registerTool({ name: ${plan.constant ? `N${i}` : `"${name}"`}, parameters: {} });`,
  );
  const constants = TOOLS.map((name, i) => (plan.constant ? `const N${i} = '${name}';\n` : ""));
  const files = {
    ...Object.fromEntries([...agents, ...skills]),
    "package.json": JSON.stringify({ name: "acme", version: "1.0.0", description: "A recipe", pi }, null, 2),
    "tools.ts": `${constants.join("")}export default function (pi) {\n${calls.join("\n")}\n}\n`,
    "prompts/go.md": markdown({ description: "Go", suggest: plan.edition === "latest" ? AGENTS : undefined }),
    "judges/used.yaml": yaml({
      [isEarly ? "judge" : "name"]: "used",
      on: TOOLS.map((name) => ({ event: "tool", match: { name } })),
      instructions: "Was it right?",
      llm: { model: "gpt-5" },
    }),
    ...(plan.binding && {
      ".pi/mcp.local.example.json": JSON.stringify({
        servers: SERVERS.map((id) => ({ id, url: "https://mcp.example.com" })),
      }),
    }),
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll("\n", plan.newline)]));
}

/** What the recipe means, with one name blanked. Lists that go by name or path change their order, so all are sorted. */
function meaningOf(files, options, agents, name) {
  const run = (operation, input) => core.on(snapshotOf(files))({ operation, input, options });
  const { valid, diagnostics } = run("check");
  const resolved = agents.map((agentName) => run("resolve", { agentName }));
  expect(JSON.stringify(resolved)).toContain("openai/gpt-5");
  const meaning = { valid, codes: diagnostics.map(({ code }) => code), resolved, inspection: run("inspect") };
  const variable = name.toUpperCase().replace("-", "_");
  const text = JSON.stringify(meaning).replaceAll(name, "NAME").replaceAll(`${variable}_MCP`, "NAME_MCP");
  const isIncidental = (key) => ["span", "line", "column", "help", "fix"].includes(key);
  const sorted = (list) => list.toSorted((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  return JSON.parse(text, (key, value) =>
    isIncidental(key) ? undefined : Array.isArray(value) ? sorted(value) : value,
  );
}

test("a rename changes the name and nothing else", { timeout: 600_000 }, () => {
  const names = fc.constantFrom(...AGENTS, ...SKILLS, ...TOOLS, ...SERVERS);
  const property = fc.property(
    plans,
    names,
    fc.constantFrom("zed", "aa-new", "90210"),
    fc.nat(),
    (plan, old, name, pick) => {
      const files = recipeOf(plan);
      const options = { edition: plan.edition };
      const snapshot = snapshotOf(files);
      const carets = Object.entries(files).flatMap(([path, text]) =>
        text.split("\n").flatMap((row, line) => {
          const at = row.search(new RegExp(`(?<!/)${old}`));
          return at < 0 ? [] : [{ path, line: line + 1, column: [...row.slice(0, at)].length + 1 }];
        }),
      );
      fc.pre(carets.length > 0);
      const answer = editor.rename(snapshot, { ...carets[pick % carets.length], name }, options);
      expect(answer).toMatchObject({ name: old });
      const after = applied(files, answer);
      expect(JSON.stringify(after)).not.toContain(old);
      const agents = ["agent", ...AGENTS];
      const before = meaningOf(files, options, agents, old);
      expect(before.valid).toBe(true);
      expect(
        meaningOf(
          after,
          options,
          agents.map((agent) => (agent === old ? name : agent)),
          name,
        ),
      ).toEqual(before);
    },
  );
  fc.assert(property, { seed: 17, numRuns: RUNS, endOnFailure: true });
});
