import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../build/compile.js";
import { markdownTable } from "../generate/markdown.js";
import { pythonWithNativeChecker } from "../setup/outside.js";
import type { Inputs } from "./inputs.js";
import { program } from "./program.js";
import { onDisk, recipeOf } from "./recipes.js";
import { duration, geometricMean, type Pair, sideBySide, times } from "./timing.js";

interface PythonFigures {
  results: Record<string, Pair>;
  /** What a second thread gains. */
  threads: Record<string, Pair>;
  /** For each snapshot of the corpus. */
  batch: [oneThread: number, twoThreads: number, nativeLoop: number];
}

export function pythonFigures(inputs: Inputs, names: string[], threaded: string[] = []): PythonFigures {
  // A whole recipe goes through upstream's `load_recipe_dir`, which gives the text of every file.
  const isWhole = (name: string): boolean => inputs.whole.includes(name) || inputs.muchCode.includes(name);
  const recipes = [...inputs.all]
    .filter(([name]) => name === "one agent" || names.includes(name))
    .map(([name, snapshot], i) => [name, isWhole(name) ? onDisk(`python-${i}`, snapshot) : snapshot]);
  const batched = inputs.corpus.length > 0 ? inputs.corpus : ["one agent"];
  const input = JSON.stringify({ recipes: Object.fromEntries(recipes), threaded, batched });
  const script = join(ROOT, "scripts/bench/python_side.py");
  return JSON.parse(execFileSync(pythonWithNativeChecker(), [script], { input, encoding: "utf8" }));
}

export function benchPython(inputs: Inputs): string {
  const python = pythonWithNativeChecker();
  const threaded = ["one agent", ...inputs.whole.slice(0, 1), ...inputs.generated.slice(0, 1)];
  const { results, threads } = pythonFigures(inputs, [...inputs.all.keys()], threaded);
  const ratios = new Map(Object.entries(results).map(([name, [ours, native]]) => [name, native / ours]));
  const rows = Object.entries(results).map(([name, [ours, native]]) => [
    name,
    duration(ours),
    duration(native),
    times(native / ours),
  ]);
  for (const group of ["corpus", "whole", "generated"] as const) {
    const mean = geometricMean(inputs[group].map((name) => ratios.get(name) ?? Number.NaN));
    if (inputs[group].length > 0) rows.push([`**${group}, geometric mean**`, "", "", `**${times(mean)}**`]);
  }
  const firstReport = `import recipe_check; recipe_check.check_recipe_files(${JSON.stringify(recipeOf({}))})`;
  const [ours, floor] = sideBySide([program(python, ["-c", firstReport]), program(python, ["-c", "import wasmtime"])]);
  return [
    markdownTable(["`check_recipe_files`", "Ours", "Native", "Speed-up"], rows),
    markdownTable(
      ["Two threads against one", "Ours", "Native"],
      Object.entries(threads).map(([name, gains]) => [name, ...gains.map(times)]),
    ),
    `A new process has its first Report after ${duration(ours)}, ${times(ours / floor)} the ${duration(floor)} of \`import wasmtime\`.`,
  ].join("\n\n");
}
