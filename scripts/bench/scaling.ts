import { readFileSync } from "node:fs";
import { checkRecipeFiles, type Snapshot } from "recipe-check";
import { CORE_MODULE } from "../build/component.js";
import { BareCore } from "../fuzz/bare-core.js";
import { markdownTable } from "../generate/markdown.js";
import { agent, generated, range, recipeOf } from "./recipes.js";
import { duration, sideBySide, times } from "./timing.js";

function named(count: number, make: (name: string, index: number) => string): Record<string, string> {
  return Object.fromEntries(range(count, (i) => [`agents/a-${i}.yaml`, make(`a-${i}`, i)]));
}

/** Each makes a recipe with that much of one thing, and names the smaller amount. */
const DIMENSIONS: [what: string, small: number, make: (count: number) => Snapshot][] = [
  ["agents, judges and skills", 100, generated],
  ["lines of one agent", 2000, (count) => recipeOf({ "agents/agent.yaml": agent("agent", "", count) })],
  [
    "agents in a chain",
    12,
    (count) => recipeOf(named(count, (name, i) => `name: ${name}\nfrom: ${i === 0 ? "agent" : `a-${i - 1}`}\n`)),
  ],
  [
    "patterns, each with its file",
    300,
    (count) =>
      recipeOf(
        named(count, (name) => agent(name)),
        { agents: [...range(count, (i) => `agents/a-${i}.y*ml`), "agents/agent.yaml"] },
      ),
  ],
  [
    "diagnostics",
    900,
    (count) => recipeOf({ "agents/agent.yaml": agent("agent", range(count, (i) => `tool${i}: 1\n`).join("")) }),
  ],
];

export function benchScaling(): string {
  const module = new WebAssembly.Module(readFileSync(CORE_MODULE));
  const rows = DIMENSIONS.map(([what, count, make]) => {
    const [small, large] = [make(count), make(10 * count)];
    const [before, after] = sideBySide([() => checkRecipeFiles(small), () => checkRecipeFiles(large)]);
    const memory = new BareCore(module).memoryFor(large) / new BareCore(module).memoryFor(small);
    return [
      `${count} → ${10 * count} ${what}`,
      `${duration(before)} → ${duration(after)}`,
      times(after / before),
      times(memory),
    ];
  });
  return markdownTable(["Ten times the input", "Check", "Time", "Memory"], rows);
}
