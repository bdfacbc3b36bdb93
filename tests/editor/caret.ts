import { readFileSync } from "node:fs";
import { Core } from "../../bindings/shared/core.js";
import { editorCalls } from "../../bindings/shared/editor.js";
import { TextPositions } from "../../bindings/shared/positions.js";
import { snapshotOf } from "../../scripts/setup/files.js";

export const core = new Core(new WebAssembly.Module(readFileSync(new URL("../../dist/core.wasm", import.meta.url))));
export const editor = editorCalls(() => core);

export const CARET = "‸";
export const AGENT = "agents/agent.yaml";

const pi = {
  extensions: ["extensions"],
  mcp: {
    manifests: ["mcp.json"],
    servers: [
      { id: "linear", tools: { include: ["*"], exclude: ["delete_issue"] } },
      { id: "Docs Site", tools: { include: ["search", "fetch"] } },
    ],
  },
};
const catalogue = [{ name: "list_issues", description: "Lists issues" }, { name: "delete_issue" }];

export const RECIPE = {
  "package.json": JSON.stringify({ name: "acme", pi }, null, 2),
  "mcp.json": JSON.stringify({ servers: [{ id: "linear", tools: catalogue }] }, null, 2),
  [AGENT]: "name: agent\nfrom: base\n",
  "agents/base.yaml": `name: base
description: Shared settings
ai:
  model: openai/gpt-5
  thinking_level: low
  options:
    temperature: 0.2
    max_tokens: 100
session:
  retry: {enabled: true, max_retries: 2}
tools: [read, bash]
system_instructions:
  content: Be brief.
`,
  "agents/review.yaml": "name: reviewer\nfrom: base\ndescription: Reviews <b>changes</b>\nskills: [research]\n",
  "skills/research/SKILL.md": "---\nname: research\ndescription: Finds sources\n---\nSearch.\n",
  "skills/writing/SKILL.md": "---\nname: writing\ndescription: Writes\n---\nWrite.\n",
  "extensions/tools.ts": 'export default function (pi) {\n  pi.registerTool({ name: "lookup", parameters: {} });\n}\n',
};

/** Puts text with a caret in it into the recipe, and gives the editor's answers there. */
export function at(marked, { path = AGENT, files = {}, ...options } = {}) {
  const text = marked.replace(CARET, "");
  const all = { ...RECIPE, ...files, [path]: text };
  const caret = { path, ...new TextPositions(text).positionAt(marked.indexOf(CARET)) };
  const ask = (call) => editor[call](snapshotOf(all), caret, options);
  const rangeOf = (place) => new TextPositions(all[place.path]).rangeOf(place.span);
  const textOf = (place) => all[place.path].slice(rangeOf(place).from, rangeOf(place).to);
  return {
    items: () => ask("complete")?.items ?? [],
    labels: () => ask("complete")?.items.map((item) => item.label) ?? [],
    /** The file after an item is chosen. */
    choose(label) {
      const { span, items } = ask("complete");
      const { from, to } = rangeOf({ path, span });
      return text.slice(0, from) + items.find((item) => item.label === label).text + text.slice(to);
    },
    hover: () => ask("hover")?.parts ?? [],
    hovered: () => textOf({ path, span: ask("hover").span }),
    definitions: () => ask("definition").map((place) => `${place.path} ${textOf(place)}`),
  };
}
