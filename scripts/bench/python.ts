import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../build/compile.js";
import { COMPONENT } from "../build/component.js";
import { markdownTable } from "../generate/markdown.js";
import { pythonWithNativeChecker } from "../setup/outside.js";
import type { Inputs } from "./inputs.js";
import { program } from "./program.js";
import { recipeOf } from "./recipes.js";
import { duration, geometricMean, sideBySide, times } from "./timing.js";

export function benchPython(inputs: Inputs): string {
  const python = pythonWithNativeChecker();
  const input = JSON.stringify(Object.fromEntries(inputs.all));
  const output = execFileSync(python, [join(ROOT, "scripts/bench/python_side.py"), COMPONENT], {
    input,
    encoding: "utf8",
  });
  const { results, empty }: { results: Record<string, [number, number]>; empty: number } = JSON.parse(output);
  const ratios = new Map(Object.entries(results).map(([name, [ours, native]]) => [name, native / ours]));
  const rows = Object.entries(results).map(([name, [ours, native]]) => [
    name,
    duration(ours),
    duration(native),
    times(native / ours),
  ]);
  for (const group of ["corpus", "generated"] as const) {
    const mean = geometricMean(inputs[group].map((name) => ratios.get(name) ?? Number.NaN));
    if (inputs[group].length > 0) rows.push([`**${group}, geometric mean**`, "", "", `**${times(mean)}**`]);
  }
  const firstReport = `import recipe_check; recipe_check.check_recipe_files(${JSON.stringify(recipeOf({}))})`;
  const [ours, floor] = sideBySide([program(python, ["-c", firstReport]), program(python, ["-c", "import wasmtime"])]);
  return [
    markdownTable(["`check_recipe_files`", "Ours", "Native", "Speed-up"], rows),
    `An empty call into the component takes ${duration(empty)}.`,
    `A new process has its first Report after ${duration(ours)}, ${times(ours / floor)} the ${duration(floor)} of \`import wasmtime\`.`,
  ].join("\n\n");
}
