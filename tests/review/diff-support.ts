// Small recipes as files by path, and their comparison in brief.

import { diffRecipeFiles } from "recipe-check";
import { snapshotOf } from "../../scripts/setup/files.js";

const MODEL = "ai: {model: anthropic/claude-sonnet-4-6}\n";
export const CODE = 'import "./lib.js";\nexport default function () {}\n';
export const manifest = (pi = {}, rest = {}) => ({ "package.json": JSON.stringify({ name: "demo", pi, ...rest }) });
export const agent = (name, text = "") => ({
  [`agents/${name}.yaml`]: `name: ${name}\ndescription: Helps.\n${/^(ai|from):/m.test(text) ? "" : MODEL}${text}`,
});
export const EXTENSION = { ...manifest({ extensions: ["own.ts"] }), "own.ts": CODE, "lib.js": "" };
export const tuned = (options) => agent("agent", `ai: {model: anthropic/claude-sonnet-4-6, options: ${options}}\n`);
export const SKILL = {
  ...agent("agent", "tools: [read]\nskills: [draw]\n"),
  "skills/draw/SKILL.md": "---\nname: draw\ndescription: Draws.\n---\nDraw.\n",
};

export function diff(before, changed) {
  const old = { ...manifest(), ...agent("agent"), ...before };
  const now = Object.entries({ ...old, ...changed }).filter(([, text]) => text !== null);
  return diffRecipeFiles(snapshotOf(old), snapshotOf(Object.fromEntries(now)));
}

/** A line for each group. `!` marks a widening, and `?` code. */
export function outline({ groups }) {
  const brief = ({ widens, code, kind, subject, name, through }) =>
    `${widens ? "!" : code ? "?" : ""}${{ added: "+", removed: "-", changed: "~" }[kind]}${subject} ${name}${through ? ` via ${through}` : ""}`;
  return groups.map(({ agents, changes }) => `${agents.join(" ")}: ${changes.map(brief).join(", ")}`);
}
