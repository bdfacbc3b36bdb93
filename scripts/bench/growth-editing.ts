// Inputs of any size for rename and for code actions.

import type { Snapshot } from "../../bindings/shared/types.js";
import { agents, type Growth, growths, names, type Row, table, type Work } from "./growth-shape.js";
import { agent, range, recipeOf } from "./recipes.js";

const SKILL = "---\nname: notes\ndescription: Helps.\n---\n";

function rename(path: string, line: number, column: number, snapshot: Snapshot): Work {
  return { snapshot, call: { operation: "rename", input: { path, line, column, name: "other" } } };
}

function renameBase(files: Record<string, string>): Work {
  return rename("agents/base.yaml", 1, 8, recipeOf({ "agents/base.yaml": agent("base"), ...files }));
}

function matchers(count: number): Work {
  const on = "  - {event: tool, match: {name: agent, args.name: base}}\n".repeat(count);
  return renameBase({ "judges/j.yaml": `name: j\ninstructions: Grade.\nllm: {model: m}\non:\n${on}` });
}

function linkedSkill(count: number): Work {
  const linking = (i: number) => `---\nname: s${i}\ndescription: Helps.\n---\nSee [this](../notes/${i}.md).\n`;
  const files = {
    "skills/notes/SKILL.md": SKILL,
    ...table(count, (i) => [`skills/notes/${i}.md`, "Text.\n"]),
    ...table(count, (i) => [`skills/s${i}/SKILL.md`, linking(i)]),
  };
  return rename("skills/notes/SKILL.md", 2, 8, recipeOf(files));
}

function tool(count: number): Work {
  const register = (name: string) => `  pi.registerTool({ name: "${name}", parameters: {} });\n`;
  const files = {
    "x.ts": `export default (pi) => {\n${["lookup", ...names("t", count)].map(register).join("")}};\n`,
    ...agents(count, (i) => `from: agent\ntools: [lookup, t${i}]`),
  };
  return rename("x.ts", 2, 29, recipeOf(files, { extensions: ["x.ts"] }));
}

function actions(path: string, snapshot: Snapshot): Work {
  return { snapshot, call: { operation: "actions", input: { path } } };
}

function unknownTools(count: number): Work {
  const tools = range(count, (i) => `  - no such ${"tool ".repeat(12)}${i}\n`).join("");
  const files = { "agents/agent.yaml": `name: agent\nai: {model: a/b}\ntools:\n${tools}` };
  return actions("agents/agent.yaml", recipeOf({ ...files, ...agents(count, () => "ai: {model: a/b}") }));
}

function unknownMembers(count: number): Work {
  const code = `export default (pi) => {\n${range(count, (i) => `  if (x) pi.member${i}();\n`).join("")}};\n`;
  return actions("x.ts", recipeOf({ "x.ts": code }, { extensions: ["x.ts"] }));
}

const RENAMES: Row[] = [
  ["agents that name one base", 300, (n) => renameBase(agents(n, () => "from: base"))],
  ["uses in one file", 300, matchers],
  ["lines of prose", 2000, (n) => renameBase({ "SYSTEM.md": "Be brief; the basement is based on it.\n".repeat(n) })],
  ["links to a skill's folder", 100, linkedSkill],
  ["tools and agents", 300, tool],
];

const ACTIONS: Row[] = [
  ["warnings and agents", 100, unknownTools],
  ["warnings in one module", 100, unknownMembers],
];

export const EDITING_GROWTHS: Growth[] = [
  ...growths("rename", /"edits":\[\{/, RENAMES),
  ...growths("actions", /"Silence /, ACTIONS),
];
