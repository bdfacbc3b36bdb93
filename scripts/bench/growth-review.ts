// Inputs of any size for a diff and for a policy.

import type { Policy, Snapshot } from "../../bindings/shared/types.js";
import { agents, type Growth, growths, names, type Row, table, VALID, type Work } from "./growth-shape.js";
import { generated, range, recipeOf } from "./recipes.js";

const MODEL = "ai: {model: a/b}";
const OPEN_CODE = { "x.ts": "export default (pi) => pi.registerTool(any);" };
const CHANGED = /^\{"result":\{"changed":true/;

/** A base with long lists and a long prompt, and as many agents that inherit them and add to them. */
function family(count: number, stem: string): Snapshot {
  const base = {
    ...{ name: "base", description: "Helps.", ai: { model: `${stem}/model` }, tools: names(stem, count) },
    mcp: { mode: "tools", servers: { desk: { include: names(stem, count) } } },
    system_instructions: { content: `Be ${stem}.\n`.repeat(count) },
  };
  const files = {
    "agents/base.yaml": JSON.stringify(base),
    "agents/agent.yaml": JSON.stringify({ name: "agent", ai: { model: "a/b" }, subagents: names("a", count) }),
    ...agents(count, (i) => `from: base\nai: {thinking_level: low}\nsystem_instructions: {content: Part ${i}.}`),
    ...OPEN_CODE,
  };
  return recipeOf(files, { extensions: ["x.ts"], mcp: { servers: [{ id: "desk", tools: { include: ["*"] } }] } });
}

function strangers(count: number, tool: string): Snapshot {
  return recipeOf(
    agents(count, (i) => `${MODEL}\ntools: [${tool}]\nsystem_instructions: {content: Use ${tool} ${i}.}`),
  );
}

function chain(count: number, tool: string): Snapshot {
  const top = `${MODEL}\ntools: [${tool}]`;
  return recipeOf(agents(count, (i) => `${i === 0 ? top : `from: a${i - 1}`}\ndescription: Uses ${tool} ${i}.`));
}

/** Each agent delegates to one that has as many tools. */
function callers(count: number, extra: string): Snapshot {
  const files = {
    "agents/worker.yaml": `name: worker\n${MODEL}\ntools: [${extra}, ${names("t", count)}]\n`,
    ...agents(count, () => `${MODEL}\nsubagents: [worker]`),
    ...OPEN_CODE,
  };
  return recipeOf(files, { extensions: ["x.ts"] });
}

/** Each agent inherits a list of as many subagents, and has tools of its own. */
function leads(count: number, tool: string): Snapshot {
  return recipeOf({
    "agents/lead.yaml": `name: lead\n${MODEL}\nsubagents: [${names("w", count)}]\n`,
    ...table(count, (i) => [`agents/w${i}.yaml`, `name: w${i}\n${MODEL}\ntools: [${i === 0 ? tool : "ls"}]\n`]),
    ...agents(count, () => "from: lead\ntools: [grep]"),
  });
}

function options(count: number, value: number): Snapshot {
  const ai = { model: "a/b", options: table(count, (i) => [`o${i}`, value]) };
  return recipeOf({ "agents/agent.yaml": JSON.stringify({ name: "agent", ai }) });
}

function skillFiles(count: number, text: string): Snapshot {
  return recipeOf({
    "agents/agent.yaml": `name: agent\n${MODEL}\ntools: [read]\nskills: [s]\n`,
    "skills/s/SKILL.md": "---\nname: s\ndescription: Helps.\n---\n",
    ...table(count, (i) => [`skills/s/notes/${i}.md`, `${text} ${i}.\n`]),
  });
}

function reworded({ files }: Snapshot): Snapshot {
  return { files: files.map((file) => ({ ...file, content: file.content?.replace("gather", "collect") })) };
}

function diff(before: Snapshot, snapshot: Snapshot): Work {
  return { snapshot, call: { operation: "diff", input: { before }, options: { edition: "latest" } } };
}

function under(policy: Policy, snapshot: Snapshot): Work {
  return { snapshot, call: { operation: "check", options: { edition: "latest", policy } } };
}

function policyOf(count: number): Policy {
  const lists = (stem: string) => ({ allow: names(stem, count), deny: [`${stem}*-admin`] });
  const providers = { allow: ["*", ...names("p", count)], deny: names("p", count) };
  return {
    tools: lists("old"),
    mcp: lists("desk.old"),
    providers,
    hostTools: names("old", count),
    extensions: "allowed",
  };
}

/** Each agent takes all the tools of its own server. */
function servers(count: number): Snapshot {
  return recipeOf(
    agents(count, (i) => `${MODEL}\nmcp: {mode: tools, servers: {s${i}: {include: ["*"]}}}`),
    { mcp: { servers: range(count, (i) => ({ id: `s${i}`, tools: { include: ["*"] } })) } },
  );
}

function models(count: number): Snapshot {
  return recipeOf(agents(count, (i) => `ai: {model: openrouter/openai/gpt-8-${i}}`));
}

function dependencies(count: number): Snapshot {
  const manifest = { name: "x", pi: {}, dependencies: table(count, (i) => [`d${i}`, "1"]) };
  return recipeOf({ "package.json": JSON.stringify(manifest) });
}

const DIFFS: Row[] = [
  ["agents that inherit as many tools", 100, (n) => diff(family(n, "old"), family(n, "new"))],
  ["unrelated agents", 100, (n) => diff(strangers(n, "read"), strangers(n, "bash"))],
  ["agents, judges and skills", 20, (n) => diff(generated(n), reworded(generated(n)))],
  ["agents in a chain", 12, (n) => diff(chain(n, "read"), chain(n, "bash"))],
  ["callers of an agent with as many tools", 100, (n) => diff(callers(n, "read"), callers(n, "bash"))],
  ["agents that inherit as many subagents", 100, (n) => diff(leads(n, "read"), leads(n, "bash"))],
  ["settings of one agent", 300, (n) => diff(options(n, 1), options(n, 2))],
  ["files of one skill", 300, (n) => diff(skillFiles(n, "Old"), skillFiles(n, "New"))],
];

const POLICIES: Row[] = [
  ["agents that inherit as many tools", 300, (n) => under(policyOf(n), family(n, "old"))],
  ["agents, each with a breach", 300, (n) => under(policyOf(n), strangers(n, "bash")), /policy\.tool"/],
  ["agents in a chain", 12, (n) => under(policyOf(n), chain(n, "bash")), /policy\.tool"/],
  ["servers and denied tools", 100, (n) => under({ mcp: { deny: names("other.t", n) } }, servers(n))],
  ["models and denied models", 100, (n) => under({ models: { deny: names("openai/gpt-9-", n) } }, models(n))],
  ["dependencies", 300, (n) => under({ dependencies: { allow: names("d", n) } }, dependencies(n))],
];

export const REVIEW_GROWTHS: Growth[] = [...growths("diff", CHANGED, DIFFS), ...growths("a policy", VALID, POLICIES)];
