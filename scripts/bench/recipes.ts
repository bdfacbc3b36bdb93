// The benchmark's own inputs.

import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Snapshot } from "recipe-check";
import { snapshotOf, temporaryFolder, writeSnapshot } from "../setup/files.js";

const PROSE = "Read the request, gather what is known, and say plainly what is still open. Quote each source.";

export function range<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function recipeOf(files: Record<string, string>, pi: object = {}): Snapshot {
  const manifest = JSON.stringify(
    { name: "generated", version: "1.0.0", description: "Made for timing.", pi },
    null,
    2,
  );
  return snapshotOf({ "package.json": manifest, "agents/agent.yaml": agent("agent"), ...files });
}

export function agent(name: string, extra = "", lines = 8): string {
  const ai = "ai:\n  model: anthropic/claude-sonnet-4-6\n  thinking_level: medium\n";
  const instructions = `system_instructions:\n  mode: append\n  content: |\n${`    ${PROSE}\n`.repeat(lines)}`;
  return `name: ${name}\ndescription: Works on part ${name}.\n${ai}tools:\n  - read\n  - bash\n${extra}${instructions}`;
}

export function earlyAgent(name: string): string {
  return agent(name).replace("ai:\n  model:", "model:\n  name:").replace("thinking_level", "thinkingLevel");
}

function judge(name: string): string {
  const on = "on:\n  - event: message\n    match:\n      text: /refund|invoice/i\n";
  return `name: ${name}\n${on}instructions: |\n  ${PROSE}\nllm:\n  model: gpt-5\n  request:\n    temperature: 0\n`;
}

function skill(name: string): string {
  return `---\nname: ${name}\ndescription: ${PROSE}\n---\n\n${`${PROSE}\n`.repeat(12)}`;
}

/** As many agents, judges and skills; each agent selects a skill and delegates to a neighbour. */
export function generated(count: number): Snapshot {
  const files = range(count, (i) => [
    [`agents/a-${i}.yaml`, agent(`a-${i}`, `skills: [s-${i}]\nsubagents: [a-${(i + 1) % count}]\n`)],
    [`judges/j-${i}.yaml`, judge(`j-${i}`)],
    [`skills/s-${i}/SKILL.md`, skill(`s-${i}`)],
  ]);
  return recipeOf(Object.fromEntries(files.flat()), { agents: ["agents/*.yaml"], skills: ["skills/**/SKILL.md"] });
}

/** One extension, whose imports go that deep, through modules of about 10 KB. */
export function deepImports(depth: number): Snapshot {
  const body = range(
    100,
    (i) => `export function step${i}(text: string): string {\n  return text.trim() + "${PROSE.slice(0, 40)}";\n}\n`,
  ).join("");
  const modules = range(depth, (i) => [
    `lib/m${i}.ts`,
    `${i + 1 < depth ? `export * from "./m${i + 1}.ts";\n` : ""}${body}`,
  ]);
  const extension = 'import { step0 } from "../lib/m0.ts";\n\nexport default function (pi) {\n  step0("");\n}\n';
  return recipeOf({ "extensions/main.ts": extension, ...Object.fromEntries(modules) }, { extensions: ["extensions"] });
}

let scratch: string | undefined;

/** Writes a snapshot to a folder that is removed on exit. Files without text become empty. */
export function onDisk(name: string, snapshot: Snapshot): string {
  if (scratch === undefined) {
    const made = temporaryFolder();
    process.on("exit", () => rmSync(made, { recursive: true }));
    scratch = made;
  }
  writeSnapshot(join(scratch, name), snapshot, standIn);
  return join(scratch, name);
}

export function standIn(path: string): string {
  return /\.m?[jt]s$/.test(path) ? "export default function (pi) {\n  pi.registerTool(pi.tool);\n}\n" : "";
}
